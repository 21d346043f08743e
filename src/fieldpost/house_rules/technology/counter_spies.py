from collections.abc import Iterator, Sequence

from fieldpost.house_rules import PURCHASES, Game, HouseRule, page
from fieldpost.house_rules.places import MAJOR_POWERS
from fieldpost.house_rules.technology import GROUP
from fieldpost.house_rules.technology.spies import challenged, steal, trees_in
from fieldpost.house_rules.technology.trees import TREE, tree_of
from fieldpost.referee.covert import Plot
from fieldpost.referee.house.secret_orders import SecretOrder
from fieldpost.referee.house.wording import Values
from fieldpost.referee.state import Question

PRICE = 10

RULE = HouseRule(
    "counter-spies",
    "Counter-spies",
    GROUP,
    "A counter-spy guards one of its owner's trees in secret, and catches one spy there.",
    """
    It costs 10, and a major power may have one in each tree. Everyone sees that one was bought,
    but not for which. When a spy is revealed in that tree, both are removed before the spy can
    roll. Of several spies it stops the first in turn order.
    """,
    needs=("spies",),
)
GUARD = SecretOrder(
    RULE,
    PURCHASES,
    (f"[{{count:number}} ]counter-spy for {TREE}", f"{{count:number}} counter-spies for {TREE}"),
    public="1 counter-spy",
    label="Buy a counter-spy",
)


@GUARD.checked
def recruit(game: Game, power: str, others: Sequence[Values], tree: str, count: int = 1) -> Values:
    if power not in MAJOR_POWERS:
        raise RULE.refusal(f"{power} is no major power, and has no research to guard.")
    if count + sum(guard["tree"] == tree for guard in others) > 1:
        raise RULE.refusal(f"{power} may have one counter-spy for {tree}, and no second.")
    return {}


@GUARD.placed
def pay(game: Game) -> None:
    game.require_capital("buy a counter-spy")
    game.pay_for(PRICE, "a counter-spy")


@RULE.at(challenged)
def challenge(game: Game, owner: str, technology: str) -> bool:
    return GUARD.ask(game, game.mover, f"{owner} {technology}")


@GUARD.due
def is_in_that_tree(game: Game, question: Question, guard: Plot) -> bool:
    _, technology = question.about.split()
    return bool(guard.values["tree"] == tree_of(technology))


@GUARD.revealed
def catch(game: Game, question: Question, guard: Plot) -> None:
    owner, _ = question.about.split()
    game.announce(f"{guard.power}'s counter-spy catches {owner}'s spy. Both are removed.")


@GUARD.revealing.otherwise
def let_through(game: Game, question: Question) -> None:
    steal(game, *question.about.split())


@GUARD.described
def _post(guard: Plot) -> str:
    return f"{guard.power} has a counter-spy for {guard.values['tree']}."


@GUARD.whole.offered
def _posts(game: Game) -> Iterator[Values]:
    return ({"count": 1, "tree": tree} for tree in trees_in(game))


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    for power in MAJOR_POWERS:
        if count := len(GUARD.covers(game, power)):
            yield f"{power} has {count} counter-{'spy' if count == 1 else 'spies'} on guard."
