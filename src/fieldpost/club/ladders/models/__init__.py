"""A ladder's rows. Whatever changes them holds the ladder's own row first (`Ladder.locked`)."""

from fieldpost.club.ladders.models.challenge import Challenge, Party
from fieldpost.club.ladders.models.ladder import Entrant, Ladder, Rules, moment_of, time_of
from fieldpost.club.ladders.models.match import Contender, Match, Posting, RatedGame, Stars

__all__ = [
    "Challenge",
    "Contender",
    "Entrant",
    "Ladder",
    "Match",
    "Party",
    "Posting",
    "RatedGame",
    "Rules",
    "Stars",
    "moment_of",
    "time_of",
]
