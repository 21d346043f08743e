"""Leaving a battle: retreat, and submerging."""

from fieldpost.dice import HANDS
from fieldpost.referee.battle.sides import hand_of, has_destroyer, other, plans, units_of, withdraw
from fieldpost.referee.board import alphabetical
from fieldpost.referee.events import Retreated, Submerged
from fieldpost.referee.game import Game
from fieldpost.referee.orders import FightOn, Retreat, Submerge
from fieldpost.referee.state import Battle, Question
from fieldpost.referee.units import Unit, army_of
from fieldpost.refusal import Refusal


def ways_back(game: Game, attackers: list[Unit]) -> tuple[str, ...]:
    """The friendly spaces from which land or sea units entered a battle."""
    origins = set()
    for unit in attackers:
        journey = game.journey(unit)
        if journey.steps and not journey.ashore and game.type_of(unit).domain != "air":
            origin = journey.route[-2]
            barred = game.was_hostile if game.board[origin].sea else game.hostile
            if not barred(origin):
                origins.add(origin)
    return tuple(sorted(origins, key=alphabetical))


def retreats(game: Game, battle: Battle) -> list[str | None]:
    """Where the attackers may retreat to now. None stands for aircraft breaking off."""
    aircraft, others = _by_element(game, units_of(game, battle, "attacker"))
    if battle.ashore or not others:
        return [None] if aircraft else []
    return list(battle.origins)


def check_retreat(game: Game, battle: Battle, order: Retreat) -> None:
    if battle.ashore:
        if order.to or not any(game.movers_type(k).domain == "air" for k in battle.attacking):
            raise Refusal(
                "combat-retreat",
                f"Troops have come ashore in {battle.space}, so no land unit retreats. "
                "A `retreat` with no `to` withdraws aircraft.",
            )
        return
    _, others = _by_element(game, units_of(game, battle, "attacker"))
    if others and (not battle.origins or order.to not in (None, *battle.origins)):
        ways = " or ".join(battle.origins) or "there is none"
        raise Refusal(
            "combat-retreat",
            f"Units retreat from {battle.space} to a friendly space from which one of them "
            f"entered: {ways}.",
        )


def attacker_may_retreat(game: Game, battle: Battle) -> Question | None:
    for step, order in plans(game, battle.space, game.mover, Retreat):
        if order.round == battle.round:
            try:
                check_retreat(game, battle, order)
            except Refusal as refusal:
                refusal.step = step
                raise
            _retreat(game, battle, order.to)
            return None
    if retreats(game, battle) and not _has_decided(game, battle, game.mover):
        return Question("retreat", game.mover, battle.space)
    return None


def divers(game: Game, battle: Battle, power: str) -> list[Unit]:
    """A power's submarines, if they may submerge now."""
    hand = hand_of(game, power)
    if has_destroyer(game, battle, other(hand)):
        return []
    units = units_of(game, battle, hand)
    return [unit for unit in units if unit.power == power and game.type_of(unit).submarine]


def submarines_may_submerge(game: Game, battle: Battle) -> Question | None:
    for hand in HANDS:
        present = {u.power for u in units_of(game, battle, hand) if game.type_of(u).submarine}
        for power in filter(present.__contains__, game.rules.powers):
            if battle.over or power in battle.answered or not divers(game, battle, power):
                continue
            if not _submerge(game, battle, power) and not _has_decided(game, battle, power):
                return Question("submerge", power, battle.space)
            battle.answered += (power,)
    return None


def _has_decided(game: Game, battle: Battle, power: str) -> bool:
    """Whether a power's instructions already cover the end of this round."""
    for _, staying in plans(game, battle.space, power, FightOn):
        if staying.round is None or staying.round >= battle.round:
            return True
    leaving = [order.round for _, order in plans(game, battle.space, power, Retreat)]
    leaving += [order.round for _, order in plans(game, battle.space, power, Submerge)]
    return any(planned >= battle.round for planned in leaving)


def _retreat(game: Game, battle: Battle, to: str | None) -> None:
    aircraft, others = _by_element(game, units_of(game, battle, "attacker"))
    if battle.ashore or not others:
        others, to = [], None
    else:
        to = to or battle.origins[0]
        game.carry(others, battle.space, to)
    if leaving := others + aircraft:
        game.note(leaving, retreated=True)
        game.tell(Retreated(battle.space, game.mover, army_of(leaving), to))
        withdraw(battle, leaving)


def _submerge(game: Game, battle: Battle, power: str) -> bool:
    """Carry out the orders to submerge that are due, those that had to wait included."""
    due = [
        (step, order)
        for step, order in plans(game, battle.space, power, Submerge)
        if order.round <= battle.round and step not in battle.carried_out
    ]
    for step, order in due:
        battle.carried_out += (step,)
        if submarines := divers(game, battle, power)[: order.count]:
            game.alter(battle.space, submarines, submerged=True)
            game.tell(Submerged(battle.space, power, len(submarines)))
            withdraw(battle, submarines)
    return bool(due)


def _by_element(game: Game, units: list[Unit]) -> tuple[list[Unit], list[Unit]]:
    aircraft = [unit for unit in units if game.type_of(unit).domain == "air"]
    return aircraft, [unit for unit in units if game.type_of(unit).domain != "air"]
