"""Search all that an opponent, a spectator and an officer can fetch for what they may not know."""

import json

import pytest
from django.test import Client

from fieldpost.allied.cards import CARDS
from fieldpost.club.games import live
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Role
from fieldpost.club.talk import channels
from fieldpost.club.talk.models import Remark
from fieldpost.club.webhooks import wording
from fieldpost.club.webhooks.models import Notice, Webhook
from tests.club.letters import html_of, letters_to, text_of, write_reports

PAGES = (
    *("", "about", "history/", "record.txt", "dice", "ruling", "concede", "talk/state"),
    *("talk/public/", "rounds/state", "rounds/log", "state", "history?before=99"),
    *(f"rounds/{number}/{part}" for number in range(3) for part in ("", "state", "map.png")),
)
CLUB = ("/", "/games/", "/members/Jonny/", "/officers/log/", "/council/", "/admin/mail/letter/")


def everything(table, viewer, private):
    game = table.game
    paths = (
        *(table.address + page for page in PAGES),
        *CLUB,
        f"/admin/games/game/{game.pk}/change/",
    )
    texts = [viewer.get(path).text for path in (*paths, private, f"{private}1/")]
    texts.append(live._events([game.pk])[game.pk].decode())
    if member := getattr(viewer, "member", None):
        texts += (text_of(one) + html_of(one) for one in letters_to(member.email))
        texts.append(json.dumps(wording.payload(Notice(webhook=Webhook(member=member), game=game))))
        if member in game.members():
            texts.append(table.post(viewer, "preview", text="card: Espionage (Red)").text)
    return "\n".join(texts)


def whisper(table, speaker, hearer, text):
    pair = channels.between(table.game, speaker.member, hearer.member)
    said = {"channel": pair.name, "text": text, "key": ""}
    speaker.post(f"{table.address}talk/say", said, content_type="application/json")
    return pair


@pytest.fixture
def officer(new_officer):
    officer = new_officer("Chief", *Role)
    officer.member.is_staff = officer.member.is_superuser = True
    officer.member.save()
    return officer


@pytest.mark.costly
def test_secrets_reach_only_those_concerned(table, red, blue, green, onlooker, officer):
    table.all_ready()
    table.rig("Red", hand=["Espionage", "Famine", "Discipline", "Marines", "Mole", "Sabotage"])
    table.rig("Blue", hand=["Blitzkrieg"])
    table.rig("Green", hand=[])
    played = "card: Famine (Blue)\ncard: Marines (to Blue)\ncard: Mole (Blue)\n// my ruse"
    table.do(red, text=f"{played}\ncard: Sabotage (Nobody)\ncard: Espionage (Blue)")
    table.all_ready()
    write_reports()
    table.do(red, text="# 17 I to Green // my scheme")
    pair = whisper(table, red, blue, "our pact")
    write_reports()

    position, private = table.position, pair.get_absolute_url()
    everybodys = [position.seed, table.game.dice.chain.link(1).hex(), "my ruse"]
    reds = ["Discipline", "Sabotage", "17 I to", "my scheme"]
    shared = ["Famine", "Marines", "Blitzkrieg", "our pact"]
    assert not {*reds, *shared} & {*position.players["Green"].hand}, "Choose other cards."
    own = everything(table, red, private)
    assert [secret for secret in (*reds, *shared) if secret not in own] == []
    assert [secret for secret in everybodys if secret in own] == []
    blues = everything(table, blue, private)
    assert [secret for secret in shared if secret not in blues] == []
    assert [secret for secret in (*everybodys, *reds) if secret in blues] == []
    for viewer in (green, onlooker, officer, Client()):
        seen = everything(table, viewer, private)
        assert "card: (face down)" in seen
        assert [secret for secret in (*everybodys, *reds, *shared) if secret in seen] == []
    named = {card for card in CARDS if f'"{card}"' in seen} - {"Escalation"}
    assert named == {"Mole", "Espionage"}


def test_saving_orders_leaves_no_trace(under_way, red, blue):
    def traces():
        game = under_way.game
        waits = list(game.players.values_list("waiting_since", flat=True))
        return under_way.state(blue), game.moved_at, game.log.count(), Letter.objects.count(), waits

    before = traces()
    under_way.do(red, text="# 1 I to Green")
    assert traces() == before


def test_a_seats_secrets_go_with_it_but_its_talk_does_not(under_way, red, blue, onlooker):
    table = under_way
    table.rig("Red", hand=["Discipline"])
    pair = whisper(table, red, blue, "our pact")
    table.do(red, "resign")
    table.do(onlooker, "take", seat="Red")
    Letter.objects.filter(recipient=red.member.email).delete()
    write_reports()
    substitutes = everything(table, onlooker, pair.get_absolute_url())
    assert ("Discipline" in substitutes, "our pact" in substitutes) == (True, False)
    assert "Discipline" not in everything(table, red, pair.get_absolute_url())


def test_talk_with_one_who_has_left_is_read_by_both_and_closed(under_way, red, blue, green):
    pair = whisper(under_way, red, blue, "our pact")
    under_way.do(red, "resign")
    address = pair.get_absolute_url()
    for one in (red, blue):
        assert "our pact" in one.get(f"{under_way.address}talk/state").text
        assert "between two who have seats" in one.post(address, {"text": "Wait!"}).text
    assert green.get(address).status_code == 404
    assert [remark.text for remark in Remark.objects.all()] == ["our pact"]
