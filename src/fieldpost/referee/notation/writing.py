"""Orders as the record writes them. Each reads back as the same order."""

from msgspec.structs import replace

from fieldpost.referee import orders
from fieldpost.referee.notation.armies import write_lots, write_mentions, write_pins
from fieldpost.referee.notation.retreats import write_retreat
from fieldpost.referee.orders import CombatOrder, Order


def write_order(order: Order) -> str:  # noqa: C901 - one case for each order
    match order:
        case orders.Bid(_, units, space):
            return _write_posting(units, space)
        case orders.Keep(_, cash):
            return f"keep {cash}"
        case orders.Research(dice, technology):
            return f"{dice} {'die' if dice == 1 else 'dice'}" + (
                f" for {technology}" if technology else ""
            )
        case orders.BuyTokens(count, chart):
            return f"{count} token{'s' * (count != 1)}" + (f" for chart {chart}" if chart else "")
        case orders.GoFirst(partner):
            return f"{partner} goes first"
        case orders.Consult(defender):
            return f"{defender} is consulted"
        case orders.Ready(power):
            return f"{power} is ready"
        case orders.Convert(units, space):
            return f"convert {write_lots(units)} in {space}"
        case orders.Repair(points, space):
            return f"repair {points} in {space}"
        case orders.PayOil(payers):
            return f"Oil paid by {', '.join(payers)}"
        case orders.Purchase(units):
            return write_lots(units)
        case orders.Move(units, origin, destination, via, mission, using):
            way = f" via {', '.join(via)}" if via else ""
            line = f"{write_lots(units)} from {origin} to {destination}{way}"
            errand = f"{order.payload}-{mission}" if order.payload else mission
            return line + f" {errand}".rstrip() + write_pins(using)
        case orders.Rocket(origin, target):
            return f"rocket from {origin} at {target}"
        case orders.Place(units, space, factory):
            return _write_posting(units, space) + (f" from {factory}" if factory else "")
        case orders.Special(_, line):
            return line
        case orders.Invoke(power, line):
            return f"{power} invokes {line}"
        case orders.Pass(power):
            return f"{power} passes"
        case orders.Begin():
            return ""
        case orders.EndPhase():
            return "End phase"
        case orders.Resign(power):
            return f"{power} resigns" if power else "Resign"
    power = orders.named_power(order)
    return f"{order.space}: {f'{power} ' if power else ''}{_write_choice(order)}"


def _write_posting(lots: tuple[orders.Lot, ...], space: str) -> str:
    zone = next((f" on {lot.facing}" for lot in lots if lot.facing), "")
    return f"{write_lots(replace(lot, facing=None) for lot in lots)} in {space}{zone}"


def _write_choice(order: CombatOrder) -> str:
    match order:
        case orders.Fight(_, to_the_end):
            return "fight to the end" if to_the_end else "fight"
        case orders.FightOn(_, after):
            return "fight on" if after is None else f"fight on {_when(after)}"
        case orders.Engage(_, attack):
            return "attack" if attack else "ignore"
        case orders.Withdraw(_, after, count, to):
            return f"{f'{count} ' if count else ''}subs withdraw {_when(after)}" + (
                f" to {to}" if to else ""
            )
        case orders.Intercept(_, count, _, units):
            return f"intercept with {write_lots(units) if units else f'{count} ftr'}"
        case orders.Retreat():
            return write_retreat(order)
        case orders.Submerge(_, after, count, _, whose):
            which = f"{count} sub " if count else "subs " * bool(whose)
            return f"submerge {f'{whose} ' if whose else ''}{which}{_when(after)}"
        case orders.Bombard(_, ships, zone):
            source = f" from {zone}" if zone else ""
            return f"bombard with {write_lots(ships)}{source}" if ships else "no bombardment"
        case orders.LossOrder(_, mentions):
            return "choose losses" if mentions is None else f"OOL = {write_mentions(mentions)}"
        case orders.Lose(_, units, using):
            return f"lose {write_lots(units)}{write_pins(using)}"
        case orders.Divert(_, to):
            return f"land fighters in {to}"
    raise AssertionError(order)


def _when(after: int) -> str:
    return f"after round {after}" if after else "before round 1"
