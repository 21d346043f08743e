"""Events in words."""

from collections.abc import Iterable, Sequence
from functools import singledispatch

from fieldpost.allied import events
from fieldpost.allied.event_cards import EVENT_CARDS
from fieldpost.allied.events import Event, Force, Side
from fieldpost.allied.orders import Outcome
from fieldpost.allied.pieces import counted
from fieldpost.allied.state import State


@singledispatch
def tell(event: Event) -> str:
    """One or more whole sentences."""
    raise TypeError(f"{event!r} has no words")


def _listed(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def _who(player: str | None) -> str:
    return player or "Neutral"


def _card(card: str, field: str) -> str:
    return f"{card} ({field})" if field else card


def _in(field: str) -> str:
    return f"on the border {field}" if "-" in field else f"in {field}"


def _by(cause: str) -> str:
    return f" through {cause}" if cause else ""


@tell.register
def _(event: events.Dealt) -> str:
    provinces = _listed(event.provinces)
    return f"{event.player} is dealt {provinces}." if event.player else f"Neutral: {provinces}."


@tell.register
def _(event: events.Revealed) -> str:
    if event.card == "Blank":
        return "There is no event this round."
    return f"The event is {event.card}. {EVENT_CARDS[event.card].text}"


@tell.register
def _(event: events.Drew) -> str:
    return f"{event.player} draws {event.card}."


@tell.register
def _(event: events.Renewed) -> str:
    return (
        f"Renewal {event.number}: the club was restored from a backup. The seed is new, and the "
        "cards and events that were still to be drawn are shuffled again."
    )


@tell.register
def _(event: events.Reshuffled) -> str:
    return f"The discards are shuffled into a new deck of {counted(event.cards, 'card')}."


@tell.register
def _(event: events.CapitalChosen) -> str:
    return f"{event.player}'s capital is {event.province}."


@tell.register
def _(event: events.Budget) -> str:
    return f"{event.player} uses {event.spent} of {counted(event.actions, 'action')}."


@tell.register
def _(event: events.Shielded) -> str:
    return f"{event.player}'s Shield cancels {event.user}'s {_card(event.card, event.field)}."


@tell.register
def _(event: events.CardActed) -> str:
    how = "acts on" if event.effective else "has no effect on"
    return f"{event.user}'s {_card(event.card, event.field)} {how} {event.target}."


@tell.register
def _(event: events.Escalated) -> str:
    return f"{event.cause} raises the escalation level to {event.level}."


@tell.register
def _(event: events.Earned) -> str:
    amounts = {"I": event.industry, "N": event.nutrition}
    lost = [f"{-amount} {resource}" for resource, amount in amounts.items() if amount < 0]
    won = [f"{amount} {resource}" for resource, amount in amounts.items() if amount > 0]
    if lost and won:
        return f"{event.player} swaps {lost[0]} for {won[0]}{_by(event.cause)}."
    return f"{event.player} {'gets' if won else 'loses'} {_listed(won or lost)}{_by(event.cause)}."


@tell.register
def _(event: events.Sent) -> str:
    return f"{event.player} sends {event.to} {event.amount} {event.resource}."


@tell.register
def _(event: events.Gained | events.Lost) -> str:
    verb = "gains" if isinstance(event, events.Gained) else "loses"
    what = counted(event.count, event.thing)
    return f"{_who(event.player)} {verb} {what} {_in(event.field)}{_by(event.cause)}."


@tell.register
def _(event: events.Fed) -> str:
    balance = f"{event.player} needs {event.need} N and has {event.nutrition}"
    if (shortfall := event.need - event.nutrition) <= 0:
        return f"{balance}{', and is in supply again' * event.was_marked}."
    if event.was_marked:
        return f"{balance}. Already out of supply, they must give up {counted(shortfall, 'unit')}."
    return f"{balance}, and is marked as out of supply."


@tell.register
def _(event: events.Moved) -> str:
    start, *between, end = event.route
    units = counted(event.count, event.unit)
    origin = f"from {start}{''.join(f' via {code}' for code in between)}"
    return {
        "move": f"{event.player} moves {units} {origin} to {end}.",
        "attack": f"{event.player} attacks {end} with {units} {origin}.",
        "help": f"{event.player} sends {units} {origin} to help {event.helping} in {end}.",
        "board": f"{event.player} takes {units} {origin} aboard in {end}.",
        "retreat": f"{event.player} pulls {units} back {origin} to {end}.",
    }[event.kind]


@tell.register
def _(event: events.Unhelped) -> str:
    return f"{event.helping} leads no side in {event.field}, so {event.player} takes no part there."


@tell.register
def _(event: events.Battle) -> str:
    kind = "Borderland Battle between" if len(event.fields) > 1 else "Battle in"
    sides = "; ".join(_side(side, event.unit) for side in event.sides)
    forces = [force for side in event.sides for force in side.forces]
    losses = _losses(forces, event.unit)
    if event.winner is not None:
        lead = sorted(side.strength for side in event.sides)
        result = f"{_who(event.sides[event.winner].leader)} wins by {lead[-1] - lead[-2]}."
    elif any(force.lost for force in forces):
        result = "It is a tie, with nowhere to retreat to."
    else:
        result = f"It is a tie, so {'both go home' if len(event.fields) > 1 else 'attacks fail'}."
    saved = f" {event.saved_by} saves one army." if event.saved_by else ""
    return f"{kind} {_listed(event.fields)}: {sides}. {result} {losses}{saved}"


def _side(side: Side, unit: str) -> str:
    parts = [
        counted(force.units, unit) + f" of {force.player}'s" * (force.player != side.leader)
        for force in sorted(side.forces, key=lambda force: force.player != side.leader)
    ]
    parts += (f"{boost.strength} for {boost.name}" for boost in side.boosts)
    verb = "defends" if side.defending else "attacks"
    return f"{_who(side.leader)} {verb} with {side.strength} ({' + '.join(parts) or 'no army'})"


def _losses(forces: Sequence[Force], unit: str) -> str:
    losses = [
        f"{_who(force.player)} loses {counted(force.lost, unit)}"
        + f" with {counted(force.cargo_lost, 'army')} aboard" * bool(force.cargo_lost)
        for force in forces
        if force.lost
    ]
    return f"{_listed(losses)}." if losses else "Nobody is lost."


@tell.register
def _(event: events.Fired) -> str:
    units = counted(event.count, event.unit)
    return f"{event.player} bombards {event.target} with {units} from {event.start}."


@tell.register
def _(event: events.Bombarded) -> str:
    stops = {"its Walls stop": event.walled, "its armies stop": event.stopped}
    stopped = "".join(f", {what} {count}" for what, count in stops.items() if count)
    through = event.shots - event.walled - event.stopped
    rest = f", and {through or 'none'} {'get' if through > 1 else 'gets'} through"
    return f"{event.province} comes under {counted(event.shots, 'shot')}{stopped}{rest}."


@tell.register
def _(event: events.Conquered) -> str:
    return f"{event.player} takes {event.province} from {event.former or 'the neutrals'}."


@tell.register
def _(event: events.CardLaid) -> str:
    card = _card(event.card, event.field)
    return f"{event.user} lays {card} before {event.target}, to act in the next round."


@tell.register
def _(event: events.CardPassed) -> str:
    if event.stolen:
        return f"{event.taker}'s Mole takes {event.card} from {event.giver}."
    return f"{event.giver} gives {event.taker} the card {event.card}."


@tell.register
def _(event: events.HandShown) -> str:
    return f"{event.cause} shows that {event.player} holds {_listed(event.cards or ['no card'])}."


@tell.register
def _(event: events.Eliminated) -> str:
    return f"{event.player} has no province left, and is out of the game."


@tell.register
def _(event: events.Reckoned) -> str:
    scores = (f"{name} {new} (now {event.points[name]})" for name, new in event.scored.items())
    return f"Reckoning {event.number} brings points: {_listed(scores)}."


@tell.register
def _(event: events.Ended) -> str:
    if not event.winners:
        return "The players agree on a draw."
    how = {"provinces": "by provinces", "survival": "as the last one left"}.get(event.by)
    verb = "share the win" if len(event.winners) > 1 else "wins"
    return f"{_listed(event.winners)} {verb} {how or 'on points'}."


@tell.register
def _(event: events.Ordered) -> str:
    return f"{event.outcome.player}: `{event.outcome.text}`: {verdict(event.outcome)}"


def verdict(outcome: Outcome) -> str:
    share = f" ({outcome.done} of {outcome.count})" if 0 < outcome.done < outcome.count else ""
    return f"{outcome.status}{share}. {outcome.reason}".strip()


def status(state: State) -> str:
    if not state.over:
        return f"Round {state.round} is next. The escalation level is {state.level}."
    if not state.winners:
        return f"The game was agreed drawn in round {state.round}."
    return f"{_listed(state.winners)} won in round {state.round}."
