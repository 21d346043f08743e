"""A player with no plan: the yardstick at the bottom of the scale."""

from random import Random

from fieldpost.bot.staff.reach import Reach
from fieldpost.bot.staff.sheet import Sheet, move
from fieldpost.referee.battle.retreat import retreats
from fieldpost.referee.factories import production_limits
from fieldpost.referee.game import Game
from fieldpost.referee.movement.landing_places import is_airfield
from fieldpost.referee.orders import EndPhase, Lot, Order, Place, Purchase, Retreat
from fieldpost.referee.standing import next_by_default
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit


def random_orders(game: Game, random: Random) -> list[Order]:
    phase, question = game.state.phase, game.turn.question
    if question and question.kind == "retreat" and game.turn.battle and random.random() < 0.3:
        return [
            Retreat(question.space, question.round, random.choice(retreats(game, game.turn.battle)))
        ]
    if phase is Phase.COMBAT or question:
        return [next_by_default(game) or EndPhase()]
    sheet = Sheet(game)
    if phase is Phase.PURCHASES:
        kinds = list(game.rules.units)
        for _ in range(min(sum(production_limits(game).values()), 15)):
            (kind,) = random.choices(kinds, [1 / game.movers_type(kind).cost for kind in kinds])
            sheet.give(Purchase((Lot(1, kind),)))
    elif phase in (Phase.COMBAT_MOVEMENT, Phase.NONCOMBAT):
        _wander(sheet, random)
    elif phase is Phase.PLACING:
        _scatter(sheet, random)
    return sheet.finished()


def _wander(sheet: Sheet, random: Random) -> None:
    game, reach, stacks = sheet.game, Reach(sheet.game), dict[tuple[str, str], list[Unit]]()
    attacking = game.state.phase is Phase.COMBAT_MOVEMENT
    for space, unit in game.own_units():
        if unit.power == game.mover and game.type_of(unit).move:
            stacks.setdefault((space, unit.kind), []).append(unit)
    for (space, _), units in stacks.items():
        traits = game.type_of(units[0])
        must_land = traits.domain == "air" and bool(game.journey(units[0]).steps)
        if not must_land and random.random() < 0.5:
            continue
        if traits.domain == "air":
            near = reach.flights(
                space, traits.move // 2 if attacking else game.range_left(units[0])
            )
            places = [at for at, _ in near if attacking or is_airfield(game, at)]
        else:
            places = [*reach.routes(units[0], space), *game.board[space].borders]
        if places := [at for at in places if at != space and game.hostile(at) == attacking]:
            party = units if must_land else units[: random.randint(1, len(units))]
            sheet.give(move(sheet.game, party, (space, random.choice(places))))


def _scatter(sheet: Sheet, random: Random) -> None:
    game = sheet.game
    own = [name for name, owner in game.state.owners.items() if owner == game.mover]
    yards = list(production_limits(game)) or own
    for kind, count in game.state.reserves.get(game.mover, {}).items():
        traits = game.movers_type(kind)
        places = yards if traits.move else own
        if traits.domain == "sea":
            places = [zone for name in yards for zone in game.board.zones_off(name)]
        for _ in range(count):
            tried = random.sample(places, len(places))
            if not any(sheet.give(Place((Lot(1, kind),), space)) for space in tried):
                break
