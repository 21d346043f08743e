"""Steps 9 and 10: fleets move and fight, and then armies."""

from fieldpost.allied.board import SEAS
from fieldpost.allied.events import Conquered, Moved
from fieldpost.allied.steps import battles, bombardment, serving, sides, tactics
from fieldpost.allied.steps.paying import army_moves
from fieldpost.allied.steps.round import Round


def at_sea(now: Round) -> None:
    serving.serve(now, "fleet")
    battles.on_borders(now)
    _find_attacks(now)
    for code in sides.targets(now):
        battles.in_field(now, code)
    homes = [fleet for fleet in now.moving if now.foreign_fleets(fleet.player or "", fleet.field)]
    _retreat(now, taken={fleet.field for fleet in homes})


def on_land(now: Round) -> None:
    tactics.parachute_troops(now)
    serving.serve(now, "army")
    tactics.arms_traders(now)
    tactics.mine_fields(now)
    battles.on_borders(now)
    for army in [army for army in now.moving if army.target in SEAS]:
        now.halt(army, army.target)
    _find_attacks(now)
    tactics.tactical_retreats(now)
    bombardment.bombard(now)
    victors = {code: battles.in_field(now, code) for code in sides.targets(now)}
    conquests = {code: player for code, player in victors.items() if player}
    _retreat(now, taken=set(conquests))
    # What a card spares depends on who owned what, so nothing changes hands until that is known.
    for code, player in conquests.items():
        _sack(now, code, player)
    for code, player in conquests.items():
        now.change(code, owner=player)


def _find_attacks(now: Round) -> None:
    for code in sides.targets(now):
        if any(not side.defending for side in sides.form(now, code)):
            now.attacked.add(code)


def _retreat(now: Round, taken: set[str]) -> None:
    for unit in list(now.moving):
        assert unit.player, "neutral armies never move"
        if unit.field in taken:
            now.kill(unit, "having no home to retreat to", unit.target)
        else:
            now.note(Moved(unit.player, unit.kind, (unit.target, unit.field), 1, "retreat"))
            now.halt(unit, unit.field)


def _sack(now: Round, code: str, player: str) -> None:
    province = now.provinces[code]
    now.note(Conquered(player, code, province.owner))
    ruined: list[str] = []
    if not _spared(now, "Intelligent Maneuver", code, player):
        ruined += province.buildings
    if not _spared(now, "Discipline", code, player):
        ruined += ["farmer"] * province.farmers + ["worker"] * province.workers
    for thing in ruined:
        now.destroy(thing, code, "conquest")


def _spared(now: Round, name: str, code: str, player: str) -> bool:
    for card in now.played(name, player):
        targets = (task.order.route[-1] for task in army_moves(now, player))
        first_attack = next((target for target in targets if now.foreign(player, target)), "")
        if code == (card.order.arguments[0] or first_attack):
            card.done()
            return True
    return False
