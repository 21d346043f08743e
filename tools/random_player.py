"""A player that picks at random among the choices that the referee offers, and knows no rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from fieldpost.dice.verifiable import Chain, Terms
from fieldpost.referee import replay
from fieldpost.referee.house.lines import Basket
from fieldpost.referee.live import prompts
from fieldpost.referee.live.forms import Form
from fieldpost.referee.live.stacks import Stack
from fieldpost.referee.live.stored import load
from fieldpost.referee.live.table import RefereedTable
from fieldpost.referee.live.view import View
from fieldpost.referee.phases.turns import is_unopened
from fieldpost.tables import Entry, Outcome

SECRET = b"one secret for all, since a chain is slow to make"
END = "End phase"
FIGHT_ALL = "Non-combat moves:"
CONDITIONS = ("aircraft only", "more than 2 units", "at least 1 inf")


@dataclass(frozen=True)
class Step:
    before: RefereedTable
    after: RefereedTable
    seats: tuple[str, ...]
    text: str
    """Empty for an undo."""


class RandomGame:
    table: RefereedTable

    def __init__(
        self, edition: str, options: Sequence[str], seed: int, club_key: str = "00" * 32
    ) -> None:
        self.random = Random(seed)
        self.chain = Chain(SECRET)
        entropy = {side: self.random.randbytes(32).hex() for side in ("Axis", "Allies")}
        terms = Terms(seed, club_key, self.chain.end.hex(), entropy)
        self.locked: list[Entry] = []
        self._adopt(RefereedTable.open(edition, options, terms, self.chain))
        self._head = self.last = ""
        self.house_lines = Counter[str]()

    def start_from(self, head: str) -> None:
        """Play from a position instead: the lines of a record's head, with a `Start:`."""
        stored = load(self.table.snapshot())
        text = self.table.record(()).removesuffix("Pause\n") + head
        state = replay(text).game.state
        self.table, self.locked = RefereedTable(replace(stored, state=state)), []
        self._head = f"{head}\n{state.power} turn {state.round}\n"
        if is_unopened(self.table.game):
            self._adopt(self.table.resume(self.chain))

    def record(self, *, over: bool = False) -> str:
        whole = self.table.record(self.locked, over=over)
        start = whole.index("\n", whole.rindex("Entropy:")) + 1
        return whole[:start] + self._head + whole[start:]

    def play(self, rounds: int) -> Iterator[Step]:
        """Until somebody wins or so many rounds are over. A refusal is raised."""
        while not self.table.winner and self.table.game.state.round <= rounds:
            before = self.table
            seats = next(s for s in before.sides.values() if before.waiting_for[0] in s)
            view = before.view(seats)
            text = self.last = self.decide(view, seats)
            if text:
                by_letter = text.endswith((FIGHT_ALL, "is ready"))
                self._adopt((before.post if by_letter else before.play)(seats, text, self.chain))
            else:
                self._adopt(before.undo(seats, view.undo[-1].number))
            yield Step(before, self.table, seats, text)

    def _adopt(self, outcome: Outcome) -> None:
        if outcome.refusal:
            raise outcome.refusal
        assert not outcome.interrupted, outcome.interrupted
        assert isinstance(outcome.table, RefereedTable)
        self.table = outcome.table
        self.locked += outcome.locked

    def _chance(self, odds: float) -> bool:
        return self.random.random() < odds

    def decide(self, view: View, seats: Sequence[str]) -> str:
        prompt = view.prompt
        if view.undo and self._chance(0.02):
            return ""
        if view.actions and self._chance(0.3):
            return self.random.choice(self.random.choice(view.actions).choices).orders
        if view.forms and self._chance(0.25):
            return self._fill_in(self.random.choice(view.forms))
        if self._chance(0.06 if self.table.game.rules.reactions else 0.02):
            held = (n for n, at in view.spaces.items() if any(s.power in seats for s in at.stacks))
            space = self.random.choice(list(held) or [""]) if self._chance(0.6) else ""
            return self._standing_order(view, seats, space)
        if isinstance(prompt, prompts.ConsultPrompt):
            spaces = [attack.space for attack in prompt.attacks if self._chance(0.5)]
            given = [self._standing_order(view, seats, space) for space in spaces]
            return "\n".join([*given, self.random.choice(prompt.choices).orders])
        if isinstance(prompt, prompts.MovePrompt):
            return self._move(view, prompt, seats)
        if isinstance(prompt, prompts.BidPrompt):
            return self._bid(prompt)
        if isinstance(prompt, prompts.PurchasePrompt):
            return self._purchase(view, prompt)
        if isinstance(prompt, prompts.LossesPrompt) and self._chance(0.8):
            return self._losses(prompt)
        if isinstance(prompt, prompts.LossOrderPrompt):
            return self._loss_order(prompt)
        return self.random.choice(self._plain_choices(prompt))

    def _plain_choices(self, prompt: prompts.Prompt | None) -> list[str]:
        if isinstance(prompt, prompts.ResearchPrompt):
            dice = min(prompt.most_dice, 2)
            rolls = [target.orders.format(n=dice) for target in prompt.targets]
            return rolls + [END] * (2 * len(rolls) + 1)
        if isinstance(prompt, prompts.CombatPrompt):
            return [choice.orders for fight in prompt.fights for choice in fight.choices] + [END]
        if isinstance(prompt, prompts.PlacingPrompt):
            places = [
                f"{self.random.randint(1, most)} {kind} in {space}"
                for kind, spaces in prompt.places.items()
                for space, most in spaces.items()
            ]
            places += [choice.orders for choice in prompt.choices]
            return places if places and self._chance(0.97) else [END]
        assert isinstance(prompt, prompts.ChoicePrompt | prompts.LossesPrompt), prompt
        return [choice.orders for choice in prompt.choices]

    def _standing_order(self, view: View, seats: Sequence[str], space: str) -> str:
        if view.standing and self._chance(0.1):
            return self.random.choice(view.standing).cancel
        offered = self.table.standing_choices(seats, space)
        if offered.forms and self._chance(0.8):
            return self._fill_in(self.random.choice(offered.forms))
        kinds = [unit.kind for unit in offered.units[:100]]
        self.random.shuffle(kinds)
        orders = [(offered.prefix + ", ".join(kinds), True)] * 2 if kinds else []
        orders += [(choice.orders, choice.conditional) for choice in offered.choices]
        order, conditional = self.random.choice(orders)
        if conditional and self._chance(0.3):
            order += f" if attacked by {self.random.choice(CONDITIONS)}"
        return "Openly: " * self._chance(0.2) + order

    def _fill_in(self, form: Form) -> str:
        row = self.random.choice(form.rows)
        self.house_lines[form.rule] += 1
        values = (self._from(value) if isinstance(value, Basket) else value for value in row)
        return form.prefix + form.text.format(*values)

    def _from(self, basket: Basket) -> str:
        budget, lots = 99 if basket.budget is None else basket.budget, list[str]()
        goods = [(shelf, kind) for shelf in basket.shelves for kind in shelf.most]
        for shelf, kind in self.random.sample(goods, len(goods)):
            price = shelf.prices.get(kind, 0)
            most = min(shelf.most[kind], budget // price if price else shelf.most[kind])
            if most and (not lots or self._chance(0.4)):
                count = self.random.randint(1, most)
                budget -= count * price
                where = f" in {self.random.choice(shelf.spaces)}" if shelf.spaces else ""
                lots.append(f"{shelf.power or ''} {count} {kind}{where}".strip())
        return ("; " if basket.shelves[0].spaces else ", ").join(lots)

    def _bid(self, prompt: prompts.BidPrompt) -> str:
        power = self.random.choice(list(prompt.places))
        places = [(kind, s) for kind, spaces in prompt.places[power].items() for s in spaces]
        if places and self._chance(0.8):
            return "Bid {}: 1 {} in {}".format(power, *self.random.choice(places))
        return f"Bid {power}: keep {self.random.randint(0, prompt.left)}\n{END}"

    def _purchase(self, view: View, prompt: prompts.PurchasePrompt) -> str:
        cash, basket = prompt.cash, list[str]()
        if prompt.repairs and cash and self._chance(0.3):
            factory = self.random.choice(prompt.repairs)
            most = sum(cost <= cash for cost in factory.costs[1:])
            return factory.orders.format(n=self.random.randint(1, most))
        for _ in range(prompt.output + 1):
            shelf = [u for u in view.units if u.kind in prompt.placeable and u.cost <= cash]
            shelf = [u for u in shelf if basket.count(f"1 {u.kind}") < prompt.most.get(u.kind, 999)]
            if shelf:
                (unit,) = self.random.choices(shelf, [1 / unit.cost for unit in shelf])
                cash -= unit.cost
                basket.append(f"1 {unit.kind}")
        return "\n".join([", ".join(basket), END])

    def _losses(self, prompt: prompts.LossesPrompt) -> str:
        units = [(group, number) for group in prompt.units for number in group.ids]
        lost: list[tuple[prompts.Casualty, int]] = []
        for unit in self.random.sample(units, len(units)):
            kinds = [group.kind for group, _ in (*lost, unit)]
            within = all(sum(k in cap.kinds for k in kinds) <= cap.most for cap in prompt.caps)
            if within and len(lost) < prompt.count:
                lost.append(unit)
        battle = self.table.game.turn.battle
        if battle and battle.leaving:  # Those fall first, and are listed first.
            groups = [group for group, _ in lost]
            lost = [(one, one.ids[groups[:place].count(one)]) for place, one in enumerate(groups)]
        lots = ", ".join(f"{group.power} 1 {group.kind}" for group, _ in lost)
        return f"{prompt.prefix}{lots} using {', '.join(str(number) for _, number in lost)}"

    def _loss_order(self, prompt: prompts.LossOrderPrompt) -> str:
        shuffled = self.random.sample(prompt.units, len(prompt.units))
        own = prompt.prefix + ", ".join(f"{unit.power} {unit.kind}" for unit in shuffled[:100])
        answer = self.random.choice([own, *(choice.orders for choice in prompt.choices)])
        submarines = self.random.choice(["", *(choice.orders for choice in prompt.submarines)])
        return f"{submarines}\n{answer}"

    def _move(self, view: View, prompt: prompts.MovePrompt, seats: Sequence[str]) -> str:
        if view.faults and self._chance(0.5):
            return ""
        if prompt.rockets and self._chance(0.5):
            return self.random.choice(prompt.rockets).orders
        stranded = [notice.space for notice in view.warnings if notice.space]
        finished = self._chance(0.02 if stranded else 0.1)
        movable = {
            name: stacks
            for name, space in view.spaces.items()
            if (stacks := [s for s in _with_cargo(space.stacks) if s.movable])
        }
        for attempt in range(0 if finished or not movable else 6):
            urgent = [space for space in stranded if space in movable] if attempt < 3 else []
            stacks = movable[self.random.choice(urgent or list(movable))]
            offers = self.table.offers(seats, self._some_of(stacks)).offers
            attacks = [offer for offer in offers if offer.tone in ("attack", "raid")]
            if offers:
                return self.random.choice(
                    attacks if attacks and self._chance(0.8) else offers
                ).orders
        if view.faults:
            return ""
        return FIGHT_ALL if view.fights and self._chance(0.2) else END

    def _some_of(self, stacks: list[Stack]) -> list[int]:
        picked = self.random.sample(stacks, self.random.randint(1, min(len(stacks), 3)))
        return [n for stack in picked for n in stack.ids[: self.random.randint(1, len(stack.ids))]]


def _with_cargo(stacks: list[Stack]) -> list[Stack]:
    return [*stacks, *(cargo for stack in stacks for cargo in stack.cargo)]
