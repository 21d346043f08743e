"""Talk inside a game: who hears it, and saying something."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from uuid import UUID

from fieldpost.club import transactions
from fieldpost.club.games.models import Game
from fieldpost.club.limits import rates
from fieldpost.club.members.access import Forbidden, require_voice
from fieldpost.club.members.models import Member
from fieldpost.club.talk import letters, words
from fieldpost.club.talk.models import REMARK_LENGTH, Channel, Listener, Remark
from fieldpost.club.talk.voice import take_turn

_NO_PAIR = "Private talk is between two who have seats in this game."


@dataclass(frozen=True)
class Line:
    """A channel as one person has it."""

    channel: Channel
    players: list[Member]
    """Those who may write in it."""
    read_up_to: int
    unread: int
    title: str

    def latest(self, count: int) -> list[Remark]:
        if not self.channel.length:
            return []
        remarks = self.channel.remarks.select_related("author")
        return list(remarks.filter(number__gt=self.channel.length - count))


def lines(game: Game, member: Member | None) -> dict[str, Line]:
    """All that they may hear, by name. Nothing else in the club reads a closed channel."""
    teams = _teams(game)
    everyone = teams.pop(Channel.PUBLIC)
    own = [team for team, players in teams.items() if member in players]
    circles = [(Channel(game=game), everyone, "Everyone")]
    if game.is_simultaneous and member and own:
        circles += [
            (between(game, member, other), [member, other], other.nickname)
            for other in everyone
            if other != member
        ]
    elif len(own) == 1:  # Someone who plays in both teams is an opponent of each.
        circles.append((Channel(game=game, team=own[0]), teams[own[0]], "Your team"))
    stored = {(one.team, one.pair): one for one in Channel.objects.filter(game=game)}
    if member:
        circles += _parted(stored.values(), member, everyone)
    places = Listener.objects.filter(channel__in=stored.values(), member=member)
    read = dict(places.values_list("channel", "read_up_to")) if own else {}
    found = {}
    for blank, players, title in circles:
        channel = stored.get((blank.team, blank.pair), blank)
        if channel.is_public or channel.length or len(players) > 1:
            up_to = read.get(channel.pk, 0) if own else channel.length
            found[channel.name] = Line(channel, players, up_to, channel.length - up_to, title)
    return found


def _parted(
    stored: Iterable[Channel], member: Member, seated: list[Member]
) -> Iterator[tuple[Channel, list[Member], str]]:
    """Private talk of which one side has left its seat. Both still read it, and neither writes."""
    for channel in stored:
        pair = {int(number) for number in channel.pair.split("-") if number}
        if member.pk in pair and not pair <= {one.pk for one in seated}:
            yield channel, [], Member.objects.get(pk__in=pair - {member.pk}).nickname


def between(game: Game, one: Member, other: Member) -> Channel:
    first, second = sorted((one.pk, other.pk))
    return Channel(game=game, team=Channel.PAIR, pair=f"{first}-{second}")


def check_speaker(member: Member, line: Line) -> None:
    if line.channel.pair and not line.players:
        raise Forbidden("pair", _NO_PAIR)
    if member not in line.players:
        raise Forbidden("player", "Only the game's players write here.")
    require_voice(member)


@transactions.alongside()
def say(author: Member, game: Game, name: str, text: str, key: UUID) -> Remark:
    author = take_turn(author)
    line = lines(game, author).get(name)
    if line is None and game.is_simultaneous:
        raise Forbidden("pair", _NO_PAIR)
    if line is None:
        raise Forbidden("team", "You have no partner in this game, and so no team talk.")
    check_speaker(author, line)
    text = words.tidy(text, "message", REMARK_LENGTH)
    channel, _ = Channel.objects.select_for_update().get_or_create(
        game=game, team=line.channel.team, pair=line.channel.pair
    )
    if again := channel.remarks.filter(author=author, key=key, text=text).first():
        return again
    rates.REMARKS.check_rows(Remark.objects.filter(author=author), "written_at")
    channel.length += 1
    channel.revision += 1
    channel.save()
    remark = channel.remarks.create(author=author, number=channel.length, text=text, key=key)
    mark_read(author, channel, remark.number)
    for member in line.players:
        if member != author:
            letters.gather(channel.listeners.get_or_create(member=member)[0], remark)
    return remark


@transactions.alongside()
def mark_read(member: Member, channel: Channel, number: int) -> None:
    channel = Channel.objects.select_for_update().get(pk=channel.pk)
    listener, _ = channel.listeners.get_or_create(member=member)
    listener.read_up_to = max(listener.read_up_to, min(number, channel.length))
    letters.revise(listener)
    if listener.read_up_to == channel.length:
        listener.letter_due_at = None
    listener.save()


def players_of(game: Game) -> list[Member]:
    return _teams(game)[Channel.PUBLIC]


def _teams(game: Game) -> dict[int, list[Member]]:
    teams: dict[int, list[Member]] = {Channel.PUBLIC: []}
    for player in game.players.filter(member__level="").select_related("member"):
        teams.setdefault(player.team, []).append(player.member)
        if player.member not in teams[Channel.PUBLIC]:
            teams[Channel.PUBLIC].append(player.member)
    return teams
