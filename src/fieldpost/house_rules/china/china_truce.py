from collections.abc import Iterator

from fieldpost.house_rules import DECLARE, Game, HouseRule, page, turn
from fieldpost.house_rules.china import GROUP
from fieldpost.house_rules.china.china_communists import CPC, KMT, RIVALS
from fieldpost.referee.battle.capture import capture
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Phase

RULE = HouseRule(
    "china-truce",
    "Chinese civil war",
    GROUP,
    "China or the Communists may break their truce and fight each other. The Soviet aid then goes "
    "to the Communists.",
    """
    The truce is broken for good. The two may attack and take each other's territories, and both
    stay allies of the other Allies, whose units stand aside. Where both have units, the mover's
    attack in that turn, and if they lose their own territory, it goes to the winner. Whoever broke
    the truce, CPC gets the USSR's 1 IPC from then on, and spends it as China does.

    A player who has both powers is not asked for the defender's choices: its standing orders or the
    defaults make them.
    """,
    needs=("china-communists", "kmt-aid"),
)


@RULE.changes
def open_a_treasury(rules: Rules) -> Rules:
    return rules.with_militia(CPC, buys=True)


@RULE.order(DECLARE, "break truce", "break the truce", label="Break the truce")
def break_truce(game: Game) -> None:
    if game.mover not in RIVALS:
        raise RULE.refusal("Only China or CPC breaks their truce, in its own turn.")
    if game.at_war(CPC, KMT):
        raise RULE.refusal("The truce is broken already.")
    game.state.feuds = {**game.state.feuds, **RIVALS}
    game.announce(f"{game.mover} breaks the truce with {RIVALS[game.mover]}.")


@RULE.at(turn.phase_closes)
def yield_lost_ground(game: Game, phase: Phase) -> None:
    if phase is not Phase.COMBAT or not (rival := game.state.feuds.get(game.mover)):
        return
    for territory in game.turn.battlefields:
        present = {unit.power for unit in game.garrison_of(territory)}
        if game.state.owners[territory] == game.mover and present & RIVALS.keys() == {rival}:
            capture(game, territory, rival)


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    yield f"The truce between China and CPC {'is broken' if game.at_war(CPC, KMT) else 'holds'}."
