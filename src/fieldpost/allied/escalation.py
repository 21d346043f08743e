"""The one escalation level of a game."""

from fieldpost.allied.settings import Settings

CAP = 4
"""Only an Escalation card that a player played takes the level past this."""


def raised(level: int, by: int, settings: Settings, *, capped: bool) -> int:
    top = min(CAP, settings.reckoning_level - 1) if capped else settings.reckoning_level
    return max(level, min(level + by, top))
