"""All that can be said about a battle besides its armies, and how it is read."""

from collections.abc import Sequence

from msgspec import Struct

from fieldpost.odds import limits
from fieldpost.odds.clash import Tactics
from fieldpost.referee.editions import rules_for
from fieldpost.referee.notation.skirmishes import read_loss_order, read_skirmish
from fieldpost.referee.rules import Rules
from fieldpost.referee.skirmish import Skirmish

ALIASES = {"aa50": "aa50-1941", "anniversary": "aa50-1941"}
"""Both scenarios fight their battles alike."""


class Terms(Struct, frozen=True):
    edition: str = "revised"
    sea: bool = False
    low_luck: bool = False
    attacker_losses: str | None = None
    defender_losses: str | None = None
    bombard: str | None = None
    rounds: int | None = None
    options: Sequence[str] | str = ()
    attacker_technology: str | None = None
    defender_technology: str | None = None
    keep_land_unit: bool = False
    retreat_at: int | None = None
    retreat_aircraft: bool = False
    attacker_submerges: bool = False
    defender_submerges: bool = False

    def rules(self) -> Rules:
        names, edition = self.options or (), str(self.edition).strip().lower()
        if isinstance(names, str):
            names = names.lower().replace(",", " ").split()
        return rules_for(
            ALIASES.get(edition, edition), (*names, *("low-luck",) * bool(self.low_luck))
        )

    def skirmish(self, attacker: str, defender: str) -> Skirmish:
        return read_skirmish(
            self.rules(),
            attacker,
            defender,
            sea=bool(self.sea),
            bombard=self.bombard or "",
            attacker_technology=self.attacker_technology or "",
            defender_technology=self.defender_technology or "",
        )

    def tactics(self, rules: Rules) -> Tactics:
        if self.rounds is not None:
            limits.check_number("The number of rounds", self.rounds, 1, limits.ROUNDS)
        if self.retreat_at is not None:
            limits.check_number("The count to retreat at", self.retreat_at, 0, limits.ON_LAND)
        return Tactics(
            read_loss_order(rules, self.attacker_losses) if self.attacker_losses else (),
            read_loss_order(rules, self.defender_losses) if self.defender_losses else (),
            bool(self.keep_land_unit),
            self.rounds and int(self.rounds),
            int(self.retreat_at or 0),
            bool(self.retreat_aircraft),
            bool(self.attacker_submerges),
            bool(self.defender_submerges),
        )
