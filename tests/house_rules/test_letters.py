"""What a letter offers under house rules can be sent back as it stands."""

from fieldpost.house_rules.presets import EVERYTHING
from tests.referee.sitting import ALLIES, AXIS, Sitting

RULES = [name for name in EVERYTHING if not name.startswith("bid-value")]
FRONT = (
    "Germany: Germany 1 ic, 2 inf / Poland: Germany 3 arm / Italy: Italy 2 inf / "
    "East Poland: USSR 2 inf\nCash: Germany 30"
)


def sitting():
    return Sitting(FRONT, edition="aa50-1941", options=(*RULES, "low-luck", "bid-value-9"))


def letter(game, seats):
    return game.table.bulletin(seats, [], game.player.locked, over=False, start=0)


def passage(passages, words):
    return next(one.lines for one in passages if words in one.heading + one.words)


def test_each_line_on_offer_and_the_outline_are_accepted():
    game = sitting()
    asked = letter(game, AXIS).asked
    offered = (*passage(asked, "House rules offer"), *passage(asked, "secret orders like these"))
    headings = [line for line in offered if not line.startswith(" ")]
    assert headings == ["Declare:", "Research:", "Purchases:", "Standing orders Germany:"]
    assert "  1 token for land" in offered
    for line in offered:
        if line in headings:
            heading = line
        else:
            assert not game.review(AXIS, f"{heading}\n{line}").faults, line

    outline = passage(asked, "under these headings")
    names = [line.partition(":")[0] for line in outline]
    assert names[1:3] == ["Declare", "Research"]
    assert names[-5:] == ["Exploitation", "Non-combat moves", "Placing", "Redeployment", "Done"]
    game.post(AXIS, "\n".join(outline))
    assert game.table.game.mover == "USSR"


def test_a_question_has_its_answers_and_the_other_side_gets_no_secret():
    game = sitting()
    game.post(ALLIES, "Contact me for soviet-winter")
    game.post(AXIS, "Standing orders Germany: Spend fund: 2 inf in Poland")
    turn = "Purchases: 1 spy on USA air / Combat movement: 3 arm from Poland to East Poland"
    game.post(AXIS, f"{turn} / Combat: / Done")

    theirs = letter(game, ALLIES)
    assert "USA air" in str(letter(game, AXIS))
    assert not any(secret in str(theirs) for secret in ("USA air", "2 inf in Poland"))
    assert "The Axis fund is worth 10." in passage(theirs.position, "House rules")
    assert "   +1 aid from Spain" in passage(theirs.position, "next incomes")
    assert not any("Pro-A" in str(one) for one in theirs.position)
    *_, answer = passage(theirs.asked, "Call the winter")
    game.post(ALLIES, answer)
    assert "calls the winter" in str(letter(game, AXIS).news)


def test_a_hopeless_battle_that_asks_in_every_round_is_no_fault():
    position = "SZ 53: USA 1 des, 1 trn / SZ 52: Japan 2 ac, 1 des"
    table = Sitting(position, "USA", "aa50-1941", ("low-luck", "both-retreat"))
    letter = "Combat movement: 1 des, 1 trn from SZ 53 to SZ 52 / Non-combat moves:"
    assert table.review(ALLIES, letter).faults == ()
