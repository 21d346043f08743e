"""A position as the atlas draws it."""

from fieldpost.allied.state import State
from fieldpost.allied.telling import status
from fieldpost.tables.simultaneous import AlliedChart, Holding

COLOURS = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange", "Teal", "Brown")


def chart(state: State) -> AlliedChart:
    """A player who is named for a colour is drawn in it."""
    spare = (colour for colour in COLOURS if colour not in state.players)
    seats = {name: name if name in COLOURS else next(spare) for name in state.players}
    capitals = {player.capital: seats[name] for name, player in state.players.items()}
    fields = {
        code: Holding(
            seats.get(province.owner or ""),
            province.armies,
            farmers=province.farmers,
            workers=province.workers,
            buildings=province.buildings,
            capital=capitals.get(code),
            bonus=province.bonus or "",
        )
        for code, province in state.provinces.items()
    }
    for code, sea in state.seas.items():
        fields[code] = Holding(seats.get(sea.owner or ""), fleets=sea.fleets, manned=sea.armies)
    players = {seat: name for name, seat in seats.items()}
    return AlliedChart(fields, caption=status(state), players=players)
