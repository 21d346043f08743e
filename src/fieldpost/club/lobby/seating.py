"""Games that members open themselves: to anyone, by invitation, or against themselves.

The chain of the member who opens a game was reserved when the form that took their share was shown.
"""

from collections.abc import Sequence

from fieldpost import catalogue
from fieldpost.club import transactions
from fieldpost.club.games import bids, results, teams
from fieldpost.club.games.models import DiceChain, Game, Side
from fieldpost.club.limits import rates
from fieldpost.club.lobby import arranging
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.access import require_standing
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal

MAX_WAITING_GAMES = 20


def reserved_chain(member: Member) -> DiceChain:
    """The dice of the next game that this member opens."""
    if reserved := DiceChain.objects.filter(reserved_for=member).first():
        return reserved
    return DiceChain.objects.get_or_create(reserved_for=member, defaults=arranging.new_chain())[0]


@transactions.alone()
def open_game(
    member: Member,
    *,
    edition: str,
    options: Sequence[str],
    side: str,
    opponent: Member | None,
    chain_end: str,
    words: str,
    kind: Game.Kind = Game.Kind.REFEREED,
    sealed_bid: bool = False,
    partners: Sequence[Member] = (),
    opponents_partners: Sequence[Member] = (),
) -> Game:
    """The member plays `side`, or with `sealed_bid` both teams bid for it on the game's page."""
    require_standing(member)
    bid_for = side if sealed_bid else ""
    bids.check_terms(edition, options, bid_for)
    ours, theirs = [member, *partners], [opponent, *opponents_partners] if opponent else []
    if opponents_partners and not opponent:
        raise Refusal("teams", "To name the other team's partners, invite an opponent too.")
    if opponent != member:
        arranging.check_teams([ours, theirs])
        check_room(member)
    elif partners or opponents_partners or sealed_bid or kind != Game.Kind.REFEREED:
        raise Refusal("alone", "Against yourself you play here, with no partners and no bid.")
    chain = claim_chain(member, chain_end)
    game = Game.objects.create(
        edition=edition,
        options=list(options),
        kind=kind,
        bid_for=bid_for,
        opened_by=member,
        dice=chain if kind == Game.Kind.REFEREED else None,
    )
    if not game.dice:
        chain.delete()
    first = sealed_bid or side == next(iter(catalogue.EDITIONS[edition].sides))
    arranging.muster(game, (ours, theirs) if first else (theirs, ours))
    for invited in (*ours, *theirs):
        if invited != member:
            rates.NOTICES.take(member.pk)
            arranging.call(game, invited, "lobby/mail/invitation.txt")
    return game if sealed_bid else arranging.report_in(game.number, member, words=words)


def check_room(member: Member) -> None:
    if Game.objects.filter(opened_by=member, stage=Game.Stage.WAITING).count() >= MAX_WAITING_GAMES:
        raise Refusal(
            "limit", f"{MAX_WAITING_GAMES} of your games wait for an opponent. Withdraw one first."
        )


def claim_chain(member: Member, end: str) -> DiceChain:
    if not DiceChain.objects.filter(reserved_for=member, end=end).update(reserved_for=None):
        raise Refusal(
            "chain-used",
            "You have already opened a game with this form. Send it again to open another, with "
            "the new dice chain below.",
        )
    rates.NEW_GAMES.take(member.pk)
    return DiceChain.objects.get(end=end)


def open_side(game: Game) -> Side | None:
    """The side that anyone could take in a waiting game."""
    return next((side for side in game.sides() if not side.parts), None)


@transactions.alone()
def join(
    number: int,
    member: Member,
    words: str,
    bid: int | None = None,
    division: teams.Division | None = None,
) -> Game:
    """Report in, taking the open side if the member has no place in the game yet."""
    game = arranging.waiting_game(number)
    if not game.player(member):
        if not (side := open_side(game)):
            raise Refusal("seat-taken", f"{game} is kept for the members who were invited.")
        arranging.check_teams([game.members()])
        teams.enlist(game, side.team, [member])
    return arranging.report_in(number, member, words=words, bid=bid, division=division)


def may_decline(game: Game, member: Member | None) -> bool:
    """A game that a ladder or a tournament arranged is not an invitation."""
    return game.opened_by not in (None, member) and game.player(member) is not None


@transactions.alone()
def decline(number: int, member: Member) -> None:
    game = arranging.waiting_game(number)
    if not may_decline(game, member):
        raise Refusal("not-invited", f"You have no invitation to game {number}.")
    results.call_off(game, f"{member} declined.")
    for other in game.members():
        if other != member:
            context = {"game": game, "invited": member}
            outbox.post(other, Kind.GAMES, "lobby/mail/declined.txt", context)


@transactions.alone()
def withdraw(number: int, member: Member) -> None:
    game = arranging.waiting_game(number)
    if game.opened_by != member:
        raise Refusal("not-yours", "Only the member who opened a game can withdraw it.")
    results.call_off(game, f"{member} withdrew it.")
    for player in game.players.filter(ready=True).exclude(member=member):
        outbox.post(player.member, Kind.GAMES, "lobby/mail/withdrawn.txt", {"game": game})
