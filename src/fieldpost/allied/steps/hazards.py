"""Step 2: last round's negative cards are turned up. Those not named here act in later steps."""

from collections.abc import Callable

from fieldpost.allied.cards import CARDS, NEGATIVE
from fieldpost.allied.escalation import raised
from fieldpost.allied.events import CardActed, Escalated, HandShown
from fieldpost.allied.state import Laid
from fieldpost.allied.steps.losses import give_up
from fieldpost.allied.steps.round import Round

_RANKS = {card.name: rank for rank, card in enumerate(NEGATIVE)}


def act(now: Round) -> None:
    lying = [(target, laid) for target, own in now.players.items() for laid in own.facing]
    for own in now.players.values():
        own.facing = []
    for target, laid in sorted(lying, key=lambda pair: (_RANKS[pair[1].card], pair[1].field)):
        now.discards.append(laid.card)
        effective = _finds_its_mark(now, target, laid)
        now.note(CardActed(laid.card, laid.user, target, laid.field, effective))
        if effective:
            now.hazards.append((target, laid))
            if effect := _EFFECTS.get(CARDS[laid.card].effect):
                effect(now, target, laid)


def _finds_its_mark(now: Round, target: str, laid: Laid) -> bool:
    if laid.card == "Putsch":
        return now.owns(target, now.players[target].capital)
    return laid.card not in ("Plague", "Industrial Strike") or now.owns(target, laid.field)


def _putsch(now: Round, target: str, laid: Laid) -> None:
    own = now.players[target]
    for army in list(now.units[now.seat(target)]):
        now.kill(army, laid.card)
    own.budget = max(own.spent, own.budget - CARDS[laid.card].amount)


def _plague(now: Round, target: str, laid: Laid) -> None:
    card = CARDS[laid.card]
    for _ in range(card.amount):
        give_up(now, target, card.things, card.name, within=[laid.field])


def _bird_flu(now: Round, target: str, laid: Laid) -> None:
    for player in now.players:
        for _ in range(CARDS[laid.card].amount if player == laid.user else 1):
            give_up(now, player, ("army",), laid.card)


def _loss(now: Round, target: str, laid: Laid) -> None:
    give_up(now, target, CARDS[laid.card].things, laid.card)


def _starvation(now: Round, target: str, laid: Laid) -> None:
    now.players[target].marked = True


def _wikileaks(now: Round, target: str, laid: Laid) -> None:
    now.note(HandShown(target, tuple(sorted(now.players[target].hand)), laid.card))


def _escalate(now: Round, target: str, laid: Laid) -> None:
    level = raised(now.level, CARDS[laid.card].amount, now.settings, capped=laid.card == "Chaos")
    if level != now.level:
        now.level = level
        now.note(Escalated(level, laid.card))


_EFFECTS: dict[str, Callable[[Round, str, Laid], None]] = {
    "Putsch": _putsch,
    "Plague": _plague,
    "Bird Flu": _bird_flu,
    "loss": _loss,
    "Starvation": _starvation,
    "WikiLeaks": _wikileaks,
    "Chaos": _escalate,
    "Escalation": _escalate,
}
