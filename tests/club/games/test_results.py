import pytest
from django.test import Client

from fieldpost import proof
from fieldpost.club.games import reported, results
from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Role
from fieldpost.club.officers.models import Act
from tests.club.games.looking import (
    awaited,
    complaint,
    is_called,
    letters_to,
    now,
    open_in_lobby,
    press,
)


@pytest.fixture
def elsewhere(arranged):
    return arranged(kind="reported")


@pytest.fixture
def commander(new_officer):
    return new_officer("Commander", Role.COMMANDER)


@pytest.fixture
def director(new_officer):
    return new_officer("Director", Role.DIRECTOR)


def test_a_game_played_elsewhere_is_registered_before_it_is_reported(german, soviet, onlooker):
    open_in_lobby(german, kind="reported", nickname="Katyusha")
    game = Game.objects.get()
    assert "has not started" in complaint(press(german, game, "report"))
    assert "I have made my move" in press(soviet, game, "join").text
    assert german.get(f"/games/{game.number}/state").status_code == 404
    assert press(onlooker, game, "report").status_code == 403
    assert "I won with the Allies" in soviet.get(f"/games/{game.number}/report").text
    assert not now(game).is_over
    press(soviet, game, "report")
    assert (now(game).winner, now(game).ending) == ("Allies", "reported")
    assert "can dispute it" in letters_to(german, "is over")[0]
    assert "dispute it" in complaint(press(german, game, "report"))
    assert "is over" in complaint(press(soviet, game, "concede"))


def test_conceding_is_the_other_sides_win(elsewhere, german):
    press(german, elsewhere, "concede")
    assert (now(elsewhere).winner, now(elsewhere).ending) == ("Allies", "conceded")
    assert "Only the loser" in complaint(
        press(german, elsewhere, "dispute", words="I take it back")
    )


@pytest.mark.parametrize("action", ["report", "moved"])
def test_a_refereed_game_takes_nobodys_word(game, german, action):
    assert "club's board" in complaint(german.post(f"/games/{game.number}/{action}", follow=True))
    assert not now(game).is_over


def test_announced_moves_pass_back_and_forth(elsewhere, german, soviet):
    assert (awaited(elsewhere), elsewhere.has_begun) == ({}, False)
    press(soviet, elsewhere, "moved")
    assert "noted already" in complaint(press(soviet, elsewhere, "moved"))
    assert (list(awaited(elsewhere)), now(elsewhere).has_begun) == (["Panzer"], True)
    assert letters_to(german, "your move")
    press(german, elsewhere, "moved")
    assert {seat.side for seat in elsewhere.seats.filter(to_move=True)} == {"Allies"}
    assert (list(awaited(elsewhere)), elsewhere.moves.count()) == (["Katyusha"], 2)


def test_a_dispute_goes_to_officers_outside_the_game(elsewhere, german, soviet, director):
    german.member.offices.create(role=Role.COMMANDER)
    press(german, elsewhere, "report")
    assert "Only the loser" in complaint(press(german, elsewhere, "dispute", words="No"))
    assert press(director, elsewhere, "ruling", verdict="void", reason="Why").status_code == 403
    press(soviet, elsewhere, "dispute", words="<b>Berlin</b> fell.")
    assert "<b>Berlin</b> fell." in letters_to(director, "a dispute")[0]
    assert not letters_to(german, "to decide")
    assert [one.game for one in reported.open_disputes(director.member)] == [elsewhere]
    assert press(german, elsewhere, "ruling", verdict="uphold", reason="Mine").status_code == 403
    assert "&lt;b&gt;Berlin" in director.get(f"/games/{elsewhere.number}/ruling").text

    assert "required" in complaint(press(director, elsewhere, "ruling", verdict="1", reason=" "))
    press(director, elsewhere, "ruling", verdict="1", reason="The map shows it.")
    assert (now(elsewhere).winner, now(elsewhere).ending) == ("Allies", "ruling")
    assert not reported.open_disputes()
    assert Act.objects.get().reason == "The map shows it."
    for player in (german, soviet):
        assert "The map shows it." in letters_to(player, "corrected")[0]


def test_an_upheld_result_is_not_disputed_again(elsewhere, german, soviet, commander):
    press(german, elsewhere, "report")
    press(soviet, elsewhere, "dispute", words="No.")
    press(commander, elsewhere, "ruling", verdict="uphold", reason="Moscow fell.")
    assert (now(elsewhere).winner, list(reported.open_disputes())) == ("Axis", [])
    assert "Moscow fell." in letters_to(soviet, "stands")[0]
    assert "final" in complaint(press(soviet, elsewhere, "dispute", words="Still no."))


def test_a_dispute_with_no_judge_is_not_lost(elsewhere, german, soviet, new_officer):
    administrator = new_officer("Host", Role.ADMINISTRATOR)
    press(german, elsewhere, "report")
    press(soviet, elsewhere, "dispute", words="No.")
    assert "Director of Rules" in letters_to(administrator)[0]
    assert administrator.get(f"/games/{elsewhere.number}/ruling").status_code == 403


ENDINGS = {
    "Won by the Axis": lambda game: results.finish(game, "Axis", Game.Ending.FORFEIT),
    "Void": lambda game: results.void(game, Game.Ending.LEFT),
    "Nulled": lambda game: results.null(Game.objects.filter(players__team=0).distinct()),
}


@pytest.mark.parametrize("result", ENDINGS)
def test_a_game_ended_from_outside_the_table_is_over_there_too(game, german, soviet, result):
    soviet.order(game, "Research: 1 die for rockets")
    soviet.order(game, "Purchases: 1 inf")
    assert is_called(soviet)
    ENDINGS[result](now(game))

    state = soviet.state(game)
    assert state["ending"]["result"] == state["status"] == result
    assert (state["view"]["prompt"], state["view"]["undo"], state["waiting_for"]) == (None, [], [])
    for answer in (soviet.send(game, text="Done"), soviet.send(game, "undo", number=state["step"])):
        assert answer.json()["refusal"]["rule"] == "game-over"
    assert not awaited(game)
    for player in (german, soviet):
        (letter,) = letters_to(player)
        assert result in letter
    assert len(list(proof.check_rolls(Client().get(f"/games/{game.number}/record.txt").text))) == 1
    assert game.get_absolute_url() in soviet.get("/").text.partition('id="finished"')[2]


def test_the_commander_overrules_the_table(game, german, commander):
    german.order(game, "Resign")
    ended_at = now(game).ended_at
    assert "does not fit" in complaint(press(commander, game, "ruling", verdict="1", reason="So"))
    press(commander, game, "ruling", verdict="0", reason="A slip, as both agree.")
    state = german.state(game)
    assert (state["winner"], state["view"]["winner"]) == ("Axis", "Axis")
    assert (state["ending"]["at_the_table"], now(game).ended_at) == (False, ended_at)
