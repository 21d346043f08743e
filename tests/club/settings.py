"""The club's settings, for the tests that run inside this process."""

from fieldpost.club.settings import *  # noqa: F403

SECRET_KEY = "for tests only"
SIGNING_KEY = bytes(range(32))
CLUB_URL = "http://testserver"
MAIL_SERVER = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ODDS_PATIENCE_SECONDS = 600  # the first question may have to wait for the compiler
