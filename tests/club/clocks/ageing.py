"""Time cannot be moved for a real server, so its games are made older instead."""

TIMES = {
    "clocks_wait": ("began_at", "ended_at", "silent_since", "reminded_at", "due_at"),
    "clocks_slowplaywarning": ("sent_at", "counts_from", "due_at"),
    "games_player": ("waiting_since",),
}


def age(club, game, days):
    """Make a game older, and its match's warnings with it."""
    match = f"(SELECT match_id FROM ladders_ratedgame WHERE game_id = {game})"
    earlier = "{} - interval '{} days'" if club.database_url else "datetime({}, '-{} days')"
    for table, columns in TIMES.items():
        changes = ", ".join(f"{name} = {earlier.format(name, days)}" for name in columns)
        rows = f"match_id = {match}" if "warning" in table else f"game_id = {game}"
        club.sql(f"UPDATE {table} SET {changes} WHERE {rows}")
    club.sql(f"UPDATE ladders_match SET began = began - {days * 86_400 * 10**6} WHERE id = {match}")
