"""What a viewer is told about a simultaneous game. It is all that its page knows."""

from datetime import datetime

from msgspec import Struct

from fieldpost.club.members.models import Member
from fieldpost.club.rounds import replacing, votes
from fieldpost.club.rounds.models import Sitting
from fieldpost.tables.simultaneous import Preview


class Holder(Struct):
    seat: str
    member: str | None
    """Their nickname. None if the seat is empty."""
    playing: bool
    ready: bool
    missed: int
    place: int | None
    """Once there is a result."""
    computer: bool = False


class Ballot(Struct):
    motion: str
    title: str
    ayes: list[str]
    """Seats."""
    needed: int


class Draft(Struct):
    text: str
    ready: bool
    preview: Preview


class Ending(Struct):
    result: str
    how: str
    note: str


class State(Struct):
    game: int
    stage: str
    step: int
    """As in the stream `live`. It rises with every change that all can see."""
    round: int
    status: str
    ending: Ending | None
    """The club's word, which stands above the table's: a game can be drawn or ruled on."""
    hours: int
    deadline: datetime | None
    """None while the game is paused, once it is over, and for a lone player with the computer."""
    paused: bool
    rated: bool
    seat: str | None
    """The viewer's."""
    holders: list[Holder]
    ballots: list[Ballot]
    may_take: list[str]
    """The empty seats that the viewer could take over."""
    draft: Draft | None
    """The viewer's orders. None for anyone who has none to give."""
    view: Struct


class Past(Struct):
    round: int
    view: Struct
    """As the round opened, so its report is of the round before."""


def seat_of(sitting: Sitting, viewer: Member | None) -> str | None:
    player = sitting.game.player(viewer)
    return player.side if player else None


def holders_of(sitting: Sitting) -> list[Holder]:
    game, desks = sitting.game, {desk.seat: desk for desk in sitting.desks()}
    places = sitting.places if game.counts else {}
    holders = []
    for seat in sitting.seats:
        holder = Holder(seat, None, seat in sitting.playing, False, 0, places.get(seat))
        if desk := desks.get(seat):
            holder.member, holder.missed = desk.member.nickname, desk.missed
            holder.computer = desk.member.is_computer
            holder.ready = desk.ready if game.has_started else desk.player.ready
        holders.append(holder)
    return holders


def ballots_of(sitting: Sitting) -> list[Ballot]:
    voters = [] if sitting.game.is_over else sitting.voters()
    return [
        Ballot(
            motion.value,
            motion.label,
            [desk.seat for desk in voters if motion in desk.votes],
            votes.needed(sitting, motion, len(voters)),
        )
        for motion in votes.motions(sitting)
        if voters
    ]


def draft_of(sitting: Sitting, viewer: Member | None) -> Draft | None:
    desks = () if sitting.game.is_over else sitting.survivors()
    if not (desk := next((desk for desk in desks if desk.member == viewer), None)):
        return None
    preview = sitting.table().preview(desk.seat, desk.text, sitting.names())
    return Draft(desk.text, desk.ready, preview)


def state_of(sitting: Sitting, viewer: Member | None) -> State:
    game, seat = sitting.game, seat_of(sitting, viewer)
    return State(
        game=game.number,
        stage=game.stage,
        step=game.step,
        round=sitting.round,
        status=game.result or game.status,
        ending=Ending(game.result, game.how_it_ended, game.ending_note) if game.is_over else None,
        hours=sitting.hours,
        deadline=None if sitting.paused_at else sitting.deadline,
        paused=bool(sitting.paused_at),
        rated=sitting.rated,
        seat=seat,
        holders=holders_of(sitting),
        ballots=ballots_of(sitting),
        may_take=replacing.open_to(sitting, viewer),
        draft=draft_of(sitting, viewer),
        view=sitting.table().view(seat),
    )
