"""What marks one member's things, and a search of the whole database for it."""

import email
import email.policy
import re
import zlib
from contextlib import suppress

from django.contrib.sessions.models import Session
from django.db import connection

NAME, FORMER_NAME = "Zoë O'Quillfeather", "Xylograph"
ADDRESS, FORMER_ADDRESS = "wren.marlowe@example.net", "kestrel@example.net"
PASSWORD = "a long enough password"
OWN = "Ownwords"
"""In all that they write."""
TRACE = re.compile(r"quillfeather|xylograph|marlowe|kestrel|ownwords", re.IGNORECASE)


def columns_with():
    """Each with an excerpt."""
    sessions = {one.pk: str(one.get_decoded()) for one in Session.objects.all()}
    found = {f"session {key}": held for key, held in sessions.items() if TRACE.search(held)}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            columns = [column[0] for column in cursor.description]
            for row in cursor.fetchall():
                cells = zip(columns, row, strict=True)
                for name, cell in cells:
                    if hit := TRACE.search(text := _text(cell)):
                        found[f"{table}.{name}"] = text[max(hit.start() - 60, 0) : hit.end() + 60]
    return found


def _text(cell):
    if not isinstance(cell, bytes | memoryview):
        return str(cell)
    with suppress(zlib.error):
        return zlib.decompress(cell).decode()
    letter = email.message_from_bytes(bytes(cell), policy=email.policy.default)
    parts = [part.get_content() for part in letter.walk() if part.get_content_maintype() == "text"]
    return f"{bytes(cell)} {letter['Subject']} {parts}"
