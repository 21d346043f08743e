"""Anniversary: the edition of 2008 with its official FAQ, in its two scenarios."""

from collections.abc import Iterator
from dataclasses import replace

from fieldpost.referee import options
from fieldpost.referee.battle import escape, firing, losses, retreat
from fieldpost.referee.board import load_board
from fieldpost.referee.editions.objectives import OBJECTIVES
from fieldpost.referee.factories import up_to_value
from fieldpost.referee.game import Game
from fieldpost.referee.options import Edition, Option
from fieldpost.referee.phases.bids import (
    one_a_space_among_its_own,
)
from fieldpost.referee.points.economy import Takings
from fieldpost.referee.rules import (
    Carriers,
    Factories,
    Guns,
    Landings,
    Militia,
    Raids,
    Retreats,
    Rules,
    Science,
    Submarines,
    Technology,
    Transports,
)
from fieldpost.referee.units import UnitType
from fieldpost.referee.victory import by_cities
from fieldpost.refusal import Refusal

AXIS = ("Germany", "Japan", "Italy")
CHINA = frozenset(
    (
        "Chinghai",
        "Ningxia",
        "Sikang",
        "Yunnan",
        "Hupeh",
        "Fukien",
        "Suiyuan",
        "Manchuria",
        "Kiangsu",
    )
)

# A hold of 5 takes one unit of bulk 3 and one infantry, or two infantry.
UNITS = (
    UnitType("inf", "infantry", "land", 3, attack=1, defence=2, move=1, bulk=2, takes_support=True),
    UnitType("art", "artillery", "land", 4, attack=2, defence=2, move=1, bulk=3, supports=1),
    UnitType("arm", "tank", "land", 5, attack=3, defence=3, move=2, bulk=3, blitzes=True),
    UnitType(
        "ftr",
        "fighter",
        "air",
        10,
        attack=3,
        defence=4,
        move=4,
        lands_on_decks=True,
        escort=1,
        intercept=2,
    ),
    UnitType("bmb", "bomber", "air", 12, attack=4, defence=1, move=6, raids=True),
    UnitType("aa", "gun", "land", 6, move=1, bulk=3, gun=1),
    UnitType("ic", "factory", "land", 15, factory=True),
    UnitType("trn", "transport", "sea", 7, move=2, hold=5, blocks=False, lost_last=True),
    UnitType(
        "sub", "submarine", "sea", 6, attack=2, defence=1, move=2, submarine=True, blocks=False
    ),
    UnitType("des", "destroyer", "sea", 8, attack=2, defence=2, move=2, destroyer=True),
    UnitType("cru", "cruiser", "sea", 12, attack=3, defence=3, move=2, bombard=3),
    UnitType("ac", "carrier", "sea", 14, attack=1, defence=2, move=2, deck=2),
    UnitType("bb", "battleship", "sea", 20, attack=4, defence=4, move=2, hits=2, bombard=4),
)

_SHIPYARDS = {"trn": 6, "sub": 5, "des": 7, "cru": 10, "ac": 11, "bb": 17}

TECHNOLOGIES = (
    Technology(
        "advanced-artillery", 1, "Artillery supports two infantry.", {"art": {"supports": 2}}
    ),
    Technology("rockets", 2, "Guns strike factories 3 spaces away.", {"aa": {"rocket_range": 3}}),
    Technology("paratroopers", 3, "A bomber drops one infantry.", {"bmb": {"drops": "inf"}}),
    Technology(
        "increased-factory-production",
        4,
        "Factories on land worth 3 or more build 2 more, and repairs cost half.",
        {"ic": {"extra_output": 2, "repairs_per_ipc": 2}},
    ),
    Technology("war-bonds", 5, "One die of IPCs comes with each income."),
    Technology(
        "mechanized-infantry",
        6,
        "An infantry moves and blitzes along with each tank.",
        {"inf": {"rides_with_tanks": True}},
    ),
    Technology("super-submarines", 1, "Submarines attack at 3.", {"sub": {"attack": 3}}, chart=2),
    Technology(
        "jet-fighters", 2, "Fighters attack at 4.", {"ftr": {"attack": 4, "escort": 2}}, chart=2
    ),
    Technology(
        "improved-shipyards",
        3,
        "Ships cost less.",
        {kind: {"cost": cost} for kind, cost in _SHIPYARDS.items()},
        chart=2,
    ),
    Technology("radar", 4, "Guns hit on 1 or 2.", {"aa": {"gun": 2}}, chart=2),
    Technology(
        "long-range-aircraft",
        5,
        "Fighters fly 6 spaces, bombers 8.",
        {"ftr": {"move": 6}, "bmb": {"move": 8}},
        chart=2,
    ),
    Technology(
        "heavy-bombers", 6, "Bombers attack with two dice.", {"bmb": {"attack_dice": 2}}, chart=2
    ),
)

WAR_BONDS = Takings(
    "war bonds", settle=lambda game, _: game.roll("attacker", 1)[0], estimate="1 to 6"
)


def _war_bonds(game: Game, power: str) -> Iterator[Takings]:
    if game.holds(power, "war-bonds"):
        yield WAR_BONDS


def _dardanelles(game: Game, traits: UnitType, here: str, there: str) -> Refusal | None:
    if traits.domain == "sea" and "SZ 16" in (here, there):
        return Refusal(
            "movement-canal", "The Dardanelles are closed: no ship enters or leaves SZ 16."
        )
    return None


def _best_die_bombers(rules: Rules, _: int) -> Rules:
    heavy = replace(
        rules.technologies["heavy-bombers"],
        effect="Bombers keep the better of two dice.",
        upgrades={"bmb": {"attack_dice": 2, "keeps_best_die": True}},
    )
    return replace(rules, technologies={**rules.technologies, heavy.name: heavy})


OPTIONS = (
    Option(
        "national-objectives",
        "National objectives",
        "Each power earns extra income for its objectives.",
        lambda rules, _: replace(rules, objectives=OBJECTIVES),
    ),
    options.victory(13),
    options.victory(15, default=True),
    options.victory(18),
    options.bid("Axis"),
    options.bid("Allies"),
    options.LOW_LUCK,
    options.NO_TECHNOLOGY,
    Option(
        "dardanelles-closed",
        "Dardanelles closed",
        "No ship enters or leaves SZ 16.",
        lambda rules, _: replace(rules, entry_vetoes=(*rules.entry_vetoes, _dardanelles)),
    ),
    Option(
        "escorts-and-interceptors",
        "Escorts and interceptors",
        "Fighters may go with a raid, and rise against one.",
        lambda rules, _: rules.amend(raids={"escorts": True}),
    ),
    Option(
        "best-die-bombers",
        "Best-die bombers",
        "A heavy bomber keeps only the better of its two dice.",
        _best_die_bombers,
    ),
)


def _scenario(year: int, cash: dict[str, int]) -> Edition:
    """`cash` lists the powers in turn order."""
    rules = Rules(
        edition=f"aa50-{year}",
        title=f"Anniversary {year}",
        board=load_board(f"aa50-{year}"),
        side_of={power: "Axis" if power in AXIS else "Allies" for power in cash},
        cash=cash,
        units={traits.kind: traits for traits in UNITS},
        technologies={technology.name: technology for technology in TECHNOLOGIES},
        science=Science(method="tokens", cost=5, waits_for_turn_end=False),
        guns=Guns(
            fire_in_combat_movement=False,
            fire_in_noncombat="never",
            each_aircraft_has_its_die=True,
            stop_a_blitz=True,
            one_a_territory=False,
            move_to_launch=False,
            one_rocket_a_turn=False,
        ),
        submarines=Submarines(
            slip_past="and stay",
            fire_first=("attacker", "defender"),
            against_a_destroyer="fire with the rest",
            hidden_from_aircraft=True,
            escape="submerge",
            pinned_by_destroyers=True,
            escape_before_round_1=True,
            stall=False,
        ),
        transports=Transports(
            holds="one land unit of any kind and one infantry",
            load_in_hostile_zones=False,
            all_boarders_must_land=True,
            rest_after_combat=True,
            rest_after_fleeing=True,
            noncombat_beaches=1,
            unload_in_one_go=False,
        ),
        carriers=Carriers(
            must_collect=True,
            fighters_wait_for_new_ones=True,
            fighters_board_new_ones=False,
            take_new_fighters="if own",
            refuge="one step, asked",
        ),
        landings=Landings(
            bombarded_fire_back=True,
            one_ship_for_each_unit=True,
            who_may_retreat="all but the seaborne",
        ),
        retreats=Retreats(to_conquered_land=True, to_cleared_sea=False),
        raids=Raids(effect="damage", cap="none", escorts=False, interceptors_fly_off=True),
        factories=Factories(
            output=up_to_value,
            need_value=True,
            launch_into_hostile_zones=True,
            keep_unplaced_units=True,
        ),
        battle_steps={
            "unescorted transports": firing.unescorted_transports_sink,
            "diving": escape.before_round_1,
            "briefing": losses.brief_defender,
            "gun": firing.gun_fires,
            "gun's losses": losses.take_sudden_losses,
            "bombardment": firing.ships_bombard,
            "submarines": firing.submarines_fire,
            "opening losses": losses.take_sudden_losses,
            "attack": firing.attackers_fire,
            "defender's losses": losses.mark_defenders,
            "defence": firing.defenders_fire,
            "attacker's losses": losses.mark_attackers,
            "casualties": firing.casualties_go,
            "defenceless transports": firing.defenceless_transports_sink,
            "stalemate of warships": firing.end_if_stalemate_of_warships,
            "retreat": retreat.attacker_may_retreat,
            "stalemate": firing.end_if_stalemate,
            "submerge": escape.either_side,
        },
        victory=by_cities(15),
        bid_veto=one_a_space_among_its_own,
        combat_moves_must_fight=False,
        guns_follow_late_liberation=True,
        militias={
            "China": Militia(
                homeland=CHINA,
                bounds=CHINA | {"Kwangtung"},
                kind="inf",
                territories_for_each=2,
                crowded_at=3,
            )
        },
        partners=("USA", "China"),
        takings=(_war_bonds,),
    )
    return Edition(rules, OPTIONS)


SCENARIO_1941 = _scenario(
    1941, {"Germany": 31, "USSR": 30, "Japan": 17, "UK": 43, "Italy": 10, "USA": 40, "China": 0}
)
SCENARIO_1942 = _scenario(
    1942, {"Japan": 31, "USSR": 24, "Germany": 37, "UK": 31, "Italy": 10, "USA": 38, "China": 0}
)
