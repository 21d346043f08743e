import pytest

from tests.club.server import Club, eventually

pytestmark = pytest.mark.slow


def test_a_running_club_sends_its_notices(tmp_path, chat):
    with Club(tmp_path / "data", settings={"FIELDPOST_WEBHOOK_HOSTS": chat.origin}) as club:
        axis, allies = club.sign_up("Panzer"), club.sign_up("Katyusha")
        axis.submit("/settings/webhook/", url=chat.url, form="slack")
        game = club.open_game(axis, allies)
        allies.order(game, "Done")
        [(_, notice)] = eventually(lambda: chat.posts, "the notice")
        assert notice["text"].endswith(f"{club.url}/games/{game}/")
        assert "s3cret" not in club.output
