import re
from collections import Counter
from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import resolve

from fieldpost import proof
from fieldpost.club.council import proposals, reports
from fieldpost.club.council.models import Deed, Proposal
from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models import Entrant, Ladder
from fieldpost.club.members import addresses, nicknames
from fieldpost.club.members.models import AddressMark, Role
from fieldpost.club.officers import appointing
from fieldpost.club.officers.log import record
from fieldpost.club.officers.models import Act
from fieldpost.club.privacy import erasing, mentions
from fieldpost.club.rolls import books, rolling
from fieldpost.club.rolls.models import Battle, Book
from fieldpost.club.talk import posting
from fieldpost.club.talk.models import Section
from fieldpost.dice.audit import audit
from fieldpost.dice.book import Shape
from tests.club.council.deeds import fresh, impose, report
from tests.club.ladders.season import beat, refused
from tests.club.letters import letters_to, text_of
from tests.club.privacy.traces import ADDRESS, NAME, PASSWORD, TRACE, columns_with

ERASE = "/settings/data/erase/"
ERASE_FOR = "/officers/accounts/erase/"
LINK = re.compile(r'href="(/(?!static|admin|rules|maps|odds|accounts|settings)[^"#?]*)')


def erase(browser, password=PASSWORD):
    return browser.post(ERASE, {"password": password}, follow=True)


def sign_up(nickname, address):
    form = {"username": nickname, "email": address, "password1": PASSWORD}
    return Client().post("/accounts/signup/", form)


def pages_from(browser, *first):
    """Follows links, to two pages of each kind."""
    waiting, seen, kinds = list(first), set(first), Counter()
    while waiting:
        page = browser.get(path := waiting.pop(0), follow=True)
        assert page.status_code < 500
        if page["Content-Type"].startswith(("text/", "application/json")):
            text = page.getvalue().decode()
            yield path, text
            for link in sorted(set(LINK.findall(text)) - seen):
                seen.add(link)
                kinds[kind := resolve(link).func] += 1
                if kinds[kind] <= 2 and "history" not in link:
                    waiting.append(link)


def test_nothing_is_left_of_one_who_has_done_everything(life, soviet, german, administrator):
    me, (game, allied) = soviet.member, (life.game, life.allied)
    others = Entrant.objects.exclude(member=me).order_by("pk").values_list("rating", "won", "lost")
    ratings = list(others)
    elsewhere = Client()
    elsewhere.force_login(me)
    assert len(columns_with()) > 30

    assert "Your details are erased" in erase(soviet).text
    life.cup.went_on()
    assert columns_with() == {}
    assert letters_to(german.member.email, f"Former member {me.pk}")
    starts = [game.get_absolute_url(), f"/games/{game.number}/state", "/", "/officers/log/"]
    starts += [f"{allied.address}rounds/state", life.case.get_absolute_url(), life.cup.url]
    starts += [fresh(me).get_absolute_url(), life.topic.get_absolute_url()]
    pages = dict(pages_from(german, *starts)) | dict(pages_from(administrator, "/council/"))
    assert len(pages) > 40
    assert [path for path, text in pages.items() if TRACE.search(text)] == []

    stand_in = f"Former member {me.pk}"
    assert f"Good luck, {stand_in}!" in german.get(f"/games/{game.number}/talk/public/").text
    assert life.topic.posts.get(number=2).text == (
        f"Write to [address]. See /members/Former%20member%20{me.pk}/"
    )
    assert str(me.pk) not in [
        one.get_decoded().get("_auth_user_id") for one in Session.objects.all()
    ]
    assert not fresh(me).has_usable_password()
    assert not AddressMark.objects.exists()
    assert list(others) == ratings
    assert Proposal.objects.get().stage == "withdrawn"

    # The others' games have ended or go on, and all still verify.
    assert Game.objects.get(pk=game.pk).result == "Won by the Axis"
    assert set(life.team.seats.values_list("member__nickname", flat=True)) == {"Panzer", "Onlooker"}
    assert allied.game.sitting.vacant_seats() == [seat := allied.game.departures.get().seat]
    assert allied.game.player(german.member).desk.text == f"# 1 I to {seat}"
    for one in allied.players[2:]:
        allied.do(one, ready=True)
    allied.do(german, ready=True)
    assert allied.round == 2
    assert life.cup.tournament.entries.get(member=me).gone == "left"
    battle = Battle.objects.get().get_absolute_url()
    lose = [count for _, count in german.get(battle).context["casualties"]]
    german.post(f"{battle}answer", {"step": 1, "lose": lose})
    assert Battle.objects.get().step == 2
    for number in (game.number, life.team.number):
        proof.verify(german.get(f"/games/{number}/record.txt").text)
    proof.verify_shuffles(german.get(f"{allied.address}record.txt").text)
    assert audit(books.signed_book(Book.objects.get())).rolls
    assert sign_up(NAME, ADDRESS).status_code == 302


def test_it_takes_the_password_and_is_all_or_nothing(soviet, game, monkeypatch):
    before = columns_with()
    assert "That is not your password" in erase(soviet, "a guess").text
    monkeypatch.setattr(mentions, "in_letters", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        erase(soviet)
    assert columns_with() == before
    assert Game.objects.get().stage == "running"
    assert soviet.get("/settings/").status_code == 200


def test_guesses_at_the_password_are_limited(soviet):
    for _ in range(5):
        assert erase(soviet, "a guess").status_code == 200
    assert erase(soviet).status_code == 429


def test_the_last_administrator_must_appoint_another(administrator):
    assert "last administrator. Appoint another first" in erase(administrator).text
    assert fresh(administrator).nickname == "Adjutant"


def test_a_ban_outlasts_an_erasure_on_request(soviet, german, administrator):
    def ask():
        form = {"member": NAME, "password": PASSWORD}
        return administrator.post(ERASE_FOR, form, follow=True).text

    assert "only they can erase" in ask()
    assert german.post(ERASE_FOR, {"member": NAME}).status_code == 403
    impose(administrator, Deed.BAN, soviet)
    assert "Erased, and entered in the log" in ask()
    assert columns_with() == {}
    assert fresh(soviet).standing == "banned"

    assert "Another account has this address" in sign_up("Again", ADDRESS.upper()).text
    with refused("address-taken"):
        addresses.replace(german.member, ADDRESS)
    sign_up("Alike", "wrenmarlowe+2@example.net")
    [warning] = letters_to(administrator.member.email, "may be a barred member")
    assert f"Former member {soviet.member.pk} (banned)" in text_of(warning)

    impose(administrator, Deed.UNBAN, soviet)
    assert (fresh(soviet).standing, fresh(soviet).is_active) == ("left", False)
    assert sign_up("Again", ADDRESS).status_code == 302


def test_erasing_is_no_way_out_of_an_open_report(soviet, german, administrator):
    ladder = Ladder.objects.get(slug="europe")
    beat(ladder, soviet.member, german.member)
    case = report(german, soviet)
    erase(soviet)
    reports.decide(administrator.member, case.pk, Deed.BAN, "Loaded dice.")
    assert Game.objects.get().nulled
    assert "Another account has this address" in sign_up("Again", ADDRESS).text


def test_the_mark_of_an_address_goes_with_the_report(soviet, german, administrator):
    case = report(german, soviet)
    erase(soviet)
    assert AddressMark.objects.exists()
    reports.decide(administrator.member, case.pk, Deed.REJECT, "No evidence.")
    assert not AddressMark.objects.exists()


@pytest.mark.parametrize("name", ["game", "Germany", "West Russia", "7", "Cheerio", "Baron"])
def test_a_nickname_that_means_something_else_too_defaces_nothing(
    name, new_member, german, administrator
):
    text = "Cheerio, Red Baron! In game 7, Germany took West Russia."
    posting.start_topic(german.member, Section.GENERAL, "Before", "Cheerio.", uuid4())
    new_member("Red Baron")
    member = new_member(name).member
    topic = posting.start_topic(german.member, Section.GENERAL, "After", text, uuid4())
    appointing.appoint(administrator.member, member, Role.DIRECTOR)
    impose(administrator, Deed.WARN, member)
    record(administrator.member, "voided game 7")
    stand_in = erasing.erase(member).nickname
    assert topic.posts.get().text == text
    assert [act.what for act in Act.objects.order_by("pk")][:3] == [
        f"appointed {stand_in} as Director of Rules",
        f"warned {stand_in}",
        "voided game 7",
    ]


def test_signed_words_stay_and_the_page_says_so(soviet, german):
    rolling.roll(rolling.Request(german.member, Shape(2), others=[soviet.member], purpose=NAME))
    assert "Your nickname was typed with 1 roll." in soviet.get(ERASE).text
    erase(soviet)
    assert list(columns_with()) == ["rolls_roll.purpose"]
    assert audit(books.signed_book(Book.objects.get())).dice == 2


def test_a_rule_that_passed_keeps_its_wording(soviet, time_machine):
    proposal = proposals.propose(soviet.member, "Longer clocks", f"{NAME} asks for a week.")
    proposals.vote(proposal.pk, soviet.member, in_favour=True)
    time_machine.move_to(proposal.closes_at)
    proposals.close(proposal.pk)
    stand_in = erasing.erase(soviet.member)
    assert proposal.topic.posts.get().text == f"{stand_in} asks for a week."


def test_nobody_can_take_an_erased_accounts_name(db):
    with pytest.raises(ValidationError, match="Erased accounts"):
        nicknames.clean("former MEMBER 99")
