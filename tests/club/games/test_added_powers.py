"""Powers that house rules add are played from another power's seat."""

import msgspec

from fieldpost.club.games import teams
from fieldpost.club.games.models import Snapshot
from fieldpost.club.sandbox import planning
from fieldpost.referee import replay
from fieldpost.referee.live.stored import load
from tests.club.correspondence.postbox import REPLY_ADDRESS, Postbox
from tests.club.games.looking import awaited
from tests.club.letters import text_of


def test_the_ussrs_player_is_awaited_and_written_to_for_the_communists(
    arranged, german, soviet, new_member, settings
):
    settings.REPLY_ADDRESS, briton = REPLY_ADDRESS, new_member("Spitfire")
    options = ["china-communists", "kmt-aid"]
    game = arranged([german], [soviet, briton], edition="aa50-1941", options=options, started=True)
    division = {power: [briton.member] for power in ("UK", "USA", "China")}
    teams.divide(game.number, soviet.member, division | {"USSR": [soviet.member]})
    planning.keep(game, soviet.member, ("CPC", 1), "Placing: 1 inf in Sikang\nDone")
    german.order(game, "Done")
    postbox = Postbox(soviet)
    assert "CPC turn 1" in postbox.send("USSR turn 1 / Done")
    assert list(awaited(game)) == ["Katyusha"]
    assert briton.send(game, text="Done").json()["refusal"]["rule"] == "seat"
    assert planning.offer(game, soviet.member).misfits == []

    postbox.send("CPC turn 1 / Placing: 1 inf in Ningxia / Done")
    assert list(awaited(game)) == ["Panzer"]
    assert "CPC places 1 inf in Ningxia" in text_of(Postbox(briton).latest)
    assert game.moves.filter(member=soviet.member).count() == 2
    for page in ("history/outline", "charts/", "luck/"):
        assert briton.get(f"/games/{game.number}/{page}", follow=True).status_code == 200


def test_the_uk_is_awaited_for_free_italy(arranged, german, soviet, new_member):
    italian, options = new_member("Bersagliere"), ["italian-surrender"]
    game = arranged([german, italian], [soviet], edition="aa50-1941", options=options, started=True)
    division = {"Germany": [german.member], "Japan": [german.member], "Italy": [italian.member]}
    teams.divide(game.number, german.member, division)
    head = "Edition: aa50-1941\nOptions: italian-surrender\nStart: UK round 3\nCash: Free-Italy 0"
    latest = game.snapshots.get(chapter=Snapshot.LATEST)
    stored = msgspec.structs.replace(load(latest.body.encode()), state=replay(head).game.state)
    latest.body = msgspec.json.encode(stored).decode()
    latest.save()

    assert soviet.order(game, "Done")["view"]["power"] == "Free-Italy"
    since = awaited(game)["Katyusha"]
    assert soviet.order(game, "Done")["view"]["power"] == "USA"
    assert list(awaited(game)) == ["Katyusha"]
    assert awaited(game)["Katyusha"] > since
    assert planning.coming_turns(game, italian.member) == []
