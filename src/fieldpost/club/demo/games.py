"""The last weeks on the ladders: matches that are over, and some that are under way."""

from uuid import uuid4

from fieldpost.battles import Plan
from fieldpost.club.demo.cast import Cast
from fieldpost.club.demo.diary import Story
from fieldpost.club.games import reported, rulings
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import challenges, matches
from fieldpost.club.ladders.models import Entrant
from fieldpost.club.lobby import arranging, seating
from fieldpost.club.members.models import Member
from fieldpost.club.rolls import fighting, rolling
from fieldpost.club.talk import channels
from fieldpost.dice.book import Shape
from fieldpost.house_rules.presets import EVERYTHING
from fieldpost.referee.house.choosing import setting_in


def seal_bids(cast: Cast, game: Game) -> None:
    """Never a tie, which the club's real dice would settle."""
    for member, bid in zip(game.members(), cast.chance.sample(range(6, 16), 2), strict=True):
        arranging.report_in(game.number, member, bid=bid)


def _agree(
    cast: Cast, slug: str, challenger: Member, opponent: Member, *, refereed: bool = False
) -> list[Game]:
    ladder, kind = cast.ladders[slug], Game.Kind.REFEREED if refereed else Game.Kind.REPORTED
    matches.join(ladder, opponent)
    challenge = challenges.make(ladder, challenger, [opponent], kind=kind)
    match = challenges.accept(challenge.pk, opponent).match
    return list(Game.objects.filter(rated__match=match).order_by("number"))


def _reopen_slot(cast: Cast, member: Member) -> None:
    challenges.set_profile(cast.ladders["revised"], member, slot_open=True, dice=Entrant.Dice.BOTH)


def a_match_won(cast: Cast) -> Story:
    us, them = cast["demo1"], cast["Baltic Fog"]
    yield 33.2
    first, second = _agree(cast, "revised", them, us)
    yield 17.4
    reported.report_win(first.number, us)
    reported.dispute(first.number, them, "I could have retaken my capital on my next turn.")
    yield 16.2
    reason = "The saved game shows that the round was over, and the game won with it."
    rulings.uphold(first.number, cast["Old Sandbag"], reason)
    yield 8.1
    reported.report_win(second.number, us)
    matches.give_stars(first.rated.match_id, us, them, 4)
    matches.give_stars(first.rated.match_id, them, us, 5)
    _reopen_slot(cast, us)
    _reopen_slot(cast, them)


def a_match_under_way(cast: Cast) -> Story:
    challenger, opponent = cast["Karelia Stack"], cast["Tin Admiral"]
    yield 5.3
    first, second = _agree(cast, "revised", challenger, opponent)
    yield 1.2
    reported.announce_move(first.number, opponent)
    yield 0.6
    reported.announce_move(second.number, challenger)


def a_game_with_a_dice_book(cast: Cast) -> Story:
    """It is not between the two accounts, so that their own trial rolls are in no game."""
    us, them = cast["demo2"], cast["Flak Magnet"]
    yield 3.4
    [game] = _agree(cast, "europe", us, them)
    arranging.report_in(game.number, us, bid=14)
    arranging.report_in(game.number, them, bid=11)
    channels.say(
        them, game, "public", "Eleven it is. Good luck, and go easy on my convoys.", uuid4()
    )
    yield 2.3
    for place, attackers, defenders in (
        ("Baltic States", "4 inf, 1 art, 2 arm, 1 ftr", "3 inf, 1 art"),
        ("East Poland", "5 inf, 3 arm, 1 bmb", "3 inf, 1 arm"),
    ):
        plan = Plan(game.edition, attackers, defenders)
        fighting.set_up(
            fighting.Order(us, plan, place, place, game.number, turn="G1", to_the_end=True)
        )
    reported.announce_move(game.number, us)
    yield 0.8
    purpose = "Counter-attack in Bessarabia, round 1"
    request = rolling.Request(them, Shape(5, lines=2), game=game.number, turn="R1", purpose=purpose)
    rolling.roll(request)
    reported.announce_move(game.number, them)


def a_sealed_bid(cast: Cast) -> Story:
    yield 0.4
    [game] = _agree(cast, "europe", cast["demo2"], cast["demo1"], refereed=True)
    arranging.report_in(game.number, cast["demo2"], bid=12)


def offers_of_a_game(cast: Cast) -> Story:
    yield 1.7
    challenges.make(cast.ladders["aa50-1941"], cast["Atoll Hopper"])
    yield 0.9
    recruit = cast["Raw Recruit"]
    seating.open_game(
        recruit,
        edition="classic",
        options=[],
        side="Allies",
        opponent=None,
        chain_end=seating.reserved_chain(recruit).end,
        words="",
    )
    yield 0.2
    challenges.make(cast.ladders["revised"], cast["Lend-Lease"], [cast["demo1"]])
    _reopen_slot(cast, cast["demo1"])


def a_game_with_every_house_rule(cast: Cast) -> Story:
    yield 0.1
    host, guest = cast["demo2"], cast["Atoll Hopper"]
    game = seating.open_game(
        host,
        edition="aa50-1941",
        options=[*(name for name in EVERYTHING if not setting_in(name)), "bid-value-8"],
        side="Axis",
        opponent=guest,
        chain_end=seating.reserved_chain(host).end,
        words="",
    )
    seating.join(game.number, guest, "")


STORIES = (
    a_match_won,
    a_match_under_way,
    a_game_with_a_dice_book,
    a_sealed_bid,
    offers_of_a_game,
    a_game_with_every_house_rule,
)
