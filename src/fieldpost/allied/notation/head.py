"""The head of a record: who plays, by which settings, and from which position."""

import re
from dataclasses import dataclass, field

from fieldpost.allied.notation.holdings import Holdings, read_names, read_number, read_province
from fieldpost.allied.notation.lines import blaming, split
from fieldpost.allied.notation.names import BONUS, CARD, EVENT, FIELD, key, players_named
from fieldpost.allied.notation.outline import PROOF_KEYS, Numbered
from fieldpost.allied.settings import DEFAULTS, SETTINGS, Settings, read_options
from fieldpost.referee.notation.text import quoted
from fieldpost.refusal import Refusal, Unreadable

WITHHELD = "withheld"
"""Stands for the seed in the record of a running game."""

_SYNONYMS = {
    "option": "options",
    "settings": "options",
    "player": "players",
    "escalation": "level",
    "escalationlevel": "level",
    "bonuses": "bonus",
    "neutrals": "neutral",
    "eventdeck": "events",
    "discardpile": "discards",
}
_NUMBERS = {"round": SETTINGS["last-round"].most, "level": 20, "reckonings": 99}
_ONCE = ("edition", "players", "seed", "event", *_NUMBERS)
_KEYS = (*_ONCE, "options", "position", "board", "bonus", "neutral", "deck", "events", "discards")
_RESERVED = {*_KEYS, *_SYNONYMS, *map(key, PROOF_KEYS), "orders", "card", "discard", "tradecenter"}
_BOARD_ITEMS = (
    "`Board:` lists, with `;` between them: `round 5`, `level 2`, `reckonings 1`, "
    "`event West Wind`, `bonus WEU Railroads`, `before the opening`."
)


@dataclass
class Head:
    players: list[str] = field(default_factory=list)
    players_line: int = 1
    settings: Settings = DEFAULTS
    seed: str = ""
    positioned: bool = False
    """Otherwise the game is dealt."""
    holdings: dict[str | None, Holdings] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    event: str | None = None
    opened: bool = True
    bonuses: dict[str, str] = field(default_factory=dict)
    piles: dict[str, list[str]] = field(default_factory=dict)
    """The deck, the events and the discards, where they are given."""
    options: list[str] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)


def head_key(text: str) -> str | None:
    name = _SYNONYMS.get(key(text), key(text))
    return name if name in _KEYS else None


def read_head(lines: Numbered) -> Head:
    head, own_lines = Head(), []
    for number, text in lines:
        name, colon, value = (part.strip() for part in text.partition(":"))
        with blaming(number):
            if word := head_key(name):
                _read_entry(head, word, value, number)
            elif colon:
                own_lines.append((number, name, value))
                continue
            else:
                raise Unreadable(
                    "head-line",
                    f"{quoted(text)} has no place in the head, whose lines read `Players: Ann, Bo, "
                    "Cy` or `Ann: capital JAP; WEU (2 A)`. Orders follow a line such as `Round 5`.",
                )
        if word == "neutral":
            own_lines.append((number, "", value))
    if "edition" not in head.seen:
        raise Unreadable("head-edition", "A record begins with `Edition: allied`.", line=1)
    if "players" not in head.seen:
        for number, name, _ in own_lines:
            if name and key(name) not in map(key, head.players):
                with blaming(number):
                    _add_player(head, name)
    _read_holdings(head, own_lines)
    return head


def _read_entry(head: Head, word: str, value: str, line: int) -> None:
    if word in _ONCE and word in head.seen:
        raise Unreadable("head-twice", f"The head gives `{word}` twice. Keep one.")
    head.seen.add(word)
    match word:
        case "edition" if key(value) != "allied":
            raise Unreadable("head-edition", "This reads only records with `Edition: allied`.")
        case "edition":
            pass
        case "players":
            head.players_line = line
            for name in split(value, ",;"):
                _add_player(head, name)
        case "options":
            head.options += (one for one in split(value, ",;") if key(one) != "none")
            head.settings = read_options(head.options)
        case "seed" if value == WITHHELD:
            raise Refusal(
                "head-seed",
                "This game is still running, so its seed is withheld and it cannot be replayed. "
                "`fieldpost verify` checks its signature.",
            )
        case "seed":
            head.seed = value
        case "deck" | "discards" | "events":
            names = read_names(value, EVENT if word == "events" else CARD)
            head.piles.setdefault(word, []).extend(names)
        case _:
            _read_position(head, word, value, line)


def _read_position(head: Head, word: str, value: str, line: int) -> None:
    head.positioned = True
    match word:
        case "board" | "position":
            for item in split(value.rstrip("."), ";"):
                _read_board_item(head, item, line)
        case "event":
            head.event = EVENT.read(value)
        case "bonus":
            for item in split(value, ",;"):
                _read_bonus(head, item)
        case _ if word in _NUMBERS:
            head.numbers[word] = read_number(value, _NUMBERS[word])


def _read_board_item(head: Head, item: str, line: int) -> None:
    found = re.fullmatch(r"(?i)(escalation level|[a-z]+):? (.+)", item)
    if key(item) in ("beforetheopening", "beforeopening"):
        head.opened = False
    elif found and (word := head_key(found[1])) and word in (*_NUMBERS, "event", "bonus"):
        _read_entry(head, word, found[2], line)
    elif key(item) != "empty":
        raise Unreadable("head-item", f"{quoted(item)} is not understood. {_BOARD_ITEMS}")


def _read_bonus(head: Head, item: str) -> None:
    words = re.sub("[:=()]", " ", item).split()
    cut = next((n for n in range(len(words), 0, -1) if FIELD.find(" ".join(words[:n]))), 1)
    code = read_province(" ".join(words[:cut]))
    if code in head.bonuses:
        raise Refusal("position", f"A province has one bonus, and {code} is given two.")
    head.bonuses[code] = BONUS.read(" ".join(words[cut:]))


def _add_player(head: Head, name: str) -> None:
    if not key(name) or len(name) > 40 or re.search(r"[:;,()`#]", name) or key(name) in _RESERVED:
        raise Unreadable(
            "players",
            f"{quoted(name)} cannot be a player's name. One has up to 40 characters, none of "
            "`:;,()#`, and is no word of the record's own, such as Board.",
        )
    if key(name) in map(key, head.players):
        raise Refusal("players", f"{name} is named twice. Each player needs a name of their own.")
    if len(head.players) == (most := SETTINGS["most-players"].most):
        raise Refusal("players", f"No game has more than {most} players.")
    head.players.append(name)


def _read_holdings(head: Head, lines: list[tuple[int, str, str]]) -> None:
    players = players_named(head.players)
    for number, written, text in lines:
        head.positioned = True
        with blaming(number):
            name = players.read(written) if written else None
            stranger = next((other for other in head.players if other != name), None)
            own = head.holdings.setdefault(name, Holdings(name, number))
            own.read(text, players, stranger)
            for other in head.holdings.values():
                if other is own:
                    continue
                if both := sorted(own.fields.keys() & other.fields.keys()):
                    holder = other.name or "the neutrals"
                    raise Refusal("position", f"{both[0]} is already listed for {holder}.")
                if own.capital and own.capital == other.capital:
                    raise Refusal("position", f"{own.capital} is already {other.name}'s capital.")
