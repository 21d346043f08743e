"""Dealing a new game."""

from collections.abc import Collection, Sequence
from itertools import combinations

from fieldpost.allied.board import CHANNELS, PROVINCES, SEAS, touch
from fieldpost.allied.bonuses import BLANKS, BONUSES
from fieldpost.allied.cards import DECK
from fieldpost.allied.event_cards import EVENT_DECK
from fieldpost.allied.events import Dealt, Step
from fieldpost.allied.position import by_worth, owned
from fieldpost.allied.settings import DEFAULTS, Settings
from fieldpost.allied.shuffling import shuffled
from fieldpost.allied.state import Player, Province, Sea, State
from fieldpost.refusal import Refusal


def new_game(players: Sequence[str], seed: str, settings: Settings = DEFAULTS) -> Step:
    """A game that waits for the orders of round 0."""
    _check_players(players, settings)
    owners, bonuses = _owners(players, seed, settings), _bonuses(seed)
    provinces = {
        code: Province(
            owner=owners.get(code),
            armies=settings.starting_armies if code in owners else settings.neutral_armies,
            bonus=bonuses[code],
        )
        for code in PROVINCES
    }
    state = State(
        settings,
        seed,
        players=dict.fromkeys(players, Player(stock=settings.starting_industry)),
        provinces=provinces,
        seas=dict.fromkeys(SEAS, Sea()),
        level=settings.starting_level,
        deck=tuple(shuffled(DECK, seed, "deck")),
        event_deck=tuple(shuffled(EVENT_DECK, seed, "events")),
    )
    shares = ((player, owned(provinces, player)) for player in (*sorted(players), None))
    return Step(state, tuple(Dealt(who, tuple(own), step="Set-up") for who, own in shares if own))


def _check_players(players: Collection[str], settings: Settings) -> None:
    if not settings.fewest_players <= len(players) <= settings.most_players:
        raise Refusal(
            "players",
            f"A game is dealt to {settings.fewest_players} to {settings.most_players} players, "
            f"not to {len(players)}.",
        )
    if len({name.casefold() for name in players}) < len(players):
        raise Refusal("players", "Each player needs a name of their own.")


def _owners(players: Sequence[str], seed: str, settings: Settings) -> dict[str, str]:
    size = len(players)
    dealt = by_worth(shuffled(PROVINCES, seed, "neutrals")[len(PROVINCES) % size :], settings)
    owners: dict[str, str] = {}
    for group, start in enumerate(range(0, len(dealt), size), 1):
        takers = shuffled(players, seed, f"group {group}")
        owners.update(zip(dealt[start : start + size], takers, strict=True))
    return owners


def _bonuses(seed: str) -> dict[str, str | None]:
    cards = shuffled((*BONUSES, *[""] * BLANKS), seed, "bonuses")
    spare = cards[len(PROVINCES)]
    return {
        code: (spare if card == "Channel" and not _channel_helps(code) else card) or None
        for code, card in zip(PROVINCES, cards, strict=False)
    }


def _channel_helps(code: str) -> bool:
    dug = [{*channel.between} for channel in CHANNELS.values() if channel.province == code]
    pairs = combinations(PROVINCES[code].seas, 2)
    return any(not touch(*pair) and {*pair} not in dug for pair in pairs)
