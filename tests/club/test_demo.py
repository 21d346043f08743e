"""What `--demo` puts in a club."""

from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.utils import timezone

from fieldpost.club import worker
from fieldpost.club.council.models import Proposal
from fieldpost.club.demo import PASSWORD, set_up_demo
from fieldpost.club.environment import MailServer
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import challenges, ledger
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.mail.circulars import write_next_batch
from fieldpost.club.mail.delivery import deliver_next
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.administrator import invitation_path
from fieldpost.club.members.models import Member, Office, Role
from fieldpost.club.rolls.models import Roll
from fieldpost.club.tournaments.models import Tournament

pytestmark = pytest.mark.django_db

ONE, TWO = "demo1@example.org", "demo2@example.org"


def rows():
    return {model: model._default_manager.count() for model in apps.get_models()}


def outbox_after_work():
    """Everything but delivery."""
    for job in worker.JOBS:
        work = write_next_batch if job.work is deliver_next else job.work
        while work():
            pass
    return list(Letter.objects.values_list("recipient", flat=True))


def test_a_new_club_gets_a_season_once(folder, client):
    greeting = set_up_demo()
    demo1 = Member.objects.get(email=ONE)
    assert abs(Game.objects.get(number=1).moved_at - timezone.now()) < timedelta(hours=1)
    assert [member.email for member in Member.objects.all() if member.has_usable_password()] == [
        ONE,
        TWO,
    ]
    assert demo1.check_password(PASSWORD)
    assert set(Office.objects.values_list("role", flat=True)) == set(Role) - {Role.ADMINISTRATOR}
    assert invitation_path()

    assert [one.silent for one in challenges.waiting().filter(binding=True)] == [[demo1]]
    awaited = demo1.plays.filter(waiting_since__isnull=False).order_by("game")
    assert [player.game.bids_are_sealed for player in awaited] == [False, True, False]
    assert awaited.last().game.status == "Round 1"
    assert "Rated challenges to anybody" in client.get("/games/?show=open").text
    assert [one.stage for one in Tournament.objects.order_by("pk")] == [
        "finished",
        "running",
        "open",
    ]
    assert [one.stage for one in Proposal.objects.order_by("pk")] == ["passed", "open"]
    assert Ladder.objects.get(slug="europe").rules["claim_days"] == 7
    assert [ledger.replay(ladder) for ladder in Ladder.objects.all()] == [0] * 5

    before = rows()
    assert set_up_demo() == greeting
    assert rows() == before


@pytest.mark.slow
@pytest.mark.costly
def test_it_writes_to_nobody_but_the_two_accounts_and_to_them_seldom():
    set_up_demo()
    assert sorted(outbox_after_work()) == [ONE, ONE, TWO, TWO, TWO]  # Their games' reports.
    with time_machine.travel(timezone.now() + timedelta(days=30)):
        recipients = outbox_after_work()
    assert set(recipients) == {ONE, TWO}
    assert len(recipients) < 20


@pytest.mark.slow
@pytest.mark.costly
def test_the_two_accounts_can_use_the_dice_server_again_and_again(client, settings):
    settings.MAIL_SERVER = MailServer.read("smtp://mail.example.org")
    set_up_demo()
    finished = Game.objects.filter(players__member__email=ONE, stage="finished").first()
    earlier = Roll.objects.count()
    for subject in ("", "Game 1: Libya", f"{finished.number}:Libya", "TripleA:Libya") * 2:
        form = {"times": 3, "max": 6, "email1": ONE, "email2": TWO, "subject": subject}
        assert client.post("/api/roll", form).json()["status"] == "OK"
        form = {"numdice": 3, "numsides": 6, "roller": TWO, "gm": ONE, "subject": subject}
        assert client.post("/MARTI.php", form).text.startswith("your dice are: ")
    assert Roll.objects.filter(book__game=None).count() == Roll.objects.count() - earlier == 16


def test_a_club_with_members_gets_only_the_two_accounts_and_their_game(german):
    set_up_demo()
    assert (Member.objects.count(), Game.objects.count()) == (3, 1)
    assert not Office.objects.exists()
