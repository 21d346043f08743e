import re


def appoint(club, nickname):
    """The administrator of a new club, by the link that its server prints."""
    officer = club.sign_up(nickname)
    assert officer.submit(re.search(r"/administrator/\S+", club.output)[0]).is_redirect
    return officer
