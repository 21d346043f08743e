"""The demo's season, from all its stories."""

from fieldpost.club.demo import allied, board, diary, games, old_results, tournaments
from fieldpost.club.demo.cast import Cast
from fieldpost.club.mail.kinds import OPTIONAL
from fieldpost.club.mail.models import Circular, Letter
from fieldpost.club.members.models import Member


def play(*accounts: Member) -> None:
    """The club has no members but `accounts`, and they get no letter about what is past."""
    earlier_letters = list(Letter.objects.values_list("pk", flat=True))
    _refuse_mail(accounts, [str(kind) for kind in OPTIONAL])
    cast = Cast(*accounts)
    parts = (old_results, games, tournaments, board, allied)
    diary.live(story(cast) for part in parts for story in part.STORIES)
    _refuse_mail(accounts, [])
    Letter.objects.exclude(pk__in=earlier_letters).delete()
    Circular.objects.all().delete()


def _refuse_mail(accounts: tuple[Member, ...], kinds: list[str]) -> None:
    for account in accounts:
        account.unwanted_mail = kinds
        account.save(update_fields=["unwanted_mail"])
