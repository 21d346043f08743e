"""Filling a club with running games. It sets Django up, and so has a process of its own."""

import multiprocessing
import pickle
import subprocess
import sys
from collections.abc import Iterator, Mapping
from itertools import count, islice
from pathlib import Path

from benchmarks.load import scripts
from benchmarks.load.scripts import Order, Script
from benchmarks.long_games import LongGame, Moment
from fieldpost import proof
from fieldpost.club import startup
from fieldpost.club.folder import DataFolder
from fieldpost.dice.verifiable import Chain
from fieldpost.referee.live.stored import load
from fieldpost.referee.live.table import RefereedTable
from fieldpost.refusal import Refusal
from tests.club.server import environment
from tools.random_player import SECRET, RandomGame

SIGNING_KEY = bytes(range(32))
CLUB_KEY = proof.public_key(SIGNING_KEY)
# Random games of Classic are won long before round 30.
EDITIONS = {"europe": [], "revised": ["ladder", "victory-12"], "aa50-1941": []}


def models(rounds: int, file: Path) -> Path:
    """One game of each edition that outlasts so many rounds, unless the file has them already."""
    if not file.exists():
        file.write_bytes(pickle.dumps([_lasting(*edition, rounds) for edition in EDITIONS.items()]))
    return file


def _lasting(edition: str, options: list[str], rounds: int) -> LongGame:
    tries = (LongGame(edition, options, seed, rounds + 1, CLUB_KEY) for seed in count(1))
    return next(game for game in tries if not game.moments[-1].table.winner)


def prepare(
    data: Path, settings: Mapping[str, str], models: Path, *, games: int, round_: int, orders: int
) -> list[Script]:
    """Each game has two members of its own, stands in that round, and has so many orders ready."""
    file, numbers = data.with_name(f"{data.name}.json"), map(str, (games, round_, orders))
    command = [sys.executable, "-m", __name__, data, models, file, *numbers]
    subprocess.run(command, env=environment(**settings), check=True)
    return scripts.read(file)


def _fill(models: list[LongGame], games: int, round_: int, orders: int) -> list[Script]:
    from django.db import connections, transaction

    from fieldpost.club.correspondence.models import Correspondent
    from fieldpost.club.mail.models import Letter
    from fieldpost.club.renewals.renewing import renew_all

    with transaction.atomic():
        made = []
        for number in range(games):
            model = models[number % len(models)]
            moments = model.in_round(round_)
            made.append(_copy(model, moments[number * len(moments) // games], number))
    renew_all()  # From here on, no two have the same dice.
    Letter.objects.all().delete()
    Correspondent.objects.update(due_at=None, called=False, untold_since=None)
    begun = [(*_opening(game.number), orders) for game in made]
    connections.close_all()
    with multiprocessing.get_context("fork").Pool() as pool:
        return pool.starmap(_script, begun)


def _copy(model: LongGame, moment: Moment, number: int):
    from django.utils import timezone

    from fieldpost.club.correspondence.models import Correspondent
    from fieldpost.club.games import turns
    from fieldpost.club.lobby import seating
    from fieldpost.club.members.models import Member

    axis, allies = (
        Member.objects.create(nickname=name, email=f"{name}@example.org", last_login=timezone.now())
        for name in (f"axis{number}", f"allies{number}")
    )
    game = seating.open_game(
        axis,
        edition=model.edition,
        options=model.options,
        side="Axis",
        opponent=None,
        chain_end=seating.reserved_chain(axis).end,
        words="",
    )
    game = seating.join(game.number, allies, "")
    game.dice.secret, game.dice.milestones = SECRET, b""
    game.dice.save()
    model.store(game, moment)
    turns.wait_for_seats(game, moment.table.waiting_for, axis)
    told = {"told_step": game.step, "told_entry": moment.last_entry}
    Correspondent.objects.filter(game=game).update(**told)
    return game


def _opening(number: int) -> tuple[Script, str, Chain]:
    from django.conf import settings
    from django.test import Client

    from fieldpost.club.games.models import Game, Snapshot

    game, sessions = Game.objects.get(number=number), {}
    for player in game.players.all():
        browser = Client()
        browser.force_login(player.member)
        sessions[player.side] = browser.cookies[settings.SESSION_COOKIE_NAME].value
    latest = game.snapshots.get(chapter=Snapshot.LATEST)
    return Script(number, sessions, latest.last_entry, []), latest.body, game.dice.chain


def _script(script: Script, snapshot: str, chain: Chain, length: int) -> Script:
    stored = load(snapshot.encode())
    player = RandomGame(stored.edition, stored.options, script.game)
    player.table = RefereedTable(stored)
    script.orders += islice(_orders(player, chain), length)
    return script


def _orders(player: RandomGame, chain: Chain) -> Iterator[Order]:
    while not (table := player.table).winner:
        side, seats = next(one for one in table.sides.items() if table.waiting_for[0] in one[1])
        view = table.view(seats)
        text = player.decide(view, seats)
        undoes = None if text else view.undo[-1].number
        try:
            outcome = table.play(seats, text, chain) if text else table.undo(seats, undoes)
        except Refusal:
            continue  # The random player means a few of its orders to be mailed.
        if not outcome.refusal:
            player.table = outcome.table
            yield Order(side, table.step, text, undoes, [one.lines for one in outcome.locked])


def _take_the_games_key(folder: DataFolder) -> None:
    from fieldpost.club.backups import keys
    from fieldpost.club.backups.models import ClubKey

    ClubKey.objects.all().delete()
    folder.signing_key.write(SIGNING_KEY)
    keys.record()


if __name__ == "__main__":
    data, pickled, file, *numbers = sys.argv[1:]
    folder = DataFolder(Path(data))
    startup.open_club(folder)
    _take_the_games_key(folder)
    played = pickle.loads(Path(pickled).read_bytes())
    scripts.write(_fill(played, *map(int, numbers)), Path(file))
