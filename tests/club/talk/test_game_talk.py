from django.template.loader import render_to_string

from fieldpost.club.games.models import Game
from fieldpost.club.lobby.arranging import arrange


def test_the_include(german, soviet):
    game = arrange(
        ([german.member], [soviet.member]),
        edition="revised",
        options=[],
        kind=Game.Kind.REPORTED,
        occasion="",
        occasion_link="",
    )
    assert (
        german.post(f"/games/{game.number}/talk/public/", {"text": "Good luck"}).status_code == 302
    )
    request = soviet.get("/board/").wsgi_request
    assert "Good luck" in render_to_string("talk/game.html", {"game": game}, request)
