from dataclasses import replace

from fieldpost.house_rules import HouseRule
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.battle.raids import GUN_LAST
from fieldpost.referee.rules import Rules, Technology

RULE = HouseRule(
    "fighter-escorts",
    "Fighter escorts",
    GROUP,
    "Fighters may escort a raid, and rise against one. The gun fires afterwards, and only at "
    "the bombers.",
    """
    Fighters and fighter-bombers go along by `1 ftr from A to B escorting`. Those in the raided
    territory rise on a standing line such as `2 ftr in B intercept` or `1 ftr, 1 fb in B
    intercept`, and otherwise stay down. If any rise there is one exchange of fire: escorts hit on
    1 and interceptors on 1 or 2, whatever their technology. Bombers do not fire, but may be lost.
    Neither escorts nor interceptors join another battle in that turn.
    """,
    excludes=("escorts-and-interceptors",),
    asks=("intercept",),
)


@RULE.changes
def fight_before_the_gun_fires(rules: Rules) -> Rules:
    technologies = {name: _no_help_to_escorts(one) for name, one in rules.technologies.items()}
    return replace(rules, raid_steps=GUN_LAST, technologies=technologies).amend(
        raids={"escorts": True}
    )


def _no_help_to_escorts(advance: Technology) -> Technology:
    upgrades = {
        kind: {trait: value for trait, value in traits.items() if trait != "escort"}
        for kind, traits in advance.upgrades.items()
    }
    return replace(advance, upgrades=upgrades)
