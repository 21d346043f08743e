"""How a simultaneous game ends, and in what order. Whoever calls holds the game's row."""

from collections.abc import Collection, Mapping, Sequence

from fieldpost.club.games import results
from fieldpost.club.games.models import Game
from fieldpost.club.games.models.game import DRAW
from fieldpost.club.rounds.models import Sitting


def finish(
    sitting: Sitting, places: Mapping[str, int], ending: Game.Ending, note: str = ""
) -> None:
    sitting.places = dict(places)
    sitting.save()
    first = [seat for seat, place in places.items() if place == 1]
    if len(first) > 1:
        note = f"The first place is shared by {', '.join(first)}. {note}".strip()
    results.finish(sitting.game, first[0] if len(first) == 1 else DRAW, ending, note)


def drawn(sitting: Sitting) -> None:
    seats = [desk.seat for desk in sitting.survivors()]
    finish(sitting, _led_by(seats, sitting), Game.Ending.PLAYED, "They agreed to a draw.")


def deserted(sitting: Sitting) -> None:
    """At most one of the seats that are still in the game has a player."""
    sitting.save()
    last = [desk.seat for desk in sitting.survivors()]
    if last and sitting.game.has_begun:
        finish(sitting, _led_by(last, sitting), Game.Ending.CONCEDED, "All others have gone.")
    else:
        results.void(sitting.game, Game.Ending.CONCEDED, "Too few players are left.")


def left_to_the_computer(sitting: Sitting) -> None:
    """The last person has gone. The computer's seats lead, as they stand."""
    if sitting.game.has_begun:
        held, ranks = sitting.names(), sitting.table().places
        places = _placed({seat: n if seat in held else n + len(ranks) for seat, n in ranks.items()})
        finish(sitting, places, Game.Ending.CONCEDED, "No member is left in it.")
    else:
        sitting.save()
        results.void(sitting.game, Game.Ending.CONCEDED, "No member is left in it.")


def stop_clocks(games: Sequence[Game], **_: object) -> None:
    if over := [game.pk for game in games if game.is_simultaneous]:
        stopped = Sitting.objects.filter(pk__in=over)
        stopped.update(deadline=None, paused_at=None, due_at=None, vacancies=0)


def _led_by(leaders: Collection[str], sitting: Sitting) -> dict[str, int]:
    """The others follow as they stand."""
    places = sitting.table().places
    return _placed({seat: 0 if seat in leaders else n for seat, n in places.items()})


def _placed(ranks: Mapping[str, int]) -> dict[str, int]:
    return {seat: 1 + sum(other < own for other in ranks.values()) for seat, own in ranks.items()}
