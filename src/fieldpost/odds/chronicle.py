"""The luck of a whole game, read from its stored events: by battle, by turn and by side."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from fieldpost.dice import HANDS, Hand
from fieldpost.odds.luck import Tally, lead_percentile
from fieldpost.referee import events
from fieldpost.referee.events import Event
from fieldpost.referee.rules import Rules


@dataclass(slots=True)
class BattleLuck:
    space: str
    power: str
    """The attacker."""
    round: int
    hits: dict[Hand, Tally] = field(default_factory=lambda: {hand: Tally() for hand in HANDS})
    entry: int = 0
    """The one in which it ended."""

    @property
    def percentile(self) -> float | None:
        """From the attacker's side, with the dice of both."""
        return lead_percentile(self.hits["attacker"], self.hits["defender"])


@dataclass(slots=True)
class SideLuck:
    hits: Tally = field(default_factory=Tally)
    """In battles, in dogfights and by guns."""
    bombs: Tally = field(default_factory=Tally)
    faces: Counter[int] = field(default_factory=Counter)
    """Of every die, research included."""
    by_turn: dict[tuple[int, str], tuple[float, float]] = field(default_factory=dict)
    """The luck and variance of `hits` so far, after each round's and power's turn."""


class Chronicle:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.sides = {side: SideLuck() for side in rules.sides}
        self.battles: list[BattleLuck] = []
        """Those that are over."""
        self.strikes: dict[int, Tally] = {}
        """The bombs of each raid, and each rocket, by entry."""
        self._battle: BattleLuck | None = None
        self._feud = False
        """Both armies of that battle belong to one side."""
        self._found: dict[str, dict[str, int]] = {power: {} for power in rules.powers}
        upgraded = rules.units_with(tuple(rules.technologies)).values()
        self._best_die = {traits.kind for traits in upgraded if traits.keeps_best_die}

    def read(self, entry: int, chapter: str, happened: Iterable[Event]) -> None:
        """Take in the next entry of the history."""
        power, _, number = chapter.partition(" turn ")
        if not number:  # The bids.
            return
        turn = int(number), power
        for event in happened:
            self._take(event, entry, *turn)
        for side in self.sides.values():
            side.by_turn[turn] = side.hits.luck, side.hits.variance

    def _take(self, event: Event, entry: int, round_: int, power: str) -> None:
        match event:
            case events.BattleBegan():
                self._battle = BattleLuck(event.space, power, round_)
                own = self.rules.side_of[power]
                self._feud = any(self.rules.side_of[one] == own for one in event.defenders)
            case events.BattleEnded() if self._battle:
                self._battle.entry = entry
                self.battles.append(self._battle)
                self._battle = None
            case events.Fired():
                hand: Hand = "attacker" if self._battle and self._feud else event.hand
                self._count_hits(event, self._side(power, hand))
            case events.Bombed():
                best_of = self._bombers_best_of(power, round_) if event.by == "raid" else 1
                side, self.strikes[entry] = self._side(power), Tally()
                side.faces.update(event.faces)
                for tally in (side.bombs, self.strikes[entry]):
                    tally.add_bombs(event.faces, best_of=best_of)
            case events.Researched() | events.Discovered():
                self._side(event.power).faces.update(event.faces)
                found = isinstance(event, events.Discovered) or event.found
                if found and event.technology in self.rules.technologies:
                    self._found[event.power][event.technology] = round_

    def _count_hits(self, fired: events.Fired, side: SideLuck) -> None:
        tallies = [side.hits, self._battle.hits[fired.hand]] if self._battle else [side.hits]
        for shots in fired.shots:
            side.faces.update(shots.faces)
            for tally in tallies:
                tally.add_shots(shots, keeps_best=shots.kind in self._best_die)

    def _side(self, power: str, hand: Hand = "attacker") -> SideLuck:
        own = self.rules.side_of[power]
        return next(s for name, s in self.sides.items() if (name == own) == (hand == "attacker"))

    def _bombers_best_of(self, power: str, round_: int) -> int:
        """A raid's dice do not say how many bombers threw them, so this follows the research."""
        latest = round_ - self.rules.science.waits_for_turn_end
        held = tuple(name for name, found in self._found[power].items() if found <= latest)
        bombers = (traits for traits in self.rules.units_with(held).values() if traits.raids)
        return max(traits.attack_dice if traits.keeps_best_die else 1 for traits in bombers)
