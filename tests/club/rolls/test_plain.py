"""The plain roller, and what holds for every roll."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from fieldpost.club.games import results
from fieldpost.club.games.models import Game
from fieldpost.club.limits import rates
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Member, Standing
from fieldpost.club.rolls import books
from fieldpost.club.rolls.models import Book, Roll
from fieldpost.dice.audit import audit
from tests.club.letters import letters_to, text_of


def test_a_roll_is_stored_shown_and_mailed_to_both_sides(roll, reported, german, soviet, client):
    log = f"/games/{reported.number}/rolls/"
    before = client.get(log).text
    answer = roll(game=reported.number, purpose="Karelia", forces="1 inf against 2 inf", lines=3)
    made = Roll.objects.get()

    assert answer.url == made.get_absolute_url()
    assert made.book.chain_end in before
    assert [len(row) for row in made.rows] == [2, 2, 2]
    assert "1 inf against 2 inf" in client.get(log).text
    for player in (german, soviet):
        [letter] = letters_to(player.member.email, "roll 1")
        assert letter["Subject"] == f"Game {reported.number}: roll 1, G1, Karelia"
        assert "1 inf against 2 inf" in text_of(letter)
        assert f"Line 3   {made.rows[2][0]}, {made.rows[2][1]}" in text_of(letter)
    reported.refresh_from_db()
    assert reported.has_begun


def test_the_form_shows_the_end_of_a_new_books_chain_beforehand(roll, german, soviet):
    for others in ("", "Katyusha"):
        form = german.get("/dice/roll/").text
        roll(others=others)
        assert Book.objects.latest("pk").chain_end in form
    assert Book.objects.values("chain_end").distinct().count() == 2


def test_members_are_named_in_any_way_and_share_one_book(roll, german, soviet, new_member):
    fox = new_member("Desert Fox")
    new_member("Desert")
    roll(others=f"{soviet.member.email.upper()} {fox.member.email}")
    roll(others=f"desert fox katyusha,,{german.member.email}")
    roll(by=fox, others=f"Panzer; <{soviet.member.email}>")
    book = Book.objects.get()
    assert book.length == 3
    assert set(book.members.all()) == {german.member, soviet.member, fox.member}


def test_a_witness_of_a_games_roll_is_mailed(roll, reported, onlooker):
    roll(game=reported.number, others="Onlooker")
    assert letters_to(onlooker.member.email, "roll 1")
    assert onlooker.member not in Book.objects.get().members.all()


def test_a_refusal_does_not_say_which_address_is_a_members(roll, soviet):
    mixed = roll(others=f"{soviet.member.email} nobody@example.org")
    unknown = roll(others="somebody@example.org nobody@example.org")
    assert mixed.context["form"].errors == unknown.context["form"].errors
    assert "Katyusha" not in mixed.text
    assert not Roll.objects.exists()


def test_nobody_works_through_a_list_of_addresses(roll, soviet):
    for number in range(10):
        assert "Not every address" in roll(others=f"guess{number}@example.org").text
    for address in ("guess@example.org", soviet.member.email):
        assert "too many wrong addresses" in roll(others=address).text
    assert roll(others="Katyusha").status_code == 302
    with time_machine.travel(timedelta(hours=25)):
        assert roll(others=soviet.member.email).status_code == 302


def test_no_address_and_no_markup_reaches_the_log(roll, soviet, client):
    roll(others=soviet.member.email, purpose=f"<b>ask</b>\r\nBcc: {soviet.member.email}\u202e")
    made = Roll.objects.get()
    assert made.purpose == "<b>ask</b> Bcc: [address]"
    for path in ("/dice/", made.book.get_absolute_url(), made.get_absolute_url()):
        page = client.get(path).text
        assert "@example.org" not in page
        assert "<b>ask" not in page
    assert "@" not in books.signed_book(made.book)


def test_a_repeated_request_gets_the_same_dice_even_after_the_game(roll, reported):
    request = {"game": reported.number, "purpose": "Karelia", "key": "once"}
    first = roll(**request, entropy="one").url
    results.finish(reported, "Axis", Game.Ending.REPORTED)
    letters = Letter.objects.count()
    assert roll(**request, entropy="two").url == first
    assert (Roll.objects.count(), Letter.objects.count()) == (1, letters)


def test_a_used_form_sent_for_something_else_is_refused_once(roll):
    roll(key="once", purpose="Karelia")
    form = roll(key="once", purpose="Libya").context["form"]
    assert "already used for roll 1" in form.non_field_errors()[0]
    assert form["purpose"].value() == "Libya"
    assert roll(key=form["key"].value(), purpose="Libya").url.endswith("/2/")


def test_of_rolls_for_one_turn_and_purpose_the_first_counts(roll, reported, soviet, client):
    roll(game=reported.number, turn="G1", purpose="Karelia")
    roll(game=reported.number, turn="G2", purpose="Karelia")
    with time_machine.travel(timedelta(days=3)):
        roll(game=reported.number, turn="g 1", purpose=" KARELIA", dice=5, forces="more")
        roll(by=soviet, game=reported.number, turn="G1", purpose="Karelia")
    assert [made.repeats and made.repeats.number for made in Roll.objects.all()] == [
        None,
        None,
        1,
        1,
    ]
    assert client.get(f"/games/{reported.number}/rolls/").text.count("The first counts") == 2
    assert "the first counts" in text_of(letters_to(soviet.member.email, "roll 3")[0])


def test_without_a_game_a_purpose_may_come_up_again_another_day(roll):
    roll(purpose="Karelia")
    roll(purpose="Karelia")
    with time_machine.travel(timedelta(days=1)):
        roll(purpose="Karelia")
    assert [bool(made.repeats) for made in Roll.objects.all()] == [False, True, False]


def test_only_a_running_reported_games_players_roll_in_it(roll, reported, game, onlooker):
    assert "Only the players" in roll(by=onlooker, game=reported.number).text
    assert f"/games/{game.number}/dice" in roll(game=game.number).text
    assert "no game 999" in roll(game=999).text
    results.finish(reported, "Axis", Game.Ending.REPORTED)
    assert "is over" in roll(game=reported.number).text
    assert not Book.objects.exists()
    assert onlooker.get(f"/games/{game.number}/rolls/").url == f"/games/{game.number}/dice"


def test_members_must_be_in_good_standing(roll, german, soviet, client):
    Member.objects.filter(pk=soviet.member.pk).update(standing=Standing.LEFT)
    assert roll(by=soviet).status_code == 403
    assert "No active member is called Katyusha" in roll(others="Katyusha").text
    assert "login" in roll(by=client).url
    assert not Roll.objects.exists()


@pytest.mark.parametrize(
    "fault",
    [
        {"dice": 0},
        {"dice": 21},
        {"lines": 21},
        {"lines": "1.5"},
        {"game": "9" * 30},
        {"purpose": ""},
        {"purpose": "a\0"},
        {"others": "a@b.c " * 5 + " ".join(f"m{n}@example.org" for n in range(12))},
        {"key": ""},
    ],
)
def test_a_faulty_form_comes_back_as_it_was_typed(roll, fault):
    answer = roll(forces="3 tanks", **fault)
    assert answer.context["form"].errors
    assert "3 tanks" in answer.text
    assert not Roll.objects.exists()


def test_twenty_lines_of_twenty_dice(roll):
    roll(dice=20, lines=20)
    rows = Roll.objects.get().rows
    assert [len(row) for row in rows] == [20] * 20
    assert {face for row in rows for face in row} == {1, 2, 3, 4, 5, 6}


def test_the_roller_has_an_allowance(roll, monkeypatch):
    monkeypatch.setitem(rates.ROLLS.most, "a minute", 2)
    assert [roll().status_code for _ in range(3)] == [302, 302, 429]
    with time_machine.travel(timezone.now() + timedelta(seconds=61)):
        assert roll().url.endswith("/3/")


def test_a_full_book_goes_on_in_a_volume_whose_chain_was_shown(roll, reported, client, monkeypatch):
    monkeypatch.setattr(books, "FULL_BYTES", 1)
    roll(game=reported.number, purpose="Karelia")
    before = client.get(f"/games/{reported.number}/rolls/").text
    roll(game=reported.number, purpose="Karelia")
    first, second = Book.objects.order_by("volume")
    assert first.chain_end != second.chain_end
    assert second.chain_end in before
    assert second.rolls.get().repeats == first.rolls.get()
    assert len(audit(books.signed_book(second)).rolls) == 1


def test_a_log_takes_as_many_queries_for_many_rolls(roll, client, django_assert_max_num_queries):
    for _ in range(12):
        roll(purpose="Karelia")
    url = Book.objects.get().get_absolute_url()
    with django_assert_max_num_queries(7):
        assert client.get(url).text.count("The first counts") == 11


@pytest.mark.parametrize(
    "path",
    ["books/N/", "books/N.txt", "books/N/1/", "books/1/N/", "books/N/N.txt", "battles/N/"],
)
def test_a_huge_number_is_not_found(roll, client, path):
    roll()
    assert client.get("/dice/" + path.replace("N", "9" * 30)).status_code == 404
