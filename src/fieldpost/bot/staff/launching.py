"""Where new ships go into the water, and the fighters that new carriers take on."""

from fieldpost.bot.staff.forces import piece_of
from fieldpost.bot.staff.keeps import is_safe
from fieldpost.bot.staff.navy import BEARABLE
from fieldpost.bot.staff.sheet import Sheet, move
from fieldpost.bot.staff.survey import Survey
from fieldpost.referee.game import Game
from fieldpost.referee.movement.decks import aloft, room_on_decks
from fieldpost.referee.units import UnitType


def new_ships(game: Game) -> list[UnitType]:
    bought = game.state.reserves.get(game.mover, {})
    types = (game.movers_type(kind) for kind, count in bought.items() for _ in range(count))
    return [traits for traits in types if traits.domain == "sea"]


def launching_zones(survey: Survey, yards: list[str]) -> list[str]:
    """Where fighters wait for a deck; then the safe ones, the nearest to fighting and to troops."""
    game, shores = survey.game, survey.world.shores
    new = list(map(piece_of, new_ships(game)))

    def rank(zone: str) -> tuple[bool, float, float]:
        risk = survey.risk(zone, survey.garrison(zone) + new) + 5 * game.hostile(zone)
        troops = sum(len(game.own_in(t)) for t in shores[zone] if t not in survey.to_the_front)
        pull = survey.sea_pull[zone] * (1 + troops) ** 0.3
        pull *= 1 + 2 * any(t in survey.quays and survey.quay_for(t) == t for t in shores[zone])
        return not is_awaited(game, zone), max(risk, BEARABLE), -pull

    zones = dict.fromkeys(zone for yard in yards for zone in shores.get(yard, ()))
    return sorted(zones, key=rank) if new else []


def is_awaited(game: Game, zone: str) -> bool:
    """Whether fighters there are lost unless a carrier is launched."""
    flying = sum(unit.power == game.mover for unit in aloft(game, zone))
    return flying > room_on_decks(game, zone, game.mover)


def decks_to_come(survey: Survey) -> dict[str, int]:
    """Places on new carriers, by zone, if the rules let fighters fly out to wait for them."""
    game = survey.game
    places = sum(traits.deck for traits in new_ships(game))
    if not places or not game.rules.carriers.fighters_wait_for_new_ones:
        return {}
    yards = [name for name, output in survey.outputs.items() if output >= len(new_ships(game))]
    return {zone: places for zone in launching_zones(survey, yards)[:1] if not game.hostile(zone)}


def board_new_carriers(survey: Survey, sheet: Sheet, zones: list[str]) -> None:
    """From the factory's own territory, if the rules allow that and it can spare them."""
    for zone in zones if survey.game.rules.carriers.fighters_board_new_ones else ():
        for yard in filter(survey.outputs.get, survey.world.shores[zone]):
            for unit in sheet.game.own_in(yard):
                game = sheet.game
                if game.type_of(unit).lands_on_decks and room_on_decks(game, zone, game.mover):
                    rest = Survey(game, survey.temper, survey.random).garrison(yard, {unit.id})
                    if is_safe(survey, yard, rest):
                        sheet.give(move(game, [unit], (yard, zone)))
