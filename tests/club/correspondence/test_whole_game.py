"""Games of Europe and of Allied through real SMTP in both directions, against a real server."""

import email
import email.policy
import re
import signal
import smtplib
from concurrent.futures import ThreadPoolExecutor

import pytest
from aiosmtpd.controller import Controller

from fieldpost.referee import replay
from tests.club.correspondence.postbox import REPLY_ADDRESS, picture_in, reply
from tests.club.correspondence.turns import SECRET, TURN
from tests.club.letters import link_in, text_of
from tests.club.server import Club, eventually, free_port

PLAYED = "Your orders were played."


class Post:
    """The mail server that the club sends through, and the way to the club's own listener."""

    def __init__(self):
        self.port, self.clubs_port = free_port(), free_port()
        self.letters, self.turned_away, self.is_down = [], 0, False

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.is_down:
            self.turned_away += 1
            return "451 Try again later"
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        # Kept beside it, since waiting looks at them again and again.
        letter.words, letter.to, letter.answers = (
            text_of(letter),
            letter["To"],
            letter["In-Reply-To"],
        )
        self.letters.append(letter)
        return "250 OK"

    def to(self, player):
        return [letter for letter in self.letters if letter.to == player.email]

    def letter(self, player, words):
        found = eventually(lambda: [one for one in self.to(player) if words in one.words], words)
        return found[-1]

    def send(self, message):
        with smtplib.SMTP("127.0.0.1", self.clubs_port, "localhost") as connection:
            connection.send_message(message)

    def answer_to(self, message):
        return eventually(lambda: self.answers_to(message), "an answer")[0].words

    def answers_to(self, message):
        sent = message["Message-ID"]
        return [one for one in self.letters if one.answers == sent]

    def reply(self, player, words, orders):
        """Answer the letter that has these words."""
        self.send(message := reply(self.letter(player, words), orders, player.email))
        return self.answer_to(message)


@pytest.fixture
def post():
    post = Post()
    server = Controller(post, hostname="127.0.0.1", port=post.port, server_hostname="localhost")
    server.start()
    yield post
    server.stop()


@pytest.fixture
def mail_club(post, tmp_path):
    settings = {
        "FIELDPOST_SMTP": f"smtp://127.0.0.1:{post.port}",
        "FIELDPOST_MAIL_FROM": "Club <club@example.org>",
        "FIELDPOST_REPLY_ADDRESS": REPLY_ADDRESS,
        "FIELDPOST_MAIL_LISTEN": f"smtp://127.0.0.1:{post.clubs_port}",
    }
    with Club(tmp_path / "data", settings=settings) as club:
        yield club


def invited(club, post):
    """The site is used to join and to invite, and for nothing after that."""
    players = [club.sign_up(nickname) for nickname in ("Panzer", "Katyusha")]
    for player in players:
        player.submit(link_in(post.letter(player, "confirm-email")))
    fields = {"opponent": "member", "nickname": "Katyusha", "side": "bid for Allies"}
    page = players[0].submit("/games/new/?edition=europe", **fields).headers["location"]
    assert players[0].submit(page, f"{page}join", bid=12).is_redirect
    return *players, page


def skip_the_wait_for_a_retry(club):
    club.sql("UPDATE mail_letter SET due_at = written_at")


def allied_turns(number):
    return " / ".join(f"{power} turn {number} / Done" for power in ("USSR", "UK", "USA"))


@pytest.mark.costly
def test_three_rounds_by_mail(mail_club, post):
    axis, allies, page = invited(mail_club, post)

    def record():
        return axis.http.get(f"{page}record.txt").text

    assert "Your bid is 9" in post.reply(allies, "invites you", "Bid 9 / Dice: winter")
    post.letter(axis, "The Allies go to Katyusha, with a bid of 9")
    post.reply(axis, "The Axis have 12", "Bid Germany: 4 inf in Poland / Done")
    post.reply(allies, "The Allies have 9", "Contact me for OOL / Bid USSR: keep 9 / Done")

    # Round 1: a faulty turn, its correction, and a defender who is asked.
    before = record()
    faulty = TURN.replace("3 inf,", "30 inf,")
    assert "Line 5: Germany does not have 30 inf" in post.reply(axis, "Germany has 40", faulty)
    assert record() == before
    assert "defender must be asked" in post.reply(axis, "Germany has 40", TURN)
    assert "Roll 1" not in record()
    assert post.reply(allies, "has made these attacks", SECRET).startswith(PLAYED)
    report = post.letter(axis, "Germany turn 1: end of turn")
    assert picture_in(report).startswith(b"\x89PNG")
    losses = re.findall(r"Lost: USSR (.*)\.", text_of(report).split("Battle in Bessarabia")[1])
    assert "arm" in next(iter(losses), "arm"), "the secret order has the tank lost first"

    standing = "Cancel default instructions / OOL East Poland = art, inf"
    turns = allied_turns(1).replace(
        "Done", "Non-combat moves: 1 art from Belorussia to East Poland / Done", 1
    )
    post.reply(allies, "USSR turn 1\n", f"{standing} / {turns}")

    # Round 2: two battles cost one message, which comes twice at once, and the defender none.
    battles = (
        "Germany turn 2 / Combat movement: / 6 inf, 2 arm from Poland to East Poland / "
        "2 inf from Finland to Vyborg / Done"
    )
    message = reply(post.letter(axis, "Germany turn 2\n"), battles, axis.email)
    assert not any("OOL East Poland" in text_of(letter) for letter in post.to(axis))
    heard = len(post.to(allies))
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(post.send, [email.message_from_bytes(message.as_bytes()) for _ in "ab"]))
    assert post.answer_to(message).count("The battle in") == 2
    post.letter(allies, "USSR turn 2\n")
    assert len(post.to(allies)) == heard + 1
    post.reply(allies, "USSR turn 2\n", allied_turns(2))

    # Round 3: the mail server is down, the club is killed, and the sender tries again.
    attack = "Germany turn 3 / Combat movement: 1 inf from Finland to Karelia / Done"
    last = reply(post.letter(axis, "Germany turn 3\n"), attack, axis.email)
    post.is_down = True
    post.send(last)
    played = record()
    eventually(lambda: post.turned_away, "an attempt to deliver")
    mail_club.stop(signal.SIGKILL)
    post.is_down = False
    skip_the_wait_for_a_retry(mail_club)
    mail_club.start()
    post.send(last)
    assert "The battle in Karelia ends" in post.answer_to(last)
    assert record() == played
    post.reply(allies, "USSR turn 3\n", allied_turns(3))

    assert "Won by the Allies" in post.reply(axis, "Germany turn 4\n", "Resign")
    for sent in (message, last):
        assert len(post.answers_to(sent)) == 1
    assert replay(record()).position["winner"] == "Allies"
    theirs = post.to(axis)[-3]["Reply-To"].encode()
    assert not any(theirs in letter.as_bytes() for letter in post.to(allies))


def test_allied_by_mail(mail_club, post):
    red, blue, green = players = [mail_club.sign_up(name) for name in ("Jonny", "Kai", "Malte")]
    for player in players:
        player.submit(link_in(post.letter(player, "confirm-email")))
    terms = {"size": 3, "hours": 48, "invited": "Kai, Malte"}
    page = red.submit("/games/new/allied/", **terms).headers["location"]
    for guest in (blue, green):
        assert "You have reported in" in post.reply(guest, "invites you", "Report in")

    first = post.letter(red, "capital ")
    assert picture_in(first).startswith(b"\x89PNG")
    home = re.search(r"capital ([A-Z]{3})", first.words)[1]
    orders = f"capital {home} / * Academy {home} / Ready / To Kai: A pact?"
    assert "said to Kai (Blue) in private" in post.reply(red, "capital ", orders)
    assert "A pact?" in blue.http.get(f"{page}talk/state").text
    assert "Academy" not in blue.http.get(f"{page}record.txt").text
    post.reply(blue, "capital ", "Ready")
    assert f"* Academy {home}" in post.reply(green, "capital ", "Ready")

    answer = post.reply(red, "card: ", f"# 2 I to Kai / * I {home}")
    assert "# 2 I to Blue" in answer
    # The deal is real, and in a college training takes no action.
    bonus = red.http.get(f"{page}rounds/state").json()["view"]["fields"][home]["bonus"]
    assert f"Actions: {0 if bonus == 'College' else 1} of " in answer
