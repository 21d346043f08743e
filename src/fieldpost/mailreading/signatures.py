"""Leaving out greetings, signatures and footers. Nothing that may be an order goes with them."""

import re
from collections.abc import Sequence

from fieldpost.mailreading.orders import may_be_an_order, tidy
from fieldpost.mailreading.wrapping import may_run_on

_OPENING = re.compile(
    r"(?:hi|hello|hey|dear|greetings|good (?:morning|evening)|hallo|moin|liebe[r]?|guten \w+"
    r"|bonjour|salut|hola|ciao|olá|hoi|hej|hei|cześć|привет)(?:,? [\w.'-]+){0,3} ?[,!.:]?",
    re.I,
)
_CLOSING = re.compile(
    r"(?:(?:with )?(?:best|kind|warm|many) )?(?:regards|wishes|thanks|thank you|thx|cheers|best"
    r"|all the best|sincerely|yours(?: \w+)?|good luck|have fun|take care|your (?:move|turn)|gl"
    r"|over to you|bye|(?:mit )?(?:\w+ )?gr(?:u|ü|ue)(?:ß|ss)(?:en?)?|mfg|lg|vg|danke|viel glück"
    r"|(?:bien )?cordialement|amicalement|merci|bonne chance|(?:un )?saludos?|gracias|atentamente"
    r"|(?:cordiali )?saluti|ciao|grazie|abraços?|obrigad[oa]|(?:met vriendelijke )?groet(?:en|jes)?"
    r"|mvh|(?:med )?(?:\w+ )?(?:hälsningar|hilsen)|pozdrawiam|terveisin|с уважением)"
    r"(?: and (?:good luck|regards))?(?: ?[,!.]+(?: [\w.'-]+){0,3}| (?-i:[A-Z])\w+)?",
    re.I,
)
_MARK = re.compile(
    r"(?:--|__+|\u2014)$|(?:--? ?|~ ?)(?-i:[A-Z])[a-z]+$"
    r"|sent (?:from|with|via|using) |get (?:outlook|bluemail) for |von meinem .* gesendet"
    r"|gesendet (?:von|mit) |diese nachricht wurde von |envoyé (?:de|depuis|à partir) "
    r"|enviado (?:desde|do|de) |inviato da|verzonden (?:vanaf|met) |verstuurd vanaf "
    r"|skickat från |sendt fra |wysłane z |отправлено (?:с|из) |iphoneから送信|发自我的"
    r"|\W{0,5}(?:confidential(?:ity)?|disclaimer|legal notice|important notice|virus-free)\b"
    r"|(?:\w+: )?(?:this|the information (?:\w+ )?in this) (?:e-?mail|message|communication)\b"
    r".*(?:confidential|privileged|intended|virus|attachment|files transmitted|may contain)"
    r"|please consider the environment|diese (?:e-?mail|nachricht) .*(?:vertraulich|viren)"
    r"|ce (?:message|courriel) .*(?:confidenti|pièces)|este (?:mensaje|correo) .*confidencial",
    re.I,
)


def unsigned(lines: Sequence[str], writer: str) -> tuple[list[str], list[str]]:
    """The lines that count, and those that are left out."""
    said = [at for at, line in enumerate(lines) if line.strip()]
    orders = {at for at in said if may_be_an_order(lines[at]) or _greets_and_orders(lines[at])}
    last_order = max(orders, default=-1)
    names = _words(writer)
    out: set[int] = set()
    for place, at in enumerate(said):
        if at in orders:
            continue
        line = tidy(lines[at])
        # A name alone may also be a territory: a target, or the end of a wrapped order.
        apart = at - 1 in out or (at > last_order and not may_run_on(lines[at - 1], line))
        is_name = apart and bool(_words(line)) and _words(line) <= names
        if not place and _OPENING.fullmatch(line):
            out.add(at)
        elif is_name or _MARK.match(line) or _CLOSING.fullmatch(line):
            # With no order above it, "Thanks" may well begin a letter.
            if at > last_order and (len(out) < place or _MARK.match(line)):
                out.update(said[place:])
                break
            out.add(at)
    kept = ["" if at in out else line for at, line in enumerate(lines)]
    return kept, [lines[at].strip() for at in sorted(out)]


def _greets_and_orders(line: str) -> bool:
    """As in "Thanks, done", where a name was expected."""
    line = tidy(line)
    greets = _OPENING.fullmatch(line) or _CLOSING.fullmatch(line)
    words = line.split()
    return bool(greets) and any(
        may_be_an_order(" ".join(words[start:])) for start in range(1, min(len(words), 6))
    )


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
