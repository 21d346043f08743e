"""Rolling for technology."""

from fieldpost.referee import limits
from fieldpost.referee.events import Discovered, Researched
from fieldpost.referee.game import Game
from fieldpost.referee.orders import BuyTokens, Research
from fieldpost.refusal import Refusal

BREAKTHROUGH = 6

_EXAMPLES = {"named dice": "2 dice for rockets", "dice": "2 dice", "tokens": "2 tokens for chart 1"}


def research(game: Game, order: Research) -> None:
    _require(game, "named dice" if order.technology else "dice")
    if game.turn.researched:
        raise Refusal("research", "A power researches once a turn, with all its dice together.")
    unknown = undiscovered(game)
    if not unknown or order.technology not in (None, *unknown):
        raise Refusal(
            "research", f"{game.mover} has {order.technology or 'every advance'} already."
        )
    cost = order.dice * game.rules.science.cost
    game.pay(cost, f"{order.dice} research dice")
    game.turn.researched = True
    faces = game.roll("attacker", order.dice)
    wanted = game.rules.technologies[order.technology].number if order.technology else BREAKTHROUGH
    game.tell(Researched(game.mover, order.technology or "", faces, wanted in faces, cost))
    if not order.technology:
        for _ in range(faces.count(wanted)):
            _roll_on_chart(game, 1)
    elif wanted in faces:
        _discover(game, order.technology)


def buy_tokens(game: Game, order: BuyTokens) -> None:
    _require(game, "tokens")
    state, mover = game.state, game.mover
    chart = order.chart or state.charts.get(mover)
    if chart not in open_charts(game):
        charts = " or ".join(map(str, open_charts(game))) or "none"
        raise Refusal(
            "research", f"Name a chart, as in `1 token for chart 1`. With advances left: {charts}."
        )
    assert chart
    if order.count:
        game.pay_for(order.count * game.rules.science.cost, f"{order.count} research tokens")
        state.tokens[mover] = state.tokens.get(mover, 0) + order.count
    state.charts[mover] = chart
    game.turn.researched = True
    game.announce(f"{mover} researches chart {chart}.")


def close(game: Game) -> None:
    """Tokens are rolled in every turn, ordered or not."""
    tokens = game.state.tokens.get(game.mover)
    if tokens and game.has_economy():
        faces = game.roll("attacker", tokens)
        game.tell(Researched(game.mover, "", faces, BREAKTHROUGH in faces, 0))
        if BREAKTHROUGH in faces:
            del game.state.tokens[game.mover]
            _roll_on_chart(game, game.state.charts[game.mover])


def undiscovered(game: Game) -> list[str]:
    known = (*game.state.technology[game.mover], *game.turn.breakthroughs)
    return [name for name in game.rules.technologies if name not in known]


def open_charts(game: Game) -> list[int]:
    return sorted({game.rules.technologies[name].chart for name in undiscovered(game)})


def can_research(game: Game) -> bool:
    """Whether the mover has anything to decide in this phase."""
    science, state = game.rules.science, game.state
    if science.method == "none" or not has_laboratories(game) or game.turn.researched:
        return False
    means = state.cash[game.mover] >= science.cost or game.mover in state.tokens
    return means and bool(undiscovered(game))


def _require(game: Game, method: str) -> None:
    played = game.rules.science.method
    if played == "none":
        raise Refusal("research", "There is no research in this game.")
    if played != method:
        raise Refusal("research", f"In {game.rules.title}, research reads `{_EXAMPLES[played]}`.")
    require_laboratories(game)


def has_laboratories(game: Game) -> bool:
    return game.has_economy() and game.mover not in game.rules.without_technology


def require_laboratories(game: Game) -> None:
    game.require_capital("research")
    if not has_laboratories(game):
        raise Refusal("research", f"{game.mover} has no technology, and does no research.")


def _roll_on_chart(game: Game, chart: int) -> None:
    advances = game.rules.technologies
    if unknown := [name for name in undiscovered(game) if advances[name].chart == chart]:
        roll_among(game, unknown)


def roll_among(game: Game, advances: list[str]) -> str:
    """Again and again, until the die shows one of them, which the mover discovers."""
    unknown = {game.rules.technologies[name].number: name for name in advances}
    faces: list[int] = []
    while not faces or faces[-1] not in unknown:
        if len(faces) > limits.BLOODLESS_ROUNDS:
            raise Refusal(
                "dice-endless",
                "With these dice the roll on the chart is repeated for ever. "
                "End the attacker's queue with an advance that is not yet held.",
            )
        faces += game.roll("attacker", 1)
    game.tell(Discovered(game.mover, unknown[faces[-1]], faces))
    _discover(game, unknown[faces[-1]])
    return unknown[faces[-1]]


def _discover(game: Game, technology: str) -> None:
    if game.rules.science.waits_for_turn_end:
        game.turn.breakthroughs += (technology,)
    else:
        game.learn(technology)
