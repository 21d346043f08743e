"""Step 8: the Tactical Nuclear Strike."""

from fieldpost.allied.board import PROVINCES
from fieldpost.allied.steps.parts import card_of
from fieldpost.allied.steps.round import Round


def strike(now: Round) -> None:
    for task in now.played("Tactical Nuclear Strike"):
        player, (code,) = task.player, task.order.arguments
        land, seas = PROVINCES[code].land, PROVINCES[code].seas
        near = [one for one in land if now.owns(player, one)]
        near += (sea for sea in seas if now.own_units(player, sea))
        if now.owns(player, code):
            task.annul(f"{code} is {player}'s own.")
        elif near:
            task.annul(f"{code} touches {near[0]}, which {player} holds.")
        else:
            for army in sorted(now.units[code], key=lambda a: not a.new)[: card_of(task).amount]:
                now.kill(army, task.order.card)
            now.struck[player].update((code, *land, *seas))
            task.done()
