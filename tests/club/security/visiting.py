"""Sending one request as one viewer, seeing all that it does, and undoing it."""

import json
import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from urllib.parse import urlencode, urlsplit
from zipfile import ZipFile

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import RequestFactory
from django.test.client import BOUNDARY, MULTIPART_CONTENT, ClientHandler, encode_multipart

from tests.club.security import awkward

CSRF = "a" * 32
WRITE = re.compile(r'\s*(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(\w+)"')
# That somebody was here, and how often, is no change to the club.
HARMLESS = re.compile(
    r'.{0,12}"(django_session|limits_tally)"|UPDATE "\w+" SET "(active|used)_at" = %s WHERE'
)

AS_TYPED = ("games_submission", "rounds_desk")
"""Orders are kept as they were sent, and only their sender sees them so."""


@dataclass
class Answer:
    status: int = 0
    kind: str = ""
    text: str = ""
    location: str = ""
    written: list[str] = field(default_factory=list)
    """The tables in which rows were changed."""
    stored: str = ""

    @property
    def asks_to_sign_in(self):
        return "/login/" in urlsplit(self.location).path

    @property
    def faults(self):
        if self.status >= 500:
            return [self.status]
        if "html" in self.kind or "svg" in self.kind:
            return awkward.faults_in_markup(self.text)
        return awkward.faults_in_csv(self.text) if "csv" in self.kind else []


def _text_of(response):
    content = response.getvalue()
    if response.get("Content-Type") == "application/zip":
        with ZipFile(BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    return content.decode(errors="replace")


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Visitor:
    """Django's own test client keeps cookies and every template's context, and so is slower."""

    handler = ClientHandler(enforce_csrf_checks=True)

    def __init__(self, session=None, token=None):
        cookies = f"{settings.CSRF_COOKIE_NAME}={CSRF}"
        cookies += f"; {settings.SESSION_COOKIE_NAME}={session}" if session else ""
        self._headers = {"Cookie": cookies} | (
            {"Authorization": f"Bearer {token}"} if token else {}
        )

    def send(self, method, path, sent=None, *, is_json=False, with_csrf=True):
        if is_json:
            body, kind = json.dumps(sent), "application/json"
        elif isinstance((sent or {}).get("files"), bytes):
            files = {"files": SimpleUploadedFile("old.csv", sent["files"])}
            body, kind = encode_multipart(BOUNDARY, files), MULTIPART_CONTENT
        else:
            body, kind = urlencode(sent or {}, doseq=True), "application/x-www-form-urlencoded"
        headers = self._headers | ({"X-CSRFToken": CSRF} if with_csrf else {})
        request = RequestFactory().generic(method, path, body, kind, headers=headers)
        answer, savepoints = Answer(), {}

        def note(execute, sql, values, many, context):
            result = execute(sql, values, many, context)
            found_rows = "RETURNING" in sql or context["cursor"].rowcount
            if sql.startswith("SAVEPOINT"):
                savepoints[sql] = len(answer.written)
            elif sql.startswith("ROLLBACK TO"):
                del answer.written[savepoints[sql.removeprefix("ROLLBACK TO ")] :]
            elif (write := WRITE.match(sql)) and found_rows and not HARMLESS.match(sql):
                answer.written.append(write[1])
                if write[1] not in AS_TYPED:
                    answer.stored += " ".join(v for v in values or () if isinstance(v, str))
            return result

        with connection.execute_wrapper(note):
            response = self.handler(request.environ)
            answer.text = _text_of(response)
        answer.status, answer.kind = response.status_code, response.get("Content-Type", "")
        answer.location = response.get("Location", "")
        return answer
