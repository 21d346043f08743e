"""Time cannot be moved for a real server, so its games are made older instead."""

import sqlite3
from contextlib import closing

from fieldpost.club.folder import DataFolder

TIMES = {
    "clocks_wait": ("began_at", "ended_at", "silent_since", "reminded_at", "due_at"),
    "clocks_slowplaywarning": ("sent_at", "counts_from", "due_at"),
    "games_player": ("waiting_since",),
}


def age(club, game, days):
    """Make a game older, and its match's warnings with it."""
    match = f"(SELECT match_id FROM ladders_ratedgame WHERE game_id = {game})"
    with closing(sqlite3.connect(DataFolder(club.data).database, timeout=20)) as database, database:
        for table, columns in TIMES.items():
            changes = ", ".join(f"{name} = datetime({name}, '-{days} days')" for name in columns)
            rows = f"match_id = {match}" if "warning" in table else f"game_id = {game}"
            database.execute(f"UPDATE {table} SET {changes} WHERE {rows}")
        microseconds = days * 86_400 * 10**6
        database.execute(
            f"UPDATE ladders_match SET began = began - {microseconds} WHERE id = {match}"
        )
