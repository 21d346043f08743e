"""The effect cards, as data. The step in which a card acts holds its effect."""

from fieldpost.allied.cards.card import Argument, Card
from fieldpost.allied.cards.negative import NEGATIVE
from fieldpost.allied.cards.positive import POSITIVE

__all__ = ["CARDS", "DECK", "NEGATIVE", "POSITIVE", "Argument", "Card"]

CARDS = {card.name: card for card in (*POSITIVE, *NEGATIVE)}
DECK = tuple(sorted(card.name for card in CARDS.values() for _ in range(card.count)))
