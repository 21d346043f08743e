"""Checking a signed dice book, or the slip of one roll, with nothing but its text."""

import re
from collections import deque
from dataclasses import dataclass
from hashlib import sha256

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from fieldpost.dice.book import BATTLE, Head, Shape, faces, key_of, row_names
from fieldpost.dice.renewal import Renewal, check_succession
from fieldpost.dice.verifiable import CHAIN_LENGTH, EMPTY_DIGEST, digest_after
from fieldpost.refusal import Refusal

_HEX = "([0-9a-f]{64})"
_NUMBER = "([1-9][0-9]{0,17})"
_ROW = "(?:none|[0-9]{1,10}(?: [0-9]{1,10})*)"


@dataclass(frozen=True)
class CheckedRoll:
    number: int
    shape: Shape | None
    rows: list[list[int]]
    link: bytes
    digest: bytes
    """Of all above its Roll line."""
    has_entropy: bool

    @property
    def key(self) -> bytes:
        return key_of(self.link, self.digest)


@dataclass(frozen=True)
class Audited:
    head: Head
    rolls: list[CheckedRoll]
    omitted: int
    """The earlier rolls that a slip leaves out."""
    renewals: dict[int, Renewal]
    """By the number of its line."""

    @property
    def dice(self) -> int:
        return sum(len(row) for roll in self.rolls for row in roll.rows)

    @property
    def without_entropy(self) -> int:
        return sum(not roll.has_entropy for roll in self.rolls)


def is_book(text: str) -> bool:
    return bool(re.search(r"^[^\S\n]*Dice book:", text, re.MULTILINE))


def audit(text: str, club_key: str | None = None) -> Audited:
    """Check everything that the text claims. The first fault is raised as a `Refusal`."""
    reader = _Reader(text)
    head = _read_head(reader, club_key)
    chains, omitted = _Chains(head), 0
    while reader.next_is("Renewal "):
        chains.renew(reader)
    if reader.next_is("Earlier rolls:"):
        found = reader.take(
            f"Earlier rolls: {_NUMBER}; digest {_HEX}", "Earlier rolls: 2; digest …"
        )
        omitted, reader.digest = int(found[1]), bytes.fromhex(found[2])
        if omitted >= CHAIN_LENGTH:
            raise reader.fault("proof-link", f"No dice chain serves {omitted:,} rolls.")
    if chains.known > omitted:
        raise reader.fault("proof-link", f"No roll {chains.known} comes before this renewal.")
    rolls: list[CheckedRoll] = []
    while reader.lines and not reader.next_is("Signature:"):
        if reader.next_is("Renewal "):
            chains.renew(reader, omitted + len(rolls))
            continue
        roll = _read_roll(reader, omitted + len(rolls) + 1)
        chains.follow(reader, roll)
        _check_dice(reader, roll)
        rolls.append(roll)
    _check_signature(reader, head)
    return Audited(head, rolls, omitted, chains.renewals)


class _Reader:
    """Takes the lines that count one by one, and keeps their digests."""

    def __init__(self, text: str) -> None:
        written = enumerate(re.split(r"\r\n|\r|\n", text), 1)
        bare = ((number, " ".join(line.partition("#")[0].split())) for number, line in written)
        self.lines = deque((number, line) for number, line in bare if line)
        self.number = 1
        self.digest = EMPTY_DIGEST
        """From which dice follow. On a slip it goes on from that of the earlier rolls."""
        self.signed = EMPTY_DIGEST

    def next_is(self, *starts: str) -> bool:
        return bool(self.lines) and self.lines[0][1].startswith(starts)

    def take(self, pattern: str, form: str) -> re.Match[str]:
        if not self.lines:
            raise self.fault("proof-missing", f"The text ends where `{form}` should follow.")
        self.number, line = self.lines.popleft()
        if not (found := re.fullmatch(pattern, line)):
            raise self.fault("proof-text", f"A line such as `{form}` should stand here.")
        self.digest = digest_after(self.digest, [line])
        self.signed = digest_after(self.signed, [line])
        return found

    def fault(self, rule: str, message: str) -> Refusal:
        return Refusal(rule, message, line=self.number)


class _Chains:
    """The latest link or chain's end, which the next roll's link must hash to."""

    def __init__(self, head: Head) -> None:
        self.renewals: dict[int, Renewal] = {}
        self.known = 0
        """The roll up to which it accounts."""
        self._goal, self._name = head.chain_end, "the end of the dice chain"
        self._shown = {head.chain_end}

    def renew(self, reader: _Reader, rolls: int | None = None) -> None:
        """On a slip, the `rolls` before a renewal are left out and cannot be counted."""
        form = "Renewal 1: after roll 7; chain …"
        line = reader.take("Renewal [^;]+; chain [0-9a-f]+", form)[0]
        try:
            new = Renewal.read(line)
            check_succession(new.number, new.chain_end, len(self.renewals), self._shown)
        except Refusal as refusal:
            raise reader.fault(refusal.rule, refusal.message) from None
        if new.after < self.known or rolls not in (None, new.after):
            raise reader.fault("proof-link", f"This does not stand after roll {new.after}.")
        self.renewals[reader.number] = new
        self._reach(new.after, new.chain_end, f"the chain's end in renewal {new.number}")

    def follow(self, reader: _Reader, roll: CheckedRoll) -> None:
        link = roll.link
        for _ in range(roll.number - self.known):
            link = sha256(link).digest()
        if link.hex() != self._goal:
            message = f"The link of roll {roll.number} does not hash to {self._name}."
            raise reader.fault("proof-link", message)
        self._reach(roll.number, roll.link.hex(), f"the link of roll {roll.number}")

    def _reach(self, roll: int, goal: str, name: str) -> None:
        self.known, self._goal, self._name = roll, goal, name
        self._shown.add(goal)


def _read_head(reader: _Reader, club_key: str | None) -> Head:
    book = reader.take(f"Dice book: {_NUMBER}", "Dice book: 7")[1]
    kept_for = reader.take("Kept for: ((?:game|members)[ 0-9]+)", "Kept for: game 12")[1]
    key = reader.take(f"Club key: {_HEX}", "Club key: …")[1]
    if club_key is not None and club_key.lower() != key:
        raise reader.fault("proof-key", f"The book names another club key than {club_key}.")
    return Head(int(book), kept_for, key, reader.take(f"Dice chain: {_HEX}", "Dice chain: …")[1])


def _read_roll(reader: _Reader, number: int) -> CheckedRoll:
    asked = reader.take(
        f"Request {_NUMBER}: (?:{BATTLE}|{_NUMBER} x {_NUMBER}d{_NUMBER})",
        f"Request {number}: 4 x 2d6",
    )
    if int(asked[1]) != number:
        raise reader.fault("proof-link", f"Roll {number} should come next, not roll {asked[1]}.")
    shape = Shape(int(asked[3]), int(asked[2]), int(asked[4])) if asked[2] else None
    details = set()
    while reader.lines and not reader.next_is("Roll ", "Request ", "Signature:"):
        details.add(reader.take("([A-Z][a-z]+): .+", "Purpose: …")[1])
    digest = reader.digest
    found = reader.take(f"Roll {number}: ((?:{_ROW}; )+)link {_HEX}", f"Roll {number}: 5 2; link …")
    rows = [list(map(int, row.replace("none", "").split())) for row in found[1].split("; ")[:-1]]
    return CheckedRoll(number, shape, rows, bytes.fromhex(found[2]), digest, "Entropy" in details)


def _check_dice(reader: _Reader, roll: CheckedRoll) -> None:
    shape, rows = roll.shape, roll.rows
    complete = len(rows) == (shape.lines if shape else len(row_names(None)))
    if not complete or (shape and any(len(row) != shape.dice for row in rows)):
        raise reader.fault("proof-dice", f"Roll {roll.number} has not the dice that it asked for.")
    key, sides = roll.key, shape.sides if shape else 6
    for name, row in zip(row_names(shape), rows, strict=True):
        if faces(key, name, len(row), sides) != row:
            raise reader.fault(
                "proof-dice",
                f"The dice of roll {roll.number} do not follow from its link and the lines above "
                "it. A die was changed, or one of those lines.",
            )


def _check_signature(reader: _Reader, head: Head) -> None:
    signed = reader.signed
    signature = reader.take("Signature: ([0-9a-f]{128})", "Signature: …")[1]
    if reader.lines:
        raise reader.fault("proof-signature", "Lines were added after the signature.")
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(head.club_key))
        key.verify(bytes.fromhex(signature), signed)
    except (InvalidSignature, ValueError):
        raise reader.fault(
            "proof-signature",
            "The signature does not fit: the text was changed after it was signed, or was signed "
            "with another key than the club key that it names.",
        ) from None
