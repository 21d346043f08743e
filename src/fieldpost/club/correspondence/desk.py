"""Where messages arrive."""

from collections.abc import Sequence
from hashlib import sha256

from fieldpost.club.correspondence import addresses
from fieldpost.club.correspondence.models import Correspondent


def is_ours(address: str) -> bool:
    return addresses.owner_of(address) is not None


def receive(recipients: Sequence[str], raw: bytes) -> None:
    """Note that a message has come. Its orders are not read yet."""
    for player in filter(None, map(addresses.owner_of, recipients)):
        writer, _ = Correspondent.objects.get_or_create(game=player.game, member=player.member)
        writer.receipts.get_or_create(digest=sha256(raw).hexdigest())
