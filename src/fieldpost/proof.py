"""Signing a game's record, and checking a signed one offline. docs/dice.md gives the scheme."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from itertools import pairwise

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from fieldpost import allied
from fieldpost.allied.events import Renewed
from fieldpost.allied.live import sealing
from fieldpost.allied.notation.head import WITHHELD
from fieldpost.allied.notation.renewals import Reseeding
from fieldpost.allied.opening import open_round
from fieldpost.allied.setup import new_game
from fieldpost.dice.renewal import OPENING, Renewal, check_succession
from fieldpost.dice.verifiable import EMPTY_DIGEST, Chain, Roll, Terms, digest_after
from fieldpost.referee import replay
from fieldpost.referee.notation import corrections
from fieldpost.referee.notation.seals import Opened, Sealed, key_digest, read_seal
from fieldpost.referee.notation.text import clean_lines
from fieldpost.refusal import Refusal

_LINE_END = re.compile(r"\r\n|\r|\n")
_HEX = "[0-9a-f]{64}"
_TERMS = {
    "Game": (r"\d{1,18}", "a number"),
    "Club key": (_HEX, "64 hexadecimal digits"),
    "Dice chain": (_HEX, "64 hexadecimal digits"),
    "Entropy": (rf"\S.* {_HEX}", "a side and 64 hexadecimal digits"),
}


@dataclass(frozen=True)
class Line:
    """A line that counts, without its comment and with single spaces."""

    number: int
    text: str

    @property
    def is_roll(self) -> bool:
        return bool(re.match(r"roll\b", self.text, re.IGNORECASE))

    @property
    def is_renewal(self) -> bool:
        return bool(OPENING.match(self.text))

    def value_of(self, name: str) -> str | None:
        head, colon, value = self.text.partition(":")
        return value.strip() if colon and head.strip().lower() == name.lower() else None

    def fault(self, rule: str, message: str) -> Refusal:
        return Refusal(rule, message, line=self.number)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            refusal.line = self.number
            raise


@dataclass(frozen=True)
class CheckedRoll:
    roll: Roll
    line: int
    digest: bytes
    """Of the record up to this roll."""
    renewal: Renewal | None = None
    """The latest before it."""


@dataclass(frozen=True)
class Proven:
    terms: Terms
    rolls: int
    dice: int
    corrections: tuple[Line, ...]
    seals: int = 0
    unopened: int = 0
    is_disclosed: bool = False
    """The record has the chain's secret, so its salts and keys were checked."""
    renewals: tuple[Line, ...] = ()


@dataclass(frozen=True)
class ProvenShuffles:
    terms: Terms
    seals: int
    is_open: bool
    """The record has its seed, so the seals were checked. If not, only the signature was."""
    renewals: tuple[Line, ...] = ()


def public_key(signing_key: bytes) -> str:
    return Ed25519PrivateKey.from_private_bytes(signing_key).public_key().public_bytes_raw().hex()


def sign(record: str, signing_key: bytes) -> str:
    digest = digest_after(EMPTY_DIGEST, _LINE_END.split(record))
    signature = Ed25519PrivateKey.from_private_bytes(signing_key).sign(digest)
    return f"{record.rstrip()}\n\nSignature: {signature.hex()}\n"


def verify(record: str, club_key: str | None = None) -> Proven:
    """Check everything that a signed record claims. The first fault is raised as a `Refusal`."""
    lines = _lines(record)
    terms = _read_terms(lines)
    _check_key(lines, terms, club_key)
    rolls = [checked.roll for checked in _check_rolls(lines, terms)]
    _check_signed_last(lines)
    won = replay(record).game.state.winner
    seals = {line: read_seal(line.text) for line in lines if re.match(r"Seal \d", line.text)}
    renewals = tuple(line for line in lines if line.is_renewal)
    ends = [terms.chain_end, *(Renewal.read(line.text).chain_end for line in renewals)]
    chains = _disclosed_chains(lines, ends)
    unopened = _unopened(seals)
    if won or chains:
        if unopened:
            raise unopened[0].fault(
                "proof-seal", "The game is over, and this seal is never opened."
            )
        _check_salts_and_keys(lines, seals, chains)
    _check_signature(lines, terms)
    dice = sum(len(row) for roll in rolls for row in roll.faces.values())
    corrected = tuple(line for line in lines if corrections.OPENING.fullmatch(line.text))
    made = sum(isinstance(seal, Sealed) for seal in seals.values())
    return Proven(terms, len(rolls), dice, corrected, made, len(unopened), bool(chains), renewals)


def verify_shuffles(record: str, club_key: str | None = None) -> ProvenShuffles:
    """As `verify`, for a game of Allied."""
    lines = _lines(record)
    terms = _read_terms([line for line in lines if line.value_of("Seed") is None])
    _check_key(lines, terms, club_key)
    _check_signed_last(lines)
    for number, written in enumerate(_LINE_END.split(record), 1):
        # To the signature it would be a comment, and to the referee a trade.
        if "#" in written and number >= lines[0].number:
            raise Refusal("proof-text", "No club writes a `#` below the names.", line=number)
    seals = [line for line in lines if line.text.startswith("Seal ")]
    seed = _only(lines, "Seed")
    is_open = seed.value_of("Seed") != WITHHELD
    renewals = tuple(line for line in lines if line.is_renewal)
    dealt_from = _check_reseedings(renewals, seed, terms, is_open=is_open)
    if is_open:
        link = _only(lines, "Link")
        with link.blamed():
            secret = _first_link(link.value_of("Link") or "", dealt_from)
        with seed.blamed():
            _check_seed(seed.value_of("Seed") or "", secret, terms)
        _check_seals(record, terms, seals, lines[-1])
    _check_signature(lines, terms)
    return ProvenShuffles(terms, len(seals), is_open, renewals)


def read_terms(record: str) -> Terms:
    return _read_terms(_lines(record))


def read_renewals(record: str) -> list[Renewal]:
    return [Renewal.read(line.text) for line in _lines(record) if line.is_renewal]


def check_rolls(record: str) -> Iterator[CheckedRoll]:
    """Each roll whose link and dice are right, until a `Refusal` for the first that is not."""
    lines = _lines(record)
    return _check_rolls(lines, _read_terms(lines))


def _lines(record: str) -> list[Line]:
    as_replayed = dict(clean_lines(record))
    lines = []
    for number, written in enumerate(_LINE_END.split(record), 1):
        line = Line(number, " ".join(written.partition("#")[0].split()))
        # The referee forgives look-alike characters, which could slip it an unchecked roll.
        if line.text != as_replayed.get(number, ""):
            raise line.fault("proof-text", "This line has a character that no club writes.")
        if line.text:
            lines.append(line)
    return lines


def _read_terms(lines: Sequence[Line]) -> Terms:
    found: dict[str, list[str]] = {name: [] for name in _TERMS}
    rolled = False
    for line in lines:
        rolled = rolled or line.is_roll
        if line.value_of("Dice") is not None or line.value_of("Seed") is not None:
            raise line.fault("proof-missing", "Dice from a script or a seed carry no proof.")
        for name, (pattern, form) in _TERMS.items():
            if (value := line.value_of(name)) is None:
                continue
            if not re.fullmatch(pattern, value):
                raise line.fault("proof-terms", f"`{name}:` must be followed by {form}.")
            if rolled or (found[name] and name != "Entropy"):
                raise line.fault("proof-terms", f"`{name}:` stands once, before the first roll.")
            found[name].append(value)
    if missing := [f"`{name}:`" for name, values in found.items() if not values]:
        raise Refusal(
            "proof-missing",
            f"This record carries no proof of its dice: it lacks {', '.join(missing)}. "
            "Export the game from its club.",
        )
    entropy = {side: bits for side, _, bits in (text.rpartition(" ") for text in found["Entropy"])}
    return Terms(int(found["Game"][0]), found["Club key"][0], found["Dice chain"][0], entropy)


def _check_rolls(lines: Sequence[Line], terms: Terms) -> Iterator[CheckedRoll]:
    digest, link, count, unproven_from = EMPTY_DIGEST, bytes.fromhex(terms.chain_end), 0, 1
    renewal, shown = None, {terms.chain_end}
    for line in lines:
        if line.is_renewal:
            renewal = _read_renewal(line, count, renewal, shown)
            link = bytes.fromhex(renewal.chain_end)
            shown.add(renewal.chain_end)
        elif line.is_roll:
            count += 1
            roll = _read_roll(line, count, link, renewal)
            shown.add(roll.link.hex())
            dice = terms.dice(roll.link, digest)
            if any(dice.faces(hand, 0, len(row)) != row for hand, row in roll.faces.items()):
                raise line.fault(
                    "proof-dice",
                    f"The dice of roll {count} do not follow from its link and the lines above "
                    f"it. One of them was changed, or something in lines {unproven_from} to "
                    f"{line.number - 1} or shortly before.",
                )
            yield CheckedRoll(roll, line.number, digest, renewal)
            link, unproven_from = roll.link, line.number + 1
        digest = digest_after(digest, [line.text])


def _read_renewal(line: Line, rolls: int, last: Renewal | None, shown: set[str]) -> Renewal:
    with line.blamed():
        renewal = Renewal.read(line.text)
        check_succession(renewal.number, renewal.chain_end, last.number if last else 0, shown)
    if renewal.after != rolls:
        raise line.fault("proof-link", f"This stands after roll {rolls}, not {renewal.after}.")
    return renewal


def _read_roll(line: Line, number: int, previous_link: bytes, renewal: Renewal | None) -> Roll:
    with line.blamed():
        roll = Roll.read(line.text)
    if roll.number != number:
        raise line.fault("proof-link", f"Roll {number} should come next, not roll {roll.number}.")
    if sha256(roll.link).digest() != previous_link:
        before = f"the link of roll {number - 1}" if number > 1 else "the end of the dice chain"
        if renewal and renewal.after == number - 1:
            before = f"the chain's end in renewal {renewal.number}"
        raise line.fault("proof-link", f"The link of roll {number} does not hash to {before}.")
    return roll


def _check_key(lines: Sequence[Line], terms: Terms, club_key: str | None) -> None:
    if club_key is not None and club_key.lower() != terms.club_key:
        line = next(line for line in lines if line.value_of("Club key"))
        raise line.fault("proof-key", f"The record names another club key than {club_key}.")


def _only(lines: Sequence[Line], name: str) -> Line:
    found = [line for line in lines if line.value_of(name) is not None]
    if len(found) != 1:
        raise Refusal("proof-terms", f"A club's record of Allied has `{name}:` exactly once.")
    return found[0]


def _check_reseedings(lines: Sequence[Line], seed: Line, terms: Terms, *, is_open: bool) -> str:
    """Gives the end of the chain that the game was dealt from."""
    ends = [dealt_from := terms.chain_end]
    for earlier, line in enumerate(lines):
        with line.blamed():
            new = Reseeding.read(line.text)
            check_succession(new.number, new.chain_end, earlier, ends)
            ends.append(new.chain_end)
            after_the_deal = line.number > seed.number
            if bool(new.seed) != (is_open and after_the_deal):
                raise Refusal(
                    "proof-seed", "A renewal shows a seed just if it follows an open `Seed:` line."
                )
            if new.seed:
                _check_seed(new.seed, _first_link(new.link, new.chain_end), terms)
            if not after_the_deal:
                dealt_from = new.chain_end
    return dealt_from


def _first_link(digits: str, chain_end: str) -> bytes:
    link = bytes.fromhex(digits) if re.fullmatch(_HEX, digits) else b""
    if sha256(link).hexdigest() != chain_end:
        raise Refusal("proof-link", "The link does not hash to the end of the dice chain.")
    return link


def _check_seed(seed: str, link: bytes, terms: Terms) -> None:
    if seed != sealing.seed(terms, link):
        raise Refusal("proof-seed", "The seed does not follow from the link and the entropy.")


def _check_seals(record: str, terms: Terms, seals: Sequence[Line], last: Line) -> None:
    steps = [step for _, step in allied.replay(record).history]
    changes = [
        (before.state, step.state)
        for before, step in pairwise(steps)
        if not any(isinstance(event, Renewed) for event in step.events)
    ]
    dealt = steps[0].state
    positions = [dealt, *(evaluated for _, evaluated in changes[1::2])]
    # A record may also stack a deck or name an event, which no club's does.
    fair = dealt == new_game(list(terms.entropy), dealt.seed, dealt.settings).state and all(
        opened.over or opened == open_round(before).state for before, opened in changes[::2]
    )
    if not fair:
        raise Refusal("proof-seed", "The record sets something that should come from the seed.")
    if len(seals) != len(positions):
        raise last.fault("proof-seal", "The deal and every round must each have one seal.")
    for played, (line, state) in enumerate(zip(seals, positions, strict=True)):
        if line.value_of(sealing.seal_name(played)) != sealing.seal(state):
            raise line.fault(
                "proof-seal",
                "The seed and the orders above do not lead to the position that the club sealed.",
            )


def _unopened(seals: Mapping[Line, Sealed | Opened]) -> list[Line]:
    opened = {seal.number for seal in seals.values() if isinstance(seal, Opened)}
    return [line for line, seal in seals.items() if seal.number not in opened]


def _disclosed_chains(lines: Sequence[Line], ends: Sequence[str]) -> list[Chain]:
    """All or none: the head's, and that of each renewal."""
    if not (given := [line for line in lines if line.value_of("Chain secret") is not None]):
        return []
    if given != list(lines[-1 - len(ends) : -1]):
        raise given[0].fault(
            "proof-terms", "`Chain secret:` stands just before the signature, once for each chain."
        )
    chains = []
    for line, end in zip(given, ends, strict=True):
        digits = line.value_of("Chain secret") or ""
        chain = Chain(bytes.fromhex(digits)) if re.fullmatch("(?:[0-9a-f]{2})+", digits) else None
        if not chain or chain.end.hex() != end:
            raise line.fault("proof-link", "This secret does not hash to the end of the chain.")
        chains.append(chain)
    return chains


def _check_salts_and_keys(
    lines: Sequence[Line], seals: Mapping[Line, Sealed | Opened], chains: Sequence[Chain]
) -> None:
    """They are in the digest, so a club that could pick them could steer the dice."""
    following = iter(chains)
    chain, salts = next(following, None), dict[int, str]()
    for line in lines:
        if isinstance(seal := seals.get(line), Sealed):
            salts[seal.number] = chain.salt(seal.number).hex() if chain else ""
        elif seal:
            _require_derived(line, "salt", chain, fits=seal.salt == salts.get(seal.number))
        elif line.is_renewal:
            chain = next(following, None)
        for power, digest in _die_keys(line).items():
            fits = chain is not None and digest == key_digest(chain.die_key(power))
            _require_derived(line, "key", chain, fits=fits)


def _die_keys(line: Line) -> Mapping[str, str]:
    if (value := line.value_of("Secret dice")) is not None:
        power, _, digest = value.rpartition(" ")
        return {power: digest}
    return Renewal.read(line.text).die_keys if line.is_renewal else {}


def _require_derived(line: Line, what: str, chain: Chain | None, *, fits: bool) -> None:
    if not chain:
        raise line.fault(
            "proof-salt", f"The game is over, and no `Chain secret:` accounts for this {what}."
        )
    if not fits:
        raise line.fault("proof-salt", f"This {what} does not follow from the chain's secret.")


def _check_signed_last(lines: Sequence[Line]) -> None:
    *signed, last = lines
    if early := next((line for line in signed if line.value_of("Signature") is not None), None):
        raise early.fault("proof-signature", "Lines were added after the signature.")
    if last.value_of("Signature") is None:
        raise last.fault("proof-signature", "The record ends without the club's signature.")


def _check_signature(lines: Sequence[Line], terms: Terms) -> None:
    *signed, last = lines
    signature = last.value_of("Signature") or ""
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(terms.club_key)).verify(
            bytes.fromhex(signature), digest_after(EMPTY_DIGEST, (line.text for line in signed))
        )
    except (InvalidSignature, ValueError):
        raise last.fault(
            "proof-signature",
            "The signature does not fit: the record was changed after it was signed, or was "
            "signed with another key than the club key that it names.",
        ) from None
