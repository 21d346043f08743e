"""Classic: the second edition of 1986, with the clarifications of its live-play club."""

from dataclasses import replace

from fieldpost.referee import options
from fieldpost.referee.battle import escape, firing, losses, retreat
from fieldpost.referee.board import load_board
from fieldpost.referee.factories import unlimited_at_home
from fieldpost.referee.game import Game
from fieldpost.referee.options import Edition, Option
from fieldpost.referee.orders import Move, Order, Rocket
from fieldpost.referee.phases.bids import (
    on_its_land_or_off_its_coast,
)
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
    Victory,
)
from fieldpost.referee.state import Phase
from fieldpost.referee.units import UnitType
from fieldpost.refusal import Refusal

ECONOMIC_VICTORY = 84

UNITS = (
    UnitType("inf", "infantry", "land", 3, attack=1, defence=2, move=1, bulk=1),
    UnitType("arm", "tank", "land", 5, attack=3, defence=2, move=2, bulk=2, blitzes=True),
    UnitType("ftr", "fighter", "air", 12, attack=3, defence=4, move=4, lands_on_decks=True),
    UnitType("bmb", "bomber", "air", 15, attack=4, defence=1, move=6, raids=True),
    UnitType("aa", "gun", "land", 5, move=1, bulk=2, gun=1),
    UnitType("ic", "factory", "land", 15, factory=True),
    UnitType("trn", "transport", "sea", 8, defence=1, move=2, hold=2),
    UnitType("sub", "submarine", "sea", 8, attack=2, defence=2, move=2, submarine=True),
    UnitType("ac", "carrier", "sea", 18, attack=1, defence=3, move=2, deck=2),
    UnitType("bb", "battleship", "sea", 24, attack=4, defence=4, move=2, bombard=4),
)

TECHNOLOGIES = (
    Technology("jet-fighters", 1, "Fighters defend at 5.", {"ftr": {"defence": 5}}),
    Technology(
        "rockets", 2, "One gun a turn strikes a factory 3 spaces away.", {"aa": {"rocket_range": 3}}
    ),
    Technology("super-submarines", 3, "Submarines attack at 3.", {"sub": {"attack": 3}}),
    Technology(
        "long-range-aircraft",
        4,
        "Fighters fly 6 spaces, bombers 8.",
        {"ftr": {"move": 6}, "bmb": {"move": 8}},
    ),
    Technology(
        "industrial-technology",
        5,
        "Every unit costs 1 less.",
        {traits.kind: {"cost": traits.cost - 1} for traits in UNITS},
    ),
    Technology("heavy-bombers", 6, "Bombers attack with three dice.", {"bmb": {"attack_dice": 3}}),
)


def _victory(*, total: bool) -> Victory:
    def captured(game: Game, side: str) -> list[str]:
        capitals = game.board.capitals.items()
        return [
            name
            for power, name in capitals
            if game.rules.side_of[power] != side and game.side_holds(side, name)
        ]

    def axis_income(game: Game) -> int:
        return sum(map(game.income, game.rules.sides["Axis"]))

    def claim(game: Game, side: str) -> tuple[str, str] | None:
        if total and not all(map(game.holds_capital, game.rules.sides[side])):
            return None
        if len(captured(game, side)) >= 2:
            return side, f"holding {' and '.join(captured(game, side))}"
        if side == "Axis" and not total and axis_income(game) >= ECONOMIC_VICTORY:
            return side, f"with an income of {axis_income(game)}"
        return None

    def verdict(game: Game) -> tuple[str, str] | None:
        claims = [found for side in game.rules.sides if (found := claim(game, side))]
        return claims[0] if game.ends_round() and len(claims) == 1 else None

    def standings(game: Game) -> list[str]:
        held = ", ".join(f"{side} {len(captured(game, side))}" for side in game.rules.sides)
        lines = [
            f"Enemy capitals: {held}. A side wins by holding 2"
            f"{' and all its own' * total} when a round ends."
        ]
        return lines + [
            f"Axis income: {axis_income(game)}. It also wins with {ECONOMIC_VICTORY}."
        ] * (not total)

    return Victory(standings=standings, after_turn=verdict)


def _russia_restricted(game: Game, order: Order) -> Refusal | None:
    opening = (game.mover, game.state.round, game.state.phase) == ("USSR", 1, Phase.COMBAT_MOVEMENT)
    if opening and isinstance(order, Move | Rocket):
        return Refusal("russia-restricted", "The USSR makes no combat move in round 1.")
    return None


CLASSIC = Edition(
    Rules(
        edition="classic",
        title="Classic",
        board=load_board("classic"),
        side_of={
            "USSR": "Allies",
            "Germany": "Axis",
            "UK": "Allies",
            "Japan": "Axis",
            "USA": "Allies",
        },
        cash={"USSR": 24, "Germany": 32, "UK": 30, "Japan": 25, "USA": 36},
        units={traits.kind: traits for traits in UNITS},
        technologies={technology.name: technology for technology in TECHNOLOGIES},
        science=Science(method="dice", cost=5, waits_for_turn_end=False),
        guns=Guns(
            fire_in_combat_movement=True,
            fire_in_noncombat="never",
            each_aircraft_has_its_die=False,
            stop_a_blitz=False,
            one_a_territory=True,
            move_to_launch=True,
            one_rocket_a_turn=True,
        ),
        submarines=Submarines(
            slip_past="never",
            fire_first=("attacker",),
            against_a_destroyer="no change",
            hidden_from_aircraft=False,
            escape="withdraw",
            pinned_by_destroyers=False,
            escape_before_round_1=False,
            stall=False,
        ),
        transports=Transports(
            holds="two infantry, or one tank or gun",
            load_in_hostile_zones=True,
            all_boarders_must_land=True,
            rest_after_combat=True,
            rest_after_fleeing=True,
            noncombat_beaches=2,
            unload_in_one_go=True,
        ),
        carriers=Carriers(
            must_collect=False,
            fighters_wait_for_new_ones=False,
            fighters_board_new_ones=False,
            take_new_fighters="never",
            refuge="island, at once",
        ),
        landings=Landings(
            bombarded_fire_back=True, one_ship_for_each_unit=False, who_may_retreat="nobody"
        ),
        retreats=Retreats(to_conquered_land=True, to_cleared_sea=True),
        raids=Raids(effect="cash", cap="none", escorts=False, interceptors_fly_off=False),
        factories=Factories(
            output=unlimited_at_home(least=1),
            need_value=False,
            launch_into_hostile_zones=False,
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
            "withdraw": escape.either_side,
        },
        victory=_victory(total=False),
        bid_veto=on_its_land_or_off_its_coast,
        combat_moves_must_fight=True,
        guns_follow_late_liberation=True,
        neutral_fee=3,
    ),
    options=(
        options.bid("Axis"),
        Option(
            "russia-restricted",
            "Russia restricted",
            "The USSR makes no combat move in round 1.",
            lambda rules, _: replace(rules, order_vetoes=(*rules.order_vetoes, _russia_restricted)),
        ),
        options.LOW_LUCK,
        options.NO_TECHNOLOGY,
        Option(
            "technology-head-start",
            "Head start in technology",
            "Germany begins with jet fighters, and Japan with super submarines.",
            lambda rules, _: replace(
                rules,
                starting_technology={"Germany": ("jet-fighters",), "Japan": ("super-submarines",)},
            ),
        ),
        Option(
            "delayed-technology",
            "Delayed technology",
            "A breakthrough comes into force at the end of the turn.",
            lambda rules, _: rules.amend(science={"waits_for_turn_end": True}),
        ),
        Option(
            "no-new-factories",
            "No new factories",
            "Factories cannot be bought.",
            lambda rules, _: replace(
                rules, units={**rules.units, "ic": replace(rules.units["ic"], for_sale=False)}
            ),
        ),
        Option(
            "place-in-hostile-zones",
            "Launch into hostile zones",
            "New ships may be placed among enemy ships.",
            lambda rules, _: rules.amend(factories={"launch_into_hostile_zones": True}),
        ),
        Option(
            "total-victory",
            "Total victory",
            "Income wins nothing, and the winner must also hold all its own capitals.",
            lambda rules, _: replace(rules, victory=_victory(total=True)),
        ),
        Option(
            "strict-neutrals",
            "Strict neutrals",
            "Nothing enters or flies over a neutral.",
            lambda rules, _: replace(rules, neutral_fee=None),
        ),
    ),
)
