"""A member's settings, and the frame that every page has."""

import re
from zoneinfo import ZoneInfo

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from fieldpost.club.mail.kinds import OPTIONAL
from fieldpost.club.members import zones
from fieldpost.club.members.models import Member
from fieldpost.club.navigation import SECTIONS


def test_settings_are_saved_and_shown_again(german):
    assert german.get("/settings/").text.count(" checked") == len(OPTIONAL)
    chosen = {"time_zone": "Asia/Tokyo", "wanted_mail": ["moves"], "uses_dice_server": "on"}
    page = german.post("/settings/", chosen, follow=True).text
    member = Member.objects.get()
    assert (member.time_zone, member.uses_dice_server) == ("Asia/Tokyo", True)
    assert {*member.unwanted_mail} == {*OPTIONAL} - {"moves"}
    assert page.count(" checked") == 2
    assert "Times are in Asia/Tokyo" in page


@pytest.mark.parametrize("zone", ["Mars/Olympus", "", "\0", "../UTC"])
def test_a_wrong_zone_saves_nothing_and_loses_nothing(german, zone):
    page = german.post("/settings/", {"time_zone": zone, "wanted_mail": ["dice"]}).text
    assert "field-error" in page
    assert page.count(" checked") == 1
    assert Member.objects.get().unwanted_mail == []


def test_the_list_of_zones_has_cities_and_no_relics():
    listed = {name: label for _, group in zones.choices() for name, label in group}
    assert listed["Asia/Kolkata"] == "Kolkata, India (UTC+05:30)"
    assert listed.keys().isdisjoint({"Asia/Calcutta", "US/Eastern", "Etc/GMT+5", "Factory"})
    assert all(ZoneInfo(name).key == zones.listed_name(name) for name in listed)


def marked(page):
    masthead = re.search(r'<nav aria-label="Club">.*?</nav>', page, re.DOTALL)[0]
    return set(re.findall(r'aria-current="\w+">([^<]+)', masthead))


def test_the_masthead_marks_the_section_that_a_page_is_in(german):
    for section in SECTIONS:
        assert marked(german.get(reverse(section.route)).text) == {section.title}
    assert marked(german.get("/games/new/").text) == {"Lobby"}
    assert marked(german.get("/officers/log/").text) == {"Council"}
    assert marked(german.get("/no-such-page/").text) == set()


def test_the_page_for_a_servers_error_needs_no_request():
    assert "Lobby" in render_to_string("500.html")
