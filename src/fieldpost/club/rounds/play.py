"""The only code that takes a simultaneous game's orders, and that moves its table on."""

from django.conf import settings
from django.utils import timezone

from fieldpost import catalogue, proof
from fieldpost.club import transactions
from fieldpost.club.games.models import Game
from fieldpost.club.games.play import Stale, entropy_of
from fieldpost.club.games.signals import awaited, played
from fieldpost.club.members.models import Member
from fieldpost.club.rounds import clock, endings, seats, tending
from fieldpost.club.rounds.models import Departure, Desk, Sitting, chapter
from fieldpost.dice.verifiable import Terms
from fieldpost.refusal import Unreadable
from fieldpost.tables import MAX_SUBMISSION_CHARACTERS
from fieldpost.tables.simultaneous import Preview, SimultaneousTable

MOST_MISSED = 3
"""Rounds in a row, after which a seat is offered to others."""


def start(sitting: Sitting) -> None:
    """Fix the terms and deal. Call it in the transaction that fills the seats."""
    game = sitting.game
    game.entropy_words = {desk.seat: desk.player.words for desk in sitting.desks()}
    game.stage, game.started_at = Game.Stage.RUNNING, timezone.now()
    chain, *renewals = game.chains()
    _open_round(sitting, catalogue.deal(sitting.settings, terms_of(game), chain, renewals))


def renew(sitting: Sitting) -> None:
    """Go on with the game's new chain. Whoever calls holds the game's row."""
    game = sitting.game
    table = sitting.table().renew(game.chains()[-1])
    game.snapshots.filter(chapter=chapter(sitting.round)).update(body=table.snapshot().decode())
    tending.announce(
        sitting,
        "The club was restored from a backup. The cards and events that were still to be drawn "
        "are shuffled again, from a new seed.",
    )


def terms_of(game: Game) -> Terms:
    words, chain_end = game.entropy_words, game.chains()[0].end.hex()
    entropy = {seat: entropy_of(words[seat]) for seat in game.edition_info.sides if seat in words}
    return Terms(game.number, proof.public_key(settings.SIGNING_KEY), chain_end, entropy)


def preview(sitting: Sitting, member: Member, text: str) -> Preview:
    """It changes nothing."""
    desk = tending.desk_of(sitting, member)
    if len(text) > MAX_SUBMISSION_CHARACTERS:
        raise Unreadable(
            "limit", f"Send at most {MAX_SUBMISSION_CHARACTERS:,} characters of orders."
        )
    return sitting.table().preview(desk.seat, text, sitting.names())


@transactions.alongside()
def send(
    number: int, member: Member, round_: int, *, text: str | None = None, ready: bool | None = None
) -> None:
    """Replace a player's orders, or say whether they are ready, or both.

    It answers a round and not a step, so nothing that another player sends can make it stale.
    Orders with faults are kept as they are.
    """
    sitting = tending.locked(number)
    desk = tending.desk_of(sitting, member)
    require_round(sitting, round_)
    if text is not None:
        desk.text = text.replace("\0", "")
        desk.reading = preview(sitting, member, desk.text).reading
    was_ready = desk.ready
    desk.ready, desk.has_sent = was_ready if ready is None else ready, True
    desk.save()
    member.note_activity()
    # Orders by themselves must leave no trace that anyone else could see.
    if desk.ready != was_ready:
        go_on(sitting)


def require_round(sitting: Sitting, round_: int) -> None:
    if round_ != sitting.round:
        raise Stale(
            "stale",
            f"That was meant for round {round_}, and the game is in round {sitting.round}. "
            "Look at the position, and send it again if it still fits.",
        )


def go_on(sitting: Sitting) -> None:
    """Publish a change, and do what follows from it. Whoever calls holds the game's row."""
    survivors = sitting.survivors()
    if len(survivors) < 2:
        endings.deserted(sitting)
    elif sitting.game.departures.exists() and not sitting.game.members():
        endings.left_to_the_computer(sitting)
    elif all(desk.ready for desk in survivors) and not sitting.paused_at:
        evaluate(sitting)
    else:
        tending.publish(sitting)


def evaluate(sitting: Sitting) -> None:
    """With the orders that there are. Whoever calls holds the game's row."""
    desks = sitting.survivors()
    table = sitting.table().evaluate({desk.seat: desk.reading for desk in desks if desk.reading})
    for desk in desks:
        desk.missed = 0 if desk.has_sent else desk.missed + 1
        desk.text, desk.reading, desk.has_sent, desk.ready, desk.votes = "", "", False, False, []
        desk.save()
    sitting.game.has_begun = True
    _open_round(sitting, table)


def _open_round(sitting: Sitting, table: SimultaneousTable) -> None:
    game = sitting.game
    entry = tending.log(sitting, table.entry)
    body = table.snapshot().decode()
    game.snapshots.create(chapter=chapter(table.round), last_entry=entry, body=body)
    sitting.round, sitting.playing, game.status = table.round, list(table.playing), table.status
    clock.wind(sitting)
    if not table.is_over:
        for desk in filter(_is_absent, sitting.survivors()):
            seats.vacate(sitting, desk, Departure.Cause.ABSENT)
    played.send(Game, game=game, after=entry - 1, part_done=True, by_letter=True)
    if table.is_over:
        endings.finish(sitting, table.places, Game.Ending.PLAYED)
        return
    go_on(sitting)
    for desk in () if game.is_over else sitting.survivors():
        awaited.send(Game, game=game, member=desk.member)


def _is_absent(desk: Desk) -> bool:
    return desk.missed >= MOST_MISSED and not desk.member.is_computer
