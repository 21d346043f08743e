"""The many names that players have for spaces, units, powers and technologies."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path

from fieldpost.referee import limits
from fieldpost.referee.board import Board, load_board
from fieldpost.referee.notation.spelling import Speller, assumed, mirrored, note
from fieldpost.referee.notation.text import quoted
from fieldpost.referee.rules import Rules
from fieldpost.refusal import Refusal, Unreadable

_UNITS = {
    "inf": "infantry, infantries, infantryman, infantrymen, man, men",
    "art": "artillery, artilleries, rtl, arty",
    "arm": "armour, armor, tank, tnk, panzer",
    "ftr": "fighter, fig, fgt, fgtr, figh",
    "bmb": "bomber, bmr, bom, bmbr, bomb",
    "aa": "aa gun, aag, aaa, gun, anti-aircraft, anti-aircraft gun, flak",
    "ic": "factory, factories, industrial complex, industrial complexes, complex, fac",
    "trn": "transport, tran, trans, tra, tranny, trannies, tpt, trp",
    "sub": "submarine, ss, u-boat",
    "des": "destroyer, dd, dest, dst",
    "cru": "cruiser, ca, crs",
    "ac": "carrier, aircraft carrier, cv, car",
    "bb": "battleship, battleship ship, bs, bat",
}
_POWERS = {
    "USSR": "Russia, Russian, Rus, Soviet Union, Soviet, SU",
    "Germany": "German, Ger",
    "UK": "United Kingdom, Britain, Great Britain, British, GB, England",
    "Japan": "Japanese, Jpn",
    "USA": "US, United States, America, American",
    "Italy": "Italian",
    "China": "Chinese",
}
_NOT_POWERS = ("Prussia", "Prussian")
_ELSEWHERE = "Prussia, Iberia, Liberia, Serbia, Nigeria, Yalta, Styria, Indiana, Guiana"
"""Places on no board, which are only a slip or two from one that is."""
_NOT_A_LETTER = re.compile(r"(?!(?<=[0-9]) [0-9])[\W_]+")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER = rf"(?:[0-9]+|(?:{'|'.join(_NUMBERS)}|an?)\b)"
"""A pattern for what `number` reads."""


class Names:
    """Finds the one thing that a name means: whole, by an unambiguous start, or misspelt."""

    def __init__(
        self,
        what: str,
        aliases: Mapping[str, Sequence[str]],
        strangers: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        """`strangers` gives the names of other things, which are never taken for misspellings."""
        self._what, self._aliases, self._strangers = what, aliases, strangers
        self._proper = {_bare(name): name for name in aliases}
        self._other = {_bare(a): name for name in aliases for a in aliases[name] if a}

    def whole(self, text: str) -> str | None:
        key = _bare(text)
        return self._proper.get(key) or self._other.get(key)

    def candidates(self, text: str) -> list[str]:
        if whole := self.whole(text):
            return [whole]
        key, words = _bare(text), _words(text)
        if not key:
            return []
        for table in (self._proper, self._other):
            if found := {name: None for start, name in table.items() if start.startswith(key)}:
                return list(found)
        return [name for name in self._proper.values() if _abbreviates(words, _words(name))]

    def readings(self, text: str) -> list[str]:
        """What it may be a misspelling of."""
        return self._speller.readings(text)

    @cached_property
    def _speller(self) -> Speller:
        names = [alias for name, others in self._aliases.items() for alias in (name, *others)]
        starts = {" ".join(words[:n]) for words in map(_words, names) for n in range(1, len(words))}
        known = {name: self.candidates(name) for name in (*names, *starts) if name}
        return Speller(known, (name for name in self._strangers() if not self.candidates(name)))

    def read(self, text: str, known: Collection[str] = ()) -> str:
        """A hint suggests only the `known` names, if any are given."""
        found = self.candidates(text)
        if len(found) == 1:
            return found[0]
        if not found and assumed.get() is not None and (readings := self.readings(text)):
            if len(readings) == 1:
                note(f"{quoted(text)} was read as {readings[0].removesuffix('.')}.")
                return readings[0]
            raise Unreadable(
                f"unknown-{self._what}",
                f"There is no {self._what} {quoted(text)}. "
                f"Did you mean {' or '.join(readings[:6])}?",
            )
        if found:
            choices = " or ".join(found[:6]) + " …" * (len(found) > 6)
            raise Unreadable(
                f"unknown-{self._what}", f"{quoted(text)} could mean {choices}. Write more of it."
            )
        aliases = {alias: name for alias, name in self._other.items() if name in known or not known}
        raise no_such(self._what, text, list(known or self._proper.values()), aliases)


def no_such(
    what: str, text: str, known: Sequence[str], aliases: Mapping[str, str] | None = None
) -> Unreadable:
    from rapidfuzz import fuzz, process  # Only a misspelling pays for this import.

    meanings = {**(aliases or {}), **{_bare(name): name for name in known}}
    close = process.extract(_bare(text)[:60], list(meanings), scorer=fuzz.ratio, score_cutoff=60)
    if close:
        closest = {meanings[name] for name, score, _ in close if score == close[0][1]}
        hint = f"Did you mean {' or '.join(sorted(closest))}?"
    else:
        hint = f"Known: {', '.join(known)}." if len(known) < 25 else "See the map for the names."
    return Unreadable(f"unknown-{what}", f"There is no {what} {quoted(text)}. {hint}")


def number(text: str, most: int = limits.COUNT, least: int = 1) -> int:
    text = text.lower()
    value = _NUMBERS.index(text) + 1 if text in _NUMBERS else 1
    if text.isdigit():
        value = int(text) if len(text) < 12 else most + 1
    if not least <= value <= most:
        raise Refusal("limit", f"{quoted(text)} is out of bounds: write {least} to {most:,}.")
    return value


def _bare(text: str) -> str:
    """Letters and digits. Two numbers stay apart: `SZ 6 2` is not `SZ 62`."""
    return _NOT_A_LETTER.sub("", text.casefold())


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _abbreviates(short: list[str], full: list[str]) -> bool:
    """As `E Europe` does Eastern Europe. A number is never cut short."""
    return 1 < len(short) <= len(full) and all(
        word == start or (word.startswith(start) and not word.isdigit())
        for start, word in zip(short, full, strict=False)
    )


def _with_plurals(table: Mapping[str, str]) -> dict[str, list[str]]:
    singular = {name: [name, *filter(None, others.split(", "))] for name, others in table.items()}
    return {name: words + [word + "s" for word in words] for name, words in singular.items()}


UNIT_NAMES = Names("unit", _with_plurals(_UNITS))
POWER_NAMES = Names("power", _with_plurals(_POWERS), lambda: _NOT_POWERS)


def unit_names(rules: Rules) -> Names:
    return _house_names(rules)[0] if rules.house else UNIT_NAMES


def power_names(rules: Rules) -> Names:
    return _house_names(rules)[1] if rules.house else POWER_NAMES


@lru_cache(maxsize=256)
def _house_names(rules: Rules) -> tuple[Names, Names]:
    def others(name: str, *more: str) -> str:
        return ", ".join((*more, *rules.nicknames.get(name, ())))

    units = {kind: others(kind, t.name) for kind, t in rules.units.items() if kind not in _UNITS}
    powers = {power: others(power, _POWERS.get(power, "")) for power in rules.powers}
    return (
        Names("unit", _with_plurals(_UNITS | units)),
        Names("power", _with_plurals(_POWERS | powers), lambda: _NOT_POWERS),
    )


@lru_cache(maxsize=256)
def _space_names(board: Board) -> Names:
    aliases = {}
    for space in board.spaces.values():
        aliases[space.name] = [*space.aliases, space.city or ""]
        if zone := re.fullmatch(r"SZ (\d+)", space.name):
            n = zone[1]
            aliases[space.name] += [f"sea zone {n}", f"{n} sea zone", f"zone {n}", f"z{n}", n]
            aliases[space.name] += [f"SZ 0{n}", f"{n} SZ"]
        elif space.name.endswith(" SZ"):
            aliases[space.name] += [space.name.removesuffix("SZ") + "sea zone"]
    for name, site in board.sites.items():
        if territory := site.annex_of:
            others = filter(None, (territory, *aliases[territory]))
            named = [name.replace(territory, other) for other in others]
            aliases[name] = [*named, *(one.replace(" of ", " ", 1) for one in named)]
    return Names("space", aliases, _names_on_any_board)


@cache
def _names_on_any_board() -> set[str]:
    boards = (load_board(path.stem) for path in Path(__file__).parents[1].glob("boards/*.toml"))
    spaces = (space for board in boards for space in board.spaces.values())
    names = {name for s in spaces for name in (s.name, *s.aliases, s.city) if name}
    return {*names, *map(mirrored, names), *_ELSEWHERE.split(", ")}


def read_space(rules: Rules, text: str) -> str:
    names = _space_names(rules.board)
    return names.whole(text) or names.read(re.sub(r"(?i)^\s*the ", "", text))


def is_space(rules: Rules, text: str) -> bool:
    return bool(_space_names(rules.board).candidates(text))


def names_a_space(rules: Rules, text: str) -> bool:
    """Whether a space's whole name stands anywhere in a text."""
    names, words = _space_names(rules.board), _words(text)
    phrases = (" ".join(words[at : at + n]) for at in range(len(words)) for n in (1, 2, 3))
    return any(len(phrase) > 3 and names.whole(phrase) for phrase in phrases)


def read_kind(rules: Rules, text: str) -> str:
    names = unit_names(rules)
    here = [kind for kind in names.candidates(text) if kind in rules.units]
    kind = here[0] if len(here) == 1 else names.read(text, rules.units)
    if kind not in rules.units:
        raise Refusal("edition", f"{rules.title} has no {kind}. It has {', '.join(rules.units)}.")
    return kind


def read_power(rules: Rules, text: str) -> str:
    power = power_names(rules).read(text, rules.powers)
    if power not in rules.side_of:
        raise Refusal("edition", f"{rules.title} has no {power}, only {', '.join(rules.powers)}.")
    return power


def split_power(rules: Rules, text: str) -> tuple[str | None, str]:
    """The power that a text begins with, if it does, and the rest."""
    words, powers = text.split(" "), power_names(rules)
    for length in (2, 1):
        start, rest = " ".join(words[:length]), " ".join(words[length:])
        if len(words) > length and not re.search(r"\d", start) and powers.whole(start):
            return read_power(rules, start), rest
    abbreviated = len(words) > 1 and words[0].isalpha() and len(words[0]) > 2
    if abbreviated and len(powers.candidates(words[0])) == 1:
        return read_power(rules, words[0]), " ".join(words[1:])
    counted = abbreviated and words[1][:1].isdigit() and assumed.get() is not None
    if counted and not unit_names(rules).candidates(words[0]) and powers.readings(words[0]):
        return read_power(rules, words[0]), " ".join(words[1:])
    return None, text


def items_by_power(rules: Rules, text: str, example: str) -> Iterator[tuple[str, str]]:
    """A list in a head, whose items belong to the power that was last named."""
    power = None
    for item in filter(None, (item.strip(" .") for item in re.split("[,;]", text))):
        named, rest = split_power(rules, item)
        if not (power := named or power):
            raise Unreadable("record-head", f"Write the power first: `{example}`.")
        yield power, rest


def read_technology(rules: Rules, text: str) -> str:
    own = Names("technology", dict.fromkeys(rules.technologies, ()))
    if whole := own.whole(text):
        return whole
    if _bare(text) in map(_bare, rules.names_elsewhere()):
        known = f" It has {', '.join(rules.technologies)}." * bool(rules.technologies)
        raise Refusal("edition", f"{rules.title} has no technology {quoted(text)}.{known}")
    singular = text.rstrip(".").removesuffix("s")
    return own.read(singular if own.candidates(singular) else text)
