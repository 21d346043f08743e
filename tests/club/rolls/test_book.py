"""The scheme of a dice book, and its check."""

import hmac
from collections import Counter
from hashlib import sha256

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldpost import proof
from fieldpost.cli.verify import verify
from fieldpost.club.rolls import books
from fieldpost.club.rolls.models import Book, Roll
from fieldpost.dice.audit import audit
from fieldpost.dice.book import Shape, draws, faces, key_of, request_lines
from fieldpost.dice.sources import KeyedDice
from fieldpost.dice.verifiable import EMPTY_DIGEST, Chain, digest_after
from fieldpost.refusal import Refusal


def test_the_published_vectors():
    lines = request_lines(1, Shape(5, 1, 6), {"Purpose": "Karelia #2", "Entropy": "my words"})
    assert lines == ["Request 1: 1 x 5d6", "Purpose: Karelia %232", "Entropy: my words"]
    key = key_of(Chain(bytes(32)).link(1), digest_after(EMPTY_DIGEST, lines))
    assert key.hex() == "1db0e858edadac7c2bd54983492780fa4851d6dbfb9444ffe6dfef45b39f3f01"
    assert faces(key, "line 1", 5, 6) == [3, 4, 2, 6, 6]
    assert faces(key, "line 1", 5, 1000) == [338, 888, 283, 908, 952]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.binary(min_size=32, max_size=32), st.integers(1, 2**31 - 1) | st.integers(1, 300))
def test_dice_of_any_size_follow_the_documented_scheme(key, sides):
    stream = b"".join(hmac.digest(key, b"line 1 %d" % n, "sha256") for n in range(30))
    width = next(width for width in (1, 2, 3, 4) if 256**width >= sides)
    numbers = [int.from_bytes(stream[at : at + width]) for at in range(0, len(stream), width)]
    fair = [n % sides + 1 for n in numbers if n < 256**width // sides * sides]
    assert faces(key, "line 1", 40, sides) == fair[:40]


@pytest.mark.parametrize("sides", [1, 2, 6, 7, 100, 129, 255, 256])
def test_every_face_has_as_many_bytes_as_any_other(sides):
    seen = {}
    for number, face in draws(bytes(32), "line 1", sides):
        seen[number] = face
        if len(seen) == 256:
            break
    shares = Counter(filter(None, seen.values()))
    assert shares == dict.fromkeys(range(1, sides + 1), 256 // sides)


def test_a_battles_dice_are_the_referees():
    assert faces(bytes(32), "defender", 200, 6) == KeyedDice(bytes(32)).roll("defender", 200)


@pytest.fixture
def text(roll, reported, client):
    for purpose in ("Karelia #1 at 100%", "Ukraine", "Libya"):
        roll(game=reported.number, purpose=purpose, dice=20, entropy=purpose[::-1])
    return client.get(f"/dice/books/{Book.objects.get().pk}.txt").text


def test_a_book_verifies_offline_however_it_was_saved(text, tmp_path, reported):
    path = tmp_path / "book.txt"
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    result = CliRunner().invoke(verify, [str(path), "--key", books.club_key()])
    assert result.exit_code == 0, result.output
    assert f"kept for game {reported.number}, is verified" in result.output
    assert "240 follow" in result.output
    assert "given for 3 of 3" in result.output

    result = CliRunner().invoke(verify, [str(path), "--key", "0" * 64])
    assert result.exit_code == 1
    assert "line 3: The book names another club key" in result.output


def test_no_line_can_be_changed_or_dropped(text):
    lines = text.splitlines()
    counting = [at for at, line in enumerate(lines) if line and not line.startswith("#")]
    assert len(counting) == 4 + 3 * 6 + 1
    for at in counting:
        changed = lines[at][:-1] + ("2" if lines[at].endswith("1") else "1")
        for forged in ([changed], [], [lines[at]] * 2):
            with pytest.raises(Refusal):
                audit("\n".join(lines[:at] + forged + lines[at + 1 :]))


@pytest.mark.parametrize(
    ("forge", "complaint"),
    [
        (lambda parts: [*parts[:2], *parts[3:]], "Roll 2 should come next, not roll 3"),
        (lambda parts: [p.replace("Ukraine", "Egypt") for p in parts], "roll 2 do not follow"),
        (lambda parts: [p.replace("4 x 20d6", "4 x 19d6") for p in parts], "not the dice that"),
        (lambda parts: [*parts[:3], parts[3][:-64] + "0" * 64], "roll 3 does not hash"),
    ],
)
def test_not_even_the_club_can_sign_a_changed_book(text, settings, forge, complaint):
    forged = proof.sign("\n\n".join(forge(text.split("\n\n")[:-1])), settings.SIGNING_KEY)
    with pytest.raises(Refusal, match=complaint):
        audit(forged)


def test_the_last_roll_cannot_be_cut_off(text):
    parts = text.split("\n\n")
    with pytest.raises(Refusal, match="signature does not fit"):
        audit("\n\n".join(parts[:3] + parts[4:]))


def test_a_slip_verifies_without_its_book(text, client):
    first, second, third = Roll.objects.all()
    assert sha256(bytes.fromhex(third.link)).hexdigest() == second.link
    for made in (first, third):
        slip = audit(client.get(f"/dice/books/{made.book_id}/{made.number}.txt").text)
        assert (slip.omitted, slip.rolls[0].rows) == (made.number - 1, made.rows)


def test_a_roll_is_checked_by_its_name_its_link_or_its_slip(text, client, reported):
    made = Roll.objects.get(number=2)
    url = made.get_absolute_url()
    for name in (f"Game {reported.number}, roll 2", f"book {made.book_id} 2", f"http://x.org{url}"):
        assert client.post("/dice/check/", {"text": name}).url == url

    def check(pasted):
        return client.post("/dice/check/", {"text": pasted}).text

    assert "signed by this club" in check(f"Look at this:\n{books.signed_slip(made)}")
    assert "fails its check at line" in check(text.replace("Libya", "Egypt"))
    assert "has made no roll 9" in check(f"game {reported.number} roll 9")
    assert "Name a roll" in check("\0" + "9" * 99)


def test_a_slip_under_another_key_is_not_passed_as_the_clubs(text, client, settings):
    settings.SIGNING_KEY = bytes(32)
    assert "Signed by another key" in client.post("/dice/check/", {"text": text}).text


def test_a_rolls_page_shows_when_the_database_was_changed(text, client):
    made = Roll.objects.get(number=2)
    assert "Checked" in client.get(made.get_absolute_url()).text
    made.rows[0][0] = made.rows[0][0] % 6 + 1
    made.save()
    page = client.get(made.get_absolute_url()).text
    assert "fails its check" in page
    assert "Checked" not in page
