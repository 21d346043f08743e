"""Short ways to hold a tournament. `went_on` stands in for the commit, which these tests lack."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from fieldpost.club.games import results
from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Member, Role, Standing
from fieldpost.club.members.signals import standing_changed
from fieldpost.club.tournaments import entering, organising
from fieldpost.club.tournaments.draw import Draw
from fieldpost.club.tournaments.errands import run_next_errand
from tests.club.ladders.season import enrol, win


class Cup:
    """Players are named by their seeds."""

    def __init__(self, size, ladder="europe", *, start=True, **terms):
        self.ladder = Ladder.objects.get(slug=ladder)
        self.officer = Member.objects.create(
            nickname=f"Marshal{Member.objects.count()}",
            email=f"marshal{Member.objects.count()}@example.org",
            last_login=timezone.now(),
        )
        self.officer.offices.create(role=Role.COMMANDER)
        usual = {
            "name": f"Cup {self.officer.pk}",
            "format": "knockout",
            "kind": "reported",
            "rated": True,
            "most_entrants": 64,
            "closes_at": timezone.now() + timedelta(days=7),
        }
        self.tournament = organising.announce(self.officer, ladder=self.ladder, **usual | terms)
        self.pk, self.url = self.tournament.pk, self.tournament.get_absolute_url()
        self.members = enrol(self.ladder, *range(1600, 1600 - 5 * size, -5))
        for member in reversed(self.members):
            entering.enter(self.pk, member)
        if start:
            organising.start_early(self.pk, self.officer)
            self.went_on()

    def __getitem__(self, seed):
        return self.members[seed - 1]

    def went_on(self):
        while run_next_errand():
            pass
        self.tournament.refresh_from_db()

    @property
    def draw(self):
        return Draw(self.tournament)

    @property
    def title(self):
        """The winner's seed, once it is finished."""
        assert self.tournament.stage == "finished"
        return self.tournament.champion and self.members.index(self.tournament.champion) + 1

    def all_games(self):
        return Game.objects.filter(occasion_link=self.url).order_by("number")

    def games(self, one, other):
        return list(
            self.all_games().filter(players__member=self[one]).filter(players__member=self[other])
        )

    def live(self):
        """The seeds in each unfinished game."""
        games = [game for game in self.all_games() if not game.is_over]
        return sorted(tuple(sorted(self.members.index(m) + 1 for m in g.members())) for g in games)

    def pairing(self, one, other):
        return next(p for p in self.draw.pairings if {e.seed for e in p.players} == {one, other})

    def beat(self, winner, loser):
        """Give them their first unfinished game, or else correct their last."""
        games = self.games(winner, loser)
        win(next((game for game in games if not game.is_over), games[-1]), self[winner])
        self.went_on()

    def void(self, one, other):
        with transaction.atomic():
            results.void(results.locked(self.games(one, other)[-1].number), Game.Ending.RULING)
        self.went_on()

    def stall(self, one, other):
        self.void(one, other)
        self.void(one, other)

    def begin_play(self, one, other):
        Game.objects.filter(pk=self.games(one, other)[-1].pk).update(has_begun=True)

    def withdraw(self, seed):
        entering.withdraw(self.pk, self[seed])
        self.went_on()

    def set_standing(self, standing, *seeds):
        for member in map(self.__getitem__, seeds):
            member.standing = standing
            member.save()
            if standing == Standing.BANNED:
                results.null(Game.objects.filter(players__member=member))
            standing_changed.send(Member, member=member)
        self.went_on()

    def play_out(self, choose=min):
        while live := self.live():
            winner = choose(live[0])
            self.beat(winner, sum(live[0]) - winner)

    def places(self):
        return [entry.place for entry in self.draw.entries]

    def subjects(self, member, words=""):
        letters = Letter.objects.filter(recipient=member.email, subject__contains=words)
        return [letter.subject for letter in letters.order_by("pk")]
