"""A program that calls the API inside this process."""

from uuid import uuid4

from django.test import Client

from fieldpost.club.api import tokens


class Program:
    """With a token of a `Browser`'s member, or with none."""

    def __init__(self, browser=None, *, read_only=False):
        headers = {}
        if browser:
            self.secret = tokens.make(browser.member, uuid4().hex, read_only=read_only)
            headers["Authorization"] = f"Bearer {self.secret}"
        self.http = Client(headers=headers, enforce_csrf_checks=True)

    def get(self, path, status=200, **query):
        return _checked(self.http.get(f"/api/{path}", query), status)

    def post(self, path, status=200, **body):
        return _checked(self.http.post(f"/api/{path}", body, "application/json"), status)

    def order(self, game, text, status=200):
        step = self.get(f"games/{game.number}")["step"]
        sent = {"step": step, "key": uuid4().hex, "text": text}
        return self.post(f"games/{game.number}/orders", status, **sent)


def _checked(response, status):
    """The answer or, if a refusal is expected, that."""
    assert response.status_code == status, response.text
    assert not response.cookies
    return response.json() if status in (200, 201) else refusal_in(response)


def refusal_in(response):
    ((name, refusal),) = response.json().items()
    assert (name, set(refusal)) == ("refusal", {"kind", "rule", "message", "line"})
    return refusal
