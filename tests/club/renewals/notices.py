from fieldpost.club.mail.circulars import write_next_batch
from tests.club.letters import letters_to, text_of


def notice_to(player):
    """The text of the one letter that tells them of the restore."""
    while write_next_batch():
        pass
    (letter,) = letters_to(player.member.email, "restored")
    return text_of(letter)
