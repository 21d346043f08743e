"""Pausing, resuming, drawing, and calling in the computer, which has no vote itself.

Votes are open, and lapse when the round is evaluated.
"""

from fieldpost.club import transactions
from fieldpost.club.limits import rates
from fieldpost.club.members.models import Member
from fieldpost.club.rounds import clock, endings, letters, play, standing_in, tending
from fieldpost.club.rounds.models import Motion, Sitting
from fieldpost.refusal import Refusal

PROPOSALS = {
    Motion.PAUSE: "to pause the game. It takes more than half of the players",
    Motion.RESUME: "to resume the game. It takes half of the players",
    Motion.DRAW: "to end the game in a draw. It takes every player who is still in it",
    Motion.COMPUTER: "that the computer plays the empty seats. It takes more than half of the "
    "players; in a rated game, which would become a friendly one, it takes all",
}


def motions(sitting: Sitting) -> list[Motion]:
    timed = [_switching(sitting)] if sitting.deadline else []
    return [*timed, Motion.DRAW, *([Motion.COMPUTER] if sitting.vacant_seats() else [])]


def _switching(sitting: Sitting) -> Motion:
    return Motion.RESUME if sitting.paused_at else Motion.PAUSE


def needed(sitting: Sitting, motion: Motion, voters: int) -> int:
    if motion == Motion.DRAW or (motion == Motion.COMPUTER and sitting.rated):
        return voters
    return (voters + 1) // 2 if motion == Motion.RESUME else voters // 2 + 1


@transactions.alone()
def cast(number: int, member: Member, round_: int, motion: Motion, *, agrees: bool = True) -> None:
    sitting = tending.locked(number)
    desk = tending.desk_of(sitting, member)
    play.require_round(sitting, round_)
    if motion not in motions(sitting):
        state = "is paused already" if sitting.paused_at else "is not paused"
        state = state if sitting.deadline else "has no clock"
        state = "has no empty seat" if motion == Motion.COMPUTER else state
        raise Refusal("motion", f"{sitting} {state}.")
    if agrees == (motion in desk.votes):
        return
    if agrees:
        rates.NOTICES.take(member.pk)
    is_new = not any(motion in other.votes for other in sitting.survivors())
    desk.votes = [*desk.votes, motion] if agrees else [v for v in desk.votes if v != motion]
    desk.save()
    if is_new and not _is_carried(sitting, motion):
        _propose(sitting, member, motion)
    count(sitting)


def count(sitting: Sitting) -> None:
    """Do what has been carried, and go on. Whoever calls holds the game's row."""
    goes_on = len(sitting.survivors()) > 1 and sitting.voters()
    carried = [motion for motion in motions(sitting) if goes_on and _is_carried(sitting, motion)]
    if Motion.COMPUTER in carried and Motion.DRAW not in carried:
        _lapse(sitting, Motion.COMPUTER)
        standing_in.stand_in(sitting, sitting.vacant_seats(), "by vote")
    if Motion.DRAW in carried:
        endings.drawn(sitting)
    elif _switching(sitting) in carried:
        switch(sitting, "by vote")
    else:
        play.go_on(sitting)


def switch(sitting: Sitting, why: str) -> None:
    """Pause a running game, or resume a paused one."""
    motion = _switching(sitting)
    _lapse(sitting, motion)
    (clock.pause if motion == Motion.PAUSE else clock.resume)(sitting)
    words = f"The game is {motion}d {why}."
    tending.announce(sitting, words)
    lines = ("Resume",) if sitting.paused_at else ()
    letters.tell(sitting, letters.others(sitting, None), f"it is {motion}d", words, lines=lines)
    play.go_on(sitting)


def _lapse(sitting: Sitting, motion: Motion) -> None:
    for desk in sitting.voters():
        desk.votes = [vote for vote in desk.votes if vote != motion]
        desk.save()


def _is_carried(sitting: Sitting, motion: Motion) -> bool:
    voters = sitting.voters()
    return sum(motion in desk.votes for desk in voters) >= needed(sitting, motion, len(voters))


def _propose(sitting: Sitting, member: Member, motion: Motion) -> None:
    """Once a round, so that nobody can fill the others' mailboxes by changing their mind."""
    if motion in sitting.proposed:
        return
    sitting.proposed.append(motion)
    voters = [desk.member for desk in sitting.survivors() if desk.member != member]
    words = f"{member} proposes {PROPOSALS[motion]}."
    letters.tell(sitting, voters, f"a vote to {motion.aim}", words, lines=(motion.capitalize(),))
