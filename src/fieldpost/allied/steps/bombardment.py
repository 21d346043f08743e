"""Fleets and armies bombard together, in the land phase."""

from collections import defaultdict

from fieldpost.allied.events import Bombarded, Fired
from fieldpost.allied.orders import Bombard
from fieldpost.allied.steps.parts import Task, card_of
from fieldpost.allied.steps.round import Round
from fieldpost.allied.steps.sides import casualties


def bombard(now: Round) -> None:
    shots: dict[str, list[Task[Bombard]]] = defaultdict(list)
    for task in now.gunners:
        order = task.order
        if order.start in now.attacked:
            task.annul(f"{order.start} was attacked, so no shot was fired from there.")
        else:
            shots[order.target] += [task] * now.settings.shots_per_unit
            now.note(Fired(task.player, order.unit, order.start, order.target, 1))
            task.done()
    for code in sorted(shots):
        _hit(now, code, shots[code])


def _hit(now: Round, code: str, shots: list[Task[Bombard]]) -> None:
    at_armies = _aimed_at_armies(now, code, list(shots))
    at_buildings = len(shots) - at_armies
    walled = at_buildings if now.provinces[code].bonus == "Walls" else 0
    stopped = min(len(now.units[code]) // now.settings.armies_per_shot, len(shots) - walled)
    now.note(Bombarded(code, len(shots), walled, stopped))
    through = len(shots) - walled - stopped
    on_armies = min(at_armies, through)
    ruins = (through - on_armies) * now.settings.buildings_per_shot
    for building in now.provinces[code].buildings[:ruins]:
        now.destroy(building, code, "bombardment")
    for army in casualties(now, now.units[code], on_armies):
        now.kill(army, "Coast Bombardment")


def _aimed_at_armies(now: Round, code: str, shots: list[Task[Bombard]]) -> int:
    before = len(shots)
    for card in now.played("Coast Bombardment"):
        written = [task for task in now.written(Bombard, card.player) if task.order.unit == "fleet"]
        if written and code == (card.order.arguments[0] or written[0].order.target):
            for shot in [shot for shot in shots if shot in written][: card_of(card).amount]:
                shots.remove(shot)
                card.done()
    return before - len(shots)
