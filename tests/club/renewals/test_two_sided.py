"""A game of two sides in a club that has been restored."""

import re

import pytest

from fieldpost import proof
from fieldpost.club.chances.luck import chronicle_of
from fieldpost.club.correspondence import addresses
from fieldpost.club.environment import SetupError
from fieldpost.club.games.models import Game
from fieldpost.club.history.positions import Past
from fieldpost.club.lobby import arranging, seating
from fieldpost.club.renewals.renewing import renew_all
from tests.club.correspondence.postbox import Postbox
from tests.club.letters import text_of
from tests.club.renewals.notices import notice_to
from tests.club.sandbox.test_sandboxes import ATTACK, Box
from tests.club.test_corrections import answer, propose, stage, told, verified

RESEARCH = "Research: 2 dice for rockets"


def links(record):
    return re.findall(r"link (\w+)", record)


def fresh(game):
    return Game.objects.get(pk=game.pk)


def test_the_same_orders_get_other_dice_after_each_restore(game, soviet, german, lost):
    with lost():
        soviet.order(game, RESEARCH)
        seen = links(verified(game, soviet))
    with lost():
        renew_all()
        soviet.order(game, RESEARCH)
        seen += links(verified(game, soviet))
    assert "Unfinished games with new dice: 1." in renew_all()[0]
    announced = f"Renewal 1: after roll 0; chain {fresh(game).dice.end}"
    assert announced in verified(game, soviet)
    soviet.order(game, RESEARCH)
    assert len({*seen, *links(verified(game, soviet))}) == 3

    assert "restored from a backup" in told(game, german)
    assert fresh(game).dice.end in german.get(f"/games/{game.number}/dice").text
    assert fresh(game).dice.end in notice_to(german)
    assert "must be given again" in notice_to(german)

    german.post(f"/games/{game.number}/concede")
    final = verified(game, soviet)
    assert (proof.verify(final).is_disclosed, final.count("Chain secret")) == (True, 2)
    renew_all()
    assert verified(game, soviet) == final


def test_history_luck_sandboxes_and_corrections_go_across_a_renewal(game, soviet, german):
    soviet.order(game, ATTACK)
    case, before = propose(game, soviet, "Round 1 in West Russia"), chronicle_of(game).sides
    renew_all()
    assert chronicle_of(game).sides == before
    answer(german, case, "agree")
    assert stage(case) == "made"
    renew_all()
    record = verified(game, soviet)
    assert re.search("(?s)Roll 1.*Renewal 1.*re-roll.*Roll .*Renewal 2", record)

    past = Past(fresh(game))
    assert not any(past.position(entry).missed for entry in range(past.start, past.last + 1))
    assert Box(soviet, game).state["view"]["spaces"] == soviet.state(game)["view"]["spaces"]
    for route in ("history/outline", "history/now/state", "luck.json", "corrections/", "dice"):
        assert soviet.get(f"/games/{game.number}/{route}").status_code == 200


def test_a_lost_page_or_letter_answers_nothing_but_one_from_before_does(game, soviet, lost):
    box = Postbox(soviet)
    before = box.latest
    with lost():
        box.send("Purchases: 1 inf")
        lost_letter, lost_step = box.latest, fresh(game).step
    renew_all()
    assert "Renewal 1: the club was restored" in text_of(box.latest)
    assert "Your orders were played" in box.send("Purchases: 2 inf", to=before)
    step = fresh(game).step
    assert soviet.send(game, text="Done", step=lost_step).status_code == 409
    assert "play that was lost" in box.send("USSR turn 1 / Done", to=lost_letter)
    assert fresh(game).step == step
    assert "Your orders were played" in box.send("Placing: 2 inf in Russia / Done")


def test_a_game_that_had_not_started_shows_both_chains(arranged, german, soviet):
    game = arranged(bid_for="Axis")
    arranging.report_in(game.number, german.member, bid=5)
    shown, draw, reserved = game.dice.end, game.draw.seal, seating.reserved_chain(german.member).end
    renew_all()
    game = fresh(game)
    assert game.draw.seal != draw
    assert game.draw.seal in notice_to(german)
    assert seating.reserved_chain(german.member).end != reserved

    arranging.report_in(game.number, soviet.member, bid=5)
    record = verified(game, soviet)
    assert f"Dice chain: {shown}" in record
    assert f"Renewal 1: after roll 0; chain {game.dice.end}" in record
    assert soviet.state(game)["step"] == fresh(game).step >= game.step > 0
    draw = game.draw.seal
    renew_all()
    assert fresh(game).draw.seal == draw, "an opened draw decides nothing more"


def test_lost_numbers_and_reply_addresses_are_not_given_out_again(new_game, soviet, lost):
    with lost():
        gone = new_game()
        address = addresses.address_of(gone, soviet.member)
        assert addresses.owner_of(address)
    said = renew_all()
    game = new_game()
    assert game.number > gone.number + 900
    assert f"number {game.number}," in said[-1]

    address = addresses.address_of(game, soviet.member)
    Game.objects.update(opened_at=game.opened_at.replace(year=2000, day=1))
    assert not addresses.owner_of(address), "it is another game under the same number"


def test_a_game_whose_rules_are_missing_is_named_and_nothing_is_renewed(new_game):
    first, second = new_game(), new_game()
    latest = second.snapshots.get(chapter="")
    latest.body = latest.body.replace('"options":[]', '"options":["scorched-earth"]', 1)
    latest.save()
    with pytest.raises(SetupError, match=f"{second} cannot be given new dice.*scorched-earth"):
        renew_all()
    assert not first.renewals.exists()
