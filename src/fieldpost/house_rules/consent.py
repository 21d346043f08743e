"""Declarations that need an ally's leave."""

from fieldpost.house_rules import Game, HouseRule
from fieldpost.referee.battle.sides import forbid
from fieldpost.referee.events import Declined
from fieldpost.referee.state import Question


def decline(game: Game, rule: HouseRule, question: Question, line: str) -> None:
    """A record is refused at the declaration. At a table it is void, and may be made again."""
    message = f"{question.power} has not agreed to that. It takes the standing line `{line}`."
    forbid(game, rule.refusal(message), question.step)
    *earlier, declaration = game.turn.given
    game.turn.given = tuple(earlier)
    words = f"`{declaration.line}` lapses, and {game.mover} keeps the right. {message}"
    game.tell(Declined(rule.name, words))
