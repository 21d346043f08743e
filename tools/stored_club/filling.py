"""The demo's season, with its ladders, tournaments and talk, and a game of every other kind."""

from collections.abc import Callable, Sequence
from random import Random
from uuid import uuid4

from django.utils import timezone

from fieldpost import catalogue
from fieldpost.club import demo
from fieldpost.club.api import tokens
from fieldpost.club.computer import opening
from fieldpost.club.corrections import agreeing
from fieldpost.club.games import play, teams
from fieldpost.club.games.models import Game
from fieldpost.club.lobby import seating
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Level, Member
from fieldpost.club.privacy import erasing
from fieldpost.club.renewals.renewing import renew_all
from fieldpost.club.rounds import gathering, votes
from fieldpost.club.rounds import play as rounds
from fieldpost.club.rounds.models import Motion
from fieldpost.club.talk import channels
from fieldpost.referee.live.table import RefereedTable
from fieldpost.tables import Correction
from tools.stored_club.playing import next_order, orders_for_round, rolls_at, table_of

MOST_ORDERS = 1000
SEALED_RULES = ("tech-trees", "spies", "counter-spies", "na-fifth-column", "italian-surrender")
SEALED_TURN = """Declare:
  advantage na-fifth-column
  fifth column in Spain
Purchases:
  1 spy on USA air
  1 counter-spy for sea
Special instructions:
  Spy on USA air waits for air-rockets
  On Italian surrender take 1 arm in Italy
Done"""
# Under low luck, this battle outlasts its first round whatever the dice.
ATTACK = """Purchases: 4 inf
Combat movement:
  3 inf from Archangel to West Russia
  3 inf from Russia to West Russia
  3 inf from Karelia S.S.R. to West Russia
Combat:"""

random = Random(1)


def fill() -> dict[str, str]:
    """Gives what one needs to sign in."""
    demo.set_up_demo()
    axis, allies = (Member.objects.get(nickname=name) for name in ("demo1", "demo2"))
    first = Game.objects.get(number=1)
    allied = Game.objects.get(edition="allied")
    _play_rounds(allied, 2)
    renew_all()  # as after a restore
    _play_rounds(allied, 1)
    _play_until(first, lambda table: table.game.state.power == "UK")
    channels.say(axis, first, "public", "Grüße aus Берлин!", uuid4())
    _correct(first, axis, allies)

    for edition in catalogue.EDITIONS:
        _play_a_little(_start(axis, allies, edition))
    battle = _start(axis, allies, "revised", ["low-luck"])
    for orders in (ATTACK, "West Russia: fight"):
        _submit(battle, allies, orders)
    for is_finished in (False, True):
        game = _start(axis, allies, "aa50-1941", SEALED_RULES)
        _submit(game, axis, SEALED_TURN)
        _play_a_little(game)
        if is_finished:
            teams.concede(game.number, allies)
    _play_a_little(Game.objects.get(options__icontains="bid-value-8"))
    _finished_allied_game(axis, allies)
    _game_with_the_computer(axis)

    erasing.erase(Member.objects.get(nickname="Paper Tiger"))  # who has a seat, posts and a rating
    _leave_one_letter()
    return {"email": axis.email, "password": demo.PASSWORD, "token": tokens.make(axis, "My bot")}


def _start(axis: Member, allies: Member, edition: str, options: Sequence[str] = ()) -> Game:
    game = seating.open_game(
        axis,
        edition=edition,
        options=options,
        side="Axis",
        opponent=allies,
        chain_end=seating.reserved_chain(axis).end,
        words="mud",
    )
    return seating.join(game.number, allies, "snow")


def _submit(game: Game, member: Member, orders: str | int) -> None:
    game.refresh_from_db()
    given = orders if isinstance(orders, str) else play.Undo(orders)
    play.submit(game.number, member, given, step=game.step, key=uuid4().hex)


def _play_until(game: Game, is_there: Callable[[RefereedTable], bool]) -> None:
    for _ in range(MOST_ORDERS):
        if is_there(table_of(game)):
            return
        _submit(game, *next_order(game, random))
    raise RuntimeError(f"{game} never got where it should. Run this again: the dice are real.")


def _play_a_little(game: Game) -> None:
    """Past some dice, to a place where there are orders that can still be undone."""
    _play_until(game, lambda table: bool(table.open_entries) and rolls_at(table) > 1)


def _correct(game: Game, proposer: Member, other: Member) -> None:
    game.refresh_from_db()
    edit = Correction(edit="Cash: UK 31")
    case = agreeing.propose(game.number, proposer, edit, "For the convoy.", step=game.step)
    agreeing.agree(case.pk, other)


def _play_rounds(game: Game, count: int) -> None:
    for _ in range(count):
        game = Game.objects.get(pk=game.pk)
        round_ = game.sitting.round
        for member, text in orders_for_round(game, random).items():
            rounds.send(game.number, member, round_, text=text, ready=True)


def _finished_allied_game(host: Member, guest: Member) -> None:
    chain_end = seating.reserved_chain(host).end
    game = gathering.open_game(host, edition="allied", size=3, hours=48, chain_end=chain_end)
    for member in (guest, Member.objects.get(nickname="Boxcars")):
        gathering.join(game.number, member)
    _play_rounds(game, 3)
    game = Game.objects.get(pk=game.pk)
    for desk in game.sitting.voters():
        votes.cast(game.number, desk.member, game.sitting.round, Motion.DRAW)


def _game_with_the_computer(member: Member) -> None:
    opening.open_game(
        member,
        edition="revised",
        options=[],
        holders=dict.fromkeys(catalogue.EDITIONS["revised"].sides["Allies"], member),
        levels={"Axis": Level.EASY, "Allies": Level.EASY},
        chain_end=seating.reserved_chain(member).end,
    )


def _leave_one_letter() -> None:
    """The others would only take room."""
    Letter.objects.exclude(pk=Letter.objects.order_by("pk").values("pk")[:1]).delete()
    Letter.objects.update(due_at=timezone.now())
