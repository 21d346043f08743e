"""The made-up members. With no address and no password, they get no mail and nobody signs in."""

from datetime import timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from fieldpost.club.ladders.models import Ladder
from fieldpost.club.members.models import Member, Role

SEED = 1942
SEASON_DAYS = 240

# From the best player down.
NICKNAMES = (
    "Iron Duchess",
    "Karelia Stack",
    "Old Sandbag",
    "Convoy Owl",
    "demo2",
    "Snake Eyes",
    "Quartermaster",
    "demo1",
    "Baltic Fog",
    "Lend-Lease",
    "Tin Admiral",
    "Flak Magnet",
    "Burma Roadie",
    "Two Transports",
    "Paper Tiger",
    "Mud Season",
    "Atoll Hopper",
    "Boxcars",
    "Suez Ferry",
    "Night Shift",
    "Lone Picket",
    "Biscuit Ration",
    "Dry Dock",
    "Raw Recruit",
)
# There is no administrator: that office is kept for whoever follows the server's link.
OFFICERS = {
    "Quartermaster": Role.COMMANDER,
    "Old Sandbag": Role.DIRECTOR,
    "Convoy Owl": Role.MODERATOR,
}


class Cast:
    def __init__(self, *accounts: Member) -> None:
        self.chance = Random(SEED)
        self.ladders = {ladder.slug: ladder for ladder in Ladder.objects.all()}
        present = {account.nickname: account for account in accounts}
        self._members = {name: present.get(name) or _made_up(name) for name in NICKNAMES}
        for member in self.members:
            days = self.chance.uniform(SEASON_DAYS, 4 * SEASON_DAYS)
            member.joined_at = timezone.now() - timedelta(days=days)
            member.active_at -= timedelta(hours=self.chance.uniform(0, 48))
            member.save()
        for nickname, role in OFFICERS.items():
            self[nickname].offices.create(role=role)

    def __getitem__(self, nickname: str) -> Member:
        return self._members[nickname]

    @property
    def members(self) -> list[Member]:
        return list(self._members.values())

    def skill(self, member: Member) -> float:
        """From 1 for the best to -1 for the worst."""
        return 1 - 2 * NICKNAMES.index(member.nickname) / (len(NICKNAMES) - 1)

    def winner(self, first: Member, second: Member) -> Member:
        odds = 4 ** (self.skill(first) - self.skill(second))
        return self.chance.choices([first, second], [odds, 1])[0]


def _made_up(nickname: str) -> Member:
    return Member(nickname=nickname, password=make_password(None), last_login=timezone.now())
