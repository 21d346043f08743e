from collections.abc import Iterator

from fieldpost.house_rules import Game, HouseRule, Memory, economy, movement, page, turn
from fieldpost.house_rules.places import territories_of
from fieldpost.house_rules.reinforcements import bring_in, on_sale, shelf_of
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.board import alphabetical
from fieldpost.referee.house.lines import Basket
from fieldpost.referee.house.slots import Posting
from fieldpost.referee.house.wording import Values
from fieldpost.referee.orders import Lot, Move, Order, Rocket
from fieldpost.referee.state import Phase, Question
from fieldpost.referee.units import Unit, UnitType
from fieldpost.refusal import Refusal

LOAN = 12

RULE = HouseRule(
    "non-aggression-pact",
    "Non-aggression pact",
    GROUP,
    "The USSR may not attack Japan's territories until Berlin falls. If Japan attacks first, the "
    f"USSR may place up to {LOAN} IPCs of troops at once, on credit.",
    """
    The pact ends when the Allies take the territory Germany, or when Japan makes a combat move
    into a Soviet territory. As that combat movement closes, the USSR may place land and air units
    at list prices, in territories of its own that Japan attacks or that border Japan's. They defend
    at once, and their price comes off its next incomes. With no standing line the right lapses, and
    there is none once Berlin has fallen. "The attacked territory" is the first alphabetically.
    Lines for different territories all stand, and are followed in turn while the credit lasts.
    """,
)
ENDED = Memory("non-aggression-pact", bool, False)
DEBT = Memory("non-aggression-pact debt", int, 0)


def _stands(game: Game) -> bool:
    return not ENDED.of(game) and not game.side_holds("Allies", "Germany")


def _breach(game: Game, territory: str) -> Refusal | None:
    if game.state.owners.get(territory) != "Japan" or not _stands(game):
        return None
    return RULE.refusal(f"{territory} is Japan's, and the pact binds the USSR until Berlin falls.")


@RULE.at(movement.entry_veto)
def no_march(game: Game, traits: UnitType, here: str, there: str) -> Refusal | None:
    return _breach(game, there) if game.mover == "USSR" and traits.domain == "land" else None


@RULE.at(movement.moved)
def no_strike(game: Game, move: Move, units: list[Unit]) -> None:
    """In a combined turn it is the units that are bound, whoever orders them."""
    attacking = game.state.phase is Phase.COMBAT_MOVEMENT and any(u.power == "USSR" for u in units)
    if attacking and (refusal := _breach(game, move.destination)):
        raise refusal


@RULE.at(turn.order_veto)
def no_rocket(game: Game, order: Order) -> Refusal | None:
    if not isinstance(order, Rocket):
        return None
    crews = {unit.power for unit in game.own_in(order.origin) if game.type_of(unit).rocket_range}
    return _breach(game, order.target) if crews == {"USSR"} else None


@RULE.at(turn.phase_closes)
def remember_berlin(game: Game, phase: Phase) -> None:
    if game.side_holds("Allies", "Germany"):
        ENDED.set(game, True)


@RULE.at(turn.attacks_declared)
def notice_invasion(game: Game) -> None:
    if game.is_enemy("USSR") and _stands(game) and _invaded(game):
        ENDED.set(game, True)
        game.announce("Japan breaks the non-aggression pact.")
        mobilize.ask(game, "USSR")


@RULE.reaction(
    "If Japan invades, place {units:units} in the attacked territory",
    "If Japan invades, place {postings:postings}",
    label="Place troops if Japan invades",
    given_by=("USSR",),
    one_for_each=("postings",),
    repeats=True,
)
def mobilize(
    game: Game, question: Question, units: tuple[Lot, ...] = (), postings: tuple[Posting, ...] = ()
) -> None:
    if units and not _under_attack(game):
        raise RULE.refusal("The USSR holds no territory that Japan attacks.")
    places, prices = _places(game), {traits.kind: traits.cost for traits in _goods(game)}
    for lots, space in postings or [Posting(units, places[0])]:
        for lot in lots:
            if lot.kind not in prices or lot.power not in (None, "USSR") or space not in places:
                raise RULE.refusal(f"Soviet land and air units go into {' or '.join(places)}.")
            if (debt := DEBT.of(game) + prices[lot.kind] * lot.count) > LOAN:
                raise RULE.refusal(f"The troops may cost {LOAN} IPCs at most.")
            bring_in(game, "USSR", {lot.kind: lot.count}, space)
            DEBT.set(game, debt)


@mobilize.offered
def _plans(game: Game, power: str) -> Iterator[Values]:
    if _stands(game):
        yield {"units": Basket(shelf_of(_goods(game), LOAN), LOAN)}
        if frontier := _frontier(game):
            yield {"postings": Basket(shelf_of(_goods(game), LOAN, frontier), LOAN)}


@mobilize.answered
def _answers(game: Game, question: Question) -> Iterator[Values]:
    credit, places = LOAN - DEBT.of(game), _places(game)
    if places and (shelves := shelf_of(_goods(game), credit, places)):
        yield {"postings": Basket(shelves, credit)}


@RULE.at(economy.takings)
def repayment(game: Game, power: str) -> Iterator[economy.Takings]:
    if power == "USSR" and (debt := DEBT.of(game)):
        yield economy.Takings("the troops raised against Japan", -debt, _repay, last=True)


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    yield f"The non-aggression pact {'stands' if _stands(game) else 'has ended'}."


def _repay(game: Game, collected: int) -> int:
    paid = min(DEBT.of(game), max(collected, 0))
    DEBT.set(game, DEBT.of(game) - paid)
    return -paid


def _goods(game: Game) -> list[UnitType]:
    return [traits for traits in on_sale(game) if traits.domain != "sea"]


def _places(game: Game) -> list[str]:
    """Those under attack come first."""
    return list(dict.fromkeys(_under_attack(game) + _frontier(game)))


def _under_attack(game: Game) -> list[str]:
    return [name for name in _invaded(game) if game.state.owners.get(name) == "USSR"]


def _frontier(game: Game) -> list[str]:
    japanese = set(territories_of(game, "Japan"))
    return [t for t in territories_of(game, "USSR") if japanese.intersection(game.board[t].borders)]


def _invaded(game: Game) -> list[str]:
    """The Soviet territories that Japanese units have gone into, alphabetically."""
    units = {unit.id: unit for there in game.state.units.values() for unit in there}
    entered = set[str]()
    for leg in game.turn.legs:
        for unit in (units[n] for n in leg.units if n in units and units[n].power == "Japan"):
            flies = game.type_of(unit).domain == "air"
            entered.update(game.journey(unit).route[-1:] if flies else leg.route[1:])
    return sorted((name for name in entered if game.first_owner(name) == "USSR"), key=alphabetical)
