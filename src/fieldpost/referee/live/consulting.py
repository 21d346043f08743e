"""When a live game stops for a defender: once a turn, and only for a real choice."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from fieldpost.referee.battle.diversions import refuges
from fieldpost.referee.battle.fighting import line_up
from fieldpost.referee.battle.losses import brief_defender
from fieldpost.referee.battle.raids import could_intercept
from fieldpost.referee.battle.schedule import engagements, stance_in
from fieldpost.referee.battle.sides import units_of
from fieldpost.referee.battle.targets import can_hit
from fieldpost.referee.game import Game
from fieldpost.referee.orders import Invoke, Order, Pass
from fieldpost.referee.standing import (
    StandingOrder,
    StandingOrders,
    answering_for,
    default_answer,
    in_force,
    unasked_answer,
)
from fieldpost.referee.state import Battle, Engagement, Question

MATTERS = {
    "loss-order": "losses",
    "losses": "losses",
    "escape": "escape",
    "intercept": "intercept",
    "divert": "land",
}


def to_consult(game: Game, standing: StandingOrders, present: Collection[str]) -> list[str]:
    """The defenders who must see the attacks now planned. Those `present` answer as they come."""
    asked = {
        question.power
        for battle, question in choices_ahead(game)
        if _wants_a_say(game, standing, battle, question, question.power in present)
        if not _is_own_rival(game, question.power, present)
    }
    return [power for power in game.rules.powers if power in asked and game.rules.is_played(power)]


def is_due_a_say(game: Game, present: Collection[str]) -> bool:
    """Whether a defender would be asked, if none had any standing order."""
    return bool(to_consult(game, {}, present))


def answer_in_absence(
    game: Game, standing: StandingOrders, present: Collection[str]
) -> Order | None:
    """Whoever has had their say, or wanted none, is not asked again in the middle of a battle."""
    question, battle = game.turn.question, game.turn.battle
    if question and _is_own_rival(game, question.power, present):
        return unasked_answer(game, standing) or default_answer(game, question)
    if question and question.kind == "reaction":
        return _reaction_in_absence(game, standing, question, present)
    if not question or question.power == game.mover:
        return None
    if question.kind == "consult":
        return None
    if answer := unasked_answer(game, standing):
        return answer
    orders = in_force(
        game, standing, question.power, question.space, battle.attacking if battle else {}
    )
    wish = orders["asking"].kind if "asking" in orders else None
    if not game.rules.is_played(question.power):
        return default_answer(game, question)
    waits = wish == "attend" or (question.power in present and wish != "waive")
    if battle and not waits and _comes_unannounced(game, battle):
        waits = _wants_a_say(game, standing, battle, question, present=False)
    return None if waits else default_answer(game, question)


def _is_own_rival(game: Game, power: str, present: Collection[str]) -> bool:
    """One player often has both powers of a feud, and their letter must not stop to ask them."""
    return power in present and game.state.feuds.get(game.mover) == power


def _reaction_in_absence(
    game: Game, standing: StandingOrders, question: Question, present: Collection[str]
) -> Order | None:
    """Only those who have asked for it are waited for, and those who are at the table anyway."""
    reaction, power = game.rules.reactions[question.matter], question.power
    if answer := unasked_answer(game, standing):
        return answer
    if reaction.among_own and power in present:
        return Invoke(power, reaction.write(reaction.among_own(game, question)))
    if question.invoked and next(iter(reaction.answers(game, question)), None) is None:
        return Pass(power)  # Its lines have left nothing more to decide.
    topics = {name for name, rule in game.rules.house.items() if reaction in rule.lines}
    held = [order for one in answering_for(game, question) for order in standing.get(one, ())]
    waived = any(order.kind == "waive" and not order.space for order in held)
    wish = _wish_to_be_asked(held, topics)
    waits = power in present and not waived if wish is None else wish
    return None if waits and not reaction.automatic else Pass(power)


def _wish_to_be_asked(held: Iterable[StandingOrder], rules: Collection[str]) -> bool | None:
    """By the latest `Contact me for` that names one of these house rules, if there is any."""
    wishes = [
        order.count != 0 for order in held if order.kind == "contact" and order.topic in rules
    ]
    return wishes[-1] if wishes else None


def _comes_unannounced(game: Game, battle: Battle) -> bool:
    """Units that would be ignored are attacked after all, and nobody was asked about them."""
    if battle.round > 1 or battle.fallen:
        return False
    if not game.board[battle.space].sea:
        return battle.space in game.state.contested and battle.space not in game.turn.attacks
    return stance_in(game, battle.space, units_of(game, battle, "attacker")) == "ignore"


def choices_ahead(game: Game) -> Iterator[tuple[Battle, Question]]:
    """All that defenders could come to decide in this turn's battles."""
    for engagement in game.turn.engagements or engagements(game):
        if engagement.kind != "rocket" and engagement.optional != "ignore":
            battle = _as_it_would_begin(game, engagement)
            yield from ((battle, question) for question in _questions(game, battle))


def _as_it_would_begin(game: Game, engagement: Engagement) -> Battle:
    battle = line_up(game, engagement)
    aboard = (unit for zone in engagement.zones for unit in game.own_in(zone) if unit.aboard)
    landing = Counter(unit.kind for unit in aboard if game.journey(unit).landing == battle.space)
    battle.attacking = dict(landing + Counter(battle.attacking))
    return battle


def _questions(game: Game, battle: Battle) -> Iterator[Question]:
    space, enemies = battle.space, filter(game.is_enemy, game.rules.powers)
    if battle.kind == "raid":
        yield from (
            Question("intercept", p, space) for p in enemies if could_intercept(game, space, p)
        )
        return
    if not battle.attacking:
        return
    if question := brief_defender(game, battle):
        yield question
    attackers, defenders = units_of(game, battle, "attacker"), units_of(game, battle, "defender")
    for power in enemies if game.board[space].sea else ():
        own = [unit for unit in defenders if unit.power == power]
        submarines = [unit for unit in own if game.type_of(unit).submarine]
        if can_hit(game, battle, "attacker", attackers, submarines):
            yield Question("escape", power, space)
        aloft = any(game.type_of(unit).lands_on_decks for unit in own)
        if aloft and len(set(refuges(game, space, power)) - {space}) > 1:
            routine = game.rules.carriers.refuge != "one step, asked"
            yield Question("divert", power, space, routine=routine)


def _wants_a_say(
    game: Game, standing: StandingOrders, battle: Battle, question: Question, present: bool
) -> bool:
    topics = {name for name, rule in game.rules.house.items() if question.kind in rule.asks}
    if (wish := _wish_to_be_asked(standing.get(question.power, ()), topics)) is not None:
        return wish
    orders = in_force(game, standing, question.power, battle.space, battle.attacking)
    if "asking" in orders:
        return orders["asking"].kind == "ask"
    # Any order for this very space shows that they have thought about it.
    settled = MATTERS[question.kind] in orders or any(
        order.space == battle.space and not order.topic
        for order in standing.get(question.power, ())
    )
    return game.rules.defenders_are_asked and not (settled or question.routine or present)
