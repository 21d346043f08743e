"""The season's first months, brought over as an old ladder's results are."""

from datetime import timedelta

from django.utils import timezone

from fieldpost.club.demo.cast import SEASON_DAYS, Cast
from fieldpost.club.demo.diary import Story
from fieldpost.club.ladders import history
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.members.models import Member
from fieldpost.club.officers.log import record

MOVED_DAYS_AGO = 45

# How many play on each ladder, in how many matches, and how far apart their ratings begin.
FIELDS = {
    "revised": (22, 80, 250),
    "europe": (18, 130, 190),
    "classic": (10, 45, 70),
    "aa50-1941": (12, 50, 50),
}


def the_move(cast: Cast) -> Story:
    yield MOVED_DAYS_AGO
    accounts = [member for member in cast.members if member.email]
    others = [member for member in cast.members if not member.email]
    for slug, (size, count, spread) in FIELDS.items():
        ladder = cast.ladders[slug]
        players = accounts + cast.chance.sample(others, size - len(accounts))
        openings = {one: ladder.rules["start"] + round(spread * cast.skill(one)) for one in players}
        pairs = [cast.chance.sample(players, 2) for _ in range(count)]
        # The accounts' pages are the first that anyone looks at, so they get longer careers.
        pairs += [[one, rival] for one in accounts for rival in players[-4:]]
        played = [_match(cast, ladder, pair) for pair in pairs]
        history.enter(ladder, openings, sorted(played, key=lambda match: match.began_at))
        what = f"imported {len(played)} matches to the ladder “{ladder}”"
        record(cast["Quartermaster"], what, link=ladder.get_absolute_url())


def _match(cast: Cast, ladder: Ladder, pair: list[Member]) -> history.OldMatch:
    chance, sides = cast.chance, list(ladder.edition_info.sides)
    began = timezone.now() - timedelta(days=chance.uniform(14, SEASON_DAYS - MOVED_DAYS_AGO))
    games = []
    for number in range(ladder.rules.match_games):
        team = pair.index(cast.winner(*pair))
        ended = began + timedelta(days=chance.uniform(5, 14))
        games.append(history.OldGame(ended, team, sides[(team + number) % 2]))
    return history.OldMatch((pair[:1], pair[1:]), began, games)


STORIES = (the_move,)
