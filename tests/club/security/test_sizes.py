"""Text that is too long is refused with its limit, wherever orders or records come in."""

import pytest

from fieldpost.club.sandbox import trying
from fieldpost.referee import limits
from fieldpost.referee.notation.spelling import Speller
from fieldpost.tables import MAX_SUBMISSION_CHARACTERS
from tests.club.rounds.table import Table

TOO_LONG = "x" * (MAX_SUBMISSION_CHARACTERS + 1)


def test_every_way_to_give_orders_has_the_same_limit(game, soviet, german, onlooker):
    box, table = trying.open_sandbox(soviet.member, game, "now"), Table(soviet, german, onlooker)
    sent = {"text": TOO_LONG, "key": "new", "round": 0}
    for path, step in (
        *((f"/games/{game.number}/{route}", game.step) for route in ("orders", "check")),
        *((f"/sandboxes/{box.pk}/{route}", box.step) for route in ("orders", "check")),
        *((f"{table.address}rounds/{route}", 0) for route in ("orders", "preview")),
    ):
        answer = soviet.post(path, sent | {"step": step}, content_type="application/json")
        assert "at most 20,000 characters" in answer.text, path
    for path in (f"/games/{game.number}/plans/USSR/1", f"{table.address}write"):
        assert "at most 20,000 " in soviet.post(path, sent).text.replace("20000", "20,000"), path


@pytest.mark.once
def test_a_text_of_nothing_but_mistakes_is_not_read_to_its_end(game, soviet, monkeypatch):
    searched, search = [], Speller.readings
    monkeypatch.setattr(Speller, "readings", lambda *a: searched.append(a) or search(*a))
    text = "Combat movement:\n" + "1 inf from Nowhere to Russia\n" * 600
    faults = soviet.send(game, "check", text=text).json()["faults"]
    assert [fault["line"] for fault in faults] == list(range(2, 27))
    assert 0 < len(searched) <= 4 * limits.FAULTY_LINES
