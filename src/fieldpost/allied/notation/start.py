"""The state that a record's head describes."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fieldpost.allied import position
from fieldpost.allied.board import PROVINCES, SEAS
from fieldpost.allied.cards import DECK
from fieldpost.allied.event_cards import EVENT_DECK
from fieldpost.allied.events import Step
from fieldpost.allied.notation.head import Head
from fieldpost.allied.notation.holdings import Holdings
from fieldpost.allied.notation.lines import blaming
from fieldpost.allied.setup import new_game
from fieldpost.allied.shuffling import shuffled
from fieldpost.allied.state import Player, Province, Sea, State
from fieldpost.referee import limits
from fieldpost.refusal import Refusal
from fieldpost.tables import Note


def start(head: Head, first_round: int | None, notes: list[Note]) -> Step:
    """`first_round` is the one that the first heading names. Adds to `notes` what it assumes."""
    with blaming(head.players_line):
        if head.positioned:
            step = Step(_position(head, 1 if first_round is None else first_round, notes), ())
        elif head.players:
            step = new_game(head.players, head.seed, head.settings)
        else:
            raise Refusal("players", "The head names nobody. Add `Players: Ann, Bo, Cy`.")
    return replace(step, state=_with_decks(step.state, head))


def _position(head: Head, first_round: int, notes: list[Note]) -> State:
    if len(head.players) < 2:
        raise Refusal("players", "A position needs two players or more, each with a line.")
    holdings = {name: Holdings(name, head.players_line) for name in head.players} | {
        name: own for name, own in head.holdings.items() if name
    }
    fields: dict[str, Province | Sea] = {
        own.capital: Province(None if own.eliminated else name)
        for name, own in holdings.items()
        if own.capital
    }
    for own in head.holdings.values():
        fields |= own.fields
    provinces = dict.fromkeys(PROVINCES, Province())
    provinces |= {code: one for code, one in fields.items() if isinstance(one, Province)}
    for code, bonus in head.bonuses.items():
        provinces[code] = replace(provinces[code], bonus=bonus)
    seas = dict.fromkeys(SEAS, Sea()) | {c: s for c, s in fields.items() if isinstance(s, Sea)}
    number = head.numbers.get("round", first_round)
    state = State(
        head.settings,
        head.seed,
        {},
        provinces,
        seas,
        round=number,
        opened=head.opened or not number,
        event=head.event if head.opened and number else None,
        level=head.numbers.get("level", head.settings.starting_level),
        reckonings=head.numbers.get("reckonings", 0),
    )
    _check_size(state, holdings.values())
    return replace(state, players={n: _player(state, h, notes) for n, h in holdings.items()})


def _check_size(state: State, holdings: Iterable[Holdings]) -> None:
    pieces = sum(p.armies + p.farmers + p.workers for p in state.provinces.values())
    pieces += sum(len(province.buildings) for province in state.provinces.values())
    pieces += sum(sea.fleets for sea in state.seas.values())
    if pieces + sum(len(own.hand) + len(own.facing) for own in holdings) > limits.UNITS:
        raise Refusal("limit", f"A position has at most {limits.UNITS:,} pieces and cards.")
    if all(own.eliminated for own in holdings):
        raise Refusal("position", "Somebody must still be in the game.")


def _player(state: State, own: Holdings, notes: list[Note]) -> Player:
    held, capital = position.owned(state.provinces, own.name), own.capital
    if own.eliminated:
        if own.fields or own.hand or own.facing:
            raise Refusal("position", f"{own.name} is out, so holds nothing.", line=own.line)
        return Player(capital, points=own.points, eliminated=True)
    if not held:
        raise Refusal(
            "position",
            f"{own.name} has no province. Give them one, as in `{own.name}: capital CAR`, "
            "or write `eliminated`.",
            line=own.line,
        )
    if state.round and not capital:
        capital = position.by_worth(held, state.settings)[0]
        notes.append(Note(own.line, f"{own.name} names no capital, so it is {capital}."))
    for code in held:
        spaces = (position.free_work_spaces, position.free_building_spaces)
        if any(free(code, state.provinces[code]) < 0 for free in spaces):
            notes.append(Note(own.line, f"{code} holds more than its cities have room for."))
    hand = tuple(sorted(own.hand))
    return Player(capital, own.stock, own.points, own.marked, hand, tuple(own.facing))


def _with_decks(state: State, head: Head) -> State:
    discards = head.piles.get("discards", [])
    out = [*discards]
    for player in state.players.values():
        out += (*player.hand, *(laid.card for laid in player.facing))
    events = head.piles.get("events")
    if head.event and not state.opened:
        events = [head.event, *(events or ())]
    return replace(
        state,
        discards=tuple(sorted(discards)),
        deck=_pile(DECK, head.piles.get("deck"), out, state.seed, "deck"),
        event_deck=_pile(EVENT_DECK, events, filter(None, [state.event]), state.seed, "events"),
    )


def _pile(
    cards: Sequence[str], top: list[str] | None, out: Iterable[str], seed: str, purpose: str
) -> tuple[str, ...]:
    """The cards that are named, on all others that are not in play. An empty list is no pile."""
    if top == []:
        return ()
    rest = Counter(cards) - Counter(top) - Counter(out)
    return (*(top or ()), *shuffled(rest.elements(), seed, purpose))
