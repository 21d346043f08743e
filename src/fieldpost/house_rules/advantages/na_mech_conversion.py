from collections.abc import Iterator

from fieldpost.house_rules import PURCHASES, Game, Memory
from fieldpost.house_rules.advantages.advantage import advantage
from fieldpost.house_rules.refits import refit, to_refit, where_to_refit
from fieldpost.house_rules.standalone.mech_infantry import NICKNAMES, NOT_FOR_SALE
from fieldpost.referee.house.wording import Values

RULE = advantage(
    "na-mech-conversion",
    6,
    "Mechanized conversion",
    "Once a turn an infantry on land becomes a `mech`, free of charge and at once.",
    "This gives no right to buy any.",
    units=(NOT_FOR_SALE,),
)
RULE.nicknames = NICKNAMES
DONE = Memory("na-mech-conversion", bool, False, for_a_turn=True)


@RULE.order(PURCHASES, "upgrade {count:N inf} in {space:space}", label="Mechanize an infantry")
def mechanize(game: Game, count: int, space: str) -> None:
    RULE.require_held(game)
    if count > 1 or DONE.of(game):
        raise RULE.refusal("One infantry is mechanized in a turn.")
    if game.board[space].sea:
        raise RULE.refusal("Only an infantry on land is mechanized.")
    refit(game, to_refit(game, RULE, count, "inf", space), space, "mech")
    DONE.set(game, True)


@mechanize.offered
def _infantry(game: Game) -> Iterator[Values]:
    if game.holds(game.mover, RULE.name):
        ashore = (space for space in where_to_refit(game, "inf") if not game.board[space].sea)
        yield from ({"count": 1, "space": space} for space in ashore)
