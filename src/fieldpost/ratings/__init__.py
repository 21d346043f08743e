"""What a game is worth, and what a rating is called. `ledger` adds the games up."""

from fieldpost.ratings.titles import members_club_title, war_club_rank
from fieldpost.ratings.values import members_club_value, war_club_value

__all__ = ["members_club_title", "members_club_value", "war_club_rank", "war_club_value"]
