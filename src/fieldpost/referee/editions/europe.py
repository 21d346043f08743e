"""Europe: the edition of 1999, as its members' club plays it."""

from collections.abc import Iterator
from dataclasses import replace

from fieldpost.referee import options
from fieldpost.referee.battle import escape, firing, losses, retreat
from fieldpost.referee.board import load_board
from fieldpost.referee.factories import unlimited_at_home
from fieldpost.referee.game import Game
from fieldpost.referee.options import Edition, Option
from fieldpost.referee.phases.bids import (
    where_it_has_a_unit,
)
from fieldpost.referee.phases.income import oil_fields
from fieldpost.referee.points.economy import Takings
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
    Transports,
    Victory,
)
from fieldpost.referee.units import UnitType

BERLIN_RETAKEN = "Berlin retaken"
OIL_PAYERS = ("USA", "UK", "USSR")

UNITS = (
    UnitType("inf", "infantry", "land", 3, attack=1, defence=2, move=1, bulk=1, takes_support=True),
    UnitType("art", "artillery", "land", 4, attack=2, defence=2, move=1, bulk=1, supports=1),
    UnitType("arm", "tank", "land", 5, attack=3, defence=2, move=2, bulk=2, blitzes=True),
    UnitType(
        "ftr",
        "fighter",
        "air",
        12,
        attack=3,
        defence=4,
        move=4,
        lands_on_decks=True,
        escort=1,
        intercept=2,
    ),
    UnitType("bmb", "bomber", "air", 15, attack=4, defence=1, move=6, raids=True),
    UnitType("aa", "gun", "land", 5, move=1, bulk=1, gun=1),
    UnitType("ic", "factory", "land", 15, factory=True, for_sale=False),
    UnitType("trn", "transport", "sea", 8, defence=1, move=2, hold=2),
    UnitType("sub", "submarine", "sea", 8, attack=2, defence=2, move=2, submarine=True),
    UnitType("des", "destroyer", "sea", 12, attack=3, defence=3, move=2, destroyer=True, bombard=2),
    UnitType("ac", "carrier", "sea", 18, attack=1, defence=3, move=2, deck=2),
    UnitType("bb", "battleship", "sea", 24, attack=4, defence=4, move=2, hits=2, bombard=4),
)


def _yields(game: Game, name: str) -> int:
    """Germany gains nothing from a convoy zone, and no Ally anything from oil."""
    space = game.board[name]
    german = game.side_holds("Axis", name)
    if space.oil is not None:
        return space.oil if german else 0
    return 0 if space.sea and german else space.value


def _yields_with_archangel(game: Game, name: str) -> int:
    port_lost = name == "Soviet Convoy" and not game.side_holds("Allies", "Archangel")
    return 0 if port_lost else _yields(game, name)


def _oil(game: Game, power: str) -> Iterator[Takings]:
    """It is shown among the territories, so it has no estimate of its own."""
    yield Takings("oil", settle=_draw_oil)


def _draw_oil(game: Game, _: int) -> int:
    """From the Allies' cash. What none of them can pay is not received."""
    owed = due = sum(map(game.yield_of, oil_fields(game)))
    for payer in dict.fromkeys((*game.state.oil_payers, *OIL_PAYERS)):
        if share := min(owed, game.state.cash[payer]):
            game.transfer(payer, -share, "oil")
            owed -= share
    return due - owed


def _captured_capitals(game: Game, power: str) -> list[str]:
    capitals = game.board.capitals.items()
    return [
        name
        for owner, name in capitals
        if game.at_war(owner, power) and game.state.owners[name] == power
    ]


def _club_verdict(game: Game) -> tuple[str, str] | None:
    state = game.state
    if not game.holds_capital("Germany"):
        if game.mover == "Germany":
            return "Allies", "holding Berlin through Germany's last turn"
        return ("Allies", "taking Berlin again") if BERLIN_RETAKEN in state.milestones else None
    if game.mover == "Germany" and game.was_hostile("Germany"):
        state.milestones += (BERLIN_RETAKEN,)
    if game.ends_round() and (taken := _captured_capitals(game, "Germany")):
        return "Axis", f"holding Berlin and {taken[0]}"
    return None


def _club_standings(game: Game) -> list[str]:
    second = BERLIN_RETAKEN in game.state.milestones
    return [
        "Germany wins by holding Berlin and an Allied capital when a round ends.",
        "Berlin has fallen once, so the Allies win by taking it again."
        if second
        else "The Allies win by holding Berlin through a German turn, or by taking it twice.",
    ]


def _rulebook_verdict(game: Game) -> tuple[str, str] | None:
    taken = _captured_capitals(game, game.mover)
    if taken and game.holds_capital(game.mover):
        return game.rules.side_of[game.mover], f"as {game.mover} begins its turn holding {taken[0]}"
    return None


RULEBOOK_VICTORY = Victory(
    standings=lambda game: [
        "A power wins by beginning its turn with its own capital and an enemy's."
    ],
    before_turn=_rulebook_verdict,
)

EUROPE = Edition(
    Rules(
        edition="europe",
        title="Europe",
        board=load_board("europe"),
        side_of={"Germany": "Axis", "USSR": "Allies", "UK": "Allies", "USA": "Allies"},
        cash={"Germany": 40, "USSR": 24, "UK": 25, "USA": 40},
        units={traits.kind: traits for traits in UNITS},
        technologies={},
        science=Science(method="none", cost=0, waits_for_turn_end=False),
        guns=Guns(
            fire_in_combat_movement=True,
            fire_in_noncombat="at retreats",
            each_aircraft_has_its_die=False,
            stop_a_blitz=True,
            one_a_territory=False,
            move_to_launch=False,
            one_rocket_a_turn=False,
        ),
        submarines=Submarines(
            slip_past="never",
            fire_first=("attacker",),
            against_a_destroyer="victims fire back",
            hidden_from_aircraft=True,
            escape="submerge",
            pinned_by_destroyers=False,
            escape_before_round_1=True,
            stall=True,
        ),
        transports=Transports(
            holds="one tank, or two of infantry, artillery and guns",
            load_in_hostile_zones=False,
            all_boarders_must_land=False,
            rest_after_combat=False,
            rest_after_fleeing=False,
            noncombat_beaches=2,
            unload_in_one_go=False,
        ),
        carriers=Carriers(
            must_collect=False,
            fighters_wait_for_new_ones=False,
            fighters_board_new_ones=True,
            take_new_fighters="if new",
            refuge="one step",
        ),
        landings=Landings(
            bombarded_fire_back=True, one_ship_for_each_unit=False, who_may_retreat="aircraft"
        ),
        retreats=Retreats(to_conquered_land=False, to_cleared_sea=False),
        raids=Raids(effect="cash", cap="none", escorts=True, interceptors_fly_off=False),
        factories=Factories(
            output=unlimited_at_home(least=0),
            need_value=True,
            launch_into_hostile_zones=True,
            keep_unplaced_units=False,
        ),
        battle_steps={
            "stalling": escape.attackers_before_round_1,
            "briefing": losses.brief_defender,
            "gun": firing.gun_fires,
            "gun's losses": losses.take_sudden_losses,
            "bombardment": firing.ships_bombard,
            "submarines": firing.submarines_fire,
            "opening losses": losses.take_sudden_losses,
            "attack": firing.attackers_fire,
            "defender's losses": losses.mark_defenders,
            "defenders submerge": escape.defenders,
            "defence": firing.defenders_fire,
            "attacker's losses": losses.mark_attackers,
            "casualties": firing.casualties_go,
            "stalemate": firing.end_if_stalemate,
            "retreat": retreat.attacker_may_retreat,
            "attackers submerge": escape.attackers,
        },
        victory=Victory(standings=_club_standings, after_turn=_club_verdict),
        bid_veto=where_it_has_a_unit,
        combat_moves_must_fight=True,
        guns_follow_late_liberation=True,
        defenders_are_asked=False,
        bids={"Axis": 12, "Allies": 12},
        bid_name="cash advance",
        bids_in_order=True,
        conversions={"USSR": ("UK", "USA")},
        ships_mend_every_turn=True,
        yields=_yields_with_archangel,
        takings=(_oil,),
    ),
    options=(
        replace(
            options.bid("Allies"),
            title="Allies' cash advance",
            description="What the Allies spend before play, in place of 12. Germany has 12.",
        ),
        Option(
            "no-cash-advance",
            "No cash advance",
            "Neither side spends anything before play.",
            lambda rules, _: replace(rules, bids={}),
            excludes=("allies-bid",),
        ),
        options.LOW_LUCK,
        Option(
            "rulebook-victory",
            "Rulebook victory",
            "A power wins by beginning its turn with its own capital and an enemy's.",
            lambda rules, _: replace(rules, victory=RULEBOOK_VICTORY),
        ),
        Option(
            "no-patriotic-war",
            "No Patriotic War",
            "The USSR cannot convert its allies' units.",
            lambda rules, _: replace(rules, conversions={}),
        ),
        Option(
            "convoy-without-archangel",
            "Convoy without Archangel",
            "The Soviet Convoy pays even while Archangel is lost.",
            lambda rules, _: replace(rules, yields=_yields),
        ),
    ),
)
