from collections.abc import Iterator
from itertools import filterfalse

from fieldpost.house_rules import DECLARE, Game, HouseRule, Memory, page, turn
from fieldpost.house_rules.bidding import GROUP
from fieldpost.house_rules.bidding.bid_value import BID_VALUE, ORDINARY_BIDS, bid_value
from fieldpost.house_rules.places import territories_of
from fieldpost.house_rules.reinforcements import bring_in, on_sale, shelf_of
from fieldpost.referee.house.lines import Basket, Shelf
from fieldpost.referee.house.slots import Posting
from fieldpost.referee.house.wording import Values
from fieldpost.referee.orders import Lot
from fieldpost.referee.state import Question

RULE = HouseRule(
    "axis-fund",
    "Axis fund",
    GROUP,
    "The Axis has a fund that grows by 1 each round. It is spent once, on units that appear at "
    "once, in an Axis turn or as an attack begins.",
    """
    In round 1 the fund is worth the `Bid value:`. It buys at list prices, for any Axis powers, and
    what is not spent is lost. It buys no buildings, nor units that need a technology. Each unit
    goes into a territory of its own power's, and a ship into a zone beside one that is not hostile.
    Units that are declared may move in that turn.

    The standing line fires when the Allies' combat movement closes. A raid is no attack. Its units
    join a battle that is to come, but a ship starts none, so it does not stop a landing.
    """,
    excludes=("italian-command", *ORDINARY_BIDS),
    settings=(BID_VALUE,),
)
SPENT = Memory("axis-fund", bool, False)
WORDING = "spend fund: {postings:postings}"


def worth(game: Game) -> int:
    return 0 if SPENT.of(game) else bid_value(game) + game.state.round - 1


@RULE.order(DECLARE, WORDING, label="Spend the fund")
def declare(game: Game, postings: tuple[Posting, ...]) -> None:
    if game.rules.side_of[game.mover] != "Axis":
        raise RULE.refusal("The fund is the Axis's to spend.")
    _spend(game, postings, game.mover)


@RULE.reaction(WORDING.capitalize(), label="Spend the fund", given_by=("Axis",))
def spend_in_defence(game: Game, question: Question, postings: tuple[Posting, ...]) -> None:
    _spend(game, postings, None)


@RULE.at(turn.attacks_declared)
def ask_when_attacked(game: Game) -> None:
    allied_turn = game.rules.side_of[game.mover] != "Axis"
    if allied_turn and game.turn.attacks and worth(game):
        spend_in_defence.ask(game, game.rules.sides["Axis"][0])


@declare.offered
def _in_an_axis_turn(game: Game) -> Iterator[Values]:
    if game.rules.side_of[game.mover] == "Axis":
        yield from _purchases(game, game.mover)


@spend_in_defence.offered
def _purchases(game: Game, power: str) -> Iterator[Values]:
    shelves: tuple[Shelf, ...] = ()
    for buyer in game.rules.sides["Axis"]:
        for at_sea in (False, True):
            goods = (traits for traits in on_sale(game) if (traits.domain == "sea") == at_sea)
            if places := _places(game, buyer, at_sea=at_sea):
                shelves += shelf_of(goods, worth(game), places, buyer)
    if shelves:
        yield {"postings": Basket(shelves, worth(game))}


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    yield "The Axis fund is spent." if SPENT.of(game) else f"The Axis fund is worth {worth(game)}."


def _spend(game: Game, postings: tuple[Posting, ...], usual_buyer: str | None) -> None:
    if SPENT.of(game):
        raise RULE.refusal("The fund is spent only once.")
    lots = [(lot, space) for units, space in postings for lot in units]
    if (cost := sum(game.rules.units[lot.kind].cost * lot.count for lot, _ in lots)) > worth(game):
        raise RULE.refusal(f"That costs {cost}, and the fund is worth {worth(game)}.")
    game.announce(f"The Axis spends its fund of {worth(game)}.")
    SPENT.set(game, True)
    for lot, space in lots:
        _place(game, lot, lot.power or usual_buyer or game.state.owners.get(space), space)


def _place(game: Game, lot: Lot, power: str | None, space: str) -> None:
    traits = game.rules.units[lot.kind]
    if power not in game.rules.sides["Axis"] or not power:
        raise RULE.refusal("The fund buys for Axis powers. Write whose: `Italy 2 inf in Libya`.")
    if traits not in on_sale(game) or lot.cargo or lot.damaged:
        raise RULE.refusal(f"The fund buys no such {traits.name}.")
    if space not in _places(game, power, at_sea=traits.domain == "sea"):
        raise RULE.refusal(
            f"The fund's units go into {power}'s own territories, and its ships into a zone beside "
            f"one that is not hostile. {space} will not do for a {traits.name}."
        )
    bring_in(game, power, {lot.kind: lot.count}, space)


def _places(game: Game, power: str, *, at_sea: bool) -> list[str]:
    land = territories_of(game, power)
    if not at_sea:
        return land
    zones = dict.fromkeys(zone for name in land for zone in game.board.zones_off(name))
    return list(filterfalse(game.seen_by(power).hostile, zones))
