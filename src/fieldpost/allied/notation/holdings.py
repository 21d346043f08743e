"""A player's line in the head of a record: `capital JAP; WEU (2 A, 1 Mill); stock 5`."""

import re
from collections import Counter
from dataclasses import dataclass, field

from fieldpost.allied.board import PROVINCES
from fieldpost.allied.cards import CARDS
from fieldpost.allied.notation.card_lines import read_mentions, split_card
from fieldpost.allied.notation.lines import split
from fieldpost.allied.notation.names import CARD, FIELD, THING, Names, key
from fieldpost.allied.pieces import BUILDINGS, plural
from fieldpost.allied.state import Laid, Province, Sea
from fieldpost.referee import limits
from fieldpost.referee.notation.text import quoted
from fieldpost.refusal import Refusal, Unreadable

_NOTHING = ("", "empty", "none", "nothing")
_MARKS = {"marked": True, "outofsupply": True, "markedoutofsupply": True, "notmarked": False}
_ITEMS = (
    "A player's line lists, with `;` between them: `capital JAP`, `WEU (2 A, 1 Mill)`, `stock 5`, "
    "`points 3`, `marked`, `hand Shield, Militia`, `facing Plague (INA) from NAME`, `eliminated`."
)


@dataclass
class Holdings:
    name: str | None
    """The neutrals have none."""
    line: int
    fields: dict[str, Province | Sea] = field(default_factory=dict)
    capital: str | None = None
    stock: int = 0
    points: int = 0
    marked: bool = False
    eliminated: bool = False
    hand: list[str] = field(default_factory=list)
    facing: list[Laid] = field(default_factory=list)

    def read(self, text: str, players: Names, stranger: str | None) -> None:
        """`stranger` is taken to have played a card whose user is not named."""
        for item in split(text.rstrip("."), ";"):
            word, _, rest = re.sub(r" ?[:=] ?", " ", item, count=1).partition(" ")
            match word.lower():
                case _ if key(item) in _NOTHING:
                    pass
                case "capital" if self.name:
                    self.capital = read_province(rest)
                case "stock" | "industry" if self.name:
                    self.stock = read_number(re.sub(r"(?i) ?i$", "", rest), limits.CASH)
                case "points" if self.name:
                    self.points = read_number(rest, limits.CASH)
                case "hand" | "cards" if self.name:
                    self.hand += read_names(rest, CARD)
                case "facing" if self.name:
                    for count, one in _items(rest, ","):
                        self.facing += [self._laid(one, players, stranger)] * count
                case "eliminated" if self.name:
                    self.eliminated = True
                case _ if self.name and key(item) in _MARKS:
                    self.marked = _MARKS[key(item)]
                case _:
                    self._read_fields(item)

    def _read_fields(self, item: str) -> None:
        for one in split(item, ","):
            found = re.fullmatch(r"([^():]+?) ?(?:\(([^()]*)\))?", one)
            if not found or not (found[2] is not None or FIELD.find(found[1])):
                raise Unreadable("head-item", f"{quoted(one)} is not understood. {_ITEMS}")
            if (code := FIELD.read(found[1])) in self.fields:
                raise Refusal("position", f"{code} is listed twice. List all it holds once.")
            self.fields[code] = _field(self.name, code, _pieces(found[2] or ""))

    def _laid(self, text: str, players: Names, stranger: str | None) -> Laid:
        card, rest = split_card(text)
        if not card.negative:
            raise Refusal("position", f"Only a negative card is faced, and {card.name} is none.")
        mentions = read_mentions(card, rest, players)
        users = (name for kind, name in mentions if kind == "player" and name != self.name)
        places = [(kind, code) for kind, code in mentions if kind != "player"]
        wanted = [argument.kind for argument in CARDS[card.name].arguments[1:]]
        if [kind for kind, _ in places] != wanted:
            form = "".join(f" ({kind.upper()})" for kind in wanted)
            raise Unreadable("head-item", f"Write `facing {card.name}{form} from NAME`.")
        if not (user := next(users, stranger)):
            raise Refusal("position", "It takes another player to have played this card.")
        return Laid(card.name, user, "".join(code for _, code in places))


def read_number(text: str, most: int) -> int:
    if not re.fullmatch("[0-9]{1,9}", text) or int(text) > most:
        raise Unreadable("head-number", f"{quoted(text)} is no whole number from 0 to {most:,}.")
    return int(text)


def read_province(text: str) -> str:
    if (code := FIELD.read(text)) not in PROVINCES:
        raise Refusal("position", f"{code} is a sea field. Name a province.")
    return code


def read_names(text: str, names: Names) -> list[str]:
    """From a list such as `2 Shield, Militia`."""
    if key(text) in _NOTHING:
        return []
    return [name for count, one in _items(text, ",;") for name in [names.read(one)] * count]


def _items(text: str, marks: str) -> list[tuple[int, str]]:
    items = [_counted(item) for item in split(text, marks)]
    if sum(count for count, _ in items) > limits.UNITS:
        raise Refusal("limit", f"A list has at most {limits.UNITS:,} pieces or cards.")
    return items


def _counted(item: str) -> tuple[int, str]:
    found = re.fullmatch(r"([0-9]+) ?(?:x\b ?)?(.*)", item, re.I)
    return (read_number(found[1], limits.COUNT), found[2]) if found else (1, item)


def _pieces(text: str) -> Counter[str]:
    return Counter(read_names(text, THING))


def _field(owner: str | None, code: str, pieces: Counter[str]) -> Province | Sea:
    on_land = code in PROVINCES
    for thing in pieces:
        if thing != "army" and (thing == "fleet") == on_land:
            raise Refusal("position", f"{code} cannot hold {plural(thing)}.")
    if on_land:
        buildings = tuple(kind for kind in BUILDINGS for _ in range(pieces[kind]))
        return Province(owner, pieces["army"], pieces["farmer"], pieces["worker"], buildings)
    if pieces["army"] > pieces["fleet"]:
        raise Refusal("position", f"Each army in {code} needs a fleet of its own: `(2 F, 1 A)`.")
    if pieces and not owner:
        raise Refusal("position", "The neutrals have no fleets.")
    return Sea(owner, pieces["fleet"], pieces["army"]) if pieces else Sea()
