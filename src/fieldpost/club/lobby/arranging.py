"""From a game's number to its start: the players are named, and each reports in.

Each sees the end of the game's dice chain, and the seal of its draw, on the very form that takes
their share in the dice.
"""

import secrets
from collections import Counter
from collections.abc import Sequence

from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.games import bids, letters, play, results, turns
from fieldpost.club.games.models import DiceChain, Game
from fieldpost.club.games.models.players import WORDS_LENGTH
from fieldpost.club.games.signals import numbered, started
from fieldpost.club.games.teams import (
    MAX_TEAM,
    Division,
    divide,
    enlist,
    require_player,
    take_seats,
)
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member
from fieldpost.club.plain_text import UNSEEN
from fieldpost.dice.verifiable import Chain, milestones_of
from fieldpost.refusal import Refusal

Team = Sequence[Member]


@transactions.alone()
def arrange(
    teams: tuple[Team, Team],
    *,
    edition: str,
    options: Sequence[str],
    kind: Game.Kind,
    bid_for: str = "",
    occasion: str,
    occasion_link: str,
) -> Game:
    """Number a game. The first team plays the edition's first side, unless a side is bid for.

    It starts once every player has done their part on its page: a share in the dice, a bid.
    A reported game with given sides needs neither, and starts at once.
    """
    bids.check_terms(edition, options, bid_for)
    if not all(teams):
        raise Refusal("teams", "A game needs a player on each side.")
    check_teams(teams)
    game = Game.objects.create(
        edition=edition,
        options=list(options),
        kind=kind,
        bid_for=bid_for,
        occasion=occasion,
        occasion_link=occasion_link,
        dice=DiceChain.objects.create(**new_chain()) if kind == Game.Kind.REFEREED else None,
    )
    muster(game, teams)
    if not needs_shares(game):
        game.players.update(ready=True, waiting_since=None)
        _start(game, teams[0][0])
    for member in (*teams[0], *teams[1]):
        call(game, member, "lobby/mail/numbered.txt")
    return game


def check_teams(teams: Sequence[Team]) -> None:
    if any(len(team) > MAX_TEAM for team in teams):
        raise Refusal("teams", f"A team has at most {MAX_TEAM} players.")
    for member, places in Counter(member for team in teams for member in team).items():
        if places > 1:
            raise Refusal("teams", f"{member} is named twice. Each player has one place.")
        if not member.in_good_standing:
            raise Refusal("standing", f"{member} is not an active member of the club.")


def new_chain() -> dict[str, bytes | str]:
    secret = secrets.token_bytes(32)
    return {"secret": secret, "milestones": milestones_of(secret), "end": Chain(secret).end.hex()}


def muster(game: Game, teams: Sequence[Team]) -> None:
    """Name a new game's players, and wait for them. An empty team is left open to anyone."""
    for team, members in enumerate(teams):
        if members:
            enlist(game, team, members)
    game.players.update(waiting_since=timezone.now())
    if game.bid_for:
        bids.invite(game)
    numbered.send(Game, game=game)


def call(game: Game, member: Member, letter: str) -> None:
    letters.post(game, member, Kind.GAMES, letter, {}, letters.call_topic(game, member))


def needs_shares(game: Game) -> bool:
    return game.kind == Game.Kind.REFEREED or bool(game.bid_for)


def waiting_game(number: int) -> Game:
    game = results.locked(number)
    if game.stage != Game.Stage.WAITING:
        fate = "has already started" if game.has_started else "was called off"
        raise Refusal("not-waiting", f"{game} {fate}.")
    return game


@transactions.alone()
def report_in(
    number: int,
    member: Member,
    *,
    words: str = "",
    bid: int | None = None,
    division: Division | None = None,
) -> Game:
    """Do a player's part before the start. Doing it again changes the team's bid or division."""
    game = waiting_game(number)
    player = require_player(game, member)
    if len(words) > WORDS_LENGTH:
        raise Refusal("entropy", f"Your share in the dice is at most {WORDS_LENGTH} characters.")
    if division:
        divide(number, member, division)
    if not player.ready:
        player.words = UNSEEN.sub("", words) or words_of_the_club()
        parts = game.players.filter(member=member)
        parts.update(ready=True, words=player.words, waiting_since=None)
        letters.withdraw_call(game, member)
    bids.seal(game, player, bid)
    _start_if_ready(game, member)
    if not player.ready:
        turns.note_move(game, member)
    return game


def excuse(game: Game, leaver: Member) -> None:
    """Stop waiting for someone whose partners play on without them."""
    absent = game.players.filter(member=leaver, ready=False)
    if absent.update(ready=True, words=words_of_the_club(), waiting_since=None):
        letters.withdraw_call(game, leaver)
        _start_if_ready(game, leaver)


def next_to_report_in(member: Member) -> Game | None:
    """Another arranged game that waits for this member, such as the second of a match."""
    waiting = Game.objects.filter(stage=Game.Stage.WAITING, opened_by=None)
    return waiting.filter(players__member=member, players__ready=False).order_by("number").first()


def words_of_the_club() -> str:
    return f"left to the club {secrets.token_hex(16)}"


def words_of_the_computer() -> str:
    return f"the computer's {secrets.token_hex(16)}"


def _start_if_ready(game: Game, starter: Member) -> None:
    if all(side.parts and all(part.ready for part in side.parts) for side in game.sides()):
        _start(game, starter)


def _start(game: Game, starter: Member) -> None:
    game.started_at = game.moved_at = timezone.now()
    take_seats(game)
    if game.kind == Game.Kind.REFEREED:
        game.entropy_words = {
            side.name: " / ".join(part.words for part in side.parts) for side in game.sides()
        }
        play.start(game, starter)
        started.send(Game, game=game)
    else:
        game.stage, game.status = Game.Stage.RUNNING, "Under way"
        game.save()
