"""Revised: the 2004 edition, with the options that its ladders play."""

from dataclasses import replace

from fieldpost.referee import options
from fieldpost.referee.battle import escape, firing, losses, retreat
from fieldpost.referee.board import load_board
from fieldpost.referee.factories import up_to_value
from fieldpost.referee.options import Edition, Option
from fieldpost.referee.phases.bids import one_a_space_among_its_own
from fieldpost.referee.rules import (
    Carriers,
    Factories,
    Guns,
    Landings,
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

# A hold of 5 takes one unit of bulk 3 and one infantry, or two infantry.
UNITS = (
    UnitType("inf", "infantry", "land", 3, attack=1, defence=2, move=1, bulk=2, takes_support=True),
    UnitType("art", "artillery", "land", 4, attack=2, defence=2, move=1, bulk=3, supports=1),
    UnitType("arm", "tank", "land", 5, attack=3, defence=3, move=2, bulk=3, blitzes=True),
    UnitType("ftr", "fighter", "air", 10, attack=3, defence=4, move=4, lands_on_decks=True),
    UnitType("bmb", "bomber", "air", 15, attack=4, defence=1, move=6, raids=True),
    UnitType("aa", "gun", "land", 5, move=1, bulk=3, gun=1),
    UnitType("ic", "factory", "land", 15, factory=True),
    UnitType("trn", "transport", "sea", 8, defence=1, move=2, hold=5),
    UnitType("sub", "submarine", "sea", 8, attack=2, defence=2, move=2, submarine=True),
    UnitType("des", "destroyer", "sea", 12, attack=3, defence=3, move=2, destroyer=True),
    UnitType("ac", "carrier", "sea", 16, attack=1, defence=3, move=2, deck=2),
    UnitType("bb", "battleship", "sea", 24, attack=4, defence=4, move=2, hits=2, bombard=4),
)

TECHNOLOGIES = (
    Technology("jet-fighters", 1, "Fighters defend at 5.", {"ftr": {"defence": 5}}),
    Technology("rockets", 2, "Guns strike factories 3 spaces away.", {"aa": {"rocket_range": 3}}),
    Technology("super-submarines", 3, "Submarines attack at 3.", {"sub": {"attack": 3}}),
    Technology(
        "long-range-aircraft",
        4,
        "Fighters fly 6 spaces, bombers 8.",
        {"ftr": {"move": 6}, "bmb": {"move": 8}},
    ),
    Technology("combined-bombardment", 5, "Destroyers bombard at 3.", {"des": {"bombard": 3}}),
    Technology("heavy-bombers", 6, "Bombers attack with two dice.", {"bmb": {"attack_dice": 2}}),
)

LHTR_TECHNOLOGIES = (
    Technology(
        "jet-fighters",
        1,
        "Fighters defend at 5, and guns cannot hit them.",
        {"ftr": {"defence": 5, "evades_guns": True}},
    ),
    Technology(
        "super-submarines",
        3,
        "Submarines attack and defend at 3.",
        {"sub": {"attack": 3, "defence": 3}},
    ),
    Technology(
        "heavy-bombers",
        6,
        "Bombers keep the better of two dice, plus 1 in a raid.",
        {"bmb": {"attack_dice": 2, "keeps_best_die": True, "raid_bonus": 1}},
    ),
)


def _tournament_rules(rules: Rules, _: int) -> Rules:
    technologies = {**rules.technologies, **{t.name: t for t in LHTR_TECHNOLOGIES}}
    return replace(rules, technologies=technologies).amend(
        science={"waits_for_turn_end": True},
        guns={"fire_in_noncombat": "never"},
        transports={"rest_after_combat": True},
        carriers={
            "fighters_wait_for_new_ones": True,
            "fighters_board_new_ones": False,
            "take_new_fighters": "if own",
        },
        factories={"keep_unplaced_units": True},
    )


REVISED = Edition(
    Rules(
        edition="revised",
        title="Revised",
        board=load_board("revised"),
        side_of={
            "USSR": "Allies",
            "Germany": "Axis",
            "UK": "Allies",
            "Japan": "Axis",
            "USA": "Allies",
        },
        cash={"USSR": 24, "Germany": 40, "UK": 30, "Japan": 30, "USA": 42},
        units={traits.kind: traits for traits in UNITS},
        technologies={technology.name: technology for technology in TECHNOLOGIES},
        science=Science(method="named dice", cost=5, waits_for_turn_end=False),
        guns=Guns(
            fire_in_combat_movement=True,
            fire_in_noncombat="always",
            each_aircraft_has_its_die=True,
            stop_a_blitz=True,
            one_a_territory=False,
            move_to_launch=False,
            one_rocket_a_turn=False,
        ),
        submarines=Submarines(
            slip_past="but not stay",
            fire_first=("attacker", "defender"),
            against_a_destroyer="victims fire back",
            hidden_from_aircraft=False,
            escape="submerge",
            pinned_by_destroyers=True,
            escape_before_round_1=False,
            stall=False,
        ),
        transports=Transports(
            holds="one land unit of any kind and one infantry",
            load_in_hostile_zones=False,
            all_boarders_must_land=False,
            rest_after_combat=False,
            rest_after_fleeing=True,
            noncombat_beaches=1,
            unload_in_one_go=False,
        ),
        carriers=Carriers(
            must_collect=True,
            fighters_wait_for_new_ones=False,
            fighters_board_new_ones=True,
            take_new_fighters="if new",
            refuge="one step, asked",
        ),
        landings=Landings(
            bombarded_fire_back=False, one_ship_for_each_unit=False, who_may_retreat="aircraft"
        ),
        retreats=Retreats(to_conquered_land=True, to_cleared_sea=False),
        raids=Raids(effect="cash", cap="each die", escorts=False, interceptors_fly_off=False),
        factories=Factories(
            output=up_to_value,
            need_value=True,
            launch_into_hostile_zones=True,
            keep_unplaced_units=False,
        ),
        battle_steps={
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
            "retreat": retreat.attacker_may_retreat,
            "submerge": escape.either_side,
        },
        victory=by_cities(9),
        bid_veto=one_a_space_among_its_own,
        combat_moves_must_fight=False,
        guns_follow_late_liberation=False,
    ),
    options=(
        Option(
            "ladder",
            "Ladder rules",
            "Nine cities, an Axis bid of 9, the territory turn limit and the capital truce.",
            includes=("victory-9", "axis-bid-9", "territory-turn-limit", "capital-truce"),
        ),
        options.victory(8),
        options.victory(9, default=True),
        options.victory(10),
        options.victory(12),
        options.bid("Axis"),
        options.bid("Allies"),
        options.TERRITORY_TURN_LIMIT,
        options.CAPITAL_TRUCE,
        options.LOW_LUCK,
        options.NO_TECHNOLOGY,
        Option(
            "lhtr",
            "Larry Harris Tournament Rules",
            "Guns hold their fire in non-combat, fighters may meet new carriers at sea, "
            "technology waits for the end of the turn, and unplaced units are kept.",
            _tournament_rules,
            includes=("territory-turn-limit",),
        ),
    ),
)
