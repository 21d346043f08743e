"""What orders look like, roughly: enough to tell them from a signature, not to read them."""

import re

LOOKED_AT = 300
"""How much of a line decides what kind of line it is."""

UNIT = (
    r"(?:inf(?:antry|antries)?|art(?:y|illery|illeries)?|rtl|arm(?:ou?r)?|tank|tnk|ftr|fig(?:hter)?"
    r"|bmb|bmr|bomber|aa(?: ?gun)?|ic|factory|factories|trn|tran(?:sport)?|trans|sub(?:marine)?"
    r"|des(?:troyer)?|dd|cru(?:iser)?|ac|cv|carrier|bb|bs|battleship|rocket|dice|die|token|ipc)s?\b"
)
_COUNT = r"(?:\d{1,3} ?x?|all|an?|one|two|three|four|five|six|seven|eight|nine|ten) ?"
_BULLET = r"(?:[-*\u2022\u2013] ?|\(?\d{1,2}[.)] ?|p\.? ?s\b[.:]* ?)?"
_SECTION = (
    r"(?:purchases?|buy(?:ing power)?|builds?|research|declare|(?:pre|non)?[- ]?combat"
    r"(?: move(?:ment)?s?| part)?|ncms?|placing|placements?|special instructions?"
    r"|standing orders?(?: \w+)?|open(?:ly)?|secret(?:ly)?|end of turn(?: part)?)"
)
_ALONE = r"(?:done|end (?:of )?(?:phase|turn)|help|status|undo|accept|agree|decline|ready|pause)"
_VERB = r"(?:retreat|submerge|withdraw|fight|intercept|bombard|attack|ignore|lose|land|choose)s?"

_BEGINNING = re.compile(
    _BULLET
    + "(?:"
    + "|".join(
        (
            rf"{_COUNT}(?:\w+ )?{UNIT}",
            rf"{UNIT}.* (?:from|f/|in)\b",
            r"\d{1,3} ?\w+.* (?:from .+ to |f/)",
            r"w/",
            rf"{_SECTION} ?(?::|$)",
            rf"{_ALONE}[.!]?$",
            r"(?:default )?(?:ool|orders? of loss(?:es)?)\b",
            r"(?:check|resign|i resign|concede|i concede|report in)\b(?! out| my| our)",
            r"(?:bid|buy|keep|repair|convert|place)\b.*\d",
            r"(?:bid|standing orders?) \w+ ?:",
            r"(?:(?:never|do not|don't) )?(?:ask|contact) me(?: for| in | during| this turn|\.?$)",
            r"(?:map|play on|new address)[.!]?$|(?:dice|share) ?:",
            r"cancel\b.* instructions?|oil paid",
            r"(?:game \d+,? )?[\w. ]{2,20},? (?:turn|round) ?\d+\b(?! to)",
            r"\w+ (?:resigns|goes first|is ready|is consulted)",
            rf"[^:]{{1,40}}: ?(?:\w+ )?(?:{_VERB}\b|ool\b|no bombard|{_COUNT}{UNIT}|subs? )",
            r"#",
        )
    )
    + ")",
    re.I,
)
_WITHIN = re.compile(rf"\b\d{{1,3}} ?{UNIT}|\bool\b|\bafter round \d|\bSZ ?\d|\bf/", re.I)


def begins_an_order(line: str) -> bool:
    return bool(_BEGINNING.match(tidy(line)))


def may_be_an_order(line: str) -> bool:
    return begins_an_order(line) or bool(_WITHIN.search(" ".join(line.split())))


def tidy(line: str) -> str:
    return " ".join(line.split())[:LOOKED_AT]
