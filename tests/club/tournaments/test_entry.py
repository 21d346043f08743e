from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from fieldpost.club.ladders.models import Entrant
from fieldpost.club.members.models import Role, Standing
from fieldpost.club.officers.models import Act
from fieldpost.club.tournaments import advancing, entering, errands, organising
from fieldpost.club.tournaments.models import Errand
from tests.club.ladders.season import refused
from tests.club.letters import deliver_all
from tests.club.tournaments.field import Cup

pytestmark = pytest.mark.django_db


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def test_an_announcement_is_logged_and_reaches_the_members(german, folder):
    cup = Cup(0, start=False, name="Winter Cup", words="Bring <b>dice</b>.")
    assert Act.objects.get().what == "announced the tournament “Winter Cup”"
    deliver_all()
    letters = [path.read_text() for path in folder.mail.glob("*.eml")]
    [letter] = [text for text in letters if german.member.email in text]
    assert "Winter Cup is open for entry" in letter
    assert cup.url in letter


def test_the_deadline_starts_it_once_even_after_downtime():
    cup = Cup(3, start=False)
    with later(days=6):
        assert not errands.run_next_errand()
    with later(days=30):
        cup.went_on()
        cup.tournament.errands.create()
        cup.went_on()
    assert cup.live() == [(2, 3)]
    assert [len(cup.subjects(member, "has started")) for member in cup.members] == [1, 1, 1]


def test_seeds_go_by_the_rating_at_the_start_and_then_by_entry(german):
    cup = Cup(3, start=False)
    entering.enter(cup.pk, german.member)
    Entrant.objects.filter(member=cup[1]).update(rating=1300)
    Entrant.objects.filter(member=cup[2]).update(rating=1590)
    organising.start_early(cup.pk, cup.officer)
    assert [(entry.member, entry.rating) for entry in cup.draw.entries] == [
        (cup[3], 1590),
        (cup[2], 1590),
        (german.member, 1400),
        (cup[1], 1300),
    ]


def test_too_few_entrants_call_it_off():
    cup = Cup(2, start=False)
    cup.set_standing(Standing.LEFT, 2)
    assert cup.tournament.members() == [cup[1]]
    with refused("too-few"):
        organising.start_early(cup.pk, cup.officer)
    with later(days=8):
        cup.went_on()
    assert cup.tournament.stage == "called off"
    assert len(cup.subjects(cup[1], "is called off")) == 1


def test_places_are_limited_and_entry_closes_before_the_worker_comes(german):
    cup = Cup(2, start=False, most_entrants=2)
    entering.enter(cup.pk, cup[1])
    with refused("tournament-full"):
        entering.enter(cup.pk, german.member)
    entering.take_back(cup.pk, cup[2])
    with later(days=8):
        with refused("entry-closed"):
            entering.enter(cup.pk, german.member)
        with refused("entry-closed"):
            entering.take_back(cup.pk, cup[1])
    entering.enter(cup.pk, german.member)
    assert cup.tournament.members() == [cup[1], german.member]


def test_only_impartial_organisers_start_it_or_call_it_off(new_officer):
    cup = Cup(2, start=False)
    entering.enter(cup.pk, cup.officer)
    for rule, member in (
        ("own-matter", cup.officer),
        ("office", new_officer("Mod", Role.MODERATOR).member),
    ):
        with refused(rule):
            organising.start_early(cup.pk, member)
        with refused(rule):
            organising.call_off(cup.pk, member, "No.")
    administrator = new_officer("Adjutant", Role.ADMINISTRATOR).member
    organising.start_early(cup.pk, administrator)
    with refused("not-open"):
        organising.start_early(cup.pk, administrator)


def test_calling_off_stops_what_is_unfinished():
    cup = Cup(4)
    cup.beat(1, 4)
    organising.call_off(cup.pk, cup.officer, "The hall is flooded.")
    cup.went_on()
    assert [game.stage for game in cup.all_games()] == ["finished", "called off"]
    assert Act.objects.filter(reason="The hall is flooded.").count() == 1


def test_a_fault_is_tried_again_and_holds_up_no_other(monkeypatch, caplog):
    cup = Cup(2, start=False)
    with later(days=8), monkeypatch.context() as patch:
        patch.setattr(advancing, "advance", lambda _: 1 / 0)
        cup.went_on()
    assert (cup.tournament.stage, Errand.objects.count()) == ("open", 1)
    assert "could not go on" in caplog.text
    with later(days=9):
        cup.went_on()
    assert cup.live() == [(1, 2)]
