from collections.abc import Callable, Iterator
from dataclasses import replace

from fieldpost.house_rules import RESEARCH, Game, HouseRule, Memory, page, turn
from fieldpost.house_rules.places import MAJOR_POWERS
from fieldpost.house_rules.technology import GROUP
from fieldpost.house_rules.technology.trees import TREE, TREES, tree_of
from fieldpost.referee.events import Researched
from fieldpost.referee.house.wording import Values
from fieldpost.referee.orders import BuyTokens, Order, Research
from fieldpost.referee.phases.research import BREAKTHROUGH, roll_among, undiscovered
from fieldpost.referee.points import Point
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal

RULE = HouseRule(
    "tech-trees",
    "Technology trees",
    GROUP,
    "Research goes into three trees, for land, sea and air, in place of the two charts. By itself "
    "this offers all seventeen technologies; with some of them named, only those.",
    """
    A token costs 5. A major power may hold one in each tree, and Germany and the USA two. In every
    turn it rolls a die for each token: land, then sea, then air. A 6 uses up the tokens of that
    tree, and one more die gives the place in its list, again and again until it finds something
    new. That works at once. Tokens that fail are kept.

    While a tree has nothing that could be found now, no token is bought for it, and those that
    are held wait unrolled. So do all the tokens of a power without its capital.
    """,
    excludes=("no-technology",),
)
TOKENS = Memory("tech-trees", dict[str, dict[str, int]], dict[str, dict[str, int]]())

too_early: Point[Callable[[Game, str], bool]] = Point(
    "`(game, technology)`: whether it cannot be found yet."
)
breakthrough: Point[Callable[[Game, str], None]] = Point(
    "`(game, technology)`: the mover has just found it."
)


@RULE.changes
def replace_the_charts(rules: Rules) -> Rules:
    return replace(rules, technologies={}).amend(science={"method": "none"})


@RULE.at(turn.order_veto)
def name_a_tree(game: Game, order: Order) -> Refusal | None:
    if isinstance(order, Research | BuyTokens):
        return RULE.refusal("Research reads `1 token for land`, or for `sea` or `air`.")
    return None


@RULE.order(RESEARCH, f"{{count:number}} token(s) for {TREE}", label="Buy research tokens")
def buy(game: Game, count: int, tree: str) -> None:
    mover, most = game.mover, _most_tokens(game.mover)
    if not most:
        raise RULE.refusal(f"{mover} is no major power, and does no research.")
    game.require_capital("research")
    if not _to_find(game, tree):
        raise RULE.refusal(f"The {tree} tree has nothing that {mover} could find now.")
    if (held := _tokens(game).get(tree, 0)) + count > most:
        raise RULE.refusal(f"{mover} may hold {most} in each tree, and has {held} for {tree}.")
    what = f"{count} token{'s' * (count > 1)} for {tree} research"
    game.pay_for(count * game.rules.science.cost, what)
    _hold(game, tree, held + count)


@buy.offered
def _purchases(game: Game) -> Iterator[Values]:
    counts = range(1, _most_tokens(game.mover) + 1)
    return ({"count": count, "tree": tree} for tree in TREES for count in counts)


@RULE.at(turn.phase_closes)
def roll_tokens(game: Game, phase: Phase) -> None:
    for tree in _under_way(game) if phase is Phase.RESEARCH else ():
        faces = game.roll("attacker", _tokens(game)[tree])
        game.tell(Researched(game.mover, f"{tree} research", faces, BREAKTHROUGH in faces, 0))
        if BREAKTHROUGH in faces:
            _hold(game, tree, 0)
            found = roll_among(game, _to_find(game, tree))
            for hook in breakthrough(game):
                hook(game, found)


@RULE.at(turn.hoped_for)
def _within_reach(game: Game) -> list[str]:
    return [name for tree in _under_way(game) for name in _to_find(game, tree)]


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    for power, tokens in TOKENS.of(game).items():
        if held := [f"{tokens[tree]} for {tree}" for tree in TREES if tokens.get(tree)]:
            yield f"{power} holds research tokens: {', '.join(held)}."


def _most_tokens(power: str) -> int:
    return 2 if power in ("Germany", "USA") else int(power in MAJOR_POWERS)


def _tokens(game: Game) -> dict[str, int]:
    return TOKENS.of(game).get(game.mover, {})


def _hold(game: Game, tree: str, count: int) -> None:
    TOKENS.set(game, {**TOKENS.of(game), game.mover: {**_tokens(game), tree: count}})


def _under_way(game: Game) -> list[str]:
    tokens = _tokens(game) if game.has_economy() else {}
    return [tree for tree in TREES if tokens.get(tree) and _to_find(game, tree)]


def _to_find(game: Game, tree: str) -> list[str]:
    left = (name for name in undiscovered(game) if tree_of(name) == tree)
    return [name for name in left if not any(hook(game, name) for hook in too_early(game))]
