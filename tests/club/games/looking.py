"""What members would find in their post and on their pages."""

import html
import re

from fieldpost.club.games.models import Game, Player
from fieldpost.club.mail.models import Letter
from tests.club import letters


def letters_to(browser, subject=""):
    return [letters.text_of(one) for one in letters.letters_to(browser.member.email, subject)]


def is_called(browser):
    """Whether a report has told them that it is their move, since this was last asked."""
    letters.write_reports()
    called = any("It is your move" in text for text in letters_to(browser, " against "))
    Letter.objects.filter(recipient=browser.member.email, subject__contains=" against ").delete()
    return called


def complaint(page):
    return html.unescape(re.search(r'class="(?:notice |field-)error"[^>]*>(.*?)</p>', page.text)[1])


def now(game):
    return Game.objects.get(pk=game.pk)


def awaited(game):
    players = Player.objects.filter(game=game, waiting_since__isnull=False)
    return {player.member.nickname: player.waiting_since for player in players}


def press(browser, game, action, **fields):
    return browser.post(f"/games/{game.number}/{action}", fields, follow=True)


def open_in_lobby(browser, edition="revised", **fields):
    address = f"/games/new/?edition={edition}"
    end = re.search(r'name="chain_end" value="(\w+)"', browser.get(address).text)[1]
    return browser.post(address, {"side": "Axis", "opponent": "member", "chain_end": end} | fields)
