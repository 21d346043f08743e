from collections.abc import Iterator

from fieldpost.house_rules import DECLARE, Game, HouseRule, Memory, economy, page

RULE = HouseRule(
    "scorched-earth",
    "Scorched earth",
    "Our club's rules",
    "A power may burn a territory of its own. From then on it pays nobody.",
)
BURNT = Memory[list[str]]("scorched-earth", list[str], [])


@RULE.order(DECLARE, "burn {space:space}", label="Burn a territory")
def burn(game: Game, space: str) -> None:
    if game.state.owners.get(space) != game.mover or space in BURNT.of(game):
        raise RULE.refusal(f"{game.mover} burns only its own land, and only once.")
    BURNT.set(game, [*BURNT.of(game), space])
    game.announce(f"{game.mover} burns {space}.")


@burn.offered
def territories(game: Game) -> Iterator[dict[str, str]]:
    return ({"space": space} for space in game.state.owners)


@RULE.at(economy.pays)
def unless_burnt(game: Game, space: str) -> bool:
    return space not in BURNT.of(game)


@RULE.at(page.markers)
def smoke(game: Game) -> Iterator[page.Marker]:
    return (page.Marker(space, "burnt", "Burnt: it pays nobody.") for space in BURNT.of(game))
