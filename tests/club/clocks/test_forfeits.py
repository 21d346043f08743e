import pytest
from django.template.loader import render_to_string

from fieldpost.club.clocks import forfeits
from fieldpost.club.clocks.models import Claim
from fieldpost.club.games import teams
from fieldpost.club.lobby import arranging, seating
from fieldpost.club.members.models import Role
from fieldpost.club.officers.models import Act
from tests.club.clocks.helpers import away, mail, roll, work
from tests.club.ladders.season import games_of, ratings, refused


@pytest.fixture
def claim(game, german, commander, time):
    """Against Katyusha, who never made the first move."""
    time.passes(5)
    return forfeits.claim(game.number, german.member, "I wrote twice")


def decide(officer, claim, verdict):
    return officer.post(f"/claims/{claim.pk}/decide", {"verdict": verdict, "reason": "Gone"})


def fresh(row):
    row.refresh_from_db()
    return row


def test_a_claim_needs_five_days_of_the_others_silence(game, german, soviet, onlooker, time):
    time.passes(5, seconds=-1)
    assert "Claim a forfeit" not in german.get(f"/games/{game.number}/about").text
    with refused("too-soon"):
        forfeits.claim(game.number, german.member)
    time.passes(seconds=1)
    for browser, rule in ((soviet, "your-move"), (onlooker, "not-a-player")):
        with refused(rule):
            forfeits.claim(game.number, browser.member)
    assert "Claim a forfeit" in german.get(f"/games/{game.number}/about").text
    assert "<b>void</b>" in german.get(f"/games/{game.number}/claim").text
    assert german.post(f"/games/{game.number}/claim").status_code == 302
    assert "already" in german.post(f"/games/{game.number}/claim").text
    assert Claim.objects.count() == 1


def test_a_notice_excuses_what_is_to_come_and_nothing_past(new_game, german, soviet, time):
    early = new_game()
    time.passes(1)
    late = new_game()
    time.passes(4)
    away(soviet, 0, 10)
    time.passes(2)
    assert forfeits.claim(early.number, german.member).is_open
    with refused("too-soon"):
        forfeits.claim(late.number, german.member)
    time.passes(9)
    assert forfeits.claim(late.number, german.member).is_open


def test_before_germanys_first_die_the_game_is_void(claim, game, commander, german, soviet):
    assert all(mail(one, "claim") for one in (german, soviet, commander))
    with refused("verdict"):
        forfeits.decide(claim.pk, commander.member, Claim.Stage.WON, "Gone")
    decide(commander, claim, "void")
    assert (fresh(game).stage, game.ending, fresh(claim).stage) == ("void", "forfeit", "void")
    assert "voided game" in Act.objects.get().what
    assert all(mail(one, "is over") for one in (german, soviet))


def test_after_it_the_game_is_won(game, german, soviet, commander, time):
    soviet.order(game, "Done")
    german.order(game, "Research: 1 die for rockets")
    time.passes(5)
    claim = forfeits.claim(game.number, soviet.member)
    assert decide(commander, claim, "void").status_code == 200
    decide(commander, claim, "won")
    assert (fresh(game).winner, game.ending) == ("Allies", "forfeit")
    assert "closed" in decide(commander, claim, "turned down").text
    assert Act.objects.count() == 1


def test_of_a_reported_game_the_officer_says_and_it_is_rated(
    new_match, german, soviet, commander, time
):
    match = new_match("europe")
    (game,) = games_of(match)
    for bid, browser in enumerate((german, soviet)):
        arranging.report_in(game.number, browser.member, bid=bid)
    roll(soviet, game)
    time.passes(5)
    claim = forfeits.claim(game.number, german.member)
    page = commander.get(claim.get_absolute_url()).text
    assert all(words in page for words in ("1 roll", 'value="won"', 'value="void"'))
    decide(commander, claim, "won")
    assert ratings(match.ladder, german.member, soviet.member) == [1415, 1385]


def test_a_game_without_the_others_bid_is_called_off(new_match, german, commander, time):
    (game,) = games_of(new_match("europe"))
    time.passes(5)
    with refused("your-move"):
        forfeits.claim(game.number, german.member)
    arranging.report_in(game.number, german.member, bid=3)
    decide(commander, forfeits.claim(game.number, german.member), "void")
    assert fresh(game).stage == "called off"


def test_invitations_and_war_club_games_cannot_be_claimed(new_match, german, soviet, time):
    end = seating.reserved_chain(german.member).end
    terms = {"edition": "revised", "options": [], "side": "Axis", "words": "w"}
    invited = seating.open_game(german.member, opponent=soviet.member, chain_end=end, **terms)
    games = [invited, *games_of(new_match())]
    time.passes(6)
    for game in games:
        with refused("no-forfeit"):
            forfeits.claim(game.number, german.member)


def test_only_a_commander_outside_the_game_decides(claim, german, commander, new_officer, onlooker):
    german.member.offices.create(role=Role.COMMANDER)
    administrator = new_officer("Adjutant", Role.ADMINISTRATOR)
    for browser in (german, administrator, onlooker):
        assert decide(browser, claim, "void").status_code == 403
        assert "claims game" not in render_to_string("clocks/desk.html", {"user": browser.member})
    assert "claims game" in render_to_string("clocks/desk.html", {"user": commander.member})
    assert onlooker.get(claim.get_absolute_url()).status_code == 403
    assert fresh(claim).is_open


def test_the_silent_player_answers_once(claim, german, soviet, commander):
    assert "answer it" in soviet.get("/").text
    assert german.post(f"/claims/{claim.pk}/answer", {"words": "Not mine"}).status_code == 403
    for words in ("<i>Ill</i>", "Again"):
        soviet.post(f"/claims/{claim.pk}/answer", {"words": words})
    assert len(mail(commander, "has answered")) == 1
    assert "&lt;i&gt;Ill" in commander.get(claim.get_absolute_url()).text


@pytest.mark.parametrize("how", ["turned down", "withdrawn", "lapsed"])
def test_a_claim_that_comes_to_nothing_starts_the_count_again(
    claim, game, german, soviet, commander, time, how
):
    assert soviet.post(f"/claims/{claim.pk}/withdraw").status_code == 403
    if how == "turned down":
        decide(commander, claim, how)
    elif how == "withdrawn":
        german.post(f"/claims/{claim.pk}/withdraw")
    else:
        soviet.order(game, "Purchases: 1 inf")
    assert (fresh(claim).stage, fresh(game).stage) == (how, "running")
    assert mail(soviet, "goes on")
    assert not mail(commander, "waits for a decision")
    time.passes(4.5)
    with refused("too-soon"):
        forfeits.claim(game.number, german.member)
    time.passes(0.5)
    assert forfeits.claim(game.number, german.member).is_open


def test_a_claim_falls_with_its_game(claim, game, soviet):
    teams.concede(game.number, soviet.member)
    assert fresh(claim).stage == Claim.Stage.OVERTAKEN


def test_after_a_stop_the_player_is_owed_the_reminders_day(game, german, commander, time):
    time.jump(20)
    work()
    claim = forfeits.claim(game.number, german.member)
    assert "not sent in time" in decide(commander, claim, "void").text
    time.passes(1)
    decide(commander, claim, "void")
    assert fresh(game).stage == "void"


@pytest.mark.parametrize(
    "path",
    ["absences/N/end", "games/N/claim", "claims/N/decide", "matches/N/warn", "slow-play/N/claim"],
)
def test_a_number_beyond_any_is_not_found(german, path):
    assert german.post("/" + path.replace("N", str(10**30))).status_code == 404
