"""Answering a proposal by mail."""

import re

from fieldpost.club.corrections import agreeing
from fieldpost.club.corrections.models import Case
from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal

# The number keeps a late reply from answering a newer proposal.
_REPLY = re.compile(r"(agree|refuse) ([0-9]{1,9})[.!]?", re.I)
_WITHOUT_NUMBER = re.compile(r"(?:(?:i|we) )?(?:agree|refuse)d?[.!]?", re.I)


def take(game: Game, member: Member, text: str) -> str | None:
    """Gives what to tell the member, or None if the text is no such answer."""
    if _WITHOUT_NUMBER.fullmatch(text):
        waiting = game.corrections.filter(stage=Case.Stage.OPEN).exclude(proposer=member)
        if lines := " or ".join(f"`Agree {case.pk}` or `Refuse {case.pk}`" for case in waiting):
            raise Refusal("correction", f"Give the proposal's number: send {lines}.")
        raise Refusal("correction", f"No proposal in {game} waits for your answer.")
    if not (found := _REPLY.fullmatch(text)):
        return None
    if not game.corrections.filter(pk=(pk := int(found[2]))).exists():
        raise Refusal("correction", f"{game} has no proposal {pk}.")
    if found[1].lower() == "refuse":
        agreeing.refuse(pk, member)
        return "You have refused. The game goes on as it stands."
    made = agreeing.agree(pk, member).stage == Case.Stage.MADE
    return "The correction is made." if made else "You have agreed. Others have yet to."
