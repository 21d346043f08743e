"""Trying a row of the table in every way, and noting whatever is amiss."""

import re
from html import unescape
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import Resolver404, resolve

from fieldpost.club.mail.circulars import write_next_batch
from fieldpost.club.mail.models import Letter
from tests.club.letters import html_of, opened, text_of
from tests.club.security import awkward
from tests.club.security.visiting import Visitor, undone
from tests.club.security.world import VIEWERS

BLANK = re.compile(r"\{([a-z_]+)\}")


def filled(value, names):
    if isinstance(value, dict):
        fields = {name: filled(one, names) for name, one in value.items()}
        return fields.pop("as_before", {}) | fields
    if not isinstance(value, str):
        return value
    if whole := BLANK.fullmatch(value):
        return names[whole[1]]
    return BLANK.sub(lambda blank: str(names[blank[1]]), value)


class Walk:
    def __init__(self, world):
        self.world, self.faults, self.secrets_shown, self.followed = world, [], set(), set()
        self._names = {name: world.names | world.of(name) for name in VIEWERS}

    def fault(self, *words):
        self.faults.append(" ".join(map(str, words)))

    def send(self, viewer, method, path, sent=None, *, by_token=False, **how):
        """Whatever comes back must be sound, and keep the secrets of others."""
        world, names = self.world, self._names[viewer]
        visitor = Visitor(world.sessions.get(viewer), by_token and world.tokens.get(viewer))
        answer = visitor.send(method, filled(path, names), filled(sent, names), **how)
        for secret, viewers in world.secrets.items():
            if secret in answer.text:
                self.secrets_shown.add(secret)
                if viewer not in viewers:
                    self.fault(viewer, "sees", secret, "at", path)
        if faults := answer.faults:
            self.fault(viewer, method, path, faults)
        if method in ("GET", "HEAD") and answer.written:
            self.fault(viewer, method, path, "changes", answer.written)
        return answer

    def _submit(self, viewer, row, method="POST", sent=None, **how):
        how = {"is_json": row.is_json, "by_token": row.by_token} | how
        return self.send(viewer, method, row.path, sent or row.sent, **how)

    def get(self, row):
        let_in = set()
        for viewer in VIEWERS:
            with undone():
                answer = self.send(viewer, "GET", row.path, by_token=row.by_token)
            if (
                answer.status in ((302,) if row.leads_on else (200, 202))
                and not answer.asks_to_sign_in
            ):
                let_in.add(viewer)
        if let_in != set(row.get):
            self.fault("GET", row.path, "lets in", sorted(let_in))

    def post(self, row):
        """The very request that works for one viewer must do nothing for another."""
        let_in, said = set(), set()
        for viewer in (viewer for viewer in VIEWERS if viewer not in row.spared):
            with undone():
                answer = self._submit(viewer, row)
                if answer.written and not let_in:
                    self._read_new_letters()
            if answer.written and (row.only_asks or answer.status >= 400):
                self.fault(viewer, "POST", row.path, answer.status, "writes", answer.written)
            if answer.status == 200 if row.only_asks else answer.written:
                let_in.add(viewer)
            elif viewer in row.post:
                said.add(
                    (answer.status, *re.findall(r'(?s)(?:error|"message").{120}', answer.text)[:1])
                )
        if let_in != set(row.post) - set(row.spared):
            self.fault("POST", row.path, row.sent.get("deed", ""), "lets in", sorted(let_in), said)

    def other_ways(self, row):
        """Without the proof that it is meant, and by the methods that the row does not name."""
        viewer = (*(row.post or ()), *(row.get or ()), "administrator")[0]
        unnamed = ["DELETE"] + ["GET"] * (row.get is None) + ["POST"] * (row.post is None)
        for method in unnamed:
            with undone():
                if self._submit(viewer, row, method).written:
                    self.fault(viewer, method, row.path, "is taken")
        if row.post and (row.needs_csrf or row.by_token):
            with undone():
                answer = self._submit(viewer, row, with_csrf=False, by_token=False)
            if answer.written or answer.status != (401 if row.by_token else 403):
                self.fault(viewer, "POST", row.path, "is taken on the session alone")

    def awkward_text(self, row):
        """With worse text yet: what is stored, the page that follows, and the letters."""
        viewer = min(row.post)
        texts = {name: text for name, text in row.sent.items() if awkward.SHORT in str(text)}
        for more in (awkward.UNSEEN + awkward.BREAKS, "\0") if texts else ():
            with undone():
                sent = row.sent | {name: text + more for name, text in texts.items()}
                answer = self._submit(viewer, row, sent=sent)
                if awkward.CONTROLS.search(answer.stored):
                    self.fault(row.path, "stores unseen characters in", answer.written)
                if answer.location:
                    self.send(viewer, "GET", answer.location)
                self._read_new_letters()

    def _read_new_letters(self):
        write_next_batch()
        self.read(Letter.objects.filter(pk__gt=self.world.names["letter"]))

    def read(self, letters):
        """As a mail program would that opens every link beforehand, with or without a session."""
        for letter in {re.sub(r"\d", "", one.subject): one for one in letters}.values():
            message = opened(letter)
            if faults := awkward.faults_in_letter(message, letter.recipient):
                self.fault("The letter", letter.subject, faults)
            whole = f"{text_of(message)} {unescape(html_of(message))} {message['List-Unsubscribe']}"
            for link in set(re.findall(rf'{settings.CLUB_URL}(/[^\s"<>]*[^\s"<>.,;:)]|/)', whole)):
                self._follow(link, letter)

    def _follow(self, link, letter):
        try:
            address = urlsplit(link)
            kind = resolve(address.path).route, address.query.partition("=")[0]
        except Resolver404:
            self.fault("The letter", letter.subject, "links to nothing:", link)
            return
        if kind not in self.followed:
            self.followed.add(kind)
            readers = (v for v in VIEWERS if self.world.names.get(f"{v}_email") == letter.recipient)
            for viewer in ("stranger", *readers):
                for method in ("GET", "HEAD"):
                    with undone():
                        if onward := self.send(viewer, method, link).location:
                            self.send(viewer, method, onward)
