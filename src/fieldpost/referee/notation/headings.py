"""The headings of a turn, of its three parts and of its sections."""

import re
from functools import cache

from fieldpost.referee.notation.names import POWER_NAMES
from fieldpost.referee.notation.remarks import tidy, without_remarks
from fieldpost.referee.notation.spelling import Speller, note
from fieldpost.referee.notation.text import quoted
from fieldpost.referee.state import Phase

SECTIONS = {
    Phase.RESEARCH: r"research|tech rolls?",
    Phase.PURCHASES: r"purchases?|buys?",
    Phase.COMBAT_MOVEMENT: r"combat[ -]?move(?:s|ments?)?|cms?",
    Phase.COMBAT: r"combats?|battles?",
    Phase.NONCOMBAT: r"non[ -]?combat(?:[ -]?move(?:s|ments?)?)?|ncms?",
    Phase.PLACING: r"placing|place(?:ments?| units)?|units? placements?|mobili[sz]e",
    Phase.INCOME: r"(?:special|secret) (?:instructions?|orders?)",
}
SECTION = re.compile(
    "(?:"
    + "|".join(f"(?P<{phase.name}>{words})" for phase, words in SECTIONS.items())
    + r"|(?P<declare>declare|declarations?))(?: ?: ?(?P<rest>.*))?",
    re.I,
)
_GAME = r"game(?: no\.?| number|:)? ?(?P<game>[0-9]{1,9})"
GAME = re.compile(_GAME, re.I)
TURN = re.compile(
    rf"(?!over to )(?:{_GAME}(?: ?[,:/-])? )?"
    r"(?P<power>[^:]{2,20}?)(?<!after)(?<!before)(?<!until)(?<! in)(?:'s|,| [/-])? "
    r"(?:turn|round) ?(?P<round>[0-9]+)[:.]?",
    re.I,
)
OWNED = re.compile(r"(bid|standing orders?)(?: for)? ([^:]{2,20}?)(?: ?: ?(.*))?", re.I)
PART = re.compile(
    r"(?:the )?(?:(?P<first>pre[ -]?combat)|(?P<last>end[ -]of[ -]turn)|combat(?=[ -]part))"
    r"(?:[ -]part)?[:.]?",
    re.I,
)
LISTING = re.compile(
    r"(?:(?P<results>(?:combat |battle )?results?(?: of combat)?)"
    r"|(?P<units>units on (?:the )?board|u\.?o\.?b\.?)"
    r"|(?P<territories>territories(?: controlled| held| owned)?)"
    r"|(?P<cash>(?:ipc|cash) (?:update|summary)))(?:: ?(?P<rest>.*))?",
    re.I,
)
_WORDINGS = {
    "Research": (),
    "Purchases": ("Purchase",),
    "Combat movement": ("Combat moves", "Combat move"),
    "Combat": (),
    "Non-combat moves": ("Non-combat", "Non-combat movement", "Non-combat move"),
    "Placing": ("Placement", "Placements"),
    "Special instructions": (),
    "Pre-combat part": (),
    "End of turn part": (),
    "Results": ("Result",),
    "Units on board": (),
    "Territories controlled": ("Territories held", "Territories owned"),
    "IPC update": (),
    "Buying power": (),
}


def begins_body(text: str) -> bool:
    text, _ = without_remarks(tidy(text))
    turn = TURN.fullmatch(text)
    # The head has not been read yet, so it may be a power that only a house rule has.
    if turn and (
        re.fullmatch(r"[A-Z][\w-]+", turn["power"])
        or POWER_NAMES.candidates(turn["power"])
        or POWER_NAMES.readings(turn["power"])
    ):
        return True
    owned = OWNED.fullmatch(text)
    bid = owned and owned[1].lower() == "bid" and owned[2].lower() != "value"
    return bool(
        bid
        or SECTION.fullmatch(text)
        or PART.fullmatch(text)
        or re.fullmatch(r"(?i)pause|done|(?:seal|renewal) \d+: .*|\w+ resigns|game [0-9]+", text)
    )


def respelt(text: str) -> str | None:
    """The line with its heading put right, if it begins with a misspelt one."""
    words, colon, rest = text.partition(":")
    readings = _speller().readings(words)
    if len(readings) != 1 or words.lower() == readings[0].lower():
        return None
    note(f"{quoted(words)} was read as {readings[0]}.")
    return readings[0] + colon + rest


@cache
def _speller() -> Speller:
    known = {words: [name] for name, others in _WORDINGS.items() for words in (name, *others)}
    return Speller(known, strangers=("No combat", "No combat moves", "No combat movement"))
