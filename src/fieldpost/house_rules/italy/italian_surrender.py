import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fieldpost.house_rules import Game, HouseRule, Memory, economy, page, turn
from fieldpost.house_rules.italy import GROUP, break_up, contested_land
from fieldpost.house_rules.italy.break_up import FREE_ITALY, GERMANY, ITALY
from fieldpost.house_rules.places import AFRICA
from fieldpost.referee.house.lines import Basket, Shelf
from fieldpost.referee.house.slots import Posting
from fieldpost.referee.house.wording import Values
from fieldpost.referee.orders import Lot
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Question
from fieldpost.referee.units import Unit, army_of

RULE = HouseRule(
    "italian-surrender",
    "Italian surrender",
    GROUP,
    "Once Italy is out of Africa and the Allies hold Balkans or Italy, it surrenders on a 6. Half "
    "of its army becomes German, and half joins the Allies as Free Italy.",
    """
    The die is rolled as Italy's turn begins, while no Italian land unit, not even a gun, is in
    Africa. A surrender is for good, and ends that turn.

    - Italy's cash, aircraft and ships go, and all cargo with them. An ally's aircraft on its
      carriers land as if those had sunk.
    - Its land combat units are dealt into two lots, dearest first and each to the cheaper lot, or
      to Germany's if they are level. Among equals, those in Italy come first, then the others by
      territory. Germany may name its own lot instead, if that leaves the two no further apart.
      Italians aboard an ally's transport are in neither lot, and become German.
    - An Italian territory with no `Free-Italy` unit becomes German, with its guns and buildings. An
      Axis territory with only Free Italians becomes theirs, or is liberated. Italy's territories no
      longer go back to anyone, and Italy is no capital.
    - A territory with units of both sides is **contested**. It has no owner, pays nobody, builds
      nothing and is nobody's city or capital. Its guns and buildings are listed as German. Either
      side may enter or leave it, but not pass through. There is a battle only after a combat move
      into it, or on `Italy: attack` under `Combat:`. A side that is left alone takes control, by
      its power with the dearest units there. Aircraft may land in it beside their side's garrison.
    - `Free-Italy` is an Allied power with no technology and no income. The UK's player plays it, in
      Italy's place from the next round.

    A record whose head names `Free-Italy` starts after the surrender: Italy's other territories and
    land units are German, and where the position has both sides, it is contested.
    """,
    powers=(FREE_ITALY,),
    nicknames={FREE_ITALY: ("Free Italian",)},
)
FIRST_TURN = Memory[int | None]("italian-surrender", int | None, None)
"""The round of Free Italy's."""
SURRENDERS_ON = 6

RULE.at(turn.phase_closes)(contested_land.settle)
RULE.at(page.markers)(contested_land.markers)


@RULE.changes
def add_free_italy(rules: Rules) -> Rules:
    return replace(
        rules.with_power(FREE_ITALY, "Allies", after=ITALY, played_by="UK"),
        without_cash=(*rules.without_cash, FREE_ITALY),
        without_technology=(*rules.without_technology, FREE_ITALY),
    )


@RULE.at(economy.pays)
def has_a_collector(game: Game, space: str) -> bool:
    return game.state.owners.get(space) != FREE_ITALY or game.has_treasury(FREE_ITALY)


@RULE.at(turn.sits_out)
def is_yet_to_come(game: Game, power: str) -> bool:
    if power != FREE_ITALY:
        return False
    first = FIRST_TURN.of(game)
    return first is None or game.state.round < first


def is_wavering(game: Game) -> bool:
    in_africa = any(
        unit.power == ITALY and traits.domain == "land" and not traits.building
        for territory in AFRICA
        for unit in game.units_in(territory)
        for traits in [game.type_of(unit)]
    )
    return not in_africa and any(game.side_holds("Allies", name) for name in ("Balkans", ITALY))


@RULE.at(turn.turn_begins)
def roll_for_surrender(game: Game) -> None:
    if game.mover != ITALY or not is_wavering(game):
        return
    (face,) = game.roll("attacker", 1)
    outcome = "surrenders" if face == SURRENDERS_ON else "fights on"
    game.announce(f"Italy rolls {face} for its surrender, and {outcome}.")
    if face == SURRENDERS_ON:
        game.turn.cut_short = True
        FIRST_TURN.set(game, game.state.round + 1)
        break_up.disarm(game)
        if break_up.army(game):
            pick.ask(game, GERMANY)
        else:
            break_up.share_out(game, ())


@RULE.reaction(
    "On Italian surrender take {postings:postings}",
    "On Italian surrender, take {postings:postings}",
    label="Pick Germany's half of the Italian army",
    given_by=(GERMANY,),
)
def pick(game: Game, question: Question, postings: tuple[Posting, ...]) -> None:
    left, german = break_up.army(game), list[Unit]()
    for lot, space in ((lot, space) for units, space in postings for lot in units):
        there = [u for u in left if (left[u], u.kind) == (space, lot.kind) and u not in german]
        if len(there) < lot.count or lot.power not in (None, ITALY):
            raise RULE.refusal(f"Italy has {len(there)} {lot.kind} to take in {space}.")
        german += there[: lot.count]
    total, most = break_up.worth(game, left), break_up.gap(game, break_up.usual_lot(game))
    if break_up.gap(game, german) > most:
        low, high = (total - most) // 2, (total + most) // 2
        raise RULE.refusal(
            f"Those are worth {break_up.worth(game, german)} of the army's {total}. "
            f"Germany's lot must be worth {f'{low} to ' * (low < high)}{high}."
        )
    break_up.share_out(game, german)


@pick.otherwise
def deal(game: Game, question: Question) -> None:
    break_up.share_out(game, break_up.usual_lot(game))


@pick.offered
def _any_lot(game: Game, power: str) -> Iterator[Values]:
    army = break_up.army(game)
    shelves = tuple(
        Shelf(most, {kind: game.types_of(ITALY)[kind].cost for kind in most}, spaces=(space,))
        for space in dict.fromkeys(army.values())
        for most in [army_of(unit for unit in army if army[unit] == space)]
    )
    if shelves:
        total = break_up.worth(game, army)
        most = break_up.gap(game, break_up.usual_lot(game))
        yield {"postings": Basket(shelves, (total + most) // 2)}


@pick.answered
def _lots(game: Game, question: Question) -> Iterator[Values]:
    """The two usual ones, ready made, and then any other."""
    army, usual = break_up.army(game), break_up.usual_lot(game)
    for lot in filter(None, (usual, [unit for unit in army if unit not in usual])):
        counts = Counter((army[unit], unit.kind) for unit in lot)
        yield {"postings": [Posting((Lot(n, kind),), at) for (at, kind), n in counts.items()]}
    yield from _any_lot(game, question.power)


@RULE.at(turn.head_is_read)
def start_after_it(game: Game, lines: Sequence[str]) -> None:
    if not any(re.search(r"(?i)\bfree\W?ital", line) for line in lines):
        return
    if game.state.technology[FREE_ITALY]:
        raise RULE.refusal("Free-Italy has no technology.")
    told = len(game.events)
    FIRST_TURN.set(game, game.state.round)
    break_up.disarm(game)
    break_up.share_out(game, break_up.army(game))
    del game.events[told:]


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    if FIRST_TURN.of(game):
        yield "Italy has surrendered."
    elif is_wavering(game):
        yield f"As things stand, Italy surrenders if its turn begins with a {SURRENDERS_ON}."
