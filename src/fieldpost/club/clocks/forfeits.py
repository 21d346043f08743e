"""Forfeit claims, from the claim to the decision of the Commander of Games."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.clocks.letters import tell
from fieldpost.club.clocks.models import Claim
from fieldpost.club.clocks.silence import Silence, can_be_forfeited, rules_of, silences
from fieldpost.club.clocks.wording import names, when
from fieldpost.club.database import prepared
from fieldpost.club.games import results, turns
from fieldpost.club.games.models import Game
from fieldpost.club.games.reported import MAX_WORDS
from fieldpost.club.limits import rates
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.access import Forbidden, require_office, require_standing
from fieldpost.club.members.models import Member, Role
from fieldpost.club.officers import letters as officers
from fieldpost.club.officers import log
from fieldpost.refusal import Refusal


def open_claims(officer: Member | None = None) -> QuerySet[Claim]:
    """Oldest first. Given an officer, only those which that officer may decide."""
    claims = Claim.objects.filter(stage=Claim.Stage.OPEN).select_related("game", "claimant")
    if officer and Role.COMMANDER not in officer.roles:
        return claims.none()
    if officer:
        claims = claims.exclude(Game.concerning(officer))
    return claims.prefetch_related("game__players__member")


def grounds(game: Game, member: Member) -> Silence:
    """The silence for which this member may claim the game now, or else a refusal."""
    require_standing(member)
    if not (player := game.player(member)):
        raise Forbidden("not-a-player", f"Only a player of game {game.number} can claim it.")
    if game.is_over:
        raise Refusal("game-over", f"{game} is over. {game.result}.")
    if not can_be_forfeited(game):
        way = "Send a slow-play warning" if hasattr(game, "rated") else "Withdraw or decline it"
        raise Refusal("no-forfeit", f"{game} cannot be claimed as a forfeit. {way} instead.")
    if game.claims.filter(stage=Claim.Stage.OPEN).exists():
        raise Refusal("claimed", f"A claim in game {game.number} waits for a decision already.")
    silence = next((s for s in silences(game) if s.wait.team != player.team), None)
    if game.side(player.team).is_awaited or not silence or not silence.claim_at:
        raise Refusal("your-move", f"{game} waits for your side. Do your part first.")
    if not silence.may_be_claimed:
        raise Refusal(
            "too-soon",
            f"If {names(silence.members)} should stay silent, you can claim from "
            f"{when(silence.claim_at, member)}. Days of an announced absence do not count.",
        )
    return silence


@transactions.alone()
def claim(number: int, member: Member, words: str = "") -> Claim:
    game = results.locked(number)
    wait = grounds(game, member).wait
    rates.NOTICES.take(member.pk)
    made = game.claims.create(
        team=wait.team,
        claimant=member,
        words=_checked(words, needed=False),
        silent_since=wait.silent_since,
        reminded_at=wait.reminded_at,
    )
    tell(game.members(), Kind.ESSENTIAL, "claim", topic=_topic(made), claim=made)
    _tell_commander(made, "claim_to_decide")
    return made


@transactions.alone()
def answer(number: int, member: Member, words: str) -> None:
    """A muted member may answer too: it goes before an officer, and the game depends on it."""
    require_standing(member)
    case = _open(number)
    if member not in case.silent:
        raise Forbidden("not-yours", "Only a player whom a claim is against can answer it.")
    if case.answers.filter(member=member).exists():
        raise Refusal("answered", "You have answered already. Moving would end the claim.")
    given = case.answers.create(member=member, words=_checked(words))
    others = [player for player in case.game.members() if player != member]
    tell(others, Kind.GAMES, "claim_answered", claim=case, answer=given)
    _tell_commander(case, "claim_answered", answer=given)


@transactions.alone()
def withdraw(number: int, member: Member) -> None:
    case = _open(number)
    if member != case.claimant:
        raise Forbidden("not-yours", f"Only {case.claimant} can withdraw this claim.")
    _close(case, Claim.Stage.WITHDRAWN)
    tell(case.game.members(), Kind.ESSENTIAL, "claim_closed", claim=case)


def outcomes(game: Game) -> list[Claim.Stage]:
    """What upholding a claim can mean. Of a game played elsewhere, the officer must say which."""
    if game.kind == Game.Kind.REPORTED and game.has_started:
        return [Claim.Stage.WON, Claim.Stage.VOID]
    return [Claim.Stage.WON if turns.has_been_fought(game) else Claim.Stage.VOID]


def held_until(case: Claim) -> datetime | None:
    """If the reminder was late, as after a stop of the server, its days of warning are owed."""
    rules, told = rules_of(case.game), case.reminded_at or case.made_at
    until = told + timedelta(days=rules["claim_days"] - rules["remind_days"])
    return until if until > timezone.now() and not case.answers.exists() else None


@transactions.alone()
def decide(number: int, officer: Member, verdict: Claim.Stage, reason: str) -> None:
    case = _open(number)
    game = case.game
    require_office(officer, Role.COMMANDER, parties=game.parties())
    case.decided_by, case.reason = officer, _checked(reason)
    if verdict != Claim.Stage.DISMISSED:
        _check_upholding(case, verdict, officer)
    _close(case, verdict)
    silent = names(case.silent)
    if verdict == Claim.Stage.WON:
        results.award(game, 1 - case.team, Game.Ending.FORFEIT, case.reason)
        deed = f"declared game {game.number} forfeited by {silent}"
    elif verdict == Claim.Stage.VOID:
        results.void(game, Game.Ending.FORFEIT, case.reason)
        deed = f"voided game {game.number}, abandoned by {silent} before Germany's first die"
    else:
        tell(game.members(), Kind.ESSENTIAL, "claim_closed", claim=case)
        deed = f"turned down the forfeit claim of {case.claimant} in game {game.number}"
    log.record(officer, deed, reason=case.reason, link=game.get_absolute_url())


def lapse(game: Game, heard: Collection[int]) -> None:
    """A team that plays on is no longer silent, so a claim against it falls."""
    for case in _open_in(game.number):
        if case.team in heard:
            case.game = game
            _close(case, Claim.Stage.MOVED)
            tell(game.members(), Kind.ESSENTIAL, "claim_closed", claim=case)


@prepared.query
def _open_in(game: int) -> QuerySet[Claim]:
    return Claim.objects.filter(game=game, stage=Claim.Stage.OPEN)


def overtake(games: Sequence[Game]) -> None:
    for case in Claim.objects.filter(game__in=games, stage=Claim.Stage.OPEN):
        _close(case, Claim.Stage.OVERTAKEN)


def _check_upholding(case: Claim, verdict: Claim.Stage, officer: Member) -> None:
    if verdict not in outcomes(case.game):
        raise Refusal(
            "verdict",
            "A forfeit is a win if a die was rolled in Germany's first turn, and void if not.",
        )
    if until := held_until(case):
        raise Refusal(
            "too-soon",
            f"The reminder to {names(case.silent)} was not sent in time. Unless they answer, the "
            f"claim can be upheld from {when(until, officer)}.",
        )


def _open(number: int) -> Claim:
    game = results.locked(Claim.objects.get(pk=number).game_id)
    case = game.claims.get(pk=number)
    if not case.is_open:
        raise Refusal("claim-closed", f"This claim is closed. {case.get_stage_display()}.")
    return case


def _close(case: Claim, stage: Claim.Stage) -> None:
    case.stage, case.closed_at = stage, timezone.now()
    case.save()
    outbox.withdraw(_topic(case))


def _checked(words: str, *, needed: bool = True) -> str:
    if len(words := words.strip()) > MAX_WORDS or (needed and not words):
        raise Refusal("words", f"Write a few words, in at most {MAX_WORDS:,} characters.")
    return words


def _tell_commander(case: Claim, letter: str, **context: object) -> None:
    template, parties = f"clocks/mail/{letter}.txt", case.game.parties()
    context["claim"] = case
    officers.tell(Role.COMMANDER, template, context, except_=parties, topic=_topic(case))


def _topic(case: Claim) -> str:
    return f"forfeit claim {case.pk}"
