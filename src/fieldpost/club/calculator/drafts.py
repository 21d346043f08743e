"""A question as it was written, right or wrong, and what the form's controls do to it.

A submitted form says under `was` which question it showed, so that we can tell what was changed.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

from django.http import QueryDict
from msgspec import structs

from fieldpost.club.calculator import armies, offers
from fieldpost.club.calculator.addresses import address
from fieldpost.club.calculator.offers import ARMIES, BATTLES, HANDS
from fieldpost.dice import Hand
from fieldpost.odds.questions import ALIASES
from fieldpost.referee import limits
from fieldpost.referee.editions import EDITIONS, rules_for
from fieldpost.referee.notation.names import split_power
from fieldpost.referee.notation.skirmishes import read_advance
from fieldpost.referee.orders import Lot
from fieldpost.referee.rules import Rules
from fieldpost.refusal import Refusal

DEFAULTS = {"edition": "revised", "battle": "land"}
RAID_VALUE = "8"
LISTS = ("options", "attacker_technology", "defender_technology")
SWITCHES = ("keep_land_unit", "retreat_aircraft", "attacker_submerges", "defender_submerges")

_ALWAYS = (*DEFAULTS, *HANDS, *LISTS, "attacker_losses", "defender_losses")
_FIGHTS = (*_ALWAYS, "rounds", "retreat_at", "retreat_aircraft", "cheapest")
TERMS = {
    "land": (*_FIGHTS, "bombard", "keep_land_unit"),
    "sea": (*_FIGHTS, "attacker_submerges", "defender_submerges"),
    "raid": (*_ALWAYS, "value", "cash", "damage"),
}
"""What can be said about each kind of battle, besides further waves."""


@dataclass
class Draft:
    terms: dict[str, str]
    then: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        draft = cls(
            {name: query.get(name, "").strip().lower() or v for name, v in DEFAULTS.items()}
        )
        draft["edition"] = ALIASES.get(draft["edition"], draft["edition"])
        for name in TERMS[draft.battle]:
            said = ", ".join(query.getlist(name)) if name in LISTS else query.get(name, "").strip()
            if name in SWITCHES:
                said = "" if said.lower() in ("", "0", "false", "off", "no") else "on"
            draft.terms.setdefault(name, said)
        draft["options"] = ",".join(draft["options"].lower().replace(",", " ").split())
        if draft.battle == "raid":
            draft["value"] = draft["value"] or RAID_VALUE
        else:
            draft.then = [wave.strip() for wave in query.getlist("then") if wave.strip()]
        return draft

    def __getitem__(self, name: str) -> str:
        return self.terms.get(name, "")

    def __setitem__(self, name: str, said: str) -> None:
        self.terms[name] = said

    def but(self, **terms: str) -> Self:
        return replace(self, terms=self.terms | terms)

    @property
    def address(self) -> str:
        return address(**self.terms, then=self.then)

    # Where a term is wrong, these fall back on something that the form can be drawn for.

    @property
    def edition(self) -> str:
        return self["edition"] if self["edition"] in EDITIONS else DEFAULTS["edition"]

    @property
    def battle(self) -> str:
        return self["battle"] if self["battle"] in BATTLES else DEFAULTS["battle"]

    @property
    def options(self) -> list[str]:
        return self["options"].split(",") if self["options"] else []

    @property
    def rules(self) -> Rules:
        with suppress(Refusal):
            return rules_for(self.edition, tuple(self.options))
        return rules_for(self.edition)

    def lots(self, army: str) -> list[Lot] | None:
        return armies.read_if_possible(self.rules, self[army])

    def advances(self, hand: Hand) -> list[tuple[str | None, str]]:
        """The technologies listed for a side, each with the power whose name holds for it."""
        found, owner = [], None
        listed = self[f"{hand}_technology"][: limits.ORDER_CHARACTERS].replace(";", ",")
        for piece in filter(None, map(str.strip, listed.split(","))):
            try:
                power, name = split_power(self.rules, piece)
            except Refusal:  # A power of another edition keeps what is listed for it.
                power, _, name = piece.partition(" ")
            owner = power or owner
            with suppress(Refusal):
                name = read_advance(self.rules, name)
            found.append((owner, name))
        return found

    def technology(self, hand: Hand) -> dict[str | None, tuple[str, ...]]:
        """By power, and under None what the whole side has."""
        held, known = self.advances(hand), offers.advances(self.rules)
        return {
            power: tuple(name for name in known if (None, name) in held or (power, name) in held)
            for power in (None, *self.rules.powers)
        }

    def kinds(self, army: str) -> list[str]:
        held = self.technology("defender" if army == "defender" else "attacker")
        return offers.kinds(self.rules, self.battle, army, held[self.power(army)])

    def power(self, army: str) -> str | None:
        """The first that is named, if it is named first."""
        lots = self.lots("attacker" if army == "bombard" else army)
        return lots[0].power if lots else None


def submitted(query: QueryDict) -> Draft:
    """The question that a form now asks, after its steppers and buttons."""
    draft, was = Draft.read(query), Draft.read(QueryDict(query.get("was", "")))
    moved = (draft.edition, draft.battle) != (was.edition, was.battle)
    for army in ARMIES:
        if army in draft.terms:
            _step(draft, was, army, query)
    if moved:
        _carry_over(draft, was)
    if "swap" in query:
        _swap(draft)
    if (cleared := query.get("clear", "")) in HANDS:
        draft[cleared] = ""
    if cleared == "attacker":
        draft.then, draft["bombard"] = [], ""
    if draft["bombard"] and set(draft.kinds("bombard")) < set(was.kinds("bombard")):
        _keep_fit(draft, "bombard", draft.lots("bombard"))
    return draft


def _step(draft: Draft, was: Draft, army: str, query: QueryDict) -> None:
    before, lots = was.lots(army), armies.read_if_possible(was.rules, draft[army])
    if before is None or lots is None:
        return
    shown, wanted = armies.counts(before), {}
    for kind in was.rules.units:
        with suppress(ValueError):  # No such stepper, or no number in it.
            count = min(max(int(query.get(f"{army}.{kind}", "-") or 0), 0), limits.COUNT)
            if count != min(shown[kind], limits.COUNT):
                wanted[kind] = count
    if wanted:
        draft[army] = armies.write(armies.with_counts(lots, wanted))


def _carry_over(draft: Draft, was: Draft) -> None:
    """To another edition or kind of battle goes all that has a place there."""
    offered = {option.name for option in offers.options(draft.edition, draft.battle)}
    offered |= {rule.name for rule in offers.house_rules(draft.edition, draft.battle)}
    draft["options"] = ",".join(name for name in draft.options if name in offered)
    for hand in HANDS:
        known = {one.name for one in offers.technologies(draft.rules, draft.battle, hand)}
        draft[f"{hand}_technology"] = ", ".join(
            f"{power or ''} {name}".strip()
            for power, name in draft.advances(hand)
            if name in known and power in (None, *draft.rules.powers)
        )
    for army in ARMIES:
        _keep_fit(draft, army, armies.read_if_possible(was.rules, draft[army]))
    for place, wave in enumerate(draft.then):
        if lots := armies.read_if_possible(was.rules, wave):
            fit = armies.fit_for(draft.rules, lots, draft.kinds("attacker"))
            draft.then[place] = armies.write(fit)
    draft.then = list(filter(None, draft.then))
    if draft.battle == "raid" and draft.rules.raids.effect != was.rules.raids.effect:
        draft["cash"] = draft["damage"] = ""
    if draft.battle == "raid" and was.battle != "raid" and not draft["defender"]:
        gun = next(kind for kind, traits in draft.rules.units.items() if traits.gun)
        draft["defender"] = f"1 {gun}"


def _keep_fit(draft: Draft, army: str, lots: list[Lot] | None) -> None:
    if lots:
        draft[army] = armies.write(armies.fit_for(draft.rules, lots, draft.kinds(army)))


def _swap(draft: Draft) -> None:
    for term in ("", "_technology", "_losses", "_submerges"):
        ours, theirs = f"attacker{term}", f"defender{term}"
        draft[ours], draft[theirs] = draft[theirs], draft[ours]
    draft.then, draft["bombard"] = [], ""
    lots = draft.lots("attacker")
    if lots and len({lot.power for lot in lots}) > 1 and not draft.rules.joint_attacks:
        lots = [structs.replace(lot, power=lots[0].power) for lot in lots]
    _keep_fit(draft, "attacker", lots)
