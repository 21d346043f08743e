"""Step 7: units eat. A first shortfall marks a player, and one while marked costs units."""

from fieldpost.allied.board import FIELDS
from fieldpost.allied.events import Fed
from fieldpost.allied.pieces import UNITS
from fieldpost.allied.steps.losses import give_up
from fieldpost.allied.steps.round import Round


def check(now: Round) -> None:
    for player, own in now.players.items():
        hungry = {
            code: sum(1 + unit.manned for unit in units)
            for code in sorted(FIELDS)
            if (units := now.units[code])
            and units[0].player == player
            and now.bonus(player, code).name != "Granary"
        }
        own.fed = Fed(player, sum(hungry.values()), max(0, own.held["N"]), own.marked)
        now.note(own.fed)
        shortfall = own.fed.need - own.fed.nutrition
        starving = shortfall if own.marked else 0
        own.marked = shortfall > 0
        while starving > 0:
            starving -= give_up(now, player, UNITS, "hunger", within=hungry)
