from fieldpost.house_rules import Game, HouseRule, economy
from fieldpost.house_rules.places import WESTERN_ALLIES
from fieldpost.house_rules.standalone import GROUP

RULE = HouseRule(
    "no-western-spoils",
    "No Western spoils",
    GROUP,
    "The UK and the USA collect only for territories that were their own at first.",
    """
    Whatever else they take pays nobody. Its factory, victory city and treasury count as usual, and
    so do objectives.
    """,
)


@RULE.at(economy.pays)
def only_their_own(game: Game, space: str) -> bool:
    owner = game.state.owners.get(space)
    return owner not in WESTERN_ALLIES or game.board[space].original_owner == owner
