"""The club's settings, for the tests that run inside this process."""

from pathlib import Path

from fieldpost.club import database
from fieldpost.club.settings import *  # noqa: F403
from tests.club import postgres

# Never the DATABASE_URL of a club on this computer. The port is filled in once there is one.
_url = "postgresql://club@127.0.0.1:1/club" if postgres.IS_UNDER_TEST else ""
DATABASES = {"default": database.settings_for({"DATABASE_URL": _url}, Path(":memory:"))}
DATABASES["default"]["TEST"] = {"MIGRATE": False}  # as a new club makes its tables

SECRET_KEY = "for tests only"
SIGNING_KEY = bytes(range(32))
CLUB_URL = "http://testserver"
MAIL_SERVER = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ODDS_PATIENCE_SECONDS = 600  # the first question may have to wait for the compiler
