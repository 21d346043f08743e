"""Before anyone writes orders: the round's event, and the draw."""

from msgspec.structs import replace

from fieldpost.allied.escalation import raised
from fieldpost.allied.event_cards import event_named
from fieldpost.allied.events import (
    Drew,
    Earned,
    Escalated,
    Event,
    Renewed,
    Reshuffled,
    Revealed,
    Step,
)
from fieldpost.allied.position import capital_order
from fieldpost.allied.shuffling import shuffled
from fieldpost.allied.state import State


def open_round(state: State) -> Step:
    """A round that is open already, or a game that is over, is left as it is."""
    if state.opened or state.over:
        return Step(state, ())
    revealed = reveal(state, state.event_deck[0]) if state.event_deck else Step(state, ())
    return draw(revealed)


def reveal(state: State, event: str) -> Step:
    """An event comes out of its deck, and does what it does at once."""
    card = event_named(event)
    events: list[Event] = [Revealed(card.name)]
    level = raised(state.level, card.levels, state.settings, capped=True)
    if level != state.level:
        events.append(Escalated(level, card.name))
    players = dict(state.players)
    if card.industry:
        for name in capital_order(state):
            players[name] = replace(players[name], stock=players[name].stock + card.industry)
            events.append(Earned(name, card.industry, 0, card.name))
    rest = list(state.event_deck)
    if event in rest:
        rest.remove(event)
    state = replace(state, event=event, event_deck=tuple(rest), level=level, players=players)
    return _step(state, events)


def draw(revealed: Step) -> Step:
    """The rest of the opening."""
    state, events = revealed.state, list(revealed.events)
    players, deck, discards = dict(state.players), list(state.deck), state.discards
    for name in capital_order(state):
        hand = list(players[name].hand)
        for _ in range(min(state.settings.cards_drawn, state.settings.hand_limit - len(hand))):
            if discards and not deck:
                deck, discards = shuffled(discards, state.seed, f"deck {state.round}"), ()
                events.append(Reshuffled(len(deck)))
            if deck:
                hand.append(deck.pop(0))
                events.append(Drew(name, hand[-1], seen_by=(name,)))
        players[name] = replace(players[name], hand=tuple(sorted(hand)))
    state = replace(state, opened=True, players=players, deck=tuple(deck), discards=discards)
    return _step(state, events)


def reseed(state: State, seed: str, number: int) -> Step:
    """Of an open round. What has been drawn stays, and nothing else follows from the old seed."""
    state = replace(
        state,
        seed=seed,
        deck=tuple(shuffled(state.deck, seed, "deck")),
        event_deck=tuple(shuffled(state.event_deck, seed, "events")),
    )
    return _step(state, [Renewed(number)])


def _step(state: State, events: list[Event]) -> Step:
    return Step(state, tuple(replace(event, step="Opening") for event in events))
