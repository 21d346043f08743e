"""`fieldpost verify`"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from fieldpost.cli.files import read_record
from fieldpost.cli.referee import ALLIED
from fieldpost.refusal import Refusal

if TYPE_CHECKING:
    from fieldpost.proof import ProvenShuffles

_OR_RENEWED = "             or, after a renewal, to the end that it names"


@click.command()
@click.argument("file")
@click.option("--key", metavar="HEX", help="The club key that must have signed it.")
def verify(file: str, key: str | None) -> None:
    """Check an exported game's rolls or shuffles, or a dice book, and the signature, offline."""
    from fieldpost.dice.audit import is_book
    from fieldpost.referee.notation.text import decode

    if key is not None and not re.fullmatch(r"[0-9a-fA-F]{64}", key):
        raise click.BadParameter("A club key is 64 hexadecimal digits.", param_hint="--key")
    try:
        text = decode(read_record(file))
        (_verify_book if is_book(text) else _verify_game)(text, key)
    except Refusal as refusal:
        place = f"{file}, line {refusal.line}" if refusal.line else file
        click.echo(f"FAILED: {place}: {refusal.message}", err=True)
        raise SystemExit(1) from None
    if key is None:
        print("Anyone can make a key: compare this one with your club's, or name that with --key.")


def _verify_game(text: str, key: str | None) -> None:
    from fieldpost import proof

    if ALLIED.search(text):
        _tell_of_shuffles(proof.verify_shuffles(text, key))
        return
    proven = proof.verify(text, key)
    print(f"Game {proven.terms.game} is verified.")
    print(f"  Links      {proven.rolls:,} lead back to the chain's end, {proven.terms.chain_end}")
    if proven.renewals:
        print(_OR_RENEWED)
    print(f"  Dice       {proven.dice:,} follow from their links, the entropy and the orders")
    print("  Orders     all are legal, and each uses exactly the dice of its roll")
    if proven.seals:
        opened = proven.seals - proven.unopened
        print(f"  Seals      {opened:,} of {proven.seals:,} are opened, and hold what was sealed")
        salts = "follow from" if proven.is_disclosed else "are checked once the game is over, by"
        print(f"  Salts      {salts} the chain's secret")
    print(f"  Signature  made with the club key {proven.terms.club_key}")
    _tell_of_renewals([(line.number, line.text) for line in proven.renewals])
    if proven.corrections:
        print("It was corrected. The orders and rolls that were taken back are checked as well.")
    for line in proven.corrections:
        print(f"  Line {line.number:<5} {line.text}")


def _tell_of_shuffles(proven: "ProvenShuffles") -> None:
    terms = proven.terms
    if proven.is_open:
        print(f"Game {terms.game} is verified.")
        print(f"  Seed       follows from the entropy and the chain's end, {terms.chain_end}")
        print(f"  Seals      {proven.seals:,} fit the positions that the seed and orders lead to")
    else:
        print(f"Game {terms.game} is still running, so only its signature is verified.")
        print(f"  Seed       withheld; the club is bound to the chain's end, {terms.chain_end}")
        print(f"  Seals      {proven.seals:,} are not checked; the final record must have the same")
    print(f"  Signature  made with the club key {terms.club_key}")
    _tell_of_renewals([(line.number, line.text) for line in proven.renewals])


def _verify_book(text: str, key: str | None) -> None:
    from fieldpost.dice.audit import audit

    book = audit(text, key)
    head, rolls = book.head, len(book.rolls)
    print(f"Dice book {head.book}, kept for {head.kept_for}, is verified.")
    print(f"  Links      {rolls:,} lead back to the chain's end, {head.chain_end}")
    if book.renewals:
        print(_OR_RENEWED)
    print(f"  Dice       {book.dice:,} follow from their links and the requests")
    print(f"  Entropy    given for {rolls - book.without_entropy:,} of {rolls:,}")
    if book.omitted:
        print(f"  Left out   all before roll {book.omitted + 1}: the whole book shows them")
    print(f"  Signature  made with the club key {head.club_key}")
    _tell_of_renewals([(line, str(renewal)) for line, renewal in book.renewals.items()])


def _tell_of_renewals(lines: Sequence[tuple[int, str]]) -> None:
    if lines:
        print("The club was restored from a backup, and drew a new chain. No record can show what")
        print("had been played since that backup, or that the host did not pick the chain.")
    for number, text in lines:
        # Keys, links and seeds have been checked, and would only fill the screen.
        print(f"  Line {number:<5} {re.sub('; (secret dice|link) .*', '', text)}")
