from fieldpost.house_rules import Game, HouseRule, neutrals, page, turn
from fieldpost.house_rules.standalone import GROUP

RULE = HouseRule(
    "neutral-forces",
    "Neutral forces",
    GROUP,
    "Neutrals may be attacked. Each raises an army by dice, and sides with its attacker's enemies.",
    """
    Spain and Turkey are worth 3, Sweden 2 and the others 1. Sahara and Himalaya stay impassable.
    Nothing blitzes through an untouched neutral, flies over it or enters it in non-combat. When the
    first combat move into it closes, it rolls a die for each IPC of its value, and gets as many
    infantry as they show. These never move. Until it is conquered it pays nobody, and is friendly
    to the attacker's enemies: the game calls it `Pro-Axis` or `Pro-Allied`, and the JSON calls its
    units `Neutral`. Once conquered it is like any territory, but never goes back to anyone. Land
    units do not cross the Bosporus without `turkey-land-bridge`.
    """,
)
neutrals.bring_into_play(RULE)
RULE.at(page.markers)(neutrals.markers)


@RULE.at(turn.attacks_declared)
def take_up_arms(game: Game) -> None:
    side = next(side for side in neutrals.LEANING if side != game.rules.side_of[game.mover])
    power = neutrals.LEANING[side]
    for name in filter(game.turn.attacks.__contains__, neutrals.VALUES):
        if neutrals.is_untouched(game, name):
            neutrals.raise_army(game, name, power, "defender")
        if game.state.owners.get(name) == neutrals.NEUTRAL:
            game.state.owners[name] = power
            army = [unit for unit in game.units_in(name) if unit.power == neutrals.NEUTRAL]
            game.alter(name, army, power=power)
