"""The numbers that Bene's overview does not give. Each game may choose its own."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import Annotated, get_type_hints

from msgspec import Meta, Struct

from fieldpost.referee.notation.text import quoted
from fieldpost.refusal import Refusal, Unreadable


def _(title: str, least: int, most: int) -> Meta:
    return Meta(title=title, ge=least, le=most)


class Settings(Struct, frozen=True):
    fewest_players: Annotated[int, _("Fewest players", 2, 8)] = 3
    most_players: Annotated[int, _("Most players", 3, 8)] = 8
    neutral_armies: Annotated[int, _("Armies in a neutral province", 0, 20)] = 2
    industry_worth: Annotated[int, _("Weight of industry in a province's worth", 0, 10)] = 2
    starting_armies: Annotated[int, _("Armies in each province at the start", 0, 20)] = 1
    starting_industry: Annotated[int, _("Industry in stock at the start", 0, 200)] = 20
    starting_level: Annotated[int, _("Escalation level at the start", 0, 4)] = 0
    default_farmers: Annotated[int, _("Farmers a province for one who misses round 0", 0, 5)] = 1
    transport_actions: Annotated[int, _("Actions to move a manned fleet", 0, 5)] = 1
    bombard_actions: Annotated[int, _("Actions for a unit to bombard", 0, 5)] = 1
    demolish_actions: Annotated[int, _("Actions to demolish a building", 0, 5)] = 1
    card_gift_actions: Annotated[int, _("Actions to give a card away", 0, 5)] = 1
    trade_actions: Annotated[int, _("Actions to send a player resources", 0, 5)] = 0
    lose_actions: Annotated[int, _("Actions to choose a loss", 0, 5)] = 0
    discard_actions: Annotated[int, _("Actions to discard a card", 0, 5)] = 0
    wind_degrees: Annotated[int, _("Degrees that make a step run east or west", 1, 90)] = 10
    capital_defence: Annotated[int, _("Defence bonus of a capital", 0, 10)] = 2
    shots_per_unit: Annotated[int, _("Shots that a bombarding unit fires", 1, 5)] = 1
    armies_per_shot: Annotated[int, _("Standing armies that stop one shot", 1, 10)] = 2
    buildings_per_shot: Annotated[int, _("Buildings that one shot destroys", 1, 5)] = 1
    hand_limit: Annotated[int, _("Cards in hand at which a player stops drawing", 0, 12)] = 5
    cards_drawn: Annotated[int, _("Cards drawn each round", 1, 5)] = 1
    reckoning_level: Annotated[int, _("Escalation level that brings a Reckoning", 2, 20)] = 5
    level_after_reckoning: Annotated[int, _("Escalation level after a Reckoning", 0, 4)] = 0
    province_points: Annotated[int, _("Points for a province", 0, 10)] = 1
    capital_points: Annotated[int, _("Further points for a capital", 0, 10)] = 2
    winning_provinces: Annotated[int, _("Provinces that win at once", 2, 24)] = 16
    reckonings_to_end: Annotated[int, _("Reckonings that end the game", 1, 20)] = 3
    earliest_end: Annotated[int, _("First round in which a Reckoning can end it", 1, 99)] = 12
    last_round: Annotated[int, _("Last round", 1, 99)] = 24
    reckoning_interval: Annotated[int, _("Rounds between fixed Reckonings, if any", 0, 24)] = 0

    def fixes_reckoning(self, number: int) -> bool:
        """Whether a round has one, whatever the escalation level."""
        interval = self.reckoning_interval
        return number >= self.last_round or bool(interval and number and number % interval == 0)


class Setting(Struct, frozen=True):
    name: str
    """A record writes it with its number, as in `last-round-18`."""
    title: str
    default: int
    least: int
    most: int

    @property
    def attribute(self) -> str:
        return self.name.replace("-", "_")


DEFAULTS = Settings()

SETS = {"brisk": {"reckoning-interval": 5}}
"""An option that is such a name stands for these settings."""


def _described(attribute: str, meta: Meta) -> Setting:
    assert meta.title
    assert isinstance(meta.ge, int)
    assert isinstance(meta.le, int)
    name = attribute.replace("_", "-")
    return Setting(name, meta.title, getattr(DEFAULTS, attribute), meta.ge, meta.le)


SETTINGS = {
    attribute.replace("_", "-"): _described(attribute, hint.__metadata__[0])
    for attribute, hint in get_type_hints(Settings, include_extras=True).items()
}


def read_options(options: Iterable[str]) -> Settings:
    """From options such as `last-round-18` and `brisk`."""
    chosen: dict[str, int] = {}
    for option in chain.from_iterable(map(_spelt_out, options)):
        name, _dash, digits = "-".join(re.findall(r"[^\s_=:.-]+", option.lower())).rpartition("-")
        setting = SETTINGS.get(name.replace("defense", "defence"))
        if not setting or not re.fullmatch("[0-9]{1,9}", digits):
            raise Unreadable(
                "option-unknown",
                f"Allied has no option {quoted(option)}. Write a setting and its number, such as "
                f"`last-round-18`, or the name of a set: {', '.join(SETS)}. The settings are "
                f"{', '.join(SETTINGS)}.",
            )
        if not setting.least <= int(digits) <= setting.most:
            raise Refusal(
                "option-range",
                f"`{setting.name}` takes a number from {setting.least} to {setting.most}.",
            )
        if chosen.setdefault(setting.attribute, int(digits)) != int(digits):
            raise Refusal("option-twice", f"`{setting.name}` is given two numbers. Keep one.")
    return Settings(**chosen)


def _spelt_out(option: str) -> list[str]:
    numbers = SETS.get(option.strip().lower(), {})
    return [f"{name}-{number}" for name, number in numbers.items()] or [option]


def written_options(settings: Settings) -> tuple[str, ...]:
    """Those that differ from their defaults."""
    values = ((setting, getattr(settings, setting.attribute)) for setting in SETTINGS.values())
    return tuple(f"{setting.name}-{value}" for setting, value in values if value != setting.default)
