import pytest

from fieldpost.club.games.models import Game
from fieldpost.club.lobby import seating
from fieldpost.club.rounds import gathering
from fieldpost.refusal import Refusal
from tests.club.letters import letters_to, text_of
from tests.club.rounds.table import Table, open_game


def form(host, **fields):
    end = seating.reserved_chain(host.member).end
    return host.post("/games/new/allied/", {"size": 3, "hours": 24, "chain_end": end} | fields)


def test_a_guest_and_a_stranger_fill_the_seats(red, blue, green, onlooker):
    assert "/games/new/allied/" in red.get("/games/new/").text
    assert "Last round" in red.get("/games/new/allied/").text
    address = form(red, invited="iron duchess", **{"setting-last-round": 18}).url
    (letter,) = letters_to(blue.member.email, "invites you")
    assert "friendly game of Allied for 3 players, with 24 hours" in text_of(letter)
    assert "Last round: 18" in text_of(letter)
    assert "Invitation" in blue.get("/").text
    assert "1 of 3 players have reported in" in green.get("/games/?show=open").text

    green.post(f"{address}seats/join", {"entropy": "mud"})
    assert address not in onlooker.get("/games/?show=open").text
    assert "is taken, or kept" in onlooker.post(f"{address}seats/join", follow=True).text
    blue.post(f"{address}seats/join")

    state = blue.get(f"{address}rounds/state").json()
    assert [(one["seat"], one["member"]) for one in state["holders"]] == [
        ("Red", "Jonny"),
        ("Blue", "Iron Duchess"),
        ("Green", "Malte"),
    ]
    assert (state["seat"], state["round"], state["hours"]) == ("Blue", 0, 24)
    assert Game.objects.get().sitting.table().stored.state.settings.last_round == 18
    assert "Your move" in green.get("/").text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"size": 2}, "Select a valid choice"),
        ({"hours": 0}, "greater than or equal to 1"),
        ({"invited": "Nobody"}, "No member is called Nobody"),
        ({"invited": "Malte, malte"}, "Malte is named twice"),
        ({"invited": "Jonny"}, "Jonny is named twice"),
        ({"invited": "Malte, Iron Duchess, Onlooker"}, "there is room for 2"),
        ({"rated": "on", "setting-last-round": 3}, "A rated game has the standard settings"),
        ({"rated": "on", "brisk": "on"}, "A rated game has the standard settings"),
        ({"setting-last-round": 1000}, "less than or equal to 99"),
    ],
)
def test_bad_terms_open_nothing(red, blue, green, onlooker, fields, words):
    assert words in form(red, **fields).text
    assert not Game.objects.exists()


def test_a_declined_seat_opens_and_the_host_can_start_without_it(red, blue, green, onlooker):
    game = open_game(red, 5, invited=[blue.member])
    address = game.get_absolute_url()
    gathering.join(game.number, green.member)
    with pytest.raises(Refusal, match="takes 3 players"):
        gathering.start_now(game.number, red.member)
    gathering.join(game.number, onlooker.member)
    blue.post(f"{address}seats/leave")
    assert letters_to(red.member.email, "a seat is open again")
    assert green.post(f"{address}seats/start").status_code == 403
    assert "Start with those" in red.get(address).text
    red.post(f"{address}seats/start")
    names = Game.objects.get().sitting.names()
    assert names == {"Red": "Jonny", "Blue": "Malte", "Green": "Onlooker"}


def test_the_hosts_going_calls_it_off(red, blue):
    game = open_game(red, invited=[blue.member])
    red.post(f"{game.get_absolute_url()}seats/leave")
    assert "Called off" in blue.get(game.get_absolute_url()).text
    assert letters_to(blue.member.email, "called off")
    assert game.get_absolute_url() not in blue.get("/games/?show=open").text


def test_eight_can_play(new_member):
    table = Table(*(new_member(f"Player {number}") for number in range(8)))
    table.all_ready()
    assert table.round == 1
    assert table.state(table.players[-1])["seat"] == "Brown"
