"""Every rate limit, and whom it counts by. docs/security.md lists them."""

from fieldpost.club.limits.counting import Limit, LooseLimit

# By the client's address.
SIGN_INS = Limit("sign-ins from your network", {"a minute": 30})
FAILED_SIGN_INS = Limit("failed sign-ins from your network", {"a minute": 10, "an hour": 100})
SIGN_UPS = Limit("sign-ups from your network", {"a minute": 20, "an hour": 200})
RESETS = Limit("password letters asked for from your network", {"a minute": 20, "an hour": 100})
LINKS = Limit("uses of a link in a letter about an account", {"a minute": 30})

# By the name or address that was typed, so that a refusal does not say whether it is a member's.
WRONG_PASSWORDS = Limit("failed sign-ins under this name", {"5 minutes": 5, "a day": 100})
RESET_LETTERS = Limit("password letters to this address", {"an hour": 5, "a day": 10})
CONFIRMATIONS = Limit("letters to confirm this address", {"an hour": 5, "a day": 10})

# By the member.
PASSWORD_CHANGES = Limit("tries at your password", {"a minute": 5, "an hour": 30})
ADDRESS_CHANGES = Limit("changes to your address", {"a minute": 10, "a day": 30})
NEW_GAMES = Limit("new games", {"an hour": 300})
NOTICES = Limit("invitations, challenges and other notices", {"an hour": 60, "a day": 200})
ROLLS = Limit("rolls", {"a minute": 60, "an hour": 600})
BATTLES = Limit("new battles", ROLLS.most)
TRIPLEA_IN_A_BOOK = Limit("rolls in one book", {"a minute": 300, "an hour": 3_000})
# Twice a book's, so that a flood in one of a member's books leaves room in their others.
TRIPLEA = Limit("rolls from TripleA", {"a minute": 600, "an hour": 6_000})
MESSAGES = Limit("messages to one reply address", {"an hour": 300})
REMARKS = Limit("remarks", {"5 minutes": 40})
POSTS = Limit("posts", {"5 minutes": 10})
EDITS = Limit("edits", {"5 minutes": 10})
CORRECTIONS = Limit("proposed corrections in one game", {"a day": 10})
REPORTS = Limit("reports", {"a day": 5})
EXPORTS = LooseLimit("exports of your data", {"an hour": 20})
ABSENCES = Limit("absences", {"a week": 10})

# By the member, or by a stranger's address.
ODDS = LooseLimit("questions about odds", {"a minute": 240})
HEAVY_PAGES = LooseLimit("searches, dice checks and drawn maps", {"a minute": 60})
