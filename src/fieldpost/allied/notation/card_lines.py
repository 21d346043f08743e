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
_LONGEST_NAME = 5
"""In words."""

Mention = tuple[str, str]
"""The kind of an argument, and its value."""


def read_card_line(text: str, players: Names, provinces: Provinces) -> Play | Give:
    card, rest = split_card(text)
    mentions = read_mentions(card, rest, players)
    if not card.negative and [kind for kind, _ in mentions] == ["player"]:
        spies = any(one.kind == "player" and not one.optional for one in card.arguments)
        if not spies or re.match(r"(?i)\W*(give )?to\b", rest):
            return Give(card.name, mentions[0][1])
    values = _assigned(card, mentions)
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
    mentions: list[Mention] = []
    for part in re.split("[,;]", text):
        words = re.findall(r"[^\W_]+", re.sub(r"(?i)\b([0-9]+)([ni])\b", r"\1 \2", part))
        found = list(_scan(card, [" ".join(words)] if players.find(part) else words, players))
        unknown = [word for kind, _, word in found if not kind and not FILLER.fullmatch(word)]
        if unknown and not any(kind for kind, _, _ in found):
            _refuse_unknown(card, " ".join(unknown), players)
        # AND and SEA are provinces, but in lower case and among others they are plain English.
        several = sum(kind in ("province", "sea") for kind, _, _ in found) > 1
        mentions += (
            (kind, value)
            for kind, value, word in found
            if kind and not (several and word in ("and", "sea") and not _is_step(word, part))
        )
    return mentions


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
