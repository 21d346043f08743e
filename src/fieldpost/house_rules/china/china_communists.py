from dataclasses import replace

from fieldpost.house_rules import Game, HouseRule, battle, movement, turn
from fieldpost.house_rules.china import GROUP
from fieldpost.referee.editions.anniversary import CHINA
from fieldpost.referee.rules import Rules
from fieldpost.referee.units import UnitType
from fieldpost.refusal import Refusal

CPC, KMT = "CPC", "China"
RIVALS = {CPC: KMT, KMT: CPC}
STRONGHOLDS = ("Chinghai", "Ningxia", "Sikang")

RULE = HouseRule(
    "china-communists",
    "Chinese Communists",
    GROUP,
    "A second Chinese power, CPC, holds the north-west. The USSR's player plays it, in a turn of "
    "its own after the USSR's.",
    """
    CPC is Allied. It owns Chinghai, Ningxia and Sikang, with one infantry in each. Any of China's
    units that start there may stay until they move out. CPC moves, recruits and places as China
    does, and each of the two recruits only from the territories that it controls.

    Each keeps the Chinese territories that it takes. One that another ally frees goes to CPC if it
    is one of those three, and otherwise to China. During their truce, which only `china-truce`
    lets them break, neither enters the other's territories, though aircraft may fly over.
    """,
    powers=(CPC,),
    nicknames={CPC: ("CCP", "Communists", "Chinese Communists"), KMT: ("KMT", "Nationalists")},
)


@RULE.changes
def add_the_communists(rules: Rules) -> Rules:
    rules = rules.with_power(CPC, "Allies", after="USSR", played_by="USSR")
    militia = replace(rules.militias[KMT], homeland=frozenset())
    spaces = rules.board.spaces
    theirs = {name: replace(spaces[name], owner=CPC, original_owner=CPC) for name in STRONGHOLDS}
    return replace(
        rules,
        board=replace(rules.board, spaces=spaces | theirs),
        militias={**rules.militias, KMT: militia, CPC: militia},
    )


@RULE.at(turn.set_up)
def garrison(game: Game, empty: bool) -> None:
    for territory in () if empty else STRONGHOLDS:
        game.create(territory, CPC, "inf")


@RULE.at(battle.conqueror)
def keep_chinese_land(game: Game, space: str, owner: str) -> str:
    return game.mover if game.mover in RIVALS and space in CHINA else owner


@RULE.at(movement.entry_veto)
def keep_out(game: Game, traits: UnitType, here: str, there: str) -> Refusal | None:
    return None if traits.domain == "air" else keep_the_truce(game, game.mover, traits, there)


@RULE.at(movement.stay_veto)
def keep_the_truce(game: Game, power: str, traits: UnitType, space: str) -> Refusal | None:
    rival = RIVALS.get(power)
    if rival and game.state.owners.get(space) == rival and not game.at_war(rival, power):
        return RULE.refusal(f"{space} is {rival}'s, and {power} keeps out during the truce.")
    return None
