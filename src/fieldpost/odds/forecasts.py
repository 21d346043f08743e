"""What a board shows of its attacks. The question and the answer pass between processes."""

from collections.abc import Iterator
from typing import Literal, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fieldpost.odds.attacks import Attack, Caveat, Raid, attacks_in
from fieldpost.referee.editions import rules_for
from fieldpost.referee.game import Game
from fieldpost.referee.state import State
from fieldpost.referee.units import Army
from fieldpost.refusal import Refusal

NOTICEABLE = 0.005


class Position(Struct, frozen=True):
    """A game as plain data. Standing orders are no part of it."""

    edition: str
    options: tuple[str, ...]
    state: bytes

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.rules.edition, game.rules.options, msgspec.json.encode(game.state))

    def game(self) -> Game:
        state = msgspec.json.decode(self.state, type=State)
        return Game(rules_for(self.edition, self.options), state)


class Forecast(Struct, frozen=True):
    kind: Literal["land", "sea", "raid"]
    space: str
    caveats: tuple[Caveat, ...]
    begun: bool = False
    attackers: Army = {}
    """As the battle begins."""
    link: str = ""
    """To the same battle in the calculator."""
    refusal: str = ""
    """Why there are no figures."""
    swing: float = 0.0
    margin: float = 0.0
    """0 unless it is sampled."""
    takes: float = 0.0
    takes_keeping: float | None = None
    """If a land unit is kept to the last, where that is better."""
    outcomes: dict[str, float] = {}
    """The chances that add up to one, from the attacker's best to its worst."""
    harm: float = 0.0
    """That a raid can be expected to do."""
    harm_in: Literal["IPCs", "damage"] = "IPCs"
    plunder: float = 0.0
    """The cash that it can be expected to cost its victim beside damage."""


def forecast(position: Position, space: str | None = None) -> list[Forecast]:
    """One for each of `attacks_in`, or for those on one space."""
    return list(_forecasts(position.game(), space))


def _forecasts(game: Game, space: str | None) -> Iterator[Forecast]:
    pairs = zip(attacks_in(game), attacks_in(game, keep_land_unit=True), strict=True)
    for attack, keeping in (pair for pair in pairs if space in (None, pair[0].space)):
        blank = Forecast(_kind(attack), attack.space, attack.caveats)
        try:
            if isinstance(attack, Attack) and isinstance(keeping, Attack):
                yield _of_battle(blank, attack, keeping)
            elif isinstance(attack, Raid):
                yield _of_raid(blank, attack)
        except Refusal as refusal:
            yield replace(blank, refusal=refusal.message)


def _kind(attack: Attack | Raid) -> Literal["land", "sea", "raid"]:
    if isinstance(attack, Raid):
        return "raid"
    return "sea" if attack.clash.sea else "land"


def _of_battle(blank: Forecast, attack: Attack, keeping: Attack) -> Forecast:
    odds = attack.odds()
    kept = odds if keeping.clash.attackers == attack.clash.attackers else keeping.odds()
    return replace(
        blank,
        begun=attack.begun,
        attackers=attack.battle.attacking,
        swing=odds.swing,
        margin=odds.margin,
        takes=odds.takes,
        takes_keeping=kept.takes if kept.takes - odds.takes > NOTICEABLE else None,
        outcomes={
            "takes": odds.takes,
            "clears": max(odds.attacker_wins - odds.takes, 0),
            "both": odds.both_destroyed,
            "undecided": odds.undecided,
            "holds": odds.defender_wins,
        },
    )


def _of_raid(blank: Forecast, raid: Raid) -> Forecast:
    odds, damages = raid.odds(), raid.game.rules.raids.effect == "damage"
    return replace(
        blank,
        swing=odds.swing,
        margin=odds.margin,
        plunder=odds.expected_plunder,
        harm=odds.expected_harm,
        harm_in="damage" if damages else "IPCs",
    )
