from collections import Counter
from collections.abc import Iterator

from fieldpost.house_rules import Game, turn
from fieldpost.house_rules.advantages.advantage import advantage
from fieldpost.referee.battle.second_wave import advance, require_second_wave
from fieldpost.referee.house.lines import Heading
from fieldpost.referee.house.wording import Values
from fieldpost.referee.movement.command import lots_of, pick
from fieldpost.referee.orders import Lot
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit, forces_of, forces_text

RULE = advantage(
    "na-blitzkrieg",
    3,
    "Blitzkrieg",
    "A tank that moved one space and helped to take it may attack again, or move on.",
    """
    It must have come overland. To attack an adjacent hostile territory, order it under
    `Exploitation:` after `Combat:`, and give any instructions under a second `Combat:`. All such
    moves come before the first of their battles. The tanks fight with no other units, retreat only
    to where each came from, and then stop. A tank that does not attack again may instead move to an
    adjacent friendly territory under `Non-combat moves:`.
    """,
)
EXPLOITATION = Heading("Exploitation", Phase.COMBAT, after_battles=True)


@RULE.order(
    EXPLOITATION,
    "{units:units} from {origin:space} to {target:space}[ via {via:spaces}]",
    label="Exploit with tanks",
)
def exploit(
    game: Game, units: tuple[Lot, ...], origin: str, target: str, via: tuple[str, ...] = ()
) -> None:
    require_second_wave(game, EXPLOITATION.name)
    able = _victors(game).get(origin, [])
    if not (tanks := pick(game, units, able, origin)):
        raise RULE.refusal(
            f"Only a tank of a power with `{RULE.name}` exploits, if it moved one space overland "
            f"and helped to take it. In {origin} that leaves {forces_text(forces_of(able))}."
        )
    fell = target in game.turn.battlefields and game.is_friend(game.state.owners.get(target))
    if fell and game.state.live:
        # A letter is written before the dice, and may provide for a first attack that fails.
        game.announce(f"{target} has fallen already, so the tanks in {origin} wait.")
        return
    if target not in (targets := _targets(game, origin)) or via:
        raise RULE.refusal(
            f"Tanks exploit into an adjacent hostile territory. From {origin} that is "
            f"{' or '.join(targets) or 'none'}."
        )
    advance(game, tanks, origin, target)


@exploit.offered
def _thrusts(game: Game) -> Iterator[Values]:
    for origin, tanks in _victors(game).items():
        alike = Counter((tank.power, tank.kind) for tank in tanks)
        for target in _targets(game, origin):
            for sort, most in alike.items():
                sample = next(tank for tank in tanks if (tank.power, tank.kind) == sort)
                for count in range(most, 0, -1):
                    lots = lots_of(game, [sample] * count)
                    yield {"units": lots, "origin": origin, "target": target}


@RULE.at(turn.phase_closes)
def drive_on(game: Game, phase: Phase) -> None:
    for tanks in _victors(game).values() if phase is Phase.COMBAT else ():
        game.note(tanks, moves_on=True)


def _victors(game: Game) -> dict[str, list[Unit]]:
    """By the territory that they have taken, the tanks that may go on."""
    found: dict[str, list[Unit]] = {}
    for space in game.turn.former_owners:
        for unit in game.own_in(space) if not game.hostile(space) else ():
            journey = game.journey(unit)
            overland = journey.steps == 1 and journey.route[1] == space and not journey.ashore
            if overland and game.type_of(unit).is_a("arm") and game.holds(unit.power, RULE.name):
                found.setdefault(space, []).append(unit)
    return found


def _targets(game: Game, origin: str) -> list[str]:
    return [n for n in game.board[origin].borders if not game.board[n].sea and game.hostile(n)]
