"""A prompt as a letter puts it: in words, with lines that can be sent back as they stand."""

from collections.abc import Iterable, Iterator, Sequence

from fieldpost.referee.battle.diversions import refuges
from fieldpost.referee.battle.losses import by_default
from fieldpost.referee.game import Game
from fieldpost.referee.house.lines import DECLARE
from fieldpost.referee.live import house_lines, prompts
from fieldpost.referee.live.consulting import choices_ahead
from fieldpost.referee.live.view import View
from fieldpost.referee.notation.armies import write_mentions
from fieldpost.referee.notation.standing_lines import write_standing_order
from fieldpost.referee.orders import Mention
from fieldpost.referee.standing import StandingOrder
from fieldpost.referee.state import Battle, Phase, Question
from fieldpost.referee.units import army_text, forces_text
from fieldpost.tables import Entry, Passage

MOST_CHOICES = 12

_TURN = [phase for phase in Phase if phase not in (Phase.BID, Phase.INCOME)]


def asked_of(game: Game, view: View, unsettled: Sequence[Entry]) -> Iterator[Passage]:
    if view.kept and view.kept.stopped_by:
        words = (
            f"The defender has answered, and your orders went on until one no longer fitted. "
            f"{view.kept.stopped_by} This is what is left:"
        )
        yield Passage(words, tuple(view.kept.text.splitlines()))
    if not (prompt := view.prompt):
        return
    if battle := view.battle:
        sides = f"{forces_text(battle.attackers)} against {forces_text(battle.defenders)}"
        yield Passage(f"In {battle.space} it stands {sides}.")
    if isinstance(prompt, prompts.BidPrompt):
        yield from _bid(prompt, view)
    elif isinstance(prompt, prompts.ConsultPrompt):
        yield from _consultation(game, prompt, view)
    elif isinstance(prompt, prompts.ChoicePrompt):
        lines = dict.fromkeys((*_menu(prompt.choices), *house_lines.answers(view.forms)))
        yield Passage(f"{prompt.text} Send one of these:", tuple(lines))
    elif isinstance(prompt, prompts.LossOrderPrompt | prompts.LossesPrompt):
        yield from _losses(prompt)
    else:
        yield from _hints(game, prompt, view)
        yield from house_lines.orders_on_offer(game, view.forms)
        yield from _rest_of_turn(game, view, unsettled)
        yield from house_lines.standing_on_offer(game, view.seats)


def _menu(choices: Iterable[prompts.Choice]) -> tuple[str, ...]:
    """What follows a `#` is a comment, so a whole line can be copied."""
    lines: list[str] = []
    for choice in list(choices)[:MOST_CHOICES]:
        first, *more = choice.orders.splitlines()
        is_plain = choice.label.lower() in first.lower()
        lines += [first if is_plain else f"{first}  # {choice.label}", *(f"  {m}" for m in more)]
    return tuple(lines)


def _bid(prompt: prompts.BidPrompt, view: View) -> Iterator[Passage]:
    own = {power: kinds for power, kinds in prompt.places.items() if power in view.seats}
    examples = [
        f"Bid {power}: 1 inf in {spaces[0]}"
        for power, kinds in own.items()
        if (spaces := kinds.get("inf"))
    ]
    keep = [f"Bid {power}: keep {prompt.left}" for power in own if prompt.left]
    yield Passage(
        f"The {prompt.side} have {prompt.left} IPCs of their {prompt.name} to spend on units "
        f"before the first turn. {_prices(view)} Write a line for each lot, and end with Done:",
        (*examples[:1], "Done"),
    )
    if keep:
        yield Passage("What you would rather have as cash goes before Done:", (keep[0],))


def _prices(view: View) -> str:
    return f"Prices: {', '.join(f'{u.kind} {u.cost}' for u in view.units if u.for_sale)}."


def _attacks(fights: Iterable[prompts.Fight]) -> tuple[str, ...]:
    def told(fight: prompts.Fight) -> str:
        what = f"{fight.space} ({fight.kind})" if fight.kind in ("raid", "rocket") else fight.space
        forces = [forces_text(fight.attackers)] if fight.attackers else []
        forces += [f"{army_text(fight.landing)} from the sea"] if fight.landing else []
        return (
            f"{what}: {' and '.join(forces) or 'a rocket'} against {forces_text(fight.defenders)}"
        )

    return tuple(map(told, fights))


def _consultation(game: Game, prompt: prompts.ConsultPrompt, view: View) -> Iterator[Passage]:
    yield Passage(
        f"{game.mover} has made these attacks, and cannot change them. No battle is rolled "
        "until you answer.",
        _attacks(prompt.attacks),
    )
    orders = (
        write_standing_order(game.rules, _order_for(game, battle, question))
        for battle, question in choices_ahead(game)
        if question.power in view.seats
    )
    yield Passage(
        "One reply settles them all. These are your choices: send the lines that you want, "
        "changed as you like. An order of losses (OOL) names first what is lost first.",
        tuple(dict.fromkeys(orders)),
    )
    yield from house_lines.standing_on_offer(game, view.seats)
    yield Passage("To leave it all to your standing orders and the defaults:", ("Ready",))
    attend = StandingOrder("attend", None, this_turn=True)
    yield Passage("To decide as each battle goes:", (write_standing_order(game.rules, attend),))


def _order_for(game: Game, battle: Battle, question: Question) -> StandingOrder:
    space = battle.space
    if question.kind == "loss-order":
        units = by_default(game, battle, "defender")
        mixed = len({unit.power for unit in units}) > 1
        mentions = (Mention(unit.kind, unit.power if mixed else None) for unit in units)
        return StandingOrder("losses", space, tuple(mentions))
    if question.kind == "divert":
        refuge = next(one for one in refuges(game, space, question.power) if one != space)
        return StandingOrder("land", space, refuge=refuge)
    return StandingOrder("escape" if question.kind == "escape" else "intercept", space)


def _losses(prompt: prompts.LossOrderPrompt | prompts.LossesPrompt) -> Iterator[Passage]:
    if isinstance(prompt, prompts.LossOrderPrompt):
        words = f"Give your order of losses in {prompt.space}, beginning with what is lost first:"
        yield Passage(words, (prompt.prefix + write_mentions(prompt.units),))
        if prompt.submarines:
            yield Passage("One of these may go on the line before it:", _menu(prompt.submarines))
    else:
        among = ", ".join(f"{one.power} {len(one.ids)} {one.kind}" for one in prompt.units)
        usual = (f"{one.power} {one.suggested} {one.kind}" for one in prompt.units if one.suggested)
        words = f"Choose {prompt.count} to lose in {prompt.space} among {among}. The cheapest way:"
        yield Passage(words, (prompt.prefix + ", ".join(usual),))
    yield Passage("Or instead:", _menu(prompt.choices))


def _hints(game: Game, prompt: prompts.Prompt, view: View) -> Iterator[Passage]:
    mover = next(power for power in view.powers if power.name == game.mover)
    if isinstance(prompt, prompts.ResearchPrompt | prompts.PurchasePrompt):
        yield Passage(f"{mover.name} has {mover.cash} IPCs. {_prices(view)}")
    if view.secrets:
        yield Passage("Only you know this:", tuple(view.secrets))
    if isinstance(prompt, prompts.ResearchPrompt) and prompt.targets:
        example = prompt.targets[0].orders.format(n=2)
        yield Passage(f"Research costs {prompt.die_cost} a {prompt.what}, as in `{example}`.")
    if isinstance(prompt, prompts.CombatPrompt) and prompt.fights:
        words = "These are still to be fought. `Combat:` by itself fights them all to the end."
        yield Passage(words, _attacks(prompt.fights))
        choices = (choice for fight in prompt.fights for choice in fight.choices)
        yield Passage("To take one at a time, send one of these alone:", _menu(choices))
    if mover.reserve:
        yield Passage(f"{mover.name} has {army_text(mover.reserve)} to place.")
    for actions in view.actions:
        yield Passage(f"{actions.heading}:", _menu(actions.choices))
    if notices := [*view.faults, *view.warnings]:
        yield Passage("If you ended this phase now:", tuple(notice.text for notice in notices))


def _rest_of_turn(game: Game, view: View, unsettled: Sequence[Entry]) -> Iterator[Passage]:
    now = view.phase
    # A heading that is given again would replace the orders under it.
    begun = any(entry.section == now.value for entry in unsettled) and now is not Phase.COMBAT
    headings = [f"{DECLARE.name}:"] * any(f.prefix.startswith(DECLARE.name) for f in view.forms)
    for phase in (phase for phase in _TURN if not phase.before(now)):
        headings += [f"{phase.heading}:"] * (phase is not now or not begun)
        headings += house_lines.sections_in(game, phase)
    yield Passage(
        "Write your orders under these headings. Send them all, or stop after any part:",
        (f"{game.mover} turn {view.round}", *headings, "Done"),
    )
    if begun:
        yield Passage(f"To replace what you gave under `{now.heading}:`, put that heading in too.")
