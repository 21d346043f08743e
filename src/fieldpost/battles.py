"""What the club needs of the referee to roll the battles of games that are played elsewhere."""

from fieldpost.referee.bouts.fighting import TO_THE_END, Answer, Ask, Bout
from fieldpost.referee.bouts.plan import Plan
from fieldpost.referee.bouts.reading import read_battle
from fieldpost.referee.bouts.telling import Line

__all__ = ["OPTIONS", "TO_THE_END", "Answer", "Ask", "Bout", "Line", "Plan", "read_battle"]

OPTIONS = ("low-luck", "lhtr", "best-die-bombers")
"""Those of the editions' options that bear on a battle."""
