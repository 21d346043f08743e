"""A question as an address that people can read, change and share."""

from collections.abc import Sequence
from urllib.parse import urlencode

PATH = "/odds/"

Term = str | int | float | bool | Sequence[str] | None


def address(**terms: Term) -> str:
    """`address(edition="europe", battle="sea", attacker="2 sub", defender="1 des")`.

    The names are the fields of `forms.BattleForm`. Whatever is empty or False is left out.
    """
    given = {
        name: "on" if term is True else term
        for name, term in terms.items()
        if term is not False and term not in (None, "")
    }
    query = urlencode(given, doseq=True, safe=",")
    return f"{PATH}?{query}" if query else PATH
