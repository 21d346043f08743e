"""A state without what its viewer may not know."""

from msgspec.structs import replace

from fieldpost.allied.cards import CARDS
from fieldpost.allied.state import Player, State


def known_to(state: State, viewer: str | None) -> State:
    """Secrets are left out, not blanked: `position.standing` of the whole state counts them."""

    def known(name: str, player: Player) -> Player:
        if name == viewer:
            return player
        facing = (laid for laid in player.facing if CARDS[laid.card].open or laid.user == viewer)
        return replace(player, hand=(), facing=tuple(facing))

    players = {name: known(name, player) for name, player in state.players.items()}
    return replace(state, players=players, seed="", deck=(), event_deck=())
