"""The two rule sets, as the settings that a ladder can change and the checks on them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.db import models

from fieldpost import catalogue
from fieldpost.ratings import titles
from fieldpost.refusal import Refusal

LOW_LUCK, NO_TECHNOLOGY = "low-luck", "no-technology"
HIGHEST_RATING = 100_000

Value = int | str | list[str]


class RuleSet(models.TextChoices):
    MEMBERS = "members", "Members' club"
    WAR = "war", "War club"


@dataclass(frozen=True)
class Setting:
    group: str
    name: str
    label: str
    help: str
    default: Value
    """Its type is the setting's: a number, one of `choices`, or a list of the game's options."""
    least: int = 0
    most: int = 0
    choices: tuple[str, ...] = ()

    def read(self, text: str) -> Value:
        text = text.strip()
        if isinstance(self.default, list):
            names = re.findall(r"[^\s,]+", text.lower())
            return sorted(set(names) - {"none"})
        if self.choices:
            if chosen := [choice for choice in self.choices if choice.lower() == text.lower()]:
                return chosen[0]
            raise Refusal("setting", f"“{self.label}” can be {' or '.join(self.choices)}.")
        if not re.fullmatch(r"[0-9]{1,9}", text) or not self.least <= int(text) <= self.most:
            raise Refusal(
                "setting", f"“{self.label}” is a whole number from {self.least} to {self.most}."
            )
        return int(text)


def write(value: Value) -> str:
    """A value as people read it, and as `Setting.read` does."""
    return (", ".join(value) or "none") if isinstance(value, list) else str(value)


def _numbers(group: str, *rows: tuple[str, str, str, int, int, int]) -> tuple[Setting, ...]:
    """Each row is a name, a label, help, the default, the least and the most."""
    return tuple(Setting(group, *row) for row in rows)


def _steps(
    group: str, word: str, names: Sequence[str], ratings: Sequence[int], hint: str
) -> tuple[Setting, ...]:
    return tuple(
        Setting(group, key.lower().replace(" ", "_"), key, hint, rating, 0, HIGHEST_RATING)
        for key, rating in zip((f"{name} {word}" for name in names), ratings, strict=True)
    )


TITLE_FLOORS = _steps(
    "Titles", "from", titles.TITLES[1:], titles.TITLE_FLOORS, "The lowest rating that earns it."
)
RANK_CEILINGS = _steps(
    "Ranks", "up to", titles.RANKS[:-1], titles.RANK_CEILINGS, "The highest rating of this rank."
)
_START = ("start", "Starting rating", "For members who join the ladder from now on.")
_BASE = ("base", "Points for an even game", "What a game between equal ratings is worth.")
_TEAM = ("largest_team", "Largest team", "With 1 there are no team games.", 3, 1, 6)
_REMIND = ("remind_days", "Days before a reminder", "Of silence when it is their move.", 4, 1, 90)

# fmt: off
_MEMBERS_CLUB = (
    *_numbers("Games", _TEAM),
    *_numbers(
        "Rating",
        (*_START, 1400, 0, HIGHEST_RATING),
        (*_BASE, 15, 1, 1000),
        ("divisor", "Rating difference for a point",
         "Each full step of this size changes a game's worth by one.", 15, 1, 1000),
        ("least", "Fewest points for a game", "However sure the win.", 3, 0, 1000),
        ("most", "Most points for a game", "However great the upset.", 27, 1, 1000),
    ),
    *TITLE_FLOORS,
    *_numbers(
        "Forfeits",
        ("absence_days", "Longest absence without notice",
         "In days. A longer one must be announced.", 4, 1, 90),
        _REMIND,
        ("claim_days", "Days before a forfeit may be claimed",
         "Of silence without a notice.", 5, 1, 90),
    ),
)
_WAR_CLUB = (
    *_numbers(
        "Games",
        ("games", "Games in a match", "With 2, each player has each side once.", 2, 1, 2),
        _TEAM,
    ),
    *_numbers(
        "Challenges",
        ("challenge_lead", "Challenges made beyond those accepted",
         "A member who is this far ahead must accept one first.", 2, 1, 100),
        ("binding_ratings", "Rating difference that binds",
         "Within this, a challenge must be accepted.", 500, 0, HIGHEST_RATING),
        ("binding_places", "Difference in places that binds",
         "Within this too, whatever the ratings.", 3, 0, 1000),
        ("answer_days", "Days to answer a binding challenge",
         "After these it is accepted for a silent member.", 7, 1, 90),
        ("busy_matches", "Running matches before a warning",
         "More are allowed, after a warning.", 3, 1, 100),
    ),
    *_numbers(
        "Rating",
        (*_START, 1000, 0, HIGHEST_RATING),
        (*_BASE, 75, 1, 1000),
        ("swing", "Swing", "The most that a difference in rating adds or takes away.", 75, 0, 1000),
        ("scale", "Scale", "The difference that gives three quarters of the swing.", 300, 1, 10000),
        ("match_bonus", "Points for a finished match", "For every player in it.", 3, 0, 100),
    ),
    *RANK_CEILINGS,
    *_numbers(
        "Pace",
        _REMIND,
        ("pace_moves", "Moves expected", "In a match's games together, each period.", 2, 1, 100),
        ("pace_days", "Days in a period", "After one with too few moves, a warning may be sent.",
         7, 1, 90),
        ("first_warning_day", "Day of a warning's first letter", "0 is at once.", 0, 0, 90),
        ("second_warning_day", "Day of its second letter", "Counted from the warning.", 3, 0, 90),
        ("last_warning_day", "Day of its last letter", "Then the match may be claimed.", 7, 1, 90),
        ("fewest_stars", "Fewest stars", "That a player may give for pace.", 1, 0, 10),
        ("most_stars", "Most stars", "That a player may give for pace.", 5, 1, 10),
    ),
)
# fmt: on

_NEVER_FALLING = (
    ("least", "base", "most"),
    ("swing", "base"),
    ("remind_days", "claim_days"),
    ("fewest_stars", "most_stars"),
)
_RISING = (
    tuple(setting.name for setting in TITLE_FLOORS),
    tuple(setting.name for setting in RANK_CEILINGS),
    ("first_warning_day", "second_warning_day", "last_warning_day"),
)


def option_names(edition: str) -> set[str]:
    return {option.name for option in catalogue.EDITIONS[edition].options}


def settings_of(rule_set: str, edition: str) -> dict[str, Setting]:
    preset = ["ladder"] if rule_set == RuleSet.WAR and "ladder" in option_names(edition) else []
    options = Setting("Games", "options", "Options", "Every game is played with these.", preset)
    if rule_set == RuleSet.WAR:
        return {setting.name: setting for setting in (options, *_WAR_CLUB)}
    sides = tuple(sorted(catalogue.EDITIONS[edition].bids))
    hint = "The lower bid plays this side, with that sum."
    bid_for = Setting("Games", "bid_for", "Side bid for", hint, sides[0], choices=sides)
    return {setting.name: setting for setting in (options, bid_for, *_MEMBERS_CLUB)}


def defaults(rule_set: str, edition: str) -> dict[str, Value]:
    return {name: setting.default for name, setting in settings_of(rule_set, edition).items()}


def amended(
    rule_set: str, edition: str, values: Mapping[str, Value], typed: Mapping[str, str]
) -> dict[str, Value]:
    """`values` with the changes that were typed, if they make sense together."""
    settings, changed = settings_of(rule_set, edition), dict(values)
    for name, text in typed.items():
        if name not in settings:
            raise Refusal("setting", f"This ladder has no setting called “{name}”.")
        changed[name] = settings[name].read(text)
    _check_order(settings, changed)
    _check_options(edition, changed)
    return changed


def _check_order(settings: Mapping[str, Setting], values: Mapping[str, Any]) -> None:
    for runs, gap, words in ((_NEVER_FALLING, 0, "cannot be above"), (_RISING, 1, "must be below")):
        for low, high in (pair for run in runs for pair in pairwise(run)):
            if low in settings and high in settings and values[low] + gap > values[high]:
                raise Refusal(
                    "setting",
                    f"“{settings[low].label}” ({values[low]}) {words} "
                    f"“{settings[high].label}” ({values[high]}).",
                )


def left_to_players(edition: str, bid_for: str) -> set[str]:
    """The options that each challenge or bid settles, so that a ladder cannot."""
    settled = catalogue.EDITIONS[edition].bids[bid_for].name if bid_for else NO_TECHNOLOGY
    return {LOW_LUCK, settled} & option_names(edition)


def allows(edition: str, options: Sequence[str], choice: str) -> bool:
    """Whether the house rules among the options leave the players that choice."""
    house = catalogue.EDITIONS[edition].house(options)
    return choice in option_names(edition) and all(choice not in r.excludes for r in house.rules)


def _check_options(edition: str, values: Mapping[str, Any]) -> None:
    options, bid_for = values["options"], values.get("bid_for", "")
    theirs = left_to_players(edition, bid_for)
    bid = [catalogue.bid_prefix(edition, options, bid_for)] if bid_for else []
    for option in options:
        if re.sub(r"-[0-9]+$", "", option) in theirs or option.startswith(tuple(bid)):
            raise Refusal("setting", f"`{option}` is for the players of each game to settle.")
    chosen = [LOW_LUCK] * (LOW_LUCK in theirs)
    chosen += [NO_TECHNOLOGY] * (
        NO_TECHNOLOGY in theirs and allows(edition, options, NO_TECHNOLOGY)
    )
    catalogue.check_options(edition, [*options, *chosen, *(f"{prefix}0" for prefix in bid)])
