"""What members have said: topics, proposals, and a notice of absence."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from fieldpost.club.clocks import absences
from fieldpost.club.council import proposals
from fieldpost.club.demo.cast import Cast
from fieldpost.club.demo.diary import Story
from fieldpost.club.talk import moderation, posting
from fieldpost.club.talk.models import Section, Topic

# Each has its section, title and age in days, and then who said what.
TOPICS = (
    (
        Section.STRATEGY,
        "Revised: is Ukraine worth it on the first turn?",
        21.3,
        ("Paper Tiger", "I keep attacking Ukraine on R1, and keep losing my tanks afterwards."),
        ("Iron Duchess", "You are paying for the fighter. Send two tanks, and keep the third."),
        ("demo2", "Put it through the odds page first. A bid of one infantry changes a lot."),
    ),
    (
        Section.RULES,
        "Can a tank blitz past a lone anti-aircraft gun?",
        10.7,
        ("Raw Recruit", "In Revised. There is nothing else in the territory."),
        ("Old Sandbag", "No. Any enemy unit ends its move, a gun or a factory too."),
    ),
    (
        Section.GENERAL,
        "Eleven dice, no hits",
        4.5,
        ("Boxcars", "Eleven infantry defended Moscow, and every one of them missed."),
        ("Snake Eyes", "About one time in 86. Have you checked the roll?"),
        ("Boxcars", "Twice. It is a perfectly honest disaster."),
    ),
    (
        Section.OPPONENTS,
        "Anniversary 1941, a turn a day",
        1.6,
        ("Atoll Hopper", "My challenge is open to anybody. I play most evenings, on either side."),
    ),
)


def the_welcome(cast: Cast) -> Story:
    yield 44.8
    text = (
        "The ladders have moved here, with every rating and result.\n\n"
        "To get a game, open a ladder and challenge somebody near you in the standings."
    )
    officer, title = cast["Quartermaster"], "Welcome to the new clubhouse"
    topic = posting.start_topic(officer, Section.ANNOUNCEMENTS, title, text, uuid4())
    yield 44.5
    moderation.change_topic(cast["Convoy Owl"], topic, "pin", "Newcomers should see it first.")


def the_topics(cast: Cast) -> Story:
    for section, title, days_ago, (author, text), *replies in TOPICS:
        yield days_ago
        topic = posting.start_topic(cast[author], section, title, text, uuid4())
        for number, (replier, reply) in enumerate(replies, 1):
            yield days_ago - 0.37 * number
            _reply(cast, topic, replier, reply)


def the_proposals(cast: Cast) -> Story:
    yield 38.3
    passed = proposals.propose(
        cast["Night Shift"],
        "A week before a forfeit in Europe",
        "Five days is one bad week at work. Seven would still keep the games moving.",
        cast.ladders["europe"],
        "claim_days",
        "7",
    )
    yield 37.1
    _reply(cast, passed.topic, "Lend-Lease", "Agreed, so long as the reminder still comes early.")
    _vote(cast, passed.pk, ayes=8, noes=3)
    yield 24.2
    proposals.close(passed.pk)
    yield 3.1
    pending = proposals.propose(
        cast["Tin Admiral"],
        "Five points for finishing a Revised match",
        "Playing a lost match to its end deserves more than three points.",
        cast.ladders["revised"],
        "match_bonus",
        "5",
    )
    yield 2.4
    _reply(cast, pending.topic, "Karelia Stack", "Then whoever plays most climbs fastest. Against.")
    _vote(cast, pending.pk, ayes=3, noes=2)


def an_absence(cast: Cast) -> Story:
    yield 0.5
    first = timezone.localdate() + timedelta(days=3)
    absences.announce(cast["Flak Magnet"], first, first + timedelta(days=8), "Away sailing.")


def _reply(cast: Cast, topic: Topic, nickname: str, text: str) -> None:
    posting.reply(cast[nickname], topic, text, uuid4())


def _vote(cast: Cast, number: int, *, ayes: int, noes: int) -> None:
    made_up = [member for member in cast.members if not member.email]
    for place, member in enumerate(cast.chance.sample(made_up, ayes + noes)):
        proposals.vote(number, member, in_favour=place < ayes)


STORIES = (the_welcome, the_topics, the_proposals, an_absence)
