"""Leaving out what a reply quotes."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from fieldpost.mailreading.orders import begins_an_order, may_be_an_order, tidy
from fieldpost.mailreading.wrapping import was_full
from fieldpost.refusal import Unreadable

_QUOTED = re.compile(r"\s*+(?:[>|\uff1e]|[A-Z]{2,3}>(?: |$))")
_DIVIDER = re.compile(
    r"[-_= ]*(?:(?:begin )?(?:original|forwarded|reply) (?:message|e-?mail)|original"
    r"|(?:ursprüngliche|weitergeleitete|original)[ -]?nachricht|message (?:d.origine|transféré)"
    r"|mensaje (?:original|reenviado)|messaggio (?:originale|inoltrato)|mensagem original"
    r"|(?:oorspronkelijk|origineel|doorgestuurd) bericht|ursprungligt meddelande"
    r"|oprindelig meddelelse|opprinnelig melding|alkuperäinen viesti|wiadomość oryginalna"
    r"|(?:исходное|пересылаемое) сообщение|原始邮件|元のメッセージ)(?:[-_=: ]*| ?-{3}.*)"
    r"|-{3,} ?\w.* (?:wrote|schrieb) ?-{3,}",
    re.I,
)
_FROM = re.compile(
    r"\*?(?:from|von|de|da|van|från|fra|od|lähettäjä|feladó|kimden|от|από|发件人|寄件者|差出人"
    r"|보낸 사람) ?[:\uff1a]",
    re.I,
)
_SENT = re.compile(r"\*?(?:sent|gesendet|envoyé|enviado|date) ?:", re.I)
_FIELD = re.compile(r"\*?[^\W\d][\w -]{0,20}[:\uff1a]")
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|écrit|escribió|scritto|escreveu|schreef|geschreven|skrev|kirjoitti"
    r"|napisał|napisała|pisze|napsal|írta|yazdı|писал|написал|написала|пишет|έγραψε)\b|写道|작성",
    re.I,
)
_OPENING = re.compile(
    r"(?:on|am|le|el|il|em|op|den|dne|w dniu|på|at)\b|\d{4}\D|\w{2,3}\.?, \d", re.I
)
_ADDRESS = re.compile(r"\w@\w")
_WHEN = re.compile(r"\d[:.]\d\d\b|\b20\d\d|\d/\d\d?/\d")
_RULE = re.compile(r"[-_=*\u2014]{5,}")


def is_quoted(line: str) -> bool:
    return bool(_QUOTED.match(line))


def unquoted(lines: Sequence[str]) -> list[str]:
    """The writer's own lines, with an empty one wherever a quotation stood."""
    own: list[str] = []
    at = 0
    while at < len(lines):
        if is_quoted(lines[at]) or _is_torn_from_a_quote(lines, at):
            own.append("")
            at += 1
        elif length := _introduction(lines, at):
            at = _next_words(lines, at + length)
            if at < len(lines) and not (is_quoted(lines[at]) or _introduction(lines, at)):
                return own if any(map(may_be_an_order, own)) else own + _below(lines[at:])
        else:
            own.append("" if _RULE.fullmatch(lines[at].strip()) else lines[at])
            at += 1
    return own


def _below(history: Sequence[str]) -> list[str]:
    """History without marks runs to the end, unless it is one letter that closes with a footer."""
    footers = [at for at, line in enumerate(history) if line.rstrip() == "--"]
    if not footers or any(
        is_quoted(line) or _introduction(history, at) for at, line in enumerate(history)
    ):
        return []
    return list(dropwhile(str.strip, history[footers[0] :]))


def _introduction(lines: Sequence[str], at: int) -> int:
    """How many lines from here announce an earlier message."""
    if not (line := tidy(lines[at])):
        return 0
    if _DIVIDER.fullmatch(line):
        return 1
    return _header_block(lines, at) or _attribution(lines, at)


def _header_block(lines: Sequence[str], at: int) -> int:
    first = tidy(lines[at])
    known = _FROM.match(first)
    if not known and not (_FIELD.match(first) and (_ADDRESS.search(first) or _SENT.match(first))):
        return 0
    # Some programs leave an empty line after every line.
    near = [tidy(line) for line in lines[at : at + 10] if line.strip()][:5]
    fields = [line for line in near if _FIELD.match(line) and not begins_an_order(line)]
    dated = any(_WHEN.search(line) for line in fields)
    if known:
        found = len(fields) >= 3 or (len(fields) == 2 and _ADDRESS.search(" ".join(fields)))
    else:
        found = len(fields) >= 4 and dated
    if not found:
        return 0
    block = lines[at : at + 12]
    return next((n for n, line in enumerate(block) if not line.strip() or is_quoted(line)), 1)


def _attribution(lines: Sequence[str], at: int) -> int:
    """As in "On Monday, Panzer wrote:", which may be wrapped over three lines."""
    if begins_an_order(lines[at]):
        return 0
    words = ""
    for length, line in enumerate(lines[at : at + 3], 1):
        # A wrap inside "<panzer@example.org>" can put its bracket first on the line.
        if not line.strip() or (is_quoted(line) and words.count("<") <= words.count(">")):
            break
        if length == 2 and not _begins_an_attribution(words):
            break
        words = tidy(f"{words} {line}")
        if words.rstrip("- ").endswith((":", "\uff1a")) or words.endswith("--"):
            clues = [bool(clue.search(words)) for clue in (_WROTE, _ADDRESS, _WHEN)]
            after = _next_words(lines, at + length)
            quote_follows = after < len(lines) and is_quoted(lines[after])
            return length if sum(clues) >= (1 if quote_follows else 2) else 0
    return 0


def _begins_an_attribution(line: str) -> bool:
    return bool(_WHEN.search(line) and (_OPENING.match(line) or len(line) > 50)) or (
        bool(_ADDRESS.search(line)) and (len(line) > 50 or bool(_WROTE.search(line)))
    )


def _next_words(lines: Sequence[str], at: int) -> int:
    while at < len(lines) and not lines[at].strip():
        at += 1
    return at


def _is_torn_from_a_quote(lines: Sequence[str], at: int) -> bool:
    """Some programs wrap a quoted line without marking its second half."""
    if not 0 < at < len(lines) - 1:
        return False
    before, line, after = lines[at - 1 : at + 2]
    if not (line.strip() and is_quoted(before) and is_quoted(after) and was_full(before, line)):
        return False
    if not may_be_an_order(line):
        return True
    if before.rstrip().endswith((".", "?", "!")):
        return False
    raise Unreadable(
        "mail-text",
        f"It is not clear whether `{tidy(line)[:60]}` is your own line or the end of the quoted "
        "line above it. Write your orders above the quoted letter, or leave an empty line "
        "before them.",
    )
