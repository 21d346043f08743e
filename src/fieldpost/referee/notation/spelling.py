"""Misspelt names. One is taken for a known name only if no other comes into question."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextvars import ContextVar

LONGEST = 40
"""Letters in a name that is still compared with the known ones."""

assumed: ContextVar[list[str] | None] = ContextVar("assumed", default=None)
"""What has been taken for granted in the line being read. With no list, reading is strict."""

_COMPASS = {"n": "north", "e": "east", "s": "south", "w": "west"}
_OPPOSITE = {"east": "west", "west": "east", "north": "south", "south": "north"}


class Forgiving:
    """Within it, misspellings are read, and noted in the list that it gives."""

    def __enter__(self) -> list[str]:
        notes: list[str] = []
        self._before = assumed.set(notes)
        return notes

    def __exit__(self, *_: object) -> None:
        assumed.reset(self._before)


def note(words: str) -> None:
    if (notes := assumed.get()) is not None:
        notes.append(words)


class Speller:
    def __init__(self, known: Mapping[str, Sequence[str]], strangers: Iterable[str] = ()) -> None:
        """`known` gives what each name may mean. `strangers` are real names that mean nothing."""
        self._meanings: dict[str, set[str]] = {_key(name): set() for name in strangers}
        for name, meanings in known.items():
            self._meanings.setdefault(_key(name), set()).update(meanings)
        # A number is never a slip of the pen, so only names with the same one are compared.
        self._by_number: dict[str, list[str]] = {}
        for key in self._meanings:
            self._by_number.setdefault(_digits(key), []).append(key)

    def readings(self, text: str) -> list[str]:
        """What a text may be a misspelling of. Only a single reading is safe to act on."""
        key = _key(text)
        if not 4 <= len(key) <= LONGEST:
            return []
        near = self._near(key)
        slips = [n for name, n in near if self._meanings[name] and n <= _forgiven(key, name)]
        if not slips or any(n <= min(slips) and not self._meanings[name] for name, n in near):
            return []
        # A rival that is only one slip further off is still in question, unless it is a mere code.
        best = min(slips)
        rivals = (name for name, n in near if n <= (max(best, 1) + 1 if len(name) > 3 else best))
        return sorted({meaning for name in rivals for meaning in self._meanings[name]})

    def _near(self, key: str) -> list[tuple[str, int]]:
        from rapidfuzz import process  # Only a misspelling pays for this import.
        from rapidfuzz.distance import DamerauLevenshtein

        names = self._by_number.get(_digits(key), [])
        found = process.extract(
            key, names, scorer=DamerauLevenshtein.distance, score_cutoff=3, limit=None
        )
        return [(name, int(slips)) for name, slips, _ in found]


def mirrored(name: str) -> str:
    """West Poland for East Poland: another place, though only two letters differ."""
    return re.sub("|".join(_OPPOSITE), lambda way: _OPPOSITE[way[0]], name.lower())


def _forgiven(key: str, name: str) -> int:
    length = max(len(key), len(name))
    return 2 if length >= 8 else 1 if length >= 5 else 0


def _key(text: str) -> str:
    text = text[: 3 * LONGEST].casefold().strip()
    if found := re.match(r"([ns]?[ew]|[ns])[. ]+(?=\w\w)", text):
        text = "".join(_COMPASS[letter] for letter in found[1]) + text[found.end() :]
    return re.sub(r"(?!(?<=[0-9]) [0-9])[\W_]+", "", text).replace("y", "i")


def _digits(key: str) -> str:
    return " ".join(re.findall(r"\d+", key))
