"""All that others can GET must be the same whatever a secret says."""

import re

import pytest
from django.db import transaction

from fieldpost.club.api.description import document
from fieldpost.club.games.models import DiceChain, Draw, Game
from fieldpost.club.members.models import Role
from fieldpost.club.rolls.models import Book
from tests.club.api.calling import Program
from tests.club.openings import ATTACK, FIGHT
from tests.club.rounds.table import Table
from tests.club.test_house_secrets import ONE, OPTIONS, OTHER

SEALS_AND_TIMES = r"\b[0-9a-f]{64,}|\d{4}-\d\d-\d\dT[\d:.]+Z"


@pytest.fixture
def others(soviet, new_officer):
    return [Program(soviet), Program(new_officer("Chief", *Role)), Program()]


def everything(programs, number, book=1):
    """Every route that can be read, so that a new one is searched too. Odds take no secret."""
    paths = [
        path.format(number=number, book=book, slug="revised")
        for path, methods in document()["paths"].items()
        if "get" in methods and not re.search("odds|editions|board", path)
    ]
    return "\n".join(one.http.get(path, {"units": 1}).text for one in programs for path in paths)


def seen_after(deed, programs, number):
    with transaction.atomic():
        deed()
        seen = everything(programs, number)
        transaction.set_rollback(True)
    return re.sub(SEALS_AND_TIMES, "", seen)


def test_standing_orders(game, german, others):
    axis = Program(german)

    def give(order):
        axis.order(game, order)
        own = axis.get(f"games/{game.number}/view")["standing_orders"]
        assert [one["text"] for one in own] == [order]

    one, other = "OOL Germany = bmb, ftr, inf", "OOL Japan = inf"
    assert seen_after(lambda: give(one), others, game.number) == seen_after(
        lambda: give(other), others, game.number
    )


def test_spies(arranged, german, others):
    game, axis = arranged(edition="aa50-1941", options=OPTIONS, started=True), Program(german)
    seen = seen_after(lambda: axis.order(game, ONE), others, game.number)
    assert "a spy on an enemy" in seen
    assert seen == seen_after(lambda: axis.order(game, OTHER), others, game.number)
    axis.order(game, ONE)
    assert "fifth column in Spain" in str(axis.get(f"games/{game.number}/view")["secrets"])


def test_sealed_bids(arranged, german, others):
    number, axis = arranged(bid_for="Axis").number, Program(german)
    low = seen_after(lambda: axis.post(f"games/{number}/join", bid=3, entropy="a"), others, number)
    high = seen_after(lambda: axis.post(f"games/{number}/join", bid=9, entropy="b"), others, number)
    assert low == high
    axis.post(f"games/{number}/join", bid=3)
    assert Draw.objects.get().secret not in everything([axis, *others], number)
    assert others[0].post(f"games/{number}/join", bid=5)["bid"] == 3


def test_allied_hands_and_orders(german, soviet, onlooker, others):
    table, red = Table(german, soviet, onlooker), Program(german)
    table.all_ready()
    path = f"allied/games/{table.number}"

    def hold(card):
        table.rig("Red", hand=[card])
        red.post(f"{path}/orders", round=1, text=f"card: {card} (Blue)")
        assert [one["name"] for one in red.get(f"{path}/view")["hand"]] == [card]

    seen = seen_after(lambda: hold("Famine"), others, table.number)
    assert '"seat":"Blue"' in seen
    assert seen == seen_after(lambda: hold("Espionage"), others, table.number)


def test_chains_and_addresses(game, german, others):
    axis = Program(german)
    others[0].order(game, ATTACK)
    others[0].order(game, FIGHT)
    purpose = f"For {german.member.email}"
    book = axis.post("dice/rolls", 201, key="k", dice=2, purpose=purpose, others=["Chief"])["book"]
    axis.post("games/chain")
    seen = everything([axis, *others], game.number, book)
    chain = Game.objects.get().dice.chain
    assert chain.link(1).hex() in seen
    hidden = [bytes(one.secret).hex() for one in (*DiceChain.objects.all(), Book.objects.get())]
    hidden += [chain.link(3).hex(), Book.objects.get().next_link().hex(), "@example.org"]
    assert [one for one in hidden if one in seen] == []
