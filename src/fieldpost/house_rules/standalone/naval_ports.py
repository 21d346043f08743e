from collections.abc import Iterator
from dataclasses import replace

from fieldpost.house_rules import Game, HouseRule, movement, page, turn
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.annexes import holder_of
from fieldpost.referee.board import Space
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Phase
from fieldpost.referee.units import UnitType, forces_of, forces_text
from fieldpost.refusal import Refusal

PORT = UnitType("port", "port", "land", 6, annex="Port of {}", listed_after="ic")

RULE = HouseRule(
    "naval-ports",
    "Naval ports",
    GROUP,
    "A `port` costs 6. Ships in it are safe from other ships but not from aircraft, and leave the "
    "sea outside open to the enemy.",
    """
    Place it with `1 port in Norway on SZ 3`, in a coastal territory that you have held since the
    turn began. It needs no factory, a territory has one at most, and it changes hands as a factory
    does. It faces one zone, which may be left out where there is no choice. Under `Position:` it
    is `1 port (SZ 3)`.

    It adds a space, `Port of Norway`. Friendly ships pass between that and the zone at no cost.
    Entering is a non-combat move, and ends the move. Leaving into a hostile zone is a combat move,
    for submarines too. Ships in port do not defend the zone or bombard, and load and unload only
    with the port's territory.

    Aircraft reach a port by way of its territory, and at the same distance. An attack on it is a
    sea battle, in which the territory's guns do not fire. If the territory falls, the ships are
    put out into the zone once all battles are over, and do not fight in that turn.

    New ships may go into a port that was there when the turn began, if its territory has a factory
    that can build them. Ships that attacked out of a port may retreat into it.
    """,
    units=(PORT,),
    nicknames={"port": ("naval port", "harbour", "harbor")},
    spaces="Port of",
)


@RULE.changes
def survey_the_coasts(rules: Rules) -> Rules:
    board = rules.board
    sites = [
        Space(PORT.annex.format(name), sea=True, borders=(name,), annex_of=name)
        for name, space in board.spaces.items()
        if not space.sea
    ]
    return replace(rules, board=replace(board, sites={site.name: site for site in sites}))


@RULE.at(movement.entry_veto)
def guard_the_mouth(game: Game, traits: UnitType, here: str, there: str) -> Refusal | None:
    if traits.domain != "sea":
        return None
    in_combat = game.state.phase is not Phase.NONCOMBAT
    if game.board[there].annex_of:
        if game.is_enemy(holder_of(game, there)):
            return RULE.refusal(f"{there} is the enemy's. Only aircraft can attack it.")
        if in_combat:
            return RULE.refusal(f"A ship enters {there} under `Non-combat moves:`.")
    if game.board[here].annex_of and game.hostile(there) and not in_combat:
        return RULE.refusal(f"{there} is hostile, so leaving {here} is a combat move.")
    return None


@RULE.at(turn.phase_closes)
def dislodge(game: Game, phase: Phase) -> None:
    if phase is Phase.COMBAT_MOVEMENT:
        return
    for port in game.board.annexes:
        holder = holder_of(game, port.name)
        # The mover's aircraft may be overhead after an attack. They fly home by themselves.
        ships = [
            unit
            for unit in game.units_in(port.name)
            if game.at_war(unit.power, holder)
            if game.type_of(unit).domain == "sea" or phase is not Phase.COMBAT
        ]
        if not any(game.type_of(unit).domain == "sea" for unit in ships):
            continue
        game.alter(port.name, ships, submerged=False)
        game.carry(ships, port.name, port.faces)
        fleet = forces_text(forces_of(ships))
        game.announce(f"{port.name} has fallen, and {fleet} put out into {port.faces}.")
        # A territory can also change sides between two turns.
        if phase.before(Phase.COMBAT_MOVEMENT) and game.hostile(port.faces):
            game.turn.hostile_zones += (port.faces,)


@RULE.at(page.markers)
def _ports(game: Game) -> Iterator[page.Marker]:
    for port in game.board.annexes:
        text = f"{port.name}, on {port.faces}: only aircraft can attack the ships in it."
        yield page.Marker(port.name, "port", text, holder_of(game, port.name))
