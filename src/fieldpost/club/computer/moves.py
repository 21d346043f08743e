"""One move of the computer's. It thinks under no lock, and then gives orders as anyone does.

Orders answer a step or a round, so of two workers that think at once, only one is heard.
"""

import logging
from collections.abc import Callable, Iterator
from uuid import uuid4

from django.db import OperationalError

from fieldpost.club import transactions
from fieldpost.club.calculator.lanes import NotYet
from fieldpost.club.calculator.service import ask_for
from fieldpost.club.computer import thinking
from fieldpost.club.games import play
from fieldpost.club.games.models import Game, Player, Snapshot
from fieldpost.club.rounds import play as rounds
from fieldpost.club.rounds import tending
from fieldpost.referee.live.table import RefereedTable
from fieldpost.referee.notation.writing import write_order
from fieldpost.referee.orders import EndPhase
from fieldpost.referee.standing import next_by_default
from fieldpost.referee.state import Phase

logger = logging.getLogger(__name__)


class AtALoss(Exception):
    """Not even the plainest order moves the game on."""


def take_turn(player: Player) -> None:
    """Raises `NotYet` while the answer is being worked out."""
    game = player.game
    table = game.snapshots.get(chapter=Snapshot.LATEST).table
    assert isinstance(table, RefereedTable)
    if table.step != game.step:
        return
    for text in filter(None, _best_to_plainest(player, table)):
        try:
            sent = play.submit(game.number, player.member, text, step=table.step, key=uuid4().hex)
        except OperationalError:
            raise
        except Exception:
            if not _has_moved_on(player):
                logger.exception("%s was refused in %s:\n%s", player, game, text)
        else:
            if sent.refusal:
                logger.error("%s was stopped in %s: %s\n%s", player, game, sent.refusal, text)
        if _has_moved_on(player):
            return
    raise AtALoss


def _best_to_plainest(player: Player, table: RefereedTable) -> Iterator[str | play.Undo]:
    game, rules = table.game, table.game.rules
    position = rules.edition, rules.options, game.state
    yield _thought(player, table.step, thinking.orders_in_turn, *position, player.member.level)
    asked = game.turn.question or game.state.phase is Phase.COMBAT
    yield write_order((asked and next_by_default(game)) or EndPhase())
    # Where doing nothing is against the rules, as with aircraft that are still to land.
    yield _thought(player, table.step, thinking.orders_in_turn, *position, "random")
    # A partner may have handed it a phase that cannot be closed as it stands.
    for latest in table.view(player.game.seats_of(player.member)).undo[-1:]:
        yield play.Undo(latest.number)


def _has_moved_on(player: Player) -> bool:
    """Or has ended, or a partner has taken the power."""
    same = Game.objects.filter(pk=player.game_id, step=player.game.step)
    return not same.filter(players=player, players__waiting_since__isnull=False).exists()


def write_round(player: Player) -> None:
    """Likewise. The plainest orders are none, which get the rules' default."""
    sitting = player.game.sitting
    view, moment = sitting.table().view(player.side), (sitting.round, player.side)
    text = _thought(player, moment, thinking.orders_for_round, view, player.member.level)
    try:
        _send(player, sitting.round, text)
    except OperationalError:
        raise
    except Exception:
        logger.exception("%s was refused in %s.", player, player.game)
        _send(player, sitting.round, "")


@transactions.alongside()
def _send(player: Player, round_: int, text: str) -> None:
    sitting = tending.locked(player.game_id)
    is_awaited = sitting.game.players.filter(pk=player.pk, waiting_since__isnull=False).exists()
    if not is_awaited or sitting.round != round_:
        return
    for fault in rounds.preview(sitting, player.member, text).faults:
        logger.error("%s broke the rule %s in %s.", player, fault.rule, sitting)
    rounds.send(sitting.pk, player.member, round_, text=text, ready=True)


def _thought(player: Player, moment: object, think: Callable[..., str], *given: object) -> str:
    """Empty after a crash, or if it takes too long. The last that is `given` is the level."""
    game = player.game
    try:
        return ask_for("the computer", (game.pk, game.opened_at, moment, given[-1]), think, *given)
    except NotYet:
        raise
    except Exception:
        logger.exception("%s could not think in %s.", player, game)
        return ""
