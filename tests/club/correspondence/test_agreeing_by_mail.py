from fieldpost.club.corrections import agreeing
from fieldpost.tables import Correction
from tests.club.letters import text_of


def test_a_correction_is_agreed_by_reply_and_makes_older_letters_stale(europe, axis, allies):
    before, member = axis.latest, allies.browser.member
    edit = Correction(edit="Cash: Germany 3")
    case = agreeing.propose(europe.number, member, edit, "A handicap.", step=europe.step)
    (question,) = axis.collect()
    assert f"Agree {case.pk}" in text_of(question)
    assert "has no proposal 99" in axis.send("Agree 99", to=question)
    assert "The correction is made." in axis.send(f"Agree {case.pk}", to=question)
    assert "the game has moved on" in axis.send("Germany turn 1 / Purchases: 1 inf", to=before)
