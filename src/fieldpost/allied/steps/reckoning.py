"""Step 12: points are scored if the escalation has run its course, and the game may end."""

from collections.abc import Mapping
from typing import Literal

from fieldpost.allied import position
from fieldpost.allied.events import Ended, Reckoned
from fieldpost.allied.steps.round import Round


def reckon(now: Round) -> None:
    settings, number = now.settings, now.state.round
    held = {name: now.owned(name) for name in now.players if name not in now.eliminated}
    last = number >= settings.last_round
    if reckoning := settings.fixes_reckoning(number) or now.level >= settings.reckoning_level:
        _score(now, held)
    large = {name: (len(own),) for name, own in held.items()}
    if max(large.values()) >= (settings.winning_provinces,):
        _end(now, large, "provinces")
    elif len(held) == 1:
        _end(now, large, "survival")
    elif last or (
        reckoning
        and number >= settings.earliest_end
        and now.reckonings >= settings.reckonings_to_end
    ):
        merits = {n: position.merit(now.provinces, n, now.players[n].points) for n in held}
        _end(now, merits, "points")


def _score(now: Round, held: dict[str, list[str]]) -> None:
    capitals = {player.capital for player in now.state.players.values()}
    scored = {
        name: len(own) * now.settings.province_points
        + len(capitals.intersection(own)) * now.settings.capital_points
        for name, own in held.items()
    }
    for name, points in scored.items():
        now.players[name].points += points
    now.reckonings += 1
    now.level = now.settings.level_after_reckoning
    now.note(Reckoned(now.reckonings, scored, {name: now.players[name].points for name in held}))


def _end(
    now: Round,
    scores: Mapping[str, tuple[int, ...]],
    by: Literal["provinces", "survival", "points"],
) -> None:
    best = max(scores.values())
    now.winners = tuple(name for name, score in scores.items() if score == best)
    now.note(Ended(now.winners, by))
