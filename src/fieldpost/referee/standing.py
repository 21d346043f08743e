"""Standing orders, and the answers that the referee gives for a player who is not asked.

They are secret, so they are kept outside the state: one takes effect by becoming an ordinary order.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from fieldpost.referee.battle.diversions import refuges
from fieldpost.referee.battle.escape import cannot_withdraw, escape_plans
from fieldpost.referee.battle.losses import defenders_by
from fieldpost.referee.battle.raids import interception, interceptors
from fieldpost.referee.battle.schedule import open_to_fight
from fieldpost.referee.game import Game
from fieldpost.referee.house.answers import would_stand
from fieldpost.referee.movement.overflights import in_order_of_loss
from fieldpost.referee.orders import (
    Divert,
    EndPhase,
    Engage,
    Fight,
    FightOn,
    Intercept,
    Invoke,
    Lose,
    LossOrder,
    Lot,
    Mention,
    Order,
    Pass,
    Ready,
    Submerge,
    Withdraw,
)
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Battle, Question
from fieldpost.referee.units import Army, Unit, forces_of
from fieldpost.refusal import Refusal


class Threat(Struct, frozen=True):
    """An attack by more than so many units, of one kind or of any; or one by aircraft alone."""

    more_than: int = 0
    kind: str | None = None
    aircraft_only: bool = False


class Attack(Struct, frozen=True):
    """The condition of a house rule's line: a space is attacked by more than so many units."""

    space: str
    more_than: int = 0


ASKING = ("ask", "waive", "attend")
"""To be asked once before any die, never, or as each battle goes. One replaces another."""


class StandingOrder(Struct, frozen=True, omit_defaults=True):
    kind: Literal[
        "losses",
        "escape",
        "intercept",
        "land",
        "ask",
        "waive",
        "attend",
        "cancel",
        "cancel defaults",
        "reaction",
        "contact",
        "cancel line",
    ]
    space: str | None
    """None for a default, which holds wherever no order for the space does."""
    mentions: tuple[Mention, ...] = ()
    count: int | None = None
    """Of submarines or interceptors. None is all of them, and 0 makes an exception to a default."""
    threat: Threat | None = None
    refuge: str | None = None
    """Where fighters land, or submarines withdraw to."""
    after_round: int = 0
    this_turn: bool = False
    public: bool = False
    seal: int = 0
    """The number under which a live game's record has sealed it."""
    line: str = ""
    """A house rule's standing line, without its condition."""
    when: Attack | None = None
    topic: str = ""
    """Of house rules' lines on one topic, a later replaces an earlier."""
    units: tuple[Lot, ...] = ()
    """The interceptors, unless all are fighters."""

    @property
    def matter(self) -> str:
        return "asking" if self.kind in ASKING else self.topic or self.kind

    @property
    def is_a_wish(self) -> bool:
        """To be asked, or not. It decides nothing."""
        return self.kind in (*ASKING, "contact")


StandingOrders = dict[str, tuple[StandingOrder, ...]]
"""By power."""


def amended(standing: StandingOrders, power: str, order: StandingOrder) -> StandingOrders:
    """With one more order, in place of any on the same matter for the same space."""

    def replaced(old: StandingOrder) -> bool:
        if order.kind == "cancel":
            return order.space in (None, old.space)
        if order.kind == "cancel defaults":
            return old.space is None
        if order.topic:
            return old.topic == order.topic and (old.this_turn or not order.this_turn)
        same = (old.matter, old.space) == (order.matter, order.space)
        return same and (old.this_turn or not order.this_turn)

    kept = tuple(old for old in standing.get(power, ()) if not replaced(old))
    return {**standing, power: kept if order.kind.startswith("cancel") else (*kept, order)}


def givers(rules: Rules, powers: Sequence[str], order: StandingOrder) -> Sequence[str]:
    """Those of a player's powers that a standing order is for."""
    if order.kind != "reaction":
        return powers
    able = rules.reactions[order.topic.partition("/")[0]].givers(rules)
    if own := [power for power in powers if power in able]:
        return own
    raise Refusal("standing-order", f"That line is for {' or '.join(able)} to give.")


def in_force(
    game: Game, standing: StandingOrders, power: str, space: str, attacking: Army
) -> dict[str, StandingOrder]:
    """By matter, the orders that hold against this attack. One for the space beats a default."""
    orders = [order for order in standing.get(power, ()) if order.space in (None, space)]
    orders.sort(key=lambda order: (order.this_turn, order.space is not None))
    return {
        order.matter: order
        for order in orders
        # Submarines and interceptors that are not to stir have their answer too.
        if order.kind in ("escape", "intercept") or _threatened(game, attacking, order.threat)
    }


def unasked_answer(game: Game, standing: StandingOrders) -> Order | None:
    """The answer to the open question, if a standing order or the clubs' custom gives it."""
    question, battle = game.turn.question, game.turn.battle
    if question and question.kind == "reaction":
        return _invocation(game, standing, question)
    if not question or question.power == game.mover:
        return None
    power, space = question.power, question.space
    orders = in_force(game, standing, power, space, battle.attacking if battle else {})
    # An order of losses is followed round by round, so that the attacker sees only what falls.
    if question.kind == "loss-order" and "losses" in orders:
        return LossOrder(space, None, power)
    if question.kind == "losses" and "losses" in orders and battle:
        return _losing(space, defenders_by(game, battle, orders["losses"].mentions), power)
    if question.kind == "escape" and "escape" in orders and battle:
        return _escape_or_stay(game, battle, question, orders["escape"])
    if question.kind == "intercept" and "intercept" in orders and battle:
        order = orders["intercept"]
        rising = interceptors(game, space, power, order.count, order.units)
        return interception(space, rising * stirs(game, order, battle.attacking), power)
    refuge = orders["land"].refuge if "land" in orders else None
    if question.kind == "divert" and refuge and refuge in refuges(game, space, power):
        return Divert(space, refuge, power)
    return default_answer(game, question) if question.routine else None


def answering_for(game: Game, question: Question) -> tuple[str, ...]:
    """The powers whose standing lines answer a house rule's question."""
    side = game.rules.side_of[question.power]
    shared = side in game.rules.reactions[question.matter].given_by
    return game.rules.sides[side] if shared else (question.power,)


def _invocation(game: Game, standing: StandingOrders, question: Question) -> Order | None:
    """The first line that can be carried out. One that cannot is skipped."""
    reaction, powers = game.rules.reactions[question.matter], answering_for(game, question)
    for order in (order for power in powers for order in standing.get(power, ())):
        due = not order.when or game.turn.attacks.get(order.when.space, 0) > order.when.more_than
        if (
            due
            and order.topic.startswith(f"{reaction.name}/")
            and order.line not in question.invoked
        ):
            answer = Invoke(question.power, order.line)
            if would_stand(game, answer):
                return answer
    return None


def _losing(space: str, units: list[Unit], power: str) -> Lose:
    lots = (
        Lot(n, kind, owner) for owner, army in forces_of(units).items() for kind, n in army.items()
    )
    return Lose(space, tuple(lots), power=power)


def default_answer(game: Game, question: Question) -> Order:
    power, space = question.power, question.space
    if question.kind == "reaction":
        return Pass(power)
    if question.kind == "consult":
        return Ready(power)
    if question.kind == "flak":
        return Lose(space, (Lot(1, in_order_of_loss(game)[0].kind),))
    if power == game.mover:
        return Fight(space, to_the_end=True)
    if question.kind == "divert":
        return Divert(space, refuges(game, space, power)[0], power)
    if question.kind == "intercept":
        return Intercept(space, 0, power)
    if question.kind == "escape":
        return FightOn(space, power=power)
    return LossOrder(space, (), power)


def next_by_default(game: Game) -> Order | None:
    """What happens next in combat when nobody says otherwise; None once it is all fought."""
    if game.turn.question:
        return default_answer(game, game.turn.question)
    if game.turn.second_wave == "open":
        return EndPhase()
    ready = open_to_fight(game)
    if ready and ready[0].optional == "ignore":
        return Engage(ready[0].space, attack=False)
    return Fight(ready[0].space, to_the_end=True) if ready else None


def _escape_or_stay(game: Game, battle: Battle, question: Question, order: StandingOrder) -> Order:
    space, power = battle.space, question.power
    if escape_plans(game, space, power) or not stirs(game, order, battle.attacking):
        return FightOn(space, question.round, power)
    if game.rules.submarines.escape == "submerge":
        return Submerge(space, question.round, order.count, power)
    if question.round < order.after_round or cannot_withdraw(game, battle, power, order.refuge):
        return FightOn(space, question.round, power)
    return Withdraw(space, question.round, order.count, order.refuge, power)


def stirs(game: Game, order: StandingOrder, attacking: Army) -> bool:
    """Whether an order for submarines or interceptors moves any against this attack."""
    return order.count != 0 and _threatened(game, attacking, order.threat)


def _threatened(game: Game, attacking: Army, threat: Threat | None) -> bool:
    if not threat:
        return True
    if threat.aircraft_only:
        return all(game.movers_type(kind).domain == "air" for kind in attacking)
    return sum(n for kind, n in attacking.items() if threat.kind in (None, kind)) > threat.more_than
