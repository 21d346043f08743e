"""A battle as a player enters it."""

from typing import Literal

from msgspec import Struct

from fieldpost.referee import play
from fieldpost.referee.battle.fighting import is_unopposed, line_up
from fieldpost.referee.editions import rules_for
from fieldpost.referee.game import Game
from fieldpost.referee.notation.skirmishes import read_loss_order, read_skirmish
from fieldpost.referee.orders import LossOrder
from fieldpost.referee.skirmish import stage
from fieldpost.refusal import Refusal

MOST_UNITS = 300
"""On one side."""


class Plan(Struct, frozen=True, omit_defaults=True):
    edition: str
    attackers: str
    defenders: str
    options: tuple[str, ...] = ()
    ground: Literal["land", "landing", "sea"] = "land"
    bombarding: str = ""
    attacker_technology: str = ""
    defender_technology: str = ""
    attacker_losses: str = ""
    defender_losses: str = ""
    """An order of losses. A side that gives none is asked."""

    def __str__(self) -> str:
        """All but the armies."""
        given = {
            "bombarding": self.bombarding,
            "attacker's technology": self.attacker_technology,
            "defender's technology": self.defender_technology,
            "attacker's order of losses": self.attacker_losses,
            "defender's order of losses": self.defender_losses,
        }
        rules = ", ".join((rules_for(self.edition, self.options).title, *self.options, self.ground))
        return "; ".join((rules, *(f"{name} {text}" for name, text in given.items() if text)))


def staged(plan: Plan) -> Game:
    """The armies face to face, with their orders of losses given and no die rolled."""
    rules = rules_for(plan.edition, plan.options)
    if plan.ground == "sea" and plan.bombarding:
        raise Refusal("combat-bombardment", "Ships bombard a landing, not a sea battle.")
    skirmish = read_skirmish(
        rules,
        plan.attackers,
        plan.defenders,
        sea=plan.ground == "sea",
        bombard=plan.bombarding,
        attacker_technology=plan.attacker_technology,
        defender_technology=plan.defender_technology,
    )
    for lots in (skirmish.attackers + skirmish.bombarding, skirmish.defenders):
        if sum(lot.count for lot in lots) > MOST_UNITS:
            raise Refusal("limit", f"A side has at most {MOST_UNITS} units in one battle.")
    game, space = stage(skirmish, landing=plan.ground == "landing"), skirmish.space
    if is_unopposed(game, space):
        raise Refusal("units", "Nobody defends, so there is nothing to roll.")
    commander = line_up(game, game.turn.engagements[0]).commander
    for text, power in ((plan.attacker_losses, None), (plan.defender_losses, commander)):
        if text:
            game = play.apply(game, LossOrder(space, read_loss_order(rules, text), power))
    return game
