from collections import Counter
from collections.abc import Iterator

from fieldpost.house_rules import DECLARE, Game, Memory, turn
from fieldpost.house_rules.advantages.advantage import advantage
from fieldpost.house_rules.refits import refit, to_refit, where_to_refit
from fieldpost.referee.board import alphabetical
from fieldpost.referee.events import Lost
from fieldpost.referee.house.wording import Values
from fieldpost.referee.state import Phase
from fieldpost.referee.units import UnitType

VETERAN = UnitType(
    "vet",
    "veteran fighter",
    "air",
    10,
    attack=4,
    defence=4,
    move=4,
    lands_on_decks=True,
    escort=1,
    intercept=2,
    for_sale=False,
    counts_as="ftr",
)
RULE = advantage(
    "na-trained-pilots",
    9,
    "Trained pilots",
    "The fighters that a power starts with become `vet`, which attack at 4 and cannot be replaced.",
    """
    A veteran is a fighter in every other way, and is lost after the others. A power that gains the
    advantage in play has as many as it started with, less all the fighters that it has lost. It may
    declare which; the rest are taken from its spaces alphabetically, before it buys.
    """,
    units=(VETERAN,),
)
RULE.nicknames = {"vet": ("veteran",)}
PILOTS = Memory[dict[str, int]]("na-trained-pilots", dict[str, int], {})
"""How many of its fighters each power could still train."""


@RULE.at(turn.play_begins)
def count_pilots(game: Game) -> None:
    pilots = Counter[str]()
    for space, units in list(game.state.units.items()):
        fighters = [unit for unit in units if unit.kind == "ftr"]
        veterans = [unit for unit in fighters if game.holds(unit.power, RULE.name)]
        game.alter(space, veterans, kind="vet")
        pilots.update(unit.power for unit in fighters if unit not in veterans)
    PILOTS.set(game, dict(pilots))


@RULE.at(turn.order_done)
def count_losses(game: Game) -> None:
    for lost in (event for event in game.events if isinstance(event, Lost)):
        for power, army in lost.forces.items():
            _use_up(game, power, army.get("ftr", 0))


@RULE.order(DECLARE, "train {count:N ftr} in {space:space}", label="Train fighters")
def train(game: Game, count: int, space: str) -> None:
    RULE.require_held(game)
    if count > _untrained(game):
        raise RULE.refusal(f"{game.mover} has {_untrained(game)} pilots left to train.")
    refit(game, to_refit(game, RULE, count, "ftr", space), space, "vet")
    _use_up(game, game.mover, count)


@train.offered
def _fighters(game: Game) -> Iterator[Values]:
    for space, there in where_to_refit(game, "ftr").items() if _untrained(game) else ():
        yield from ({"count": count, "space": space} for count in range(1, there + 1))


@RULE.at(turn.phase_closes)
def train_the_rest(game: Game, phase: Phase) -> None:
    if phase is Phase.RESEARCH and _untrained(game):
        fighters = where_to_refit(game, "ftr")
        for space in sorted(fighters, key=alphabetical):
            if count := min(fighters[space], _untrained(game)):
                train.carry_out(game, count=count, space=space)
        _use_up(game, game.mover, _untrained(game))


def _untrained(game: Game) -> int:
    return PILOTS.of(game).get(game.mover, 0) if game.holds(game.mover, RULE.name) else 0


def _use_up(game: Game, power: str, count: int) -> None:
    if count and power in (pilots := PILOTS.of(game)):
        PILOTS.set(game, {**pilots, power: max(pilots[power] - count, 0)})
