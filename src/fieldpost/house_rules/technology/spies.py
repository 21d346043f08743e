from collections.abc import Callable, Iterator, Sequence

from fieldpost.house_rules import PURCHASES, Game, HouseRule, page
from fieldpost.house_rules.places import MAJOR_POWERS
from fieldpost.house_rules.technology import GROUP
from fieldpost.house_rules.technology.tech_trees import breakthrough
from fieldpost.house_rules.technology.trees import TREE, TREES, tree_of
from fieldpost.referee.covert import Plot
from fieldpost.referee.house.secret_orders import SecretOrder
from fieldpost.referee.house.wording import Values
from fieldpost.referee.notation.names import items_by_power
from fieldpost.referee.phases.turns import sits_out
from fieldpost.referee.points import Point
from fieldpost.referee.state import Question

PRICES = {"an enemy": 10, "an ally": 5}
SUCCESS = 4

RULE = HouseRule(
    "spies",
    "Spies",
    GROUP,
    "A spy waits in secret in one tree of another power, and may copy what it finds there.",
    """
    A spy costs 10, and a major power may have one for each target and tree. Only the USSR spies on
    allies, for 5. Everyone sees that a spy was bought, and its price. Its target and tree stay
    under a seal.

    When the target's research finds something in that tree that the spy's owner lacks, the spy is
    revealed and rolls a die: on 4, 5 or 6 its owner has the technology too. Either way it is used
    up. A standing line makes it wait for certain technologies. Several spies roll in turn order.

    A head gives those that are already bought as
    `Agents: USSR spy on Japan air, Japan counter-spy for air`.
    """,
    needs=("tech-trees",),
)
SPY = SecretOrder(
    RULE,
    PURCHASES,
    (
        f"[{{count:number}} ]spy on {{target:power}} {TREE}",
        f"{{count:number}} spies on {{target:power}} {TREE}",
    ),
    public=f"1 spy on {{whom:{'|'.join(PRICES)}}}",
    label="Buy a spy",
)

challenged: Point[Callable[[Game, str, str], bool]] = Point(
    "`(game, owner, technology)`: whether a revealed spy's roll is left to another rule."
)


@SPY.checked
def recruit(
    game: Game, power: str, others: Sequence[Values], target: str, tree: str, count: int = 1
) -> Values:
    if power == target or not {power, target} <= {*MAJOR_POWERS}:
        raise RULE.refusal("One major power spies on another.")
    if sits_out(game, target):
        raise RULE.refusal(f"{target} is out of the war, and has nothing more to spy on.")
    allied = game.rules.side_of[power] == game.rules.side_of[target]
    if allied and power != "USSR":
        raise RULE.refusal("Only the USSR spies on an ally.")
    if count + sum((spy["target"], spy["tree"]) == (target, tree) for spy in others) > 1:
        raise RULE.refusal(f"{power} may have one spy on {target} {tree}, and no second.")
    return {"whom": "an ally" if allied else "an enemy"}


@SPY.placed
def pay(game: Game, whom: str) -> None:
    game.require_capital("buy a spy")
    game.pay_for(PRICES[whom], f"a spy on {whom}")


@RULE.at(breakthrough)
def alert(game: Game, technology: str) -> None:
    for power in game.rules.powers:
        if power != game.mover and not sits_out(game, power):
            SPY.ask(game, power, technology)


@SPY.due
def sees_it(game: Game, question: Question, spy: Plot) -> bool:
    there = (spy.values["target"], spy.values["tree"]) == (game.mover, tree_of(question.about))
    return there and not game.holds(spy.power, question.about)


@SPY.restrained(
    f"Spy on {{target:power}} {TREE} waits for {{technologies:technologies}}",
    label="Make a spy wait",
    one_for_each=("target", "tree"),
)
def waits(
    question: Question, spy: Plot, target: str, tree: str, technologies: Sequence[str]
) -> bool:
    meant = (spy.values["target"], spy.values["tree"]) == (target, tree)
    return meant and question.about not in technologies


@SPY.revealed
def break_cover(game: Game, question: Question, spy: Plot) -> None:
    owner, technology = spy.power, question.about
    game.announce(f"A spy of {owner}'s is revealed in {game.mover}'s work on {technology}.")
    if not any(hook(game, owner, technology) for hook in challenged(game)):
        steal(game, owner, technology)


def steal(game: Game, owner: str, technology: str) -> None:
    (face,) = game.roll("defender", 1)
    result = f"{owner} gains {technology}" if face >= SUCCESS else "fails"
    game.announce(f"{owner}'s spy rolls {face}, and {result}.")
    if face >= SUCCESS:
        game.learn(technology, owner)


@SPY.described
def _post(spy: Plot) -> str:
    return f"{spy.power} has a spy on {spy.values['target']} {spy.values['tree']}."


@SPY.whole.offered
def _posts(game: Game) -> Iterator[Values]:
    for target in MAJOR_POWERS:
        yield from ({"count": 1, "target": target, "tree": tree} for tree in trees_in(game))


@waits.offered
def _prizes(game: Game, power: str) -> Iterator[Values]:
    for target in MAJOR_POWERS if SPY.covers(game, power) else ():
        for name in game.rules.technologies:
            if not (power == target or game.holds(power, name) or game.holds(target, name)):
                yield {"target": target, "tree": tree_of(name), "technologies": (name,)}


def trees_in(game: Game) -> list[str]:
    """Those that have a technology in this game."""
    return [tree for tree in TREES if tree in map(tree_of, game.rules.technologies)]


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    for power in MAJOR_POWERS:
        if count := len(SPY.covers(game, power)):
            yield f"{power} has {count} {'spy' if count == 1 else 'spies'} at work."


@RULE.head("Agents")
def read_agents(game: Game, text: str) -> Iterator[tuple[str, str]]:
    for power, line in items_by_power(game.rules, text, "Agents: UK spy on Japan air"):
        if line.lower().startswith("counter") and "counter-spies" not in game.rules.house:
            raise RULE.refusal("That needs the option `counter-spies`.")
        yield power, line
