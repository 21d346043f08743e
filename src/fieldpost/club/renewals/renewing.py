"""The last step of a restore. Since the backup, players may have seen any secret that it holds.

docs/dice.md says what is renewed, and what that cannot prove.
"""

import secrets

from django.db.models import F

from fieldpost.club import transactions
from fieldpost.club.corrections.models import Case
from fieldpost.club.environment import SetupError
from fieldpost.club.games import play
from fieldpost.club.games.models import DiceChain, Draw, Game
from fieldpost.club.lobby.arranging import new_chain
from fieldpost.club.members.models import Member
from fieldpost.club.renewals import letters, numbering
from fieldpost.club.rolls.models import Battle, Book
from fieldpost.club.rolls.renewing import renew_books
from fieldpost.club.rounds import play as rounds
from fieldpost.club.sandbox.models import Sandbox
from fieldpost.refusal import Refusal

LEAST_LEAP = 100_000
"""In steps: more than any game takes. A page knows by it that it must load afresh."""
LEAP_SPREAD = 2_000_000


@transactions.alone()
def renew_all() -> list[str]:
    """All or nothing, in a club that is not being served. Gives lines to show its host."""
    books = renew_books()
    # A member is shown a new one by the next form that they open.
    DiceChain.objects.filter(reserved_for__isnull=False, game=None).delete()
    unfinished = Game.objects.filter(stage__in=(Game.Stage.WAITING, Game.Stage.RUNNING))
    games = list(unfinished.select_for_update().order_by("number"))
    for game in games:
        try:
            _renew(game)
        except Refusal as refusal:
            raise SetupError(
                f"{game} cannot be given new dice. {refusal.message} If it uses a house rule from "
                "another package, install that first."
            ) from refusal
        letters.tell_players(game)
    letters.tell_rollers([book for book in books if not book.game_id])
    Battle.objects.exclude(waits_for="").update(step=F("step") + _leap())
    Sandbox.objects.update(step=F("step") + _leap())
    following = numbering.skip_lost(Game)
    for model in (Member, Book, Battle):
        numbering.skip_lost(model)
    return [
        f"Unfinished games with new dice: {len(games):,}. Dice books: {len(books):,}.",
        "Their players will be told by mail to give again whatever they sent after the backup.",
        f"The next game gets number {following}, so that no lost game's number is used again.",
    ]


def _renew(game: Game) -> None:
    old_step, game.step = game.step, game.step + _leap()
    game.save(update_fields=["step"])
    old_secret = game.dice.secret if game.dice else None
    game.renewals.create(old_secret=old_secret, old_step=old_step, step=game.step)
    if game.dice:
        DiceChain.objects.filter(pk=game.dice.pk).update(**new_chain())
        game.dice.refresh_from_db()
    if game.bids_are_sealed:
        Draw.objects.filter(game=game).update(secret=secrets.token_hex(32))
    # What they propose still fits the position.
    Case.objects.filter(game=game, step=old_step).update(step=game.step)
    if game.has_board:
        play.renew(game)
    elif game.is_simultaneous and game.has_started:
        rounds.renew(game.sitting)


def _leap() -> int:
    """It is drawn, since play may also have been lost after another restore of this backup."""
    return LEAST_LEAP + secrets.randbelow(LEAP_SPREAD)
