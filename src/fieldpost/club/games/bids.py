"""Sealed bids for a side. Whoever calls holds the game's row, so they are opened once."""

import hmac
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from fieldpost import catalogue
from fieldpost.club.games import letters, teams
from fieldpost.club.games.models import Bid, Draw, Game, Player, Side
from fieldpost.dice.sources import KeyedDice
from fieldpost.refusal import Refusal


def check_terms(edition: str, options: Sequence[str], bid_for: str) -> None:
    """Refuse options that do not go together, or that leave no room for the bid."""
    if not bid_for:
        catalogue.check_options(edition, options)
        return
    info = catalogue.EDITIONS[edition]
    if bid_for not in info.bids:
        sides = " or the ".join(info.bids)
        raise Refusal("bid", f"In {info.title}, a bid can only go to the {sides}.")
    prefix = catalogue.bid_prefix(edition, options, bid_for)
    if any(option.startswith(prefix) for option in options):
        raise Refusal("bid", f"The bid of the {bid_for} is either fixed or sealed, not both.")
    catalogue.check_options(edition, [*options, f"{prefix}0"])


def invite(game: Game) -> None:
    """Bind the club to the draw before anybody bids."""
    Draw.objects.create(game=game, secret=secrets.token_hex(32))


def seal(game: Game, player: Player, amount: int | None) -> None:
    """Make or change a team's bid, or with None leave it as it is. The second opens both."""
    if not game.bid_for:
        if amount is not None:
            raise Refusal("bid", f"The sides of game {game.number} are given: there is no bid.")
        return
    standing = game.bids.filter(team=player.team).first()
    if standing and amount in (None, standing.amount):
        return
    if not game.bids_are_sealed:
        raise Refusal("bids-opened", "Both bids are in and have been opened, so yours stands.")
    if amount is None or amount < 0:
        raise Refusal("bid", f"Bid what you would need to play the {game.bid_for}: 0 or more.")
    catalogue.check_options(game.edition, _with_bid(game, amount))
    game.bids.update_or_create(team=player.team, defaults={"amount": amount, "words": player.words})
    if game.bids.count() == 2:
        _open(game)


def _with_bid(game: Game, amount: int) -> list[str]:
    prefix = catalogue.bid_prefix(game.edition, game.options, game.bid_for)
    return [*game.options, f"{prefix}{amount}"]


def _open(game: Game) -> None:
    bids = list(game.bids.all())
    lower = min(bids, key=lambda bid: bid.amount)
    if bids[0].amount == bids[1].amount:
        lower = bids[0 if _die(game.draw, bids) <= 3 else 1]
    game.bid = lower.amount
    game.options = _with_bid(game, lower.amount)
    game.save()
    teams.give_sides(game, lower.team, game.bid_for)
    letters.tell(game.members(), "bids_opened", game, opening=opening_of(game))


def _die(draw: Draw, bids: Sequence[Bid]) -> int:
    """docs/games.md gives the scheme. Stored games depend on every byte of it."""
    shares = b"".join(sha256(bid.words.encode()).digest() for bid in bids)
    key = hmac.digest(draw.secret.encode(), b"fieldpost draw 1" + shares, "sha256")
    return KeyedDice(key).roll("attacker", 1)[0]


@dataclass(frozen=True)
class Opening:
    """All that is public once both bids are in."""

    bids: list[tuple[Side, Bid]]
    taker: Side
    draw: Draw
    die: int | None
    """Only a tie is rolled for."""


def opening_of(game: Game) -> Opening | None:
    if game.bid is None or not (bids := list(game.bids.all())):
        return None
    return Opening(
        [(game.side(bid.team), bid) for bid in bids],
        next(side for side in game.sides() if side.name == game.bid_for),
        game.draw,
        _die(game.draw, bids) if bids[0].amount == bids[1].amount else None,
    )
