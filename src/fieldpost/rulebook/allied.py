"""What the book of Allied is filled in with."""

from fieldpost.allied import board, bonuses, pieces
from fieldpost.allied.cards import NEGATIVE, POSITIVE
from fieldpost.allied.escalation import CAP
from fieldpost.allied.event_cards import EVENT_CARDS
from fieldpost.allied.notation.writing import card_form
from fieldpost.allied.settings import SETTINGS


def _setting(name: str) -> str:
    """Its default, as a link to its row."""
    return f'[{SETTINGS[name].default}](#{name} "The setting {name}")'


FACTS = {
    "board": board,
    "bonuses": bonuses,
    "pieces": pieces,
    "POSITIVE": POSITIVE,
    "NEGATIVE": NEGATIVE,
    "EVENTS": EVENT_CARDS.values(),
    "CAP": CAP,
    "SETTINGS": SETTINGS.values(),
    "form": card_form,
    "n": _setting,
    "OURS": "[Ours](#our-rulings) ",
}
