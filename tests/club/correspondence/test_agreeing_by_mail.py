import pytest

from fieldpost.club.corrections import agreeing
from fieldpost.club.correspondence import reports
from fieldpost.tables import Correction
from tests.club.correspondence.turns import END, TURN
from tests.club.letters import text_of
from tests.club.test_corrections import propose


def test_a_correction_is_agreed_by_reply_and_makes_older_letters_stale(europe, axis, allies):
    before, member = axis.latest, allies.browser.member
    edit = Correction(edit="Cash: Germany 3")
    case = agreeing.propose(europe.number, member, edit, "A handicap.", step=europe.step)
    (question,) = axis.collect()
    assert f"Agree {case.pk}" in text_of(question)
    assert f"send `Agree {case.pk}` or" in axis.send("I agree.", to=question)
    assert "waits for your answer" in allies.send("Agreed")
    assert "has no proposal 99" in axis.send("Agree 99", to=question)
    assert "The correction is made." in axis.send(f"Agree {case.pk}", to=question)
    assert "the game has moved on" in axis.send("Germany turn 1 / Purchases: 1 inf", to=before)


@pytest.mark.parametrize("recalled", [300, 12])
def test_the_end_of_a_turn_recalls_only_what_stands(europe, axis, allies, monkeypatch, recalled):
    monkeypatch.setattr(reports, "MOST_RECALLED", recalled)
    axis.send(TURN)
    case = propose(europe, axis.browser, "2 inf from Germany to Poland")
    allies.send(f"Agree {case.pk}")
    report = axis.send(END.replace("2 inf from", "1 arm from"))
    assert "  1 arm from Germany to Poland." in report
    assert "  2 inf from Germany to Poland." not in report
    assert report.count("Germany collects") == 1
    assert "The battle in Bessarabia ends" in report
