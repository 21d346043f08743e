"""What a notice says. Others may read the channel, so it is made of public facts only."""

import re

from django.conf import settings
from django.urls import reverse

from fieldpost.club.webhooks.models import Notice, Webhook

LONGEST = 800
_GAP = "\N{ZERO WIDTH SPACE}"


def payload(notice: Notice) -> dict[str, object]:
    words, path = _news(notice)
    # The gap keeps a mention, a link or an emoji from being recognised.
    words = re.sub(r"[@:.](?=\S)", rf"\g<0>{_GAP}", " ".join(words.split())[:LONGEST])
    link = settings.CLUB_URL + path
    if notice.webhook.form == Webhook.Form.DISCORD:
        words = re.sub(r"[\\*_~`|<>#\[\]-]", r"\\\g<0>", words)
        return {"content": f"{words}\n<{link}>", "allowed_mentions": {"parse": []}}
    words = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return {"text": f"{words}\n{link}", "mrkdwn": False, "unfurl_links": False}


def _news(notice: Notice) -> tuple[str, str]:
    member, game = notice.webhook.member, notice.game
    if not game:
        return f"A test from Fieldpost: turn notices for {member} arrive here.", reverse(
            "lobby:home"
        )
    pairing = " against ".join(side.nicknames for side in game.sides())
    if game.has_started:
        words = f"{game}, {pairing}: your move, {member}. {game.status}"
    else:
        words = f"{game}, {pairing}, waits for you to report in, {member}."
    return words, game.get_absolute_url()
