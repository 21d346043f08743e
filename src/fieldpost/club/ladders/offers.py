"""What a challenge would mean, and whether it may be made. Nothing here changes anything."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from fieldpost.club.ladders import matches, standings
from fieldpost.club.ladders.models import Challenge, Entrant, Ladder, Party
from fieldpost.club.members.models import Member
from fieldpost.ratings.ledger import Strengths
from fieldpost.refusal import Refusal

MAX_WAITING = 20


def tally(ladder: Ladder, member: Member) -> tuple[int, int]:
    """Challenges made and accepted. One that came to nothing is neither."""
    stage = Challenge.Stage
    made = ladder.challenges.filter(challenger=member, stage__in=[stage.WAITING, stage.ACCEPTED])
    taken = Party.objects.filter(member=member, team=1, challenge__ladder=ladder)
    return made.count(), taken.filter(challenge__stage=stage.ACCEPTED).count()


@dataclass(frozen=True)
class Offer:
    ladder: Ladder
    teams: Sequence[Sequence[Member]]
    """The challenger leads the first. The second is empty in a challenge to anybody."""

    @property
    def challenger(self) -> Member:
        return self.teams[0][0]

    @property
    def players(self) -> list[Member]:
        return [member for team in self.teams for member in team]

    @cached_property
    def entrants(self) -> dict[Member, Entrant]:
        """Those of the players who are on the ladder."""
        found = self.ladder.entrants.filter(member__in=self.players).select_related("member")
        return {entrant.member: entrant for entrant in found}

    def rating(self, member: Member) -> int:
        entrant = self.entrants.get(member)
        return entrant.rating if entrant else int(self.ladder.rules["start"])

    @property
    def strengths(self) -> Strengths:
        first, second = self.teams
        return fmean(map(self.rating, first)), fmean(map(self.rating, second or first))

    @property
    def stakes(self) -> list[matches.Stake]:
        rules = self.ladder.rules
        bonus = rules.values.get("match_bonus", 0)
        return matches.stakes(rules.terms, self.teams, self.strengths, rules.match_games, bonus)

    @cached_property
    def binding(self) -> bool:
        """Nobody is bound to a team game, since each player must agree to it."""
        if not self.ladder.is_war_club or len(self.players) != 2:
            return False
        ours, theirs = map(self.rating, self.players)
        rules = self.ladder.rules
        places = [standings.place_at(self.ladder, rating) for rating in (ours, theirs)]
        if self.challenger not in self.entrants and ours > theirs:
            places[1] += 1  # The challenger is about to join, above them.
        return bool(
            abs(ours - theirs) <= rules["binding_ratings"]
            or abs(places[0] - places[1]) <= rules["binding_places"]
        )

    @property
    def technology_by(self) -> Member | None:
        if not self.ladder.asks_technology:
            return None
        ours, theirs = self.strengths
        return self.teams[0 if ours > theirs else 1][0]

    @property
    def dice_styles(self) -> list[bool]:
        """The answers to "low luck?" that suit every player."""
        fussy = self.entrants.values() if self.ladder.is_war_club else ()
        return [low for low in (False, True) if all(e.plays(low_luck=low) for e in fussy)]

    def busy(self, member: Member) -> int:
        """Their running matches here, if one more would be more than the ladder advises."""
        if not self.ladder.is_war_club:
            return 0
        count = matches.running(member).filter(ladder=self.ladder).count()
        return count if count >= self.ladder.rules["busy_matches"] else 0

    def check(self) -> None:
        matches.require_open(self.ladder)
        matches.check_teams(self.teams)
        for member in self.players:
            if member.last_login is None:
                raise Refusal("absent", f"{member} has not signed in yet, and could not answer.")
        self._check_size()
        if self.ladder.is_war_club:
            self._check_war_club()
        self._check_waiting()

    def _check_size(self) -> None:
        largest = self.ladder.rules["largest_team"]
        if max(map(len, self.teams)) > largest:
            allowed = f"teams of up to {largest}" if largest > 1 else "no team games"
            raise Refusal("teams", f"This ladder has {allowed}.")
        if not self.teams[1] and (self.ladder.is_war_club or len(self.teams[0]) > 1):
            whose = "On this ladder a challenge" if self.ladder.is_war_club else "A team"
            raise Refusal("teams", f"{whose} must name its opponents.")

    def _check_war_club(self) -> None:
        made, accepted = tally(self.ladder, self.challenger)
        if made - accepted >= (lead := self.ladder.rules["challenge_lead"]):
            raise Refusal(
                "challenge-limit",
                f"You have made {made} challenges and accepted {accepted}, and may be only {lead} "
                "ahead. Open your slot and accept one first.",
            )
        for member in self.teams[1]:
            if member not in self.entrants:
                raise Refusal("not-on-ladder", f"{member} has not joined this ladder.")
            if not self.entrants[member].slot_open:
                raise Refusal("slot-closed", f"The challenge slot of {member} is closed.")
        if not self.dice_styles:
            styles = (f"{m}: {e.get_dice_display().lower()}" for m, e in self.entrants.items())
            raise Refusal("dice-style", f"No style of dice suits everyone ({'; '.join(styles)}).")

    def _check_waiting(self) -> None:
        waiting = self.ladder.challenges.filter(
            challenger=self.challenger, stage=Challenge.Stage.WAITING
        ).prefetch_related("parties__member")
        if len(waiting) >= MAX_WAITING:
            raise Refusal("limit", f"{MAX_WAITING} of your challenges wait. Withdraw one first.")
        for other in waiting:
            if list(map(set, other.teams)) == list(map(set, self.teams)):
                raise Refusal(
                    "repeated", f"Your challenge {other.pk} is the same, and still waits."
                )
