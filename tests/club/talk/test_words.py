import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldpost.club.talk import words
from fieldpost.club.talk.templatetags.talk import linked
from fieldpost.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("See Game 12, and game #7.", ["/games/12/", "/games/7/"]),
        ("endgame 12, game 0, game 1.5, game 12th, game 99999999999999999999", []),
        ("(at https://example.org/a?b=1&c=2).", ["https://example.org/a?b=1&c=2"]),
        ("https://example.org/Europe_(1999)!", ["https://example.org/Europe_(1999)"]),
        ('"http://example.org/x"onclick=1', ["http://example.org/x"]),
        ("javascript:alert(1) data:text/html,x //example.org http://[ https://...", []),
    ],
)
def test_what_becomes_a_link(text, links):
    assert [piece.link for piece in words.pieces(text) if piece.link] == links


def test_markup_stays_text():
    assert linked("<b>x</b> https://example.org/'a&b") == (
        '&lt;b&gt;x&lt;/b&gt; <a href="https://example.org/&#x27;a&amp;b" rel="nofollow ugc">'
        "https://example.org/&#x27;a&amp;b</a>"
    )


PARTS = ["https://", "example.org", "Game ", "12", " ", "\n", *"().,<>\"'[]/@:é"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PARTS)).map("".join))
def test_links_lose_no_text_and_bring_no_other_markup(text):
    pieces = words.pieces(text)
    assert "".join(piece.text for piece in pieces) == text
    assert linked(text).count("<") == 2 * sum(bool(piece.link) for piece in pieces)


def test_tidying_keeps_lines_and_drops_what_cannot_be_shown():
    assert words.tidy(" a\0\u202e \r\n  b\r\n\r\n\r\n\r\nc ", "post", 8) == "a\n  b\n\nc"


@pytest.mark.parametrize("text", ["", " \r\n", "\0", "\u200b"])
def test_nothing_is_no_post(text):
    with pytest.raises(Refusal, match="empty"):
        words.tidy(text, "post", 10)
