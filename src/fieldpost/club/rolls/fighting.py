"""The battle roller: each step that needs dice is a roll in the book."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import takewhile

import msgspec

from fieldpost.battles import TO_THE_END, Answer, Ask, Bout, Line, Plan
from fieldpost.club import transactions
from fieldpost.club.limits import rates
from fieldpost.club.members.access import Forbidden, require_standing
from fieldpost.club.members.models import Member
from fieldpost.club.rolls import books, letters, rolling
from fieldpost.club.rolls.models import ENTROPY_LENGTH, TURN_LENGTH, Battle, Book, Roll
from fieldpost.dice import HANDS
from fieldpost.dice.sources import KeyedDice
from fieldpost.refusal import Refusal

Choose = Callable[[Bout, Ask], Answer]


@dataclass(frozen=True)
class Order:
    """A battle that someone asks for."""

    attacker: Member
    plan: Plan
    place: str
    key: str
    game: int | None = None
    others: Collection[Member] = ()
    turn: str = ""
    ask_defender: bool = False
    to_the_end: bool = False
    entropy: str = ""


@transactions.alone()
def set_up(order: Order) -> Battle:
    """Line the armies up. Only fighting to the end rolls at once."""
    bout, attacker = Bout.of(order.plan), order.attacker
    book = books.book_for(attacker, order.game, order.others)
    fields = {
        "turn": rolling.for_the_log(order.turn, TURN_LENGTH),
        "place": rolling.for_the_log(order.place, Battle.PLACE_LENGTH),
        "plan": msgspec.json.decode(msgspec.json.encode(order.plan)),
    }
    if first := Battle.objects.filter(attacker=attacker, key=order.key).first():
        if first.book.kept_for != book.kept_for or any(
            getattr(first, n) != fields[n] for n in fields
        ):
            raise Refusal(
                "key-reused", "This form has already set up another battle. Send it again for this."
            )
        return first
    rates.BATTLES.check_rows(Battle.objects.filter(attacker=attacker), "set_up_at")
    battle = Battle.objects.create(
        book=book,
        attacker=attacker,
        key=order.key,
        state=bout.stored(),
        waits_for="attacker",
        **fields,
    )
    battle.copied_to.set(order.others)
    if order.ask_defender:
        battle.defenders.set(_opponents(book, attacker))
    if order.to_the_end:
        return answer(battle.pk, attacker, 0, labelled(TO_THE_END), order.entropy)
    return battle


@transactions.alone()
def answer(number: int, member: Member, step: int, choose: Choose, entropy: str = "") -> Battle:
    """Make the choice that a battle waits for at `step`. A step is never played twice."""
    battle = Battle.objects.select_related("book").get(pk=number)
    require_standing(member)
    if member != battle.attacker and member not in battle.defenders.all():
        raise Forbidden("not-yours", "You have no say in this battle.")
    book = books.book_for(member, battle.book.game_id, list(battle.book.members.all()))
    battle = Battle.objects.select_for_update().get(pk=number)
    bout = bout_of(battle)
    if step != battle.step or not (ask := bout.ask()):
        raise Refusal("stale", "That choice has been made already. This is how the battle stands.")
    if member not in deciders(battle):
        raise Refusal("not-yours", f"This choice is the {battle.waits_for}'s.")

    chosen = choose(bout, ask)
    report = [*report_of(battle), Line("choice", f"{ask.hand.capitalize()}: {chosen.words}.")]
    new = _request(battle, book, member, bout.forces, report)
    new.entropy = rolling.for_the_log(entropy, ENTROPY_LENGTH)
    dice = KeyedDice(rolling.draw(new, None))
    bout, happened = bout.after(chosen, dice)
    new.rows = [dice.faces(hand, 0, dice.used[hand]) for hand in HANDS]
    if any(new.rows):
        rolling.enter(new, list(battle.copied_to.all()))
        letters.schedule(new)

    battle.state, battle.step = bout.stored(), step + 1
    battle.report = msgspec.to_builtins(report + happened)
    battle.waits_for = following.hand if (following := bout.ask()) else ""
    battle.save()
    letters.call_deciders(battle, [one for one in deciders(battle) if one != member])
    if not battle.waits_for:
        letters.post_battle(battle)
    return battle


def labelled(words: str) -> Choose:
    def choose(bout: Bout, ask: Ask) -> Answer:
        for offered in ask.answers:
            if offered.words == words:
                return offered
        raise Refusal("no-such-choice", "Choose one of the answers that are offered.")

    return choose


def plan_of(battle: Battle) -> Plan:
    return msgspec.convert(battle.plan, Plan)


def bout_of(battle: Battle) -> Bout:
    return Bout.of(plan_of(battle), battle.state, defender_present=battle.defenders.exists())


def report_of(battle: Battle) -> list[Line]:
    return msgspec.convert(battle.report, list[Line])


def deciders(battle: Battle) -> list[Member]:
    """Who may make the choice that the battle waits for."""
    if battle.waits_for == "defender" and (defenders := list(battle.defenders.all())):
        return defenders
    return [battle.attacker] if battle.waits_for else []


def _opponents(book: Book, attacker: Member) -> list[Member]:
    others = book.members.exclude(pk=attacker.pk)
    if book.game:
        own = book.game.players.filter(member=attacker).values("team")
        others = others.filter(pk__in=book.game.players.exclude(team__in=own).values("member"))
    if not others:
        raise Refusal("no-defender", "Name a game or an opponent, so that there is someone to ask.")
    return list(others)


def _request(battle: Battle, book: Book, member: Member, forces: str, report: list[Line]) -> Roll:
    """The next roll, with every choice that has been made since the last."""
    since = list(takewhile(lambda line: not _rolled(line), reversed(report)))[::-1]
    orders = [line.text for line in since if line.kind == "choice"]
    earlier = list(battle.rolls.all())
    return Roll(
        book=book,
        source=Roll.Source.BATTLE,
        roller=member,
        battle=battle,
        turn=battle.turn,
        purpose=f"{battle}, step {len(earlier) + 1}" if earlier else str(battle),
        forces=forces,
        orders=rolling.for_the_log(
            " ".join(orders if earlier else [f"{plan_of(battle)}.", *orders])
        ),
        repeats=earlier[0].repeats if earlier else None,
    )


def _rolled(line: Line) -> bool:
    return any(throw.faces for throw in line.throws)
