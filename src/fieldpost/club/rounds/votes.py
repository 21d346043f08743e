"""Pausing, resuming and drawing. Votes are open, and lapse when the round is evaluated."""

from django.db import transaction

from fieldpost.club.members.models import Member
from fieldpost.club.rounds import clock, endings, letters, play, tending
from fieldpost.club.rounds.models import Motion, Sitting
from fieldpost.refusal import Refusal

PROPOSALS = {
    Motion.PAUSE: "to pause the game. It takes more than half of the players",
    Motion.RESUME: "to resume the game. It takes half of the players",
    Motion.DRAW: "to end the game in a draw. It takes every player who is still in it",
}


def motions(sitting: Sitting) -> list[Motion]:
    return [Motion.RESUME if sitting.paused_at else Motion.PAUSE, Motion.DRAW]


def needed(motion: Motion, voters: int) -> int:
    halves = {Motion.PAUSE: voters // 2 + 1, Motion.RESUME: (voters + 1) // 2}
    return halves.get(motion, voters)


@transaction.atomic
def cast(number: int, member: Member, round_: int, motion: Motion, *, agrees: bool = True) -> None:
    sitting = tending.locked(number)
    desk = tending.desk_of(sitting, member)
    play.require_round(sitting, round_)
    if motion not in motions(sitting):
        state = "is paused already" if sitting.paused_at else "is not paused"
        raise Refusal("motion", f"{sitting} {state}.")
    if agrees == (motion in desk.votes):
        return
    is_new = not any(motion in other.votes for other in sitting.survivors())
    desk.votes = [*desk.votes, motion] if agrees else [v for v in desk.votes if v != motion]
    desk.save()
    if is_new and not _is_carried(sitting, motion):
        _propose(sitting, member, motion)
    count(sitting)


def count(sitting: Sitting) -> None:
    """Do what has been carried, and go on. Whoever calls holds the game's row."""
    if len(sitting.survivors()) > 1 and _is_carried(sitting, Motion.DRAW):
        endings.drawn(sitting)
    elif len(sitting.survivors()) > 1 and _is_carried(sitting, motions(sitting)[0]):
        switch(sitting, "by vote")
    else:
        play.go_on(sitting)


def switch(sitting: Sitting, why: str) -> None:
    """Pause a running game, or resume a paused one."""
    motion = motions(sitting)[0]
    for desk in sitting.survivors():
        desk.votes = [vote for vote in desk.votes if vote != motion]
        desk.save()
    (clock.pause if motion == Motion.PAUSE else clock.resume)(sitting)
    words = f"The game is {motion}d {why}."
    tending.announce(sitting, words)
    lines = ("Resume",) if sitting.paused_at else ()
    letters.tell(sitting, letters.others(sitting, None), f"it is {motion}d", words, lines=lines)
    play.go_on(sitting)


def _is_carried(sitting: Sitting, motion: Motion) -> bool:
    voters = sitting.survivors()
    return sum(motion in desk.votes for desk in voters) >= needed(motion, len(voters))


def _propose(sitting: Sitting, member: Member, motion: Motion) -> None:
    """Once a round, so that nobody can fill the others' mailboxes by changing their mind."""
    if motion in sitting.proposed:
        return
    sitting.proposed.append(motion)
    voters = [desk.member for desk in sitting.survivors() if desk.member != member]
    words = f"{member} proposes {PROPOSALS[motion]}."
    letters.tell(sitting, voters, f"a vote to {motion}", words, lines=(motion.capitalize(),))
