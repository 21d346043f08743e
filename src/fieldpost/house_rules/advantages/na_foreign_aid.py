from collections.abc import Iterator

from fieldpost.house_rules import DECLARE, Game, Memory
from fieldpost.house_rules.advantages.advantage import advantage
from fieldpost.referee.battle.volleys import FACES
from fieldpost.referee.house.wording import Values
from fieldpost.referee.phases.turns import sits_out

RULE = advantage(
    "na-foreign-aid",
    10,
    "Foreign aid",
    "Once a turn, give an ally cash: the amount that you name, but no more than a die shows.",
    """
    It arrives at once and is never repaid. The ally must hold its capital. China can take it only
    under `kmt-aid`, the Communists under `china-truce`, and Free Italy under `italy-cobelligerent`.
    """,
)
GIVEN = Memory("na-foreign-aid", bool, False, for_a_turn=True)


@RULE.order(DECLARE, "aid {cash:number} to {ally:power}", label="Send foreign aid")
def send(game: Game, cash: int, ally: str) -> None:
    RULE.require_held(game)
    if GIVEN.of(game):
        raise RULE.refusal("Aid is sent once in a turn.")
    if ally == game.mover or not game.is_friend(ally) or sits_out(game, ally):
        raise RULE.refusal(f"Aid goes to an ally of {game.mover}'s, and {ally} is none.")
    if not game.has_treasury(ally):
        raise RULE.refusal(f"{ally} has no use for cash in this game.")
    if not game.holds_capital(ally):
        raise RULE.refusal(f"{ally} takes no aid until its capital is freed.")
    GIVEN.set(game, True)
    (face,) = game.roll("attacker", 1)
    game.announce(f"{game.mover} offers {ally} {cash} IPC{'s' * (cash > 1)}, and rolls {face}.")
    if sent := min(cash, face, game.state.cash[game.mover]):
        game.transfer(game.mover, -sent, f"aid to {ally}")
        game.transfer(ally, sent, f"aid from {game.mover}")


@send.offered
def _gifts(game: Game) -> Iterator[Values]:
    if game.holds(game.mover, RULE.name):
        for cash in range(1, min(game.state.cash[game.mover], FACES) + 1):
            yield from ({"cash": cash, "ally": ally} for ally in game.rules.powers)
