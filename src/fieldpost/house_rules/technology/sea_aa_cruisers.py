from fieldpost.house_rules import Game
from fieldpost.house_rules.technology.trees import technology
from fieldpost.referee.battle import escape
from fieldpost.referee.battle.bearing import touches
from fieldpost.referee.battle.firing import gun_against
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Battle, Question

RULE = technology(
    "sea-aa-cruisers",
    6,
    "Anti-aircraft cruisers",
    "A defending cruiser fires at each attacking aircraft before the first round, and hits on a 1.",
    """
    Each aircraft faces one die, however many cruisers there are, and jets do too. One that is hit
    does not fire.
    """,
    upgrades={"cru": {"flak": 1}},
)


def _under_flak(game: Game, battle: Battle) -> bool:
    flying = any(game.rules.units[kind].domain == "air" for kind in battle.attacking)
    at_sea = game.board[battle.space].sea
    return battle.round == 1 and at_sea and flying and bool(gun_against(game, battle))


@touches(_under_flak)
def dive_after_all(game: Game, battle: Battle) -> Question | None:
    """The aircraft that kept submarines from diving may have been shot down."""
    return escape.before_round_1(game, battle) if _under_flak(game, battle) else None


@RULE.changes
def add_the_dive(rules: Rules) -> Rules:
    return rules.with_step("diving after flak", dive_after_all, before="bombardment")
