import re
from hashlib import sha256

import pytest
from django.core.management import call_command
from django.test import Client

from fieldpost.club.games.models import Game
from fieldpost.club.lobby.seating import MAX_WAITING_GAMES
from fieldpost.club.mail.models import Letter
from tests.club.letters import write_reports


def chain_end_shown_to(browser):
    return re.search(r"<code>([0-9a-f]{64})</code>", browser.get("/games/new/").text)[1]


def open_game(browser, **fields):
    form = {"side": "Axis", "opponent": "anyone", "chain_end": chain_end_shown_to(browser)}
    return browser.post("/games/new/", form | fields)


def complaint(page):
    return re.search(r'class="notice error"[^>]*>(.*?)</p>', page.text)[1]


def listed(browser, address, section="main"):
    html = browser.get(address).text.partition(f'id="{section}"')[2].partition("</section>")[0]
    return re.findall(r'href="(/games/\d+/)"', html)


def letters():
    return list(Letter.objects.order_by("pk").values_list("recipient", "subject"))


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_both_players_see_the_chains_end_before_they_give_their_entropy(german, soviet):
    end = chain_end_shown_to(german)
    address = open_game(german, entropy="Würfel", options=["low-luck"], **{"axis-bid": 7}).url
    invitation = soviet.get(address).text
    assert end in invitation
    assert "Würfel" not in invitation
    soviet.post(f"{address}join", {"entropy": "<i>snow</i>"})

    record = Client().get(f"{address}record.txt").text.splitlines()
    assert f"Dice chain: {end}" in record
    assert f"Entropy: Axis {sha256('Würfel'.encode()).hexdigest()}" in record
    assert f"Entropy: Allies {sha256(b'<i>snow</i>').hexdigest()}" in record
    assert Game.objects.get().options == ["low-luck", "axis-bid-7"]
    assert "&lt;i&gt;snow&lt;/i&gt;" in Client().get(f"{address}dice").text


def test_a_chain_serves_one_game_and_only_the_member_who_was_shown_it(german, soviet):
    end = chain_end_shown_to(german)
    assert "already opened" in complaint(open_game(soviet, chain_end=end))
    open_game(german, chain_end=end)
    assert "already opened" in complaint(open_game(german, chain_end=end))
    assert Game.objects.count() == 1


def test_playing_both_sides_starts_at_once_and_sends_no_mail(german):
    open_game(german, opponent="self")
    game = Game.objects.get()
    assert sorted(german.state(game)["seats"]) == ["Germany", "Japan", "UK", "USA", "USSR"]
    assert german.order(game, "Done")["waiting_for"] == ["Germany"]
    assert not letters()


def test_an_invitation_is_mailed_and_kept_for_its_member(german, soviet, onlooker):
    address = open_game(german, side="Allies", opponent="member", nickname="katyusha").url
    game = Game.objects.get()
    assert letters() == [(soviet.member.email, f"{game}: Panzer invites you to play")]
    assert listed(soviet, "/", "for-me") == [address]
    assert listed(onlooker, "/games/?show=open") == []
    for action, reason in [("join", "kept for"), ("decline", "no invit"), ("withdraw", "Only")]:
        assert reason in complaint(onlooker.post(address + action, follow=True))

    soviet.post(f"{address}join")
    assert soviet.state(game)["seats"] == ["Germany", "Japan"]
    write_reports()
    assert letters() == [(german.member.email, f"{game}: Katyusha against Panzer")]


def test_declining_calls_the_game_off_and_tells_its_opener(german, soviet):
    address = open_game(german, opponent="member", nickname="Katyusha").url
    soviet.post(f"{address}decline")
    assert letters() == [(german.member.email, f"{Game.objects.get()}: Katyusha has declined")]
    assert "called off" in complaint(soviet.post(f"{address}join", follow=True))


def test_a_game_can_be_withdrawn_or_joined_only_until_it_starts(german, soviet, onlooker):
    withdrawn, started = open_game(german).url, open_game(german).url
    german.post(f"{withdrawn}withdraw")
    assert listed(Client(), "/games/?show=open") == [started]
    german.get("/")
    soviet.post(f"{started}join")
    assert "already started" in complaint(onlooker.post(f"{started}join", follow=True))
    assert "already started" in complaint(german.post(f"{started}withdraw", follow=True))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"opponent": "member"}, "Say whom"),
        ({"opponent": "member", "nickname": "<Nobody>"}, "No member is called &lt;Nobody&gt;"),
        ({"side": "Neutrals"}, "Neutrals is not one of"),
        ({"options": ["fog-of-war"]}, "fog-of-war is not one of"),
        ({"axis-bid": 5000}, "goes up to"),
        ({"entropy": "x" * 201}, "at most 200"),
    ],
)
def test_a_game_that_cannot_be_opened_says_why(german, fields, reason):
    assert reason in complaint(open_game(german, **fields))
    assert not Game.objects.exists()


def test_one_member_cannot_flood_the_lobby(german):
    for _ in range(MAX_WAITING_GAMES):
        open_game(german)
    assert "Withdraw one first" in complaint(open_game(german))


def test_games_are_listed_by_whose_move_it_is(new_game, german, soviet):
    theirs, mine, over = new_game(), new_game(), new_game()
    soviet.order(mine, "Done")
    soviet.order(over, "Resign")
    for section, game in [("for-me", mine), ("for-others", theirs), ("finished", over)]:
        assert listed(german, "/", section) == [game.get_absolute_url()]
    assert listed(Client(), "/games/") == [mine.get_absolute_url(), theirs.get_absolute_url()]
    assert listed(Client(), "/games/?show=finished") == [over.get_absolute_url()]


def test_more_games_cost_no_more_queries(new_game, soviet, django_assert_max_num_queries):
    for _ in range(8):
        new_game()
    with django_assert_max_num_queries(12):
        assert len(listed(soviet, "/", "for-me")) == 8


def test_a_bid_of_nothing_is_not_taken_for_the_default(german):
    form = {"side": "Axis", "opponent": "anyone", "chain_end": chain_end_shown_to(german)}
    german.post("/games/new/?edition=europe", form | {"allies-bid": 0})
    assert Game.objects.get().options == ["allies-bid-0"]
