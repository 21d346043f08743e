"""What an attack would gain, in IPCs, once the enemy's reply is paid for."""

from collections.abc import Sequence

from fieldpost.bot.staff.exact import prospect
from fieldpost.bot.staff.forces import Guess, Piece, cost_of, guess, piece_of
from fieldpost.bot.staff.muster import Muster, Party
from fieldpost.bot.staff.survey import CAPITAL, Survey
from fieldpost.referee.battle.volleys import FACES
from fieldpost.referee.movement.guns import gun_value
from fieldpost.referee.units import Unit

EFFORT, DETOUR = 0.04, 0.3
"""For each IPC of a unit's price: what it costs to tie it down, and to send it the wrong way."""
STRANDED = 0.6
"""The share of an aircraft's price that it costs to leave it with no safe place to land."""
BAIT, PICKET = 1.25, 7
"""The worth of making the enemy step forward to retake land, and the most to leave as bait."""
BLOCKADE = 6
"""The worth of clearing the zone off an enemy capital."""
OVERWHELMING = 2
"""The boldness from which a side wears down capitals and fleets, attack after attack."""


class Appraisal:
    def __init__(self, survey: Survey, muster: Muster, target: str) -> None:
        self._survey, self._game, self._muster, self._target = survey, survey.game, muster, target
        self._at_sea = survey.game.board[target].sea
        self._defenders = list(map(self._laden, muster.defenders[target]))
        siege = (self._at_sea or survey.worth(target) > CAPITAL) and survey.boldness > OVERWHELMING
        self.least_chance = 0 if siege else survey.temper.least_chance

    def fight(self, parties: Sequence[Party]) -> Guess:
        return guess(self._survey.pieces(_units(parties)), self._defenders)

    def gain(self, parties: Sequence[Party], effort: float = EFFORT) -> float:
        survey, target = self._survey, self._target
        ours, spent = survey.pieces(_units(parties)), {target, *self._muster.attacks}
        fight, worth = guess(ours, self._defenders), self._worth()
        flak = gun_value(self._game, target) / FACES * cost_of(p for p in ours if p.domain == "air")
        holding = [piece for piece in fight.survivors if piece.domain != "air"]
        if survey.temper.looks_ahead and (threat := survey.threats.against(target, spent)):
            # Ground that is lost again has still paid once, and a capital has been plundered.
            retaken = guess(threat, holding).chance
            worth *= 1 - retaken / (4 if worth > CAPITAL else 2)
            if self._game.board[target].value and not self._at_sea and cost_of(holding) <= PICKET:
                worth += retaken * BAIT
        gains = fight.defender_loss * survey.boldness
        gains += fight.chance * (worth - survey.risk(target, holding, spent))
        costs = fight.attacker_loss + flak + effort * cost_of(ours)
        costs += STRANDED * survey.cost_of(self._stranded(parties))
        return gains - costs - self._shipping_risk(parties, spent) - self._detour(parties)

    def bears_exact_odds(self, parties: Sequence[Party]) -> bool:
        survey, target = self._survey, self._target
        if not (defenders := self._muster.defenders[target]):
            return True
        worth = survey.worth(target)
        odds = prospect(
            self._game, target, _units(parties), defenders, keep_land_unit=worth > CAPITAL
        )
        gain = odds.takes * worth + odds.defender_loss * survey.boldness - odds.attacker_loss
        cheap_sinkings = self._at_sea and odds.defender_loss > 2 * odds.attacker_loss
        likely = odds.takes >= self.least_chance or cheap_sinkings
        return likely and (gain > 0 or not survey.temper.looks_ahead)

    def _stranded(self, parties: Sequence[Party]) -> list[Unit]:
        aircraft = (one for one in parties if self._game.type_of(one.units[0]).domain == "air")
        return _units(list(filter(self._muster.is_stranded, aircraft)))

    def _worth(self) -> float:
        survey, game = self._survey, self._game
        shores = survey.world.shores[self._target] if self._at_sea and survey.lift else ()
        blockade = any(game.board[shore].capital and game.hostile(shore) for shore in shores)
        return survey.worth(self._target) + BLOCKADE * blockade

    def _laden(self, unit: Unit) -> Piece:
        game = self._game
        piece = piece_of(game.type_of(unit))
        cargo = game.cargo_of(unit, self._target) if game.type_of(unit).hold else ()
        return piece._replace(cost=piece.cost + self._survey.cost_of(cargo)) if cargo else piece

    def _detour(self, parties: Sequence[Party]) -> float:
        survey, cost = self._survey, 0.0
        prize = survey.prizes.get(self._target, 0)
        for party in parties if prize else ():
            at_sea = party.voyage and not party.voyage.boarding
            if self._game.type_of(party.units[0]).domain == "land" and not at_sea:
                pull = survey.sea_pull if party.voyage else survey.march_pull
                wanted = pull.get(party.route[0]) or prize
                cost += DETOUR * survey.cost_of(party.units) * max(1 - prize / wanted, 0)
        return cost

    def _shipping_risk(self, parties: Sequence[Party], spent: set[str]) -> float:
        """To the transports where they end, with all the ships that could join them."""
        survey, muster, risk = self._survey, self._muster, 0.0
        voyages = [party.voyage for party in parties if party.voyage]
        for zone in dict.fromkeys(voyage.route[-1] for voyage in voyages):
            fleet = {voyage.ship for voyage in voyages if voyage.route[-1] == zone}
            fleet.update(
                ship
                for ship, origin in muster.ships.items()
                if ship.id not in muster.busy and zone in muster.reach.routes(ship, origin)
            )
            there = survey.garrison(zone, {ship.id for ship in fleet})
            risk += survey.risk(zone, there + survey.pieces(fleet), spent)
        return risk


def _units(parties: Sequence[Party]) -> list[Unit]:
    return [unit for party in parties for unit in party.units]
