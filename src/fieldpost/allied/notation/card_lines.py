"""Reading `card: Name (arguments)`."""

import re
from collections.abc import Iterator, Sequence

from fieldpost.allied.board import FIELDS, PROVINCES
from fieldpost.allied.cards import CARDS, Card
from fieldpost.allied.notation.names import CARD, FIELD, RESOURCE, THING, Names
from fieldpost.allied.notation.routes import check_steps
from fieldpost.allied.notation.writing import card_form
from fieldpost.allied.orders import Give, Play
from fieldpost.allied.pieces import BUILDINGS, EXCHANGE
from fieldpost.allied.position import Provinces
from fieldpost.referee.notation.text import quoted
from fieldpost.refusal import Unreadable

FILLER = re.compile(
    "a|against|all|and|armies|army|at|attacks|border|by|factories|factory|field|for|from|give|in|"
    "into|of|on|over|pay|played|player|province|retreat|sea|target|the|to|via|with",
    re.I,
)
_PLACES = ("province", "sea", "field")
_LONGEST_NAME = 5
"""In words."""

Mention = tuple[str, str]
"""The kind of an argument, and its value."""


def read_card_line(text: str, writer: str, players: Names, provinces: Provinces) -> Play | Give:
    card, rest = split_card(text)
    mentions = read_mentions(card, rest, players)
    given = re.match(r"(?i)\W*(give )?to\b", rest)
    targeted = any(one.kind == "player" and not one.optional for one in card.arguments)
    if not (given or targeted):
        # A positive card that is played on another is a gift. On oneself it is simply played.
        mentions = [one for one in mentions if one != ("player", writer)]
    if not card.negative and (given or not targeted) and [k for k, _ in mentions] == ["player"]:
        return Give(card.name, mentions[0][1])
    values = _assigned(card, _needed(card, mentions, rest))
    _check_route(card, values, provinces)
    return Play(card.name, values)


def split_card(text: str) -> tuple[Card, str]:
    """The card that a text begins with, and the rest of it."""
    words = list(re.finditer(r"[^\W_]+", text))
    for word in reversed(words[:_LONGEST_NAME]):
        if name := CARD.find(text[: word.end()]):
            return CARDS[name], text[word.end() :]
    return CARDS[CARD.read(text.partition("(")[0])], ""


def read_mentions(card: Card, text: str, players: Names) -> list[Mention]:
    """The names among a card's arguments. Other words may stand beside one, but not alone."""
    named: list[tuple[str, str, str]] = []
    for part in re.split("[,;]", text):
        words = re.findall(r"[^\W_]+", re.sub(r"(?i)\b([0-9]+)([ni])\b", r"\1 \2", part))
        found = list(_scan(card, [" ".join(words)] if players.find(part) else words, players))
        unknown = [word for kind, _, word in found if not kind and not FILLER.fullmatch(word)]
        if unknown and not any(kind for kind, _, _ in found):
            _refuse_unknown(card, " ".join(unknown), players)
        named += (one for one in found if one[0])
    # AND and SEA are provinces, but in lower case and with no place left they are plain English.
    spare = sum(one[0] in _PLACES for one in named) - sum(a.kind in _PLACES for a in card.arguments)
    loose = [one for one in named if one[2] in ("and", "sea") and not _is_step(one[2], text)]
    for one in loose[: max(spare, 0)]:
        named.remove(one)
    return [(kind, value) for kind, value, _ in named]


def _is_step(word: str, text: str) -> bool:
    return bool(re.search(rf"- ?{word}\b|\b{word} ?-", text))


def _scan(card: Card, words: list[str], players: Names) -> Iterator[tuple[str, str, str]]:
    """Each name among some words, the longest first, with its kind. Other words have none."""
    while words:
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            phrase = " ".join(words[:length])
            if (mention := _meaning(card, phrase, players)) or length == 1:
                yield (*(mention or ("", "")), phrase)
                words = words[length:]
                break


def _meaning(card: Card, phrase: str, players: Names) -> Mention | None:
    kinds = {argument.kind for argument in card.arguments}
    # Ina is a player and INA a province.
    if (name := players.find(phrase)) and (name == phrase or phrase not in FIELDS):
        return "player", name
    if code := FIELD.find(phrase):
        return "province" if code in PROVINCES else "sea", code
    if "card" in kinds and (name := CARD.find(phrase)):
        return "card", name
    if "building" in kinds and (name := THING.find(phrase)) and name in BUILDINGS:
        return "building", name
    if "number" in kinds and re.fullmatch("0*[1-9][0-9]{0,2}", phrase):
        return "number", str(int(phrase))
    amount, _, resource = phrase.partition(" ")
    if not kinds and amount.isdecimal() and (not resource or THING.find(resource)):
        return "number", amount
    for paid, price in EXCHANGE.items():
        if "payment" in kinds and (amount, RESOURCE.find(resource)) == (str(price), paid):
            return "payment", f"{price} {paid}"
    return None


def _refuse_unknown(card: Card, words: str, players: Names) -> None:
    readers = {"player": players, "province": FIELD, "sea": FIELD, "field": FIELD, "card": CARD}
    kinds = {readers.get(argument.kind) for argument in card.arguments} or {players}
    if len(kinds) == 1 and (names := kinds.pop()):
        names.read(words)
    raise Unreadable("order-card", f"{quoted(words)} means nothing here. {_usage(card)}")


def _needed(card: Card, mentions: list[Mention], text: str) -> list[Mention]:
    """Players say more than a card asks: where they mean to use it, or a whole route."""
    if not card.arguments:
        return [(kind, value) for kind, value in mentions if kind == "player"]
    is_route = "-" in text and all(kind in _PLACES for kind, _ in mentions)
    if is_route and len(card.arguments) == 1:
        return mentions[:1] if card.arguments[0].whose == "own" else mentions[-1:]
    return mentions


def _assigned(card: Card, mentions: Sequence[Mention]) -> tuple[str, ...]:
    values = [""] * len(card.arguments)
    for kind, value in mentions:
        fits = (kind, "field") if kind in ("province", "sea") else (kind,)
        free = [n for n, one in enumerate(card.arguments) if one.kind in fits and not values[n]]
        if free:
            values[free[0]] = value
        elif kind != "payment":  # `4 N for 2 I` names what is paid first.
            raise Unreadable("order-card", f"{value} does not fit here. {_usage(card)}")
    for n, one in enumerate(card.arguments):
        begun = one.step and one.kind == "province" and values[n - 1]
        if not values[n] and (begun or not one.optional):
            raise Unreadable("order-card", f"An argument is missing. {_usage(card)}")
    return tuple(values)


def _check_route(card: Card, values: Sequence[str], provinces: Provinces) -> None:
    for n, one in enumerate(card.arguments):
        if one.step and values[n]:
            check_steps(provinces, values[n - 1 : n + 1])


def _usage(card: Card) -> str:
    form = card_form(card)
    other = " or `(2 I)`" if "4 N" in form else ""
    return f"Write `{f'card: {card.name} {form}'.strip()}`{other}."
