"""Making challenges and answering them. A match begins once everyone named has agreed."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import matches
from fieldpost.club.ladders.letters import tell
from fieldpost.club.ladders.models import Challenge, Entrant, Ladder, Party
from fieldpost.club.ladders.offers import Offer
from fieldpost.club.limits import rates
from fieldpost.club.members.access import Forbidden, require_standing
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal


def waiting() -> QuerySet[Challenge]:
    challenges = Challenge.objects.filter(stage=Challenge.Stage.WAITING)
    return challenges.select_related("ladder").prefetch_related("parties__member")


@transactions.alone()
def set_profile(ladder: Ladder, member: Member, *, slot_open: bool, dice: Entrant.Dice) -> None:
    entrant = matches.join(ladder, member)
    if slot_open != entrant.slot_open:  # From now on it is as they chose, whatever the answers.
        Party.objects.filter(member=member, challenge__ladder=ladder).update(closed_slot=False)
    entrant.slot_open, entrant.dice = slot_open, dice
    entrant.save(update_fields=["slot_open", "dice"])


@transactions.alone()
def make(
    ladder: Ladder,
    challenger: Member,
    opponents: Sequence[Member] = (),
    *,
    partners: Sequence[Member] = (),
    kind: Game.Kind = Game.Kind.REFEREED,
    low_luck: bool = False,
    technology: bool = True,
) -> Challenge:
    """Challenge `opponents`, or anybody. `technology` counts if it is the challenger's to say."""
    ladder = Ladder.locked(ladder.pk)
    matches.join(ladder, challenger)
    offer = Offer(ladder, ([challenger, *partners], opponents))
    offer.check()
    if low_luck not in offer.dice_styles:
        shared = "standard dice" if low_luck else "low luck"
        raise Refusal("dice-style", f"The only style that suits every player is {shared}.")
    rates.NOTICES.take(challenger.pk)
    challenge = Challenge(
        ladder=ladder,
        challenger=challenger,
        to_anybody=not opponents,
        binding=offer.binding,
        kind=kind,
        low_luck=low_luck,
        technology=technology or offer.technology_by != challenger,
        technology_by=offer.technology_by,
    )
    if challenge.binding:
        challenge.answer_by = challenge.made_at + timedelta(days=ladder.rules["answer_days"])
    challenge.save()
    for team, members in enumerate(offer.teams):
        for member in members:
            slot = ladder.entrants.filter(member=member, slot_open=True)
            closed = ladder.is_war_club and bool(slot.update(slot_open=False))
            agreed = member == challenger
            challenge.parties.create(member=member, team=team, agreed=agreed, closed_slot=closed)
    if opponents:
        tell(offer.players, "challenge", challenge=challenge, stakes=offer.stakes)
    return challenge


@transactions.alone()
def accept(number: int, member: Member, *, technology: bool = True) -> Challenge:
    """Agree to play. `technology` counts if it is this member's to say."""
    require_standing(member)
    challenge = _locked(number)
    if challenge.to_anybody and member != challenge.challenger:
        challenge.parties.create(member=member, team=1)
    if not (party := challenge.parties.filter(member=member).first()):
        raise Forbidden("not-challenged", f"{challenge} is not addressed to you.")
    if party.agreed:
        raise Refusal("agreed", "You have agreed already. It waits for the others.")
    party.agreed = True
    party.save()
    if member == challenge.technology_by:
        challenge.technology = technology
        challenge.save()
    if not challenge.silent:
        _begin(challenge)
    return challenge


def overdue() -> QuerySet[Challenge]:
    """Binding challenges that have waited as long as their ladders allow."""
    return waiting().filter(binding=True, answer_by__lte=timezone.now())


@transactions.alone()
def accept_for_silent(number: int) -> Challenge:
    """Begin a binding challenge's match without an answer. An undecided technology is allowed."""
    challenge = _locked(number)
    if not challenge.binding:
        raise Refusal("not-binding", f"{challenge} may be declined, so it needs an answer.")
    silent = challenge.silent
    challenge.parties.update(agreed=True)
    _begin(challenge, silent)
    return challenge


@transactions.alone()
def decline(number: int, member: Member) -> None:
    challenge = _locked(number)
    if member == challenge.challenger or not challenge.parties.filter(member=member).exists():
        raise Forbidden("not-challenged", f"{challenge} is not addressed to you.")
    if challenge.binding:
        raise Refusal(
            "must-accept",
            f"This challenge must be accepted: {challenge.challenger} was close enough to you in "
            "rating or place. Keep your slot closed to get no more.",
        )
    _end(challenge, Challenge.Stage.DECLINED, f"{member} has declined it.", member)


@transactions.alone()
def withdraw(number: int, member: Member) -> None:
    challenge = _locked(number)
    if member != challenge.challenger:
        raise Forbidden("not-yours", f"Only {challenge.challenger} can withdraw this challenge.")
    _end(challenge, Challenge.Stage.WITHDRAWN, f"{member} has withdrawn it.", member)


def drop_those_of(member: Member) -> None:
    """End every waiting challenge that names someone who leaves, is retired or is banned.

    Call it after ending their games: a result locks its game first, and then its ladder.
    """
    drop(waiting().filter(parties__member=member), f"{member} is no longer an active member.")


@transactions.alone()
def drop(challenges: QuerySet[Challenge], why: str) -> None:
    for ladder in sorted(set(challenges.values_list("ladder", flat=True))):
        Ladder.locked(ladder)
        for challenge in challenges.filter(ladder=ladder, stage=Challenge.Stage.WAITING):
            _end(challenge, Challenge.Stage.DROPPED, why)


def _locked(number: int) -> Challenge:
    ladder = Ladder.locked(Challenge.objects.get(pk=number).ladder_id)
    challenge = ladder.challenges.get(pk=number)
    if challenge.stage != Challenge.Stage.WAITING:
        raise Refusal("not-waiting", f"{challenge} has already been {challenge.stage}.")
    return challenge


def _begin(challenge: Challenge, silent: Sequence[Member] = ()) -> None:
    teams = challenge.teams
    challenge.stage = Challenge.Stage.ACCEPTED
    challenge.match = matches.begin(
        challenge.ladder,
        teams,
        kind=Game.Kind(challenge.kind),
        low_luck=challenge.low_luck,
        technology=challenge.technology,
    )
    challenge.save()
    tell([*teams[0], *teams[1]], "accepted", challenge=challenge, silent=silent)


def _end(challenge: Challenge, stage: Challenge.Stage, why: str, by: Member | None = None) -> None:
    challenge.stage = stage
    challenge.save()
    closed = challenge.parties.filter(closed_slot=True).values("member")
    challenge.ladder.entrants.filter(member__in=closed).update(slot_open=True)
    others = [member for team in challenge.teams for member in team if member != by]
    tell(others, "ended", challenge=challenge, why=why)
