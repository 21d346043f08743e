from collections.abc import Iterator

from fieldpost.house_rules import Game, HouseRule, Memory, battle, movement
from fieldpost.house_rules.places import WESTERN_ALLIES
from fieldpost.house_rules.standalone import GROUP, lend_lease
from fieldpost.referee.editions.anniversary import CHINA
from fieldpost.referee.state import Phase
from fieldpost.referee.units import UnitType
from fieldpost.refusal import Refusal

RULE = HouseRule(
    "stalin-xenophobia",
    "Stalin's xenophobia",
    GROUP,
    "British and American units keep out of Soviet land, Soviet units share no space with their "
    "allies, and the USSR keeps what it takes from Germany and Italy.",
    """
    UK and US units neither enter nor fly over a territory that the USSR controls or first owned.

    No move, retreat or placement may leave Soviet units in one space with those of another Allied
    power, guns and buildings included. Ships may pass one another. The Chinese Communists are
    welcome, and so are lend-lease transports in SZ 4, but not their escorts. Aircraft do not assist
    a defence where they could not land.

    Soviet units enter a Chinese territory only to attack Japan there, though aircraft may fly over
    one. It is liberated as usual, and they may stay until they leave. Any other territory that the
    USSR takes from Germany or Italy is its own for good, unless it is an ally's capital.
    """,
)
ANNEXED = Memory[frozenset[str]]("stalin-xenophobia", frozenset[str], frozenset())


@RULE.at(movement.entry_veto)
def close_the_border(game: Game, traits: UnitType, here: str, there: str) -> Refusal | None:
    if traits.domain == "air" and game.mover == "USSR":
        return None
    return _trespass(game, game.mover, there)


@RULE.at(movement.no_fly)
def _soviet_skies(game: Game) -> Iterator[str]:
    if game.mover in WESTERN_ALLIES:
        yield from (name for name in game.board.spaces if _is_soviet(game, name))


@RULE.at(movement.stay_veto)
def keep_apart(game: Game, power: str, traits: UnitType, space: str) -> Refusal | None:
    if refusal := _trespass(game, power, space):
        return refusal
    for unit in game.units_in(space):
        if _are_strangers(game, power, unit.power) and not lend_lease.is_away(game, unit):
            return RULE.refusal(
                f"Units of {power} may not stay beside those of {unit.power} in {space}: the USSR "
                "shares no space with its allies."
            )
    return None


@RULE.at(battle.conqueror)
def annex(game: Game, territory: str, owner: str) -> str:
    taken = game.mover == "USSR" and game.state.owners.get(territory) in ("Germany", "Italy")
    kept = taken and territory not in CHINA and not game.is_capital(territory)
    others = ANNEXED.of(game) - {territory}
    ANNEXED.set(game, others | {territory} if kept else others)
    return "USSR" if kept else owner


@RULE.at(battle.keeps)
def _is_annexed(game: Game, territory: str) -> bool:
    return territory in ANNEXED.of(game)


def _is_soviet(game: Game, space: str) -> bool:
    return "USSR" in (game.state.owners.get(space), game.original_owner(space))


def _trespass(game: Game, power: str, space: str) -> Refusal | None:
    if power in WESTERN_ALLIES and _is_soviet(game, space):
        return RULE.refusal(f"{space} is Soviet land: no unit of {power} enters or flies over it.")
    if power == "USSR" and space in CHINA and not _attacks_japan(game, space):
        return RULE.refusal(f"Soviet units enter Chinese {space} only to attack Japan there.")
    return None


def _attacks_japan(game: Game, territory: str) -> bool:
    # Combat movement is simultaneous, so a blitz does not shut out the units that follow it.
    moving = game.state.phase is Phase.COMBAT_MOVEMENT
    owner = game.first_owner(territory) if moving else game.state.owners.get(territory)
    japanese = owner == "Japan" or any(unit.power == "Japan" for unit in game.units_in(territory))
    return japanese and game.mover == "USSR"


def _are_strangers(game: Game, power: str, other: str) -> bool:
    guest = other if power == "USSR" else power
    western = guest not in ("USSR", "CPC") and guest in game.rules.sides["Allies"]
    return western and "USSR" in (power, other)
