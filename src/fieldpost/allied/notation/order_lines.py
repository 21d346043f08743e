"""Reading one line of orders."""

import re
from collections.abc import Callable

from fieldpost.allied import orders
from fieldpost.allied.board import PROVINCES, SEAS
from fieldpost.allied.notation.card_lines import read_card_line, split_card
from fieldpost.allied.notation.lines import unbulleted, uncommented
from fieldpost.allied.notation.names import (
    CARD,
    FIELD,
    RESOURCE,
    THING,
    Aliases,
    key,
    players_named,
)
from fieldpost.allied.notation.routes import check_steps, read_route
from fieldpost.allied.orders import Order
from fieldpost.allied.pieces import BUILDINGS, CIVILIANS, UNITS
from fieldpost.allied.position import two_borders_from
from fieldpost.allied.state import State
from fieldpost.refusal import Unreadable

MOST_REPEATS = 999

_COUNT = r"(?:(?P<count>[0-9]+) ?(?:x ?)?)?"
_THING = rf"{_COUNT}(?P<thing>[a-z]+)\b:? ?"
_MANNED = r"(?P<manned>\( ?a ?\) ?)?"
_CIVILIAN = r"(?:[ni]|farmers?|workers?)"
_FORMS = (
    "Orders look like `2 A WEU-CEU`, `* Mill WEU`, `X Mill WEU`, `N-I WEU`, `! F MTN-MEA`, "
    "`# 2 I to NAME`, `def MEA` or `card: Militia (WEU)`. A comment begins with `//`."
)


class OrderReader:
    def __init__(self, state: State, writer: str, aliases: Aliases | None = None) -> None:
        self._provinces, self._writer = state.provinces, writer
        self._players = players_named(state.players, aliases)

    def read(self, line: str) -> Order | None:
        """A comment is none. What cannot be read, or has no place on the map, is refused."""
        line = unbulleted(line)
        if not (text := uncommented(line).strip("` ").rstrip(".,; ")):
            return _placement(line.partition("//")[2])
        text = re.sub(r"\A([0-9]+) ?x? ?([*!]) ?", r"\2 \1 ", text)
        for pattern, reader in _READERS:
            if found := pattern.fullmatch(text):
                return reader(self, found)
        if CARD.find(text.partition("(")[0]):
            return read_card_line(text, self._writer, self._players, self._provinces)
        raise Unreadable("order-form", f"This is no order. {_FORMS}")

    def _move(self, found: re.Match[str]) -> Order:
        unit, route = _thing(found, UNITS, "Only A and F move."), read_route(found["route"])
        if len(route) < 2:
            raise Unreadable("order-form", "A move needs a start and an end: `A WEU-CEU`.")
        if found["manned"] and unit == "army":
            raise Unreadable("order-form", "Only a fleet is manned: `F(A) NWA-SAT`.")
        check_steps(self._provinces, route)
        helping = self._players.read(found["helped"]) if found["helped"] else None
        return orders.Move(unit, route, bool(found["manned"]), helping, count=_count(found))

    def _bombard(self, found: re.Match[str]) -> Order:
        unit, route = _thing(found, UNITS, "Only A and F bombard."), read_route(found["route"])
        if len(route) != 2:
            raise Unreadable("order-form", "Name the unit's field and its target: `! A EEU-RUS`.")
        if unit != "army" or route[1] not in two_borders_from(self._provinces, route[0]):
            check_steps(self._provinces, route)
        return orders.Bombard(unit, *route, count=_count(found))

    def _create(self, found: re.Match[str]) -> Order:
        thing, route = THING.read(found["thing"]), read_route(found["route"])
        if thing == "fleet":
            if len(route) == 1 and route[0] in PROVINCES and len(PROVINCES[route[0]].seas) == 1:
                route += PROVINCES[route[0]].seas
            if len(route) != 2 or route[0] not in PROVINCES or route[1] not in SEAS:
                raise Unreadable("order-form", "Name a province and a sea field: `* F WEU-MTN`.")
            check_steps(self._provinces, route)
        elif len(route) != 1:
            raise Unreadable("order-form", "Name one province, as in `* A WEU`.")
        return orders.Create(thing, *route, count=_count(found))

    def _demolish(self, found: re.Match[str]) -> Order:
        building = _thing(found, BUILDINGS, "Only buildings can be demolished: `X Mill WEU`.")
        return orders.Demolish(building, _field(found), count=_count(found))

    def _retrain(self, found: re.Match[str]) -> Order:
        into = _thing(found, CIVILIANS, "")
        if THING.read(found["former"]) == into:
            raise Unreadable("order-form", "Retraining reads `N-I WEU` or `I-N WEU`.")
        return orders.Retrain(into, _field(found), count=_count(found))

    def _trade(self, found: re.Match[str]) -> Order:
        in_full = re.fullmatch(r"(?i)([0-9]{1,6}) ?([a-z]+) (?:to |for |-?> ?)?(.+)", found["rest"])
        if not in_full or not int(in_full[1]):
            raise Unreadable(
                "order-form",
                "A trade reads `# 2 I to NAME` or `# 4 N to Trade Center`, with a whole amount "
                "from 1. A comment begins with `//`.",
            )
        center = key(in_full[3]).removeprefix("the") == "tradecenter"
        to = None if center else self._players.read(in_full[3])
        industry = RESOURCE.read(in_full[2]) == "I"
        return orders.Trade(int(in_full[1]), "I" if industry else "N", to)

    def _card(self, found: re.Match[str]) -> Order:
        return read_card_line(found["rest"], self._writer, self._players, self._provinces)

    def _discard(self, found: re.Match[str]) -> Order:
        card, rest = split_card(found["rest"])
        if key(rest):
            raise Unreadable("order-form", "Discard one card to a line: `discard: Militia`.")
        return orders.Discard(card.name)

    def _lose(self, found: re.Match[str]) -> Order:
        return orders.Lose(THING.read(found["thing"]), _field(found), count=_count(found))

    def _defend(self, found: re.Match[str]) -> Order:
        return orders.Defend(_field(found))

    def _capital(self, found: re.Match[str]) -> Order:
        return orders.Capital(_field(found))

    def _bonus_fleet(self, found: re.Match[str]) -> Order:
        return orders.BonusFleet(_field(found))


_READERS: list[tuple[re.Pattern[str], Callable[[OrderReader, re.Match[str]], Order]]] = [
    (re.compile(pattern, re.I), reader)
    for pattern, reader in {
        rf"(?:\*|build |create |produce |train ) ?{_THING}(?P<route>.*)": OrderReader._create,
        rf"(?:!|bombard ) ?{_THING}{_MANNED}(?P<route>.*)": OrderReader._bombard,
        rf"(?:x|demolish) {_THING}(?P<route>.*)": OrderReader._demolish,
        r"(?:#|trade |send ) ?(?P<rest>.*)": OrderReader._trade,
        r"(?:card|play)\b ?:? ?(?P<rest>.*)": OrderReader._card,
        r"discard\b ?:? ?(?P<rest>.*)": OrderReader._discard,
        rf"lose\b ?:? ?{_THING}(?P<route>.*)": OrderReader._lose,
        r"def(?:end)?\b ?[:.]? ?(?P<route>.*)": OrderReader._defend,
        r"capital\b ?:? ?(?P<route>.*)": OrderReader._capital,
        r"bonus fleet\b ?:? ?(?P<route>.*)": OrderReader._bonus_fleet,
        rf"(?:retrain )?{_COUNT}(?P<former>{_CIVILIAN}) ?(?:-+>?|>| to ) ?(?P<thing>{_CIVILIAN})"
        r"\b ?(?P<route>.*)": OrderReader._retrain,
        rf"(?:move )?{_COUNT}(?P<thing>[af]|army|armies|fleets?)\b:? ?{_MANNED}(?P<route>.*?)"
        r"(?: \(?for (?P<helped>.+))?": OrderReader._move,
    }.items()
]


def _count(found: re.Match[str]) -> int:
    digits = found["count"] or "1"
    if len(digits) > 9 or not 1 <= int(digits) <= MOST_REPEATS:
        raise Unreadable("order-form", f"An order is repeated 1 to {MOST_REPEATS} times.")
    return int(digits)


def _thing(found: re.Match[str], allowed: tuple[str, ...], otherwise: str) -> str:
    if (thing := THING.read(found["thing"])) not in allowed:
        raise Unreadable("order-form", otherwise)
    return thing


def _field(found: re.Match[str]) -> str:
    return FIELD.read(re.sub(r"(?i)\A(?:in|at|from|to) ", "", found["route"]))


def _placement(comment: str) -> Order | None:
    found = re.fullmatch(r"(?i)(?:war propaganda\W*)?army:? (?:in |to )?(.+)", comment.strip())
    code = FIELD.find(found[1]) if found else None
    return orders.PlaceArmy(code) if code else None
