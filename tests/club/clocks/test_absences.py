from datetime import UTC, datetime, timedelta

import pytest
from django.template.loader import render_to_string
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldpost.club.clocks import absences, spans
from fieldpost.club.clocks.models import Absence
from tests.club.clocks.helpers import away, mail
from tests.club.ladders.season import refused
from tests.club.letters import text_of

HOUR = timedelta(hours=1)
ZERO = datetime(2030, 1, 1, tzinfo=UTC)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(-10, 40), st.integers(0, 12))), st.integers(0, 30))
def test_a_stopped_clock_agrees_with_counting_hour_by_hour(stops, length):
    stopped = {hour for start, hours in stops for hour in range(start, start + hours)}
    hour = run = 0
    while run < length:
        run, hour = run + (hour not in stopped), hour + 1
    times = [(ZERO + start * HOUR, ZERO + (start + hours) * HOUR) for start, hours in stops]
    assert spans.after(ZERO, length * HOUR, times) == ZERO + hour * HOUR


def test_a_notice_reaches_opponents_and_partners_once_each(
    arranged, german, soviet, onlooker, new_member
):
    partner = new_member("Stuka")
    arranged(), arranged((german, partner))
    form = {"first": "2031-03-05", "last": "2031-03-09", "note": "<b>Fishing</b>"}
    assert german.post("/absences/", form).status_code == 302
    told = [len(mail(one, "Panzer is away")) for one in (german, soviet, partner, onlooker)]
    assert told == [0, 1, 1, 0]
    assert "Sunday 9 March 2031, 23:59" in text_of(mail(soviet, "is away")[0])

    later = arranged(second=(onlooker,))
    for page in ("/", later.get_absolute_url()):
        assert "&lt;b&gt;Fishing" in onlooker.get(page).text


def test_strangers_see_the_absence_but_not_its_note(german, soviet):
    away(german, 0, 3, "House is empty")

    def show(user):
        return render_to_string("clocks/absence.html", {"member": german.member, "user": user})

    assert "House is empty" in show(soviet.member)
    assert "away until" in show(None)
    assert "House" not in show(None)


def test_days_are_the_members_own_and_today_starts_now(german, time):
    german.member.time_zone = "America/New_York"
    german.member.save()
    german.post("/absences/", {"first": "2031-03-02", "last": "2031-03-09"})
    absence = Absence.objects.get()
    # Summer time begins there on the last day.
    assert absence.starts_at == timezone.now()
    assert absence.ends_at == datetime(2031, 3, 10, 4, tzinfo=UTC)


@pytest.mark.parametrize(
    ("first", "last", "why"),
    [
        ("2031-03-02", "2031-03-05", "backdated"),
        ("2031-03-06", "2031-03-05", "before the first"),
        ("2031-03-03", "2031-06-01", "at most 90 days"),
        ("9999-12-31", "9999-12-31", "a year ahead"),
        ("soon", "\0", "year, month and day"),
    ],
)
def test_a_bad_span_is_refused_and_the_note_kept(german, first, last, why):
    page = german.post("/absences/", {"first": first, "last": last, "note": "Fishing"}).text
    assert why in page
    assert "Fishing" in page
    assert not Absence.objects.exists()


def test_notices_cannot_be_repeated_or_chained_for_ever(german):
    away(german, 0, 90), away(german, 90, 90)
    with refused("absence-known"):
        away(german, 80, 20)
    with refused("absence-year"):
        away(german, 200, 2)
    for _ in range(8):
        absences.end(away(german, 365, 1).pk, german.member)
    with refused("rate-limit"):
        away(german, 365, 1)


def test_a_muted_member_can_announce_but_not_write(german):
    german.member.muted_until = timezone.now() + HOUR
    german.member.save()
    with refused("muted"):
        away(german, 0, 3, "Words")
    assert away(german, 0, 3).has_begun


def test_ending_early_and_cancelling(game, german, soviet, time):
    present, future = away(german, 0, 5), away(german, 10, 5)
    time.passes(2)
    assert soviet.post(f"/absences/{present.pk}/end").status_code == 403
    for absence in (present, future, future):
        german.post(f"/absences/{absence.pk}/end")
    assert absences.stops([german.member], ZERO) == [(present.starts_at, timezone.now())]
    assert len(mail(soviet, "back early")) == len(mail(soviet, "not going away")) == 1
    assert "cancelled" in german.get("/absences/").text
