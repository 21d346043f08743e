from collections.abc import Iterator
from dataclasses import replace

from fieldpost.house_rules import Game, HouseRule, page
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.board import Canal
from fieldpost.referee.rules import Rules

RULE = HouseRule(
    "closed-straits",
    "Closed straits",
    GROUP,
    "Ships enter or leave the Baltic and the Black Sea only if their side holds both shores.",
    """
    Their side must have held them since the turn began, and submarines are no exception. Between
    SZ 5 and SZ 6 the shores are Northwestern Europe and Norway. Between SZ 16 and SZ 14 or SZ 15
    they are Turkey and Bulgaria-Romania, so while Turkey is neutral nobody passes. With
    `dardanelles-closed` nobody ever does.
    """,
)
_TURKISH_SHORES = ("Turkey", "Bulgaria-Romania")
STRAITS = (
    Canal("Danish strait", ("SZ 5", "SZ 6"), ("Northwestern Europe", "Norway")),
    Canal("Turkish strait", ("SZ 14", "SZ 16"), _TURKISH_SHORES),
    Canal("Turkish strait", ("SZ 15", "SZ 16"), _TURKISH_SHORES),
)


@RULE.changes
def close_the_straits(rules: Rules) -> Rules:
    canals = rules.board.canals | {frozenset(strait.between): strait for strait in STRAITS}
    return replace(rules, board=replace(rules.board, canals=canals))


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    for name, shores in {strait.name: strait.needs for strait in STRAITS}.items():
        holders = [s for s in game.rules.sides if all(game.side_holds(s, one) for one in shores)]
        if holders:
            yield f"The {holders[0]} hold both shores of the {name}."
        else:
            yield f"The {name} is shut: neither side holds both {' and '.join(shores)}."
