"""Step 11: the wounded return, cards change hands, and players with no province leave."""

from fieldpost.allied.board import SEAS
from fieldpost.allied.events import CardLaid, CardPassed, Eliminated, HandShown
from fieldpost.allied.orders import Discard, Give, Play
from fieldpost.allied.shuffling import shuffled
from fieldpost.allied.state import Laid
from fieldpost.allied.steps.parts import Task, card_of
from fieldpost.allied.steps.round import Round

_NOBODY = "It needs another player who is still in the game."


def settle(now: Round) -> None:
    for step in (_medical_corps, _discard, _moles, _gifts, _espionage, _eliminate, _lay_down):
        step(now)


def _medical_corps(now: Round) -> None:
    for card in now.played("Medical Corps"):
        player, (named,) = card.player, card.order.arguments
        code = named if now.owns(player, named) else now.seat(player)
        if not (lost := now.players[player].armies_lost):
            card.annul(f"{player} lost no army.")
        elif code:
            for _ in range(max(1, lost // card_of(card).amount)):
                now.gain(player, "army", code, card.order.card)
            card.done()


def _discard(now: Round) -> None:
    for task in now.pending(Discard):
        hand = now.players[task.player].hand
        if task.order.card in hand:
            hand.remove(task.order.card)
            now.discards.append(task.order.card)
            task.done()
        else:
            task.annul("The card had left the hand.")


def _other_player(now: Round, task: Task[Play | Give], name: str) -> bool:
    if name == task.player or name not in now.players or name in now.eliminated:
        task.annul(_NOBODY)
    return task.open


def _moles(now: Round) -> None:
    loot = []
    for number, card in enumerate(now.played("Mole"), 1):
        (victim,) = card.order.arguments
        if not _other_player(now, card, victim):
            continue
        if not (hand := now.players[victim].hand):
            card.annul(f"{victim} had no card left.")
            continue
        taken = shuffled(hand, now.state.seed, f"mole {now.state.round} {number}")[0]
        hand.remove(taken)
        loot.append((card.player, taken))
        now.note(CardPassed(taken, victim, card.player, True, seen_by=(victim, card.player)))
        card.done()
    for thief, taken in loot:
        now.players[thief].hand.append(taken)


def _gifts(now: Round) -> None:
    for task in now.pending(Give):
        card, to = task.order.card, task.order.to
        if _other_player(now, task, to):
            now.players[to].hand.append(card)
            now.note(CardPassed(card, task.player, to, seen_by=(task.player, to)))
            task.done()
        else:
            now.players[task.player].hand.append(card)


def _espionage(now: Round) -> None:
    for card in now.played("Espionage"):
        (watched,) = card.order.arguments
        if _other_player(now, card, watched):
            hand = tuple(sorted(now.players[watched].hand))
            now.note(HandShown(watched, hand, card.order.card, seen_by=(card.player,)))
            card.done()


def _eliminate(now: Round) -> None:
    for player, own in now.players.items():
        if not now.owned(player):
            now.eliminated.add(player)
            now.discards += own.hand
            for sea in SEAS:
                if now.own_units(player, sea):
                    now.units[sea] = []
            now.note(Eliminated(player))


def _lay_down(now: Round) -> None:
    for task in now.played("negative"):
        card, (target, *further) = card_of(task), task.order.arguments
        if not _other_player(now, task, target):
            now.discards.append(card.name)
            continue
        laid = Laid(card.name, task.player, "".join(further))
        now.players[target].facing.append(laid)
        seen_by = None if card.open else (task.player, target)
        now.note(CardLaid(card.name, task.player, target, laid.field, seen_by=seen_by))
        task.done()
