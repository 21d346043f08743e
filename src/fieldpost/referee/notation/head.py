"""The head of a record: the edition, its options, and the position that play starts from."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import chain

from fieldpost.dice import HANDS, Hand
from fieldpost.referee import limits
from fieldpost.referee.annexes import require_sheltered
from fieldpost.referee.covert import Secret, plant
from fieldpost.referee.editions import edition_named, rules_for
from fieldpost.referee.game import Game
from fieldpost.referee.notation.house_lines import needing_a_rule
from fieldpost.referee.notation.items import Note
from fieldpost.referee.notation.names import (
    items_by_power,
    no_such,
    number,
    read_power,
    read_space,
    read_technology,
)
from fieldpost.referee.notation.order_lines import read_order
from fieldpost.referee.notation.remarks import names_a_unit, tidy
from fieldpost.referee.notation.spelling import Forgiving
from fieldpost.referee.notation.text import quoted
from fieldpost.referee.orders import PayOil
from fieldpost.referee.phases.declarations import name_oil_payers
from fieldpost.referee.points import turn as points
from fieldpost.referee.rules import Rules
from fieldpost.referee.setup import begin_play, set_space, set_up
from fieldpost.referee.standing import StandingOrder, StandingOrders, amended, givers
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal, Unreadable

_KEYS = ("edition", "options", "start", "board", "position", "cash", "technology", "dice", "seed")
_PROOF_KEYS = (
    "game",
    "club key",
    "dice chain",
    "entropy",
    "secret dice",
    "chain secret",
    "signature",
)
_KEY = re.compile(
    rf"({'|'.join((*_KEYS, *_PROOF_KEYS))}|option|tech|standing orders? ([^:]+?)) ?(?:: ?(.*)|$)",
    re.I,
)
_NAMING_POWERS = ("start", "position", "cash", "technology", "standing")
_SYNONYMS = {"option": "options", "tech": "technology"}


@dataclass
class Head:
    game: Game
    standing: StandingOrders = field(default_factory=dict)
    secrets: tuple[Secret, ...] = ()
    die_keys: dict[str, str] = field(default_factory=dict)
    """By power, the digest of its key for secret dice."""
    script: dict[Hand, list[int]] | None = None
    dice_line: int | None = None
    seed: str | None = None
    rolled: bool = False
    """The club's dice were used, and stand in `Roll` lines."""
    number: int | None = None
    """The game's, at its club."""
    skips_bids: bool = False
    positioned: dict[str, int] = field(default_factory=dict)
    """The line of each space under `Position:`."""


@dataclass(frozen=True)
class _Entry:
    line: int
    key: str
    value: str
    power: str = ""


def read_head(lines: list[tuple[int, str]], notes: list[Note]) -> Head:
    """Adds to `notes` what it takes for granted. An export is read strictly."""
    entries = list(_entries(lines, {}))
    if _names_house_rules(entries):
        entries = list(_entries(lines, _house_keys()))
    rules = _rules(entries)
    board = next((entry for entry in entries if entry.key == "board"), None)
    head = Head(set_up(rules, empty=bool(board and board.value.lower().startswith("empty"))))
    exported = any(entry.key == "dice chain" for entry in entries)
    for entry in entries:
        with _blaming(entry.line), nullcontext([]) if exported else Forgiving() as assumed:
            _read_entry(head, entry)
        notes += (Note(entry.line, words) for words in dict.fromkeys(assumed))
    for space in filter(rules.board.sites.__contains__, head.positioned):
        with _blaming(head.positioned[space]):
            require_sheltered(head.game, space)
    with _blaming(next((entry.line for entry in entries if entry.key == "start"), 1)):
        for hook in points.head_is_read(head.game):
            hook(head.game, [f"{e.power} {e.value}" for e in entries if e.key in _NAMING_POWERS])
        begin_play(head.game, skip_bids=head.skips_bids)
    return head


def write_options(rules: Rules) -> list[str]:
    """The head's lines that say which rules are in force."""
    settings = [f"{heading}: {value}" for heading, value in rules.settings.items()]
    given = option_names(",".join(line.replace(":", "") for line in settings))
    names = [name for name in rules.options if name not in given]
    return [f"Options: {', '.join(names)}"] * bool(names) + settings


def _read_entry(head: Head, entry: _Entry) -> None:
    try:
        if entry.key in _READERS:
            _READERS[entry.key](head, entry)
    except Unreadable as unread:
        raise needing_a_rule(
            head.game.rules, f"{entry.power} {entry.value}".strip(), unread
        ) from None


def _names_house_rules(entries: list[_Entry]) -> bool:
    given = (option_names(entry.value) for entry in entries if entry.key == "options")
    return not all(map(edition_named(_edition(entries)).has, chain(*given)))


def _house_keys() -> dict[str, str]:
    """The headings that house rules add, each with its key."""
    from fieldpost.referee.house.choosing import known_rules, known_settings

    keys = {setting.heading.lower(): "setting" for setting in known_settings()}
    return keys | {name.lower(): "house" for rule in known_rules().values() for name in rule.heads}


def option_names(text: str) -> tuple[str, ...]:
    names = ("-".join(name.lower().replace("_", " ").split()) for name in re.split("[,;]", text))
    return tuple(name.rstrip(".") for name in names if name not in ("", "none"))


@contextmanager
def _blaming(line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.line = line
        raise


def _entries(lines: list[tuple[int, str]], house_keys: Mapping[str, str]) -> Iterator[_Entry]:
    """Lines under `Position:` or `Standing orders:` belong to it until the next key."""
    block: _Entry | None = None
    seen = set()
    for line, text in lines:
        if re.fullmatch(r"\([^()]*\)", text) and not names_a_unit(text):
            continue
        if found := _KEY.fullmatch(text):
            key = "standing" if found[2] else _SYNONYMS.get(found[1].lower(), found[1].lower())
            entry = _Entry(line, key, found[3] or "", found[2] or "")
            once = key in ("edition", "start", "board", "dice", "seed")
            block = entry if key in ("position", "standing") else None
            yield _Entry(line, "twice", key) if once and key in seen else entry
            seen.add(key)
        elif added := house_keys.get(text.partition(":")[0].strip().lower()):
            block = None
            yield _Entry(line, added, text)
        elif block:
            yield _Entry(line, block.key, tidy(text), block.power)
        else:
            yield _Entry(line, "stray", text)


def _edition(entries: list[_Entry]) -> str:
    edition = next((entry for entry in entries if entry.key == "edition"), None)
    if not edition:
        raise Unreadable(
            "record-head",
            "A record begins with its edition, as in `Edition: revised`.",
            line=entries[0].line if entries else 1,
        )
    name = "-".join(edition.value.lower().rstrip(".").split())
    with _blaming(edition.line):
        edition_named(name)
    return name


def _rules(entries: list[_Entry]) -> Rules:
    name = _edition(entries)
    given = {
        entry.line: option_names(entry.value.replace(":", " " if entry.key == "setting" else ":"))
        for entry in entries
        if entry.key in ("options", "setting")
    }
    try:
        return rules_for(name, tuple(dict.fromkeys(chain(*given.values()))))
    except Refusal as refusal:
        refusal.line = _line_at_fault(name, given, refusal)
        raise


def _line_at_fault(edition: str, given: Mapping[int, tuple[str, ...]], fault: Refusal) -> int:
    """The first that brings it about. What a rule needs may follow it on a later line."""
    names: tuple[str, ...] = ()
    for line, more in given.items():
        try:
            rules_for(edition, names := tuple(dict.fromkeys(names + more)))
        except Refusal as refusal:
            if refusal.message == fault.message:
                return line
    return max(given)


def _start(head: Head, entry: _Entry) -> None:
    found = re.fullmatch(r"(?i)([^\d]+?)(?:,? (?:round|turn) ?([0-9]+))?\.?", entry.value[:60])
    if not found:
        raise Unreadable("record-head", "A start reads `Start: Germany round 2`.")
    head.game.state.power = read_power(head.game.rules, found[1])
    head.game.state.round = number(found[2] or "1")
    head.skips_bids = True


def _board(head: Head, entry: _Entry) -> None:
    if entry.value.lower().rstrip(".") != "empty":
        raise Unreadable("record-head", "Write `Board: empty`, or leave the line out.")


def _position(head: Head, entry: _Entry) -> None:
    if not entry.value:
        return
    where, colon, what = entry.value.partition(":")
    if not colon:
        raise Unreadable(
            "record-position",
            f"{quoted(entry.value)} is not a space and its units, such as `Libya: Germany 2 inf`, "
            "nor a heading such as `Germany turn 1`.",
        )
    space = read_space(head.game.rules, where)
    if space in head.positioned:
        raise Refusal("record-position", f"{space} is listed twice. Give it one line.")
    head.positioned[space] = entry.line
    set_space(head.game, space, what)


def _cash(head: Head, entry: _Entry) -> None:
    set_cash(head.game, entry.value)


def set_cash(game: Game, text: str) -> None:
    for item in filter(str.strip, re.split(r"[,;](?![0-9]{3}\b)", text)):
        found = re.fullmatch(
            r"(?i)((?:[^\d:=-]|-(?=[a-z]))+)[:=]? ?([0-9][0-9,]*)(?: ipcs?)?\.?", item.strip()[:60]
        )
        if not found:
            raise Unreadable("record-head", "Cash reads `Cash: Germany 30, USSR 0`.")
        power = read_power(game.rules, found[1])
        game.state.cash[power] = number(found[2].replace(",", ""), limits.CASH, least=0)


def _technology(head: Head, entry: _Entry) -> None:
    rules, held = head.game.rules, head.game.state.technology
    for power, name in items_by_power(rules, entry.value, "Technology: Germany rockets"):
        held[power] = tuple(dict.fromkeys((*held[power], read_technology(rules, name))))
    head.game = head.game.draft()


def _standing(head: Head, entry: _Entry) -> None:
    rules = head.game.rules
    power = read_power(rules, entry.power)
    if entry.value:
        order = read_order(rules, entry.value, Phase.INCOME)
        if isinstance(order, PayOil):
            name_oil_payers(head.game, order, power)
            return
        if not isinstance(order, StandingOrder):
            raise Refusal(
                "phase", "That is no standing order. Put it in a turn, under its heading."
            )
        givers(rules, [power], order)
        head.standing = amended(head.standing, power, order)


def _dice(head: Head, entry: _Entry) -> None:
    words = re.findall(r"[^\s,;:.]+", entry.value.lower())
    script: dict[Hand, list[int]] = {}
    row: list[int] | None = None
    for word in words:
        if hand := next((h for h in HANDS if len(word) > 2 and h.startswith(word)), None):
            row = script.setdefault(hand, [])
        elif row is None or not re.fullmatch("[0-9]+", word):
            row = None
            break
        elif word not in tuple("123456"):
            raise Refusal("record-dice", f"A die shows 1 to 6, not {quoted(word)}.")
        else:
            row.append(int(word))
    if row is None or not all(script.get(hand) for hand in HANDS):
        raise Unreadable("record-dice", "Give both queues: `Dice: attacker 1 1 6; defender 6`.")
    _one_source(head)
    head.script, head.dice_line = script, entry.line


def _seed(head: Head, entry: _Entry) -> None:
    _one_source(head)
    head.seed = entry.value


def _game(head: Head, entry: _Entry) -> None:
    if re.fullmatch("[0-9]{1,9}", entry.value):
        head.number = int(entry.value)


def _chain(head: Head, entry: _Entry) -> None:
    _one_source(head)
    head.rolled = head.game.state.live = True


def _die_key(head: Head, entry: _Entry) -> None:
    power, _, digest = entry.value.rpartition(" ")
    if head.die_keys.setdefault(power, digest) != digest:
        raise Refusal("record-head", f"The head has two keys for {quoted(power)}.")


def _one_source(head: Head) -> None:
    if head.script or head.seed is not None or head.rolled:
        raise Refusal("record-dice", "Dice come from one of `Dice:`, `Seed:` and `Dice chain:`.")


def _house(head: Head, entry: _Entry) -> None:
    name, _, text = entry.value.partition(":")
    for rule in head.game.rules.house.values():
        for heading, read in rule.heads.items():
            if heading.lower() == name.strip().lower():
                for power, line in read(head.game, text.strip()) or ():
                    head.secrets += (plant(head.game, head.secrets, power, line),)
                return
    raise Unreadable("record-head", f"`{name}:` belongs to a house rule that is off.")


def _twice(head: Head, entry: _Entry) -> None:
    raise Refusal("record-head", f"The head has `{entry.value.capitalize()}:` twice.")


def _stray(head: Head, entry: _Entry) -> None:
    if ":" not in entry.value:
        raise Unreadable(
            "record-head",
            f"{quoted(entry.value)} is neither a line of the head nor a heading such as "
            "`USSR turn 1`. Put `#` before a remark.",
        )
    raise no_such("heading", entry.value.partition(":")[0], [key.capitalize() for key in _KEYS])


_READERS: dict[str, Callable[[Head, _Entry], None]] = {
    "start": _start,
    "board": _board,
    "position": _position,
    "cash": _cash,
    "technology": _technology,
    "standing": _standing,
    "dice": _dice,
    "seed": _seed,
    "game": _game,
    "dice chain": _chain,
    "secret dice": _die_key,
    "house": _house,
    "twice": _twice,
    "stray": _stray,
}
