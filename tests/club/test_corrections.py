"""Corrections in the club: agreement, the Director of Rules, and all that follows one."""

import re

import pytest

from fieldpost import proof
from fieldpost.club.chances.luck import chronicle_of
from fieldpost.club.clocks.models import Wait
from fieldpost.club.corrections import agreeing, directing, making
from fieldpost.club.corrections.models import Case
from fieldpost.club.games import teams
from fieldpost.club.games.models import Game, Snapshot
from fieldpost.club.lobby import seating
from fieldpost.club.members.access import Forbidden
from fieldpost.club.members.models import Role
from fieldpost.club.officers.models import Act
from fieldpost.referee import Refusal, replay
from fieldpost.tables import Correction
from tests.club.letters import letters_to, text_of
from tests.club.openings import ATTACK, FIGHT

USSR_TURN = "Purchases: 1 inf\nPlacing: 1 inf in Russia\nDone"


@pytest.fixture
def director(new_officer):
    return new_officer("Umpire", Role.DIRECTOR)


@pytest.fixture
def placed(game, soviet):
    soviet.order(game, USSR_TURN)
    return game


def point(game, words):
    table, log = making.table_and_log(game)
    found = next(one for one in reversed(table.points(log)) if words in one.words)
    return Correction(found.entry, found.round)


def step(game):
    return Game.objects.get(pk=game.pk).step


def propose(game, player, wanted, reason="A slip of the mouse."):
    wanted = point(game, wanted) if isinstance(wanted, str) else wanted
    return agreeing.propose(game.number, player.member, wanted, reason, step=step(game))


def stage(case):
    return Case.objects.get(pk=case.pk).stage


def answer(player, case, deed, **fields):
    return player.post(case.get_absolute_url(), {"deed": deed, **fields}, follow=True)


def verified(game, viewer):
    record = viewer.get(f"/games/{game.number}/record.txt").text
    proof.verify(record)
    assert replay(record).game.state == making.table_and_log(game)[0].game.state
    return record


def told(game, viewer):
    return " ".join(line for entry in viewer.state(game)["entries"] for line in entry["report"])


def letter(player, subject):
    (found,) = letters_to(player.member.email, subject)
    return text_of(found)


def test_a_take_back_is_previewed_proposed_and_agreed(placed, soviet, german):
    game, page = placed, f"/games/{placed.number}/corrections/"
    fields = {"point": f"{point(game, '1 inf in Russia').entry}-0", "reason": "<b>Meant</b>\nDone"}
    preview = soviet.post(page, fields).text
    assert "Round 1, USSR: placing" in preview
    assert not Case.objects.exists()
    soviet.post(page, fields | {"send": re.search(r'name="send" value="(\w+)"', preview)[1]})
    case, before = Case.objects.get(), step(game)
    assert case.get_absolute_url() in letter(german, "proposes a correction")
    assert "&lt;b&gt;Meant" in german.get(case.get_absolute_url()).text
    assert german.state(game)["waiting_for"] == ["Germany"]

    answer(german, case, "agree")
    assert german.state(game)["waiting_for"] == ["USSR"]
    assert [wait.team for wait in Wait.objects.filter(ended_at=None)] == [1]
    assert "as all its players agreed" in letter(soviet, "is corrected")
    assert "“<b>Meant</b> Done” Agreed by Panzer and Katyusha." in told(game, german)
    assert german.send(game, text="Done", step=before).json()["refusal"]["rule"] == "stale"
    case.refresh_from_db()
    assert game.snapshots.exclude(chapter=Snapshot.LATEST).filter(last_entry=case.made_as).exists()

    assert "this correction is made" in answer(german, case, "agree").text
    soviet.order(game, "1 inf in Caucasus\nDone")
    assert verified(game, german).count("Correction ") == 1


def test_what_is_sent_must_be_what_was_previewed(placed, soviet):
    page = f"/games/{placed.number}/corrections/?kind=edit"
    preview = soviet.post(page, {"edit": "Cash: USSR 1", "reason": "x"}).text
    mark = re.search(r'name="send" value="(\w+)"', preview)[1]
    assert (
        "<td>99</td>"
        in soviet.post(page, {"edit": "Cash: USSR 99", "reason": "x", "send": mark}).text
    )
    refused = soviet.post(page, {"edit": "Russia: USSR 1 bb", "reason": "Kept words"}).text
    assert "needs a sea zone" in refused
    assert "Kept words" in refused
    assert not Case.objects.exists()


def test_a_re_roll_rolls_only_when_agreed_and_the_dice_page_marks_the_old(new_game, soviet, german):
    game = new_game(["low-luck"])
    german.order(game, "Standing orders Germany: OOL West Russia = inf, art, arm")
    soviet.order(game, ATTACK + FIGHT + " to the end")
    rolls = proof.verify(verified(game, soviet)).rolls
    case = propose(game, soviet, "Round 1 in")
    assert proof.verify(verified(game, soviet)).rolls == rolls
    agreeing.agree(case.pk, german.member)
    assert soviet.get(f"/games/{game.number}/dice").text.count("No longer counts") == rolls
    soviet.order(game, FIGHT + " to the end")
    verified(game, soviet)
    assert len(chronicle_of(game).battles) == 1


def test_luck_and_history_follow_a_take_back_across_turns(game, soviet, german):
    german.order(game, "Standing orders Germany: OOL West Russia = inf, art, arm")
    soviet.order(game, ATTACK + "Placing: 4 inf in Russia\nDone")
    german.order(game, "Done")
    agreeing.agree(propose(game, soviet, "from Archangel").pk, german.member)
    assert not chronicle_of(game).battles
    soviet.order(game, "Placing: 4 inf in Russia\nDone")
    german.order(game, "Done")
    verified(game, soviet)
    for page in ("luck/", "dice", "corrections/", "corrections/?kind=round"):
        assert soviet.get(f"/games/{game.number}/{page}").status_code == 200


def test_every_partner_must_agree_and_a_shared_power_goes_back_to_its_player(
    arranged, german, soviet, new_member
):
    partner = new_member("Partner")
    game = arranged(second=(soviet, partner), started=True)
    teams.divide(game.number, soviet.member, {"USSR": [soviet.member, partner.member]})
    soviet.order(game, USSR_TURN)
    assert game.seats.get(name="USSR").member == partner.member
    case = propose(game, soviet, "End of the turn")
    assert agreeing.agree(case.pk, german.member).stage == "open"
    assert agreeing.agree(case.pk, partner.member).stage == "made"
    assert game.seats.get(name="USSR").member == soviet.member


def test_a_solo_game_needs_nobody(soviet):
    me = soviet.member
    terms = {"edition": "revised", "options": [], "side": "Axis", "words": "alone"}
    game = seating.open_game(me, opponent=me, chain_end=seating.reserved_chain(me).end, **terms)
    assert propose(game, soviet, Correction(edit="Cash: USSR 50")).stage == "made"
    assert replay(verified(game, soviet)).position["cash"]["USSR"] == 50


def test_a_proposal_lapses_when_play_moves_on_or_the_game_ends(placed, soviet, german):
    case = propose(placed, soviet, "End of the turn")
    german.order(placed, "Purchases: 1 inf")
    assert "put it to the Director" in letter(soviet, "has lapsed")
    with pytest.raises(Refusal, match="is lapsed"):
        agreeing.agree(case.pk, german.member)
    agreeing.refer(case.pk, soviet.member)
    teams.concede(placed.number, german.member)
    assert stage(case) == "lapsed"
    with pytest.raises(Refusal, match="is over"):
        propose(placed, soviet, "End of the turn")


def test_the_director_grants_what_was_refused(placed, soviet, german, director):
    case = propose(placed, soviet, "1 inf in Russia")
    answer(german, case, "refuse", words="Too late.")
    assert "Too late." in letter(soviet, "is refused")
    answer(soviet, case, "refer")
    assert case.get_absolute_url() in letter(director, "waits for a ruling")
    assert case.get_absolute_url() in director.get("/council/desk/").text

    seen = step(placed)
    german.order(placed, "Purchases: 1 inf")
    assert "has moved on" in answer(director, case, "grant", words="Plain slip.", step=seen).text
    answer(director, case, "grant", words="Plain slip.", step=step(placed))
    assert "Decided by Umpire, Director of Rules: “Plain slip.”" in told(placed, german)
    assert Act.objects.get(what__startswith="granted").reason == "Plain slip."
    assert "Plain slip." in letter(german, "is corrected")
    verified(placed, german)


def test_a_rejection_is_final(placed, soviet, director):
    case = propose(placed, soviet, "1 inf in Russia")
    agreeing.refer(case.pk, soviet.member)
    answer(director, case, "reject", words="It stands.", step=0)
    assert "It stands." in letter(soviet, "is rejected")
    with pytest.raises(Refusal, match="that is final"):
        agreeing.refer(propose(placed, soviet, "1 inf in Russia").pk, soviet.member)


def test_the_director_makes_another_only_where_asked(placed, soviet, director):
    def decree():
        edit = Correction(edit="Cash: USSR 40")
        return directing.decree(placed.number, director.member, edit, "Fair.", step=step(placed))

    with pytest.raises(Refusal, match="No player has put"):
        decree()
    case = propose(placed, soviet, "1 inf in Russia")
    agreeing.refer(case.pk, soviet.member)
    assert (decree().stage, stage(case)) == ("made", "rejected")
    assert replay(verified(placed, soviet)).position["cash"]["USSR"] == 40


def test_only_agreement_changes_a_final_position(placed, soviet, german, director):
    case = propose(placed, soviet, "1 inf in Russia")
    agreeing.refer(case.pk, soviet.member)
    german.order(placed, "Done")
    with pytest.raises(Refusal, match="so it is final"):
        directing.grant(case.pk, director.member, "Slip.", step=step(placed))
    assert "Grant it" not in director.get(case.get_absolute_url()).text
    agreeing.withdraw(case.pk, soviet.member)
    again = propose(placed, soviet, "1 inf in Russia")
    with pytest.raises(Refusal, match="so it is final"):
        agreeing.refer(again.pk, soviet.member)
    assert agreeing.agree(again.pk, german.member).stage == "made"


def test_who_may_do_what(placed, soviet, german, onlooker, new_officer, client):
    case, page = propose(placed, soviet, "1 inf in Russia"), f"/games/{placed.number}/corrections/"
    assert agreeing.agree(case.pk, soviet.member).stage == "open"
    assert client.get(page).status_code == client.get(case.get_absolute_url()).status_code == 200
    assert "/accounts/login" in client.post(case.get_absolute_url(), {"deed": "agree"}).url
    assert onlooker.post(page, {"point": "2-0", "reason": "x"}).status_code == 403
    for deed in ("agree", "refuse", "withdraw", "refer", "erase"):
        assert answer(onlooker, case, deed).status_code == 403
    for deed in ("withdraw", "refer", "erase"):
        assert answer(german, case, deed).status_code == 403

    agreeing.refer(case.pk, soviet.member)
    soviet.member.offices.create(role=Role.DIRECTOR)
    commander = new_officer("Chief", Role.COMMANDER, Role.ADMINISTRATOR)
    for officer in (soviet, commander):
        for deed in ("grant", "reject"):
            assert answer(officer, case, deed, words="x", step=step(placed)).status_code == 403
    with pytest.raises(Forbidden):
        directing.decree(placed.number, commander.member, case.correction, "x", step=step(placed))
    assert stage(case) == "referred"


@pytest.mark.parametrize("bad", ["", "0-0", "9" * 30 + "-0", "999-0", "2-7", "\0"])
def test_a_point_that_is_not_listed_is_refused(placed, soviet, bad):
    page = soviet.post(f"/games/{placed.number}/corrections/", {"point": bad, "reason": "x"})
    assert re.search("Pick one from the list|no such order or round", page.text)


def test_an_erased_reason_leaves_the_signature_as_it_was(placed, soviet, german):
    case = propose(placed, soviet, "1 inf in Russia", "Private matter")
    agreeing.agree(case.pk, german.member)
    before = verified(placed, soviet)
    answer(soviet, case, "erase")
    after = verified(placed, soviet)
    assert "Private matter" in before
    assert "Private matter" not in after + told(placed, german)
    assert before.splitlines()[-1] == after.splitlines()[-1]
