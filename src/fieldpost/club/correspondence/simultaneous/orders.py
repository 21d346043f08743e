"""Doing what a player's message says. Whoever calls holds the game's row."""

from collections.abc import Iterator
from uuid import uuid4

from fieldpost.club.correspondence import answers, reporting_in
from fieldpost.club.correspondence.answers import Answer
from fieldpost.club.correspondence.simultaneous import reading
from fieldpost.club.correspondence.simultaneous.reading import Message, Talk
from fieldpost.club.correspondence.threads import Mark
from fieldpost.club.members.models import Member
from fieldpost.club.rounds import gathering, play, replacing, tending, votes
from fieldpost.club.rounds.models import Desk, Motion, Sitting
from fieldpost.club.talk import channels
from fieldpost.refusal import Refusal
from fieldpost.tables import Passage
from fieldpost.tables.simultaneous import Preview


def carry_out(
    sitting: Sitting, member: Member, text: str, replied_to: Mark | None, *, trial: bool
) -> Answer:
    """A `Refusal` means that nothing may be kept of what was done."""
    message, game = reading.read(text), sitting.game
    has_deeds = bool(message.words or message.orders)
    if has_deeds and not game.has_started:
        return _report_in(sitting, member, text, trial=trial)
    if trial:
        return _check(sitting, member, message)
    if not (has_deeds or message.talk):
        raise Refusal("empty", "There was nothing in your message. Send `help` to see what can be.")
    said = [Passage(words) for talk in message.talk for words in _say(sitting, member, talk)]
    if not has_deeds:
        return Answer("Your words are passed on.", said, moved=True, shows_left_out=True)
    desk = tending.desk_of(sitting, member)
    if replied_to and replied_to.entry:
        _require_latest(sitting, replied_to)
    answer = _resign(sitting, desk, message) or _play(sitting, desk, message)
    answer.passages += said
    return answer


def _report_in(sitting: Sitting, member: Member, text: str, *, trial: bool) -> Answer:
    read = reporting_in.read(text)
    if read.faults or read.bid is not None or (read.declines and read.understood > 1):
        how = "`Report in` or `Dice: some words`, or else `Decline`"
        raise Refusal("report-in", f"The game has not started. It takes {how}.")
    if trial:
        return Answer("Checked, and nothing was done. It has no fault.")
    if read.declines:
        gathering.step_back(sitting.pk, member)
        return Answer("You do not play in this game.", moved=True)
    own = read.words.lower() != reporting_in.EXAMPLE_SHARE
    gathering.join(sitting.pk, member, read.words if own else "")
    return Answer("You have reported in.", moved=True)


def _require_latest(sitting: Sitting, replied_to: Mark) -> None:
    if replied_to.step != sitting.round:
        raise Refusal(
            "stale",
            f"You answered a letter of round {replied_to.step}, and the game is in round "
            f"{sitting.round}. If your message still fits, send it again in reply to this letter.",
        )


def _check(sitting: Sitting, member: Member, message: Message) -> Answer:
    text = _orders(tending.desk_of(sitting, member), message)
    preview = play.preview(sitting, member, text)
    found = answers.counted(preview.faults) if preview.faults else "no fault"
    verdict = f"Checked: your orders have {found}. Nothing was kept, and nothing passed on."
    return Answer(verdict, [*answers.listed(text, preview.faults), *shown(preview)])


def _resign(sitting: Sitting, desk: Desk, message: Message) -> Answer | None:
    if "resign" not in message.words:
        return None
    if message.orders or len(message.words) > 1:
        raise Refusal("resign", "To resign, send Resign with no orders beside it.")
    replacing.resign(sitting.pk, desk.member)
    return Answer("You have resigned.", moved=True)


def _play(sitting: Sitting, desk: Desk, message: Message) -> Answer:
    number, member, round_, words = sitting.pk, desk.member, sitting.round, message.words
    if {"ready", "not ready"} <= words or ("no orders" in words and message.orders):
        raise Refusal("contrary", "Your message says two things that exclude each other.")
    ready = True if "ready" in words else False if "not ready" in words else None
    answer = Answer("Your message was taken.", shows_orders=True, shows_left_out=True)
    if message.orders or "no orders" in words:
        text = _orders(desk, message)
        faults = play.preview(sitting, member, text).faults
        answer.passages += answers.listed(text, faults)
        if message.orders and not play.preview(sitting, member, message.orders).reading:
            answer.verdict = "No order was found in your message, so those that you had stand."
            return answer
        answer.verdict = f"Your orders for round {round_} are kept, in place of any earlier."
        if faults:
            # The last to be ready would otherwise have no chance to mend them.
            ready = False
            answer.verdict += f" They have {answers.counted(faults)}, so you are not ready."
            answer.passages.append(Passage(_MEND))
        play.send(number, member, round_, text=text)
    # A vote, like being ready, can end the round. What comes after it then has nothing to act on.
    if ready is False:
        play.send(number, member, round_, ready=False)
    answer.passages += map(Passage, _vote(sitting, desk, words))
    if ready and _is_open(sitting):
        play.send(number, member, round_, ready=True)
    answer.moved = not _is_open(sitting)
    return answer


def _is_open(sitting: Sitting) -> bool:
    """Whether the round is still the one that the message found."""
    return Sitting.objects.filter(pk=sitting.pk, round=sitting.round, game__ended_at=None).exists()


def _orders(desk: Desk, message: Message) -> str:
    earlier = desk.text.rstrip() if "add" in message.words else ""
    return f"{earlier}\n{message.orders.strip()}" if earlier else message.orders


def _vote(sitting: Sitting, desk: Desk, words: set[str]) -> Iterator[str]:
    for motion in reversed(Motion):
        if motion in words and _is_open(sitting):
            votes.cast(sitting.pk, desk.member, sitting.round, motion)
            yield f"You have voted to {motion.aim}."
        elif "play on" in words and motion in desk.votes:
            votes.cast(sitting.pk, desk.member, sitting.round, motion, agrees=False)
            yield f"Your vote to {motion.aim} is taken back."


def _say(sitting: Sitting, member: Member, talk: Talk) -> Iterator[str]:
    game, names = sitting.game, sitting.names()
    _refuse_orders_in(sitting, member, talk)
    for name in dict.fromkeys(talk.to):
        if name.lower() in reading.EVERYONE:
            channels.say(member, game, "public", talk.text, uuid4())
            yield f"Line {talk.line} was said in public."
            continue
        others = game.players.filter(member__level="").exclude(member=member)
        if not (other := others.filter(side=reading.seat_called(name, names) or "").first()):
            known = ", ".join(f"{one.side} ({one.member})" for one in others)
            raise Refusal("talk", f"Line {talk.line}: write to all, or to one of {known}.")
        channel = channels.between(game, member, other.member)
        channels.say(member, game, channel.name, talk.text, uuid4())
        yield f"Line {talk.line} was said to {other.member} ({other.side}) in private."


def _refuse_orders_in(sitting: Sitting, member: Member, talk: Talk) -> None:
    """Orders that were put under the talk by mistake must not reach an opponent."""
    rest, game = talk.lines[1:], sitting.game
    has_orders = any(map(reading.word_in, rest))
    if not has_orders and game.has_started and (player := game.player(member)):
        text = "\n".join(rest)
        has_orders = bool(sitting.table().preview(player.side, text, sitting.names()).reading)
    if has_orders:
        raise Refusal(
            "talk",
            f"All that follows line {talk.line} would be passed on, and some of it looks like your "
            "orders. Put those first. To speak of an order, put it in a sentence.",
        )


def shown(preview: Preview) -> list[Passage]:
    budgets = tuple(f"{b.name}: {b.used} of {b.available}" for b in preview.budgets)
    read = Passage("They are read as:", tuple(preview.reading.splitlines()))
    return (
        [read, Passage("They use:", budgets)] if preview.reading else [Passage("There are none.")]
    )


_MEND = "Send all your orders again, mended. To go on with them as they are, send only: Ready"
