"""The names of fields, pieces, cards, bonuses, events and players, as people type them."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from fieldpost.allied.board import FIELDS
from fieldpost.allied.bonuses import BONUSES
from fieldpost.allied.cards import CARDS
from fieldpost.allied.event_cards import EVENT_CARDS
from fieldpost.allied.pieces import BUILDINGS, LETTERS, plural
from fieldpost.referee.notation.text import quoted
from fieldpost.refusal import Unreadable

_RESPELLINGS = {
    "harbour": "harbor",
    "centre": "center",
    "manoeuvre": "maneuver",
    "plough": "plow",
    "traveling": "travelling",
    "bombardement": "bombardment",
}
_RESPELT = re.compile("|".join(_RESPELLINGS))


def key(text: str) -> str:
    """A name without its case, spacing and punctuation."""
    bare = re.sub(r"[\W_]+", "", text.casefold())
    return _RESPELT.sub(lambda found: _RESPELLINGS[found[0]], bare)


class Names:
    def __init__(self, what: str, known: Mapping[str, Iterable[str]], help_: str) -> None:
        """`known` gives the other ways to write each name."""
        self._what, self._help = what, help_
        self._known = {key(way): name for name, ways in known.items() for way in (name, *ways)}

    def find(self, text: str) -> str | None:
        return self._known.get(key(text))

    def read(self, text: str) -> str:
        if name := self.find(text):
            return name
        if not key(text):
            raise Unreadable("name-unknown", f"The {self._what} is missing. {self._help}")
        near = get_close_matches(key(text)[:40], self._known, n=1, cutoff=0.65)
        hint = f"Did you mean {self._known[near[0]]}?" if near else self._help
        raise Unreadable("name-unknown", f"There is no {self._what} {quoted(text)}. {hint}")


FIELD = Names(
    "field",
    {code: (field.name, *field.aliases) for code, field in FIELDS.items()},
    "Write a code from the map, such as WEU or MTN.",
)
THING = Names(
    "piece",
    {thing: (plural(thing), letter) for thing, letter in LETTERS.items()}
    | {building: (plural(building), building.removesuffix("s")) for building in BUILDINGS},
    "Write A, F, N (a farmer), I (a worker), Barracks, Harbor, Factory, Mill or Academy.",
)
RESOURCE = Names("resource", {"I": ["industry"], "N": ["nutrition", "food"]}, "Write I or N.")
CARD = Names(
    "card",
    dict.fromkeys(CARDS, ()) | {"Plowshares Into Swords": ["Plowshares"]},
    "Write its name as the rules page has it.",
)
BONUS = Names("bonus", dict.fromkeys(BONUSES, ()), "Write its name as the rules page has it.")
EVENT = Names(
    "event",
    dict.fromkeys(EVENT_CARDS, ()) | {"Blank": ["none", "no event"]},
    f"The events are {', '.join(EVENT_CARDS)}.",
)


Aliases = Mapping[str, Iterable[str]]
"""Other names for players, such as a club's nicknames."""


def players_named(players: Iterable[str], aliases: Aliases | None = None) -> Names:
    known = {name: (aliases or {}).get(name, ()) for name in players}
    return Names("player", known, f"The players are {', '.join(known)}.")
