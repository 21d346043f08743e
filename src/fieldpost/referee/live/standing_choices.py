"""The standing orders that a player could give for one space."""

from collections.abc import Collection

from msgspec import Struct

from fieldpost.referee.battle.diversions import refuges
from fieldpost.referee.battle.raids import could_intercept
from fieldpost.referee.battle.sides import can_defend
from fieldpost.referee.factories import has_factory
from fieldpost.referee.game import Game
from fieldpost.referee.live.prompts import Choice
from fieldpost.referee.notation.names import read_space
from fieldpost.referee.notation.standing_lines import write_standing_order
from fieldpost.referee.orders import Mention
from fieldpost.referee.standing import StandingOrder, Threat
from fieldpost.referee.units import Unit


class StandingChoices(Struct):
    """Send one of `choices`, or `prefix` and the mentions, joined by commas."""

    prefix: str
    units: list[Mention]
    """One for each unit of the player's side that would defend there, the cheapest first."""
    choices: list[Choice]


def standing_choices(game: Game, seats: Collection[str], name: str) -> StandingChoices:
    space = read_space(game.rules, name)
    at_sea = game.board[space].sea
    friends = [u for u in game.units_in(space) if any(not game.at_war(u.power, s) for s in seats)]
    defenders = [unit for unit in friends if can_defend(game, unit, space)]
    defenders.sort(key=lambda unit: (game.type_of(unit).lost_last, game.type_of(unit).cost))
    own = [unit for unit in defenders if unit.power in seats]
    consulted = game.turn.question and game.turn.question.kind == "consult"
    ask = ("Ask me before any die if it is attacked", StandingOrder("ask", space))
    offered = [] if consulted else [ask]
    offered += _at_sea(game, space, own) if at_sea else _on_land(game, space, seats)
    return StandingChoices(
        f"OOL {space} = ",
        [Mention(unit.kind, unit.power) for unit in defenders],
        [
            Choice(label, write_standing_order(game.rules, order), order.refuge)
            for label, order in offered
        ],
    )


def _at_sea(game: Game, zone: str, own: list[Unit]) -> list[tuple[str, StandingOrder]]:
    offered, way = [], game.rules.submarines.escape
    if any(game.type_of(unit).submarine for unit in own):
        from_the_air = Threat(aircraft_only=True)
        offered += [
            (f"Submarines {way}", StandingOrder("escape", zone)),
            (
                f"Submarines {way} from aircraft alone",
                StandingOrder("escape", zone, threat=from_the_air),
            ),
        ]
        for to in game.board.zones_off(zone) if way == "withdraw" else ():
            offered.append(
                (f"Submarines withdraw to {to}", StandingOrder("escape", zone, refuge=to))
            )
    if fighters := [unit for unit in own if game.type_of(unit).lands_on_decks]:
        for to in refuges(game, zone, fighters[0].power):
            if to != zone:
                offered.append(
                    (
                        f"If the carrier sinks, fighters land in {to}",
                        StandingOrder("land", zone, refuge=to),
                    )
                )
    return offered


def _on_land(game: Game, territory: str, seats: Collection[str]) -> list[tuple[str, StandingOrder]]:
    most = max((len(could_intercept(game, territory, seat)) for seat in seats), default=0)
    return [
        (f"{count} ftr intercept a raid", StandingOrder("intercept", territory, count=count))
        for count in range(1, most + 1)
        if has_factory(game, territory)
    ]
