"""The standing orders that a player could give for one space, or for everywhere."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from fieldpost.referee.battle.diversions import refuges
from fieldpost.referee.battle.raids import could_intercept, interception, possible_flights
from fieldpost.referee.battle.sides import can_defend
from fieldpost.referee.factories import has_factory
from fieldpost.referee.game import Game
from fieldpost.referee.live.forms import Form, standing_forms
from fieldpost.referee.live.prompts import Choice
from fieldpost.referee.notation.names import read_space
from fieldpost.referee.notation.standing_lines import write_standing_order
from fieldpost.referee.orders import Mention
from fieldpost.referee.standing import StandingOrder, StandingOrders
from fieldpost.referee.units import Unit, units_text

Offered = Iterator[tuple[str, StandingOrder]]


class StandingChoice(Choice):
    matter: str = ""
    """Of choices on the same matter, one replaces another."""
    conditional: bool = False
    """Whether `if attacked by …` may follow it."""


class StandingChoices(Struct):
    """Send one of `choices`, or `prefix` and the mentions, joined by commas."""

    prefix: str
    units: list[Mention]
    """One for each unit that would defend there, or for each kind, as they would now be lost."""
    choices: list[StandingChoice]
    forms: list[Form]


def standing_choices(
    game: Game, standing: StandingOrders, seats: Collection[str], name: str
) -> StandingChoices:
    """With no name, those that hold everywhere."""
    space = read_space(game.rules, name) if name else None
    if space:
        defenders = _defenders(game, seats, space)
        units = [Mention(unit.kind, unit.power) for unit in defenders]
        own = [unit for unit in defenders if unit.power in seats]
        at_sea = game.board[space].sea
        offered = _at_sea(game, space, own) if at_sea else _on_land(game, space, seats)
    else:
        types = sorted(game.rules.units.values(), key=lambda t: (t.lost_last, t.cost))
        units, offered = [Mention(t.kind) for t in types if t.fights], _everywhere(game, seats)
    held = (order for seat in sorted(seats) for order in standing.get(seat, ()))
    return StandingChoices(
        f"OOL {space or 'everywhere'} = ",
        _as_ordered(units, held, space),
        [
            StandingChoice(
                label,
                write_standing_order(game.rules, order),
                order.refuge,
                matter=order.matter,
                conditional=order.kind not in ("land", "contact") and order.count != 0,
            )
            for label, order in (*offered, *_wishes(space))
        ],
        list(standing_forms(game, seats, space)),
    )


def _defenders(game: Game, seats: Collection[str], space: str) -> list[Unit]:
    friends = [u for u in game.units_in(space) if any(not game.at_war(u.power, s) for s in seats)]
    defenders = [unit for unit in friends if can_defend(game, unit, space)]
    return sorted(defenders, key=lambda u: (game.type_of(u).lost_last, game.type_of(u).cost))


def _as_ordered(
    units: list[Mention], held: Iterable[StandingOrder], space: str | None
) -> list[Mention]:
    """A new order of losses starts from the one in force."""
    lists = {order.space: order.mentions for order in held if order.kind == "losses"}
    mentions, left, ordered = lists.get(space, lists.get(None, ())), list(units), []
    for index, mention in enumerate(mentions, 1):
        named = [unit for unit in left if mention in (unit, Mention(unit.kind))]
        for unit in named[:1] if mention in mentions[index:] else named:
            left.remove(unit)
            ordered.append(unit)
    return ordered + left


def _wishes(space: str | None) -> Offered:
    yield "Ask me once, before any die", StandingOrder("ask", space)
    yield "Ask me in each battle", StandingOrder("attend", space)
    yield "Never ask me", StandingOrder("waive", space)


def _everywhere(game: Game, seats: Collection[str]) -> Offered:
    for rule in game.rules.house.values():
        asking = (
            one for one in game.rules.reactions.values() if one in rule.lines and not one.automatic
        )
        if rule.asks or any(power in seats for line in asking for power in line.givers(game.rules)):
            yield f"Ask me: {rule.title}", StandingOrder("contact", None, topic=rule.name)
    yield from _submarines(game, None)
    if game.rules.raids.escorts:
        yield "Fighters intercept raids", StandingOrder("intercept", None)
        yield "Fighters stay on the ground", StandingOrder("intercept", None, count=0)


def _submarines(game: Game, zone: str | None) -> Offered:
    way = game.rules.submarines.escape
    yield f"Submarines {way}", StandingOrder("escape", zone)
    for to in game.board.zones_off(zone) if zone and way == "withdraw" else ():
        yield f"Submarines withdraw to {to}", StandingOrder("escape", zone, refuge=to)
    yield "Submarines fight on", StandingOrder("escape", zone, count=0)


def _at_sea(game: Game, zone: str, own: list[Unit]) -> Offered:
    if any(game.type_of(unit).submarine for unit in own):
        yield from _submarines(game, zone)
    if fighters := [unit for unit in own if game.type_of(unit).lands_on_decks]:
        for to in refuges(game, zone, fighters[0].power):
            if to != zone:
                yield f"Fighters land in {to}", StandingOrder("land", zone, refuge=to)


def _on_land(game: Game, territory: str, seats: Collection[str]) -> Offered:
    able = max((could_intercept(game, territory, seat) for seat in seats), key=len, default=[])
    if able and has_factory(game, territory):
        for flight in possible_flights(able):
            units = interception(territory, flight, None).units
            order = StandingOrder("intercept", territory, count=len(flight), units=units)
            yield f"{units_text(flight)} intercept a raid", order
        yield "Fighters stay on the ground", StandingOrder("intercept", territory, count=0)
