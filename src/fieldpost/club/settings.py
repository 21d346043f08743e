"""Django's settings. Hosts do not edit these: they come from the environment."""

import os
from pathlib import Path

from fieldpost.club import database, logs
from fieldpost.club.environment import Environment
from fieldpost.club.folder import DataFolder
from fieldpost.club.limits import proxies

_environment = Environment.read(os.environ)
_here = Path(__file__).parent

# `fieldpost serve` sets this variable from --data, for itself and its web process.
DATA_FOLDER = DataFolder(Path(os.environ.get("FIELDPOST_DATA", "fieldpost-data")))
SECRET_KEY = DATA_FOLDER.session_key.read().hex()
SIGNING_KEY = DATA_FOLDER.signing_key.read()
CLUB_URL = _environment.url
PROXIES = proxies.read(os.environ, CLUB_URL)

INSTALLED_APPS = [
    "fieldpost.club.members",
    "fieldpost.club.mail",
    "fieldpost.club.officers",
    "fieldpost.club.presets",
    "fieldpost.club.games",
    "fieldpost.club.lobby",
    "fieldpost.club.charts",
    "fieldpost.club.ladders",
    "fieldpost.club.imports",
    "fieldpost.club.rolls",
    "fieldpost.club.talk",
    "fieldpost.club.tournaments",
    "fieldpost.club.clocks",
    "fieldpost.club.rounds",
    "fieldpost.club.rankings",
    "fieldpost.club.defaults",
    "fieldpost.club.correspondence",
    "fieldpost.club.corrections",
    "fieldpost.club.council",
    "fieldpost.club.webhooks",
    "fieldpost.club.chances",
    "fieldpost.club.history",
    "fieldpost.club.sandbox",
    "fieldpost.club.rules",
    "fieldpost.club.calculator",
    "fieldpost.club.computer",
    "fieldpost.club.limits",
    "fieldpost.club.renewals",
    "fieldpost.club.privacy",
    "fieldpost.club.backups",
    "fieldpost.club.api",
    "allauth",
    "allauth.account",
    "fieldpost.club.admin_site.ReadOnlyAdmin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "fieldpost.club.compression.CompressionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "fieldpost.club.guards.TooOftenMiddleware",
    "fieldpost.club.plain_text.PlainTextMiddleware",
    "fieldpost.club.members.middleware.MemberMiddleware",
]
ROOT_URLCONF = "fieldpost.club.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_here / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "libraries": {"navigation": "fieldpost.club.navigation"},
        },
    }
]
USE_I18N = False
TIME_ZONE = "UTC"

DATABASES = {"default": database.settings_for(os.environ, DATA_FOLDER.database)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER.static
STATICFILES_DIRS = [_here / "static"]
STORAGES = {"staticfiles": {"BACKEND": "fieldpost.club.static_files.Storage"}}

ALLOWED_HOSTS = [
    f"[{_environment.host}]" if ":" in _environment.host else _environment.host,
    *("localhost", "127.0.0.1", "[::1]"),
]
CSRF_TRUSTED_ORIGINS = [CLUB_URL]
CSRF_FAILURE_VIEW = "fieldpost.club.guards.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
if CLUB_URL.startswith("https:"):
    # The server itself speaks only HTTP, so there is a proxy in front of it.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https"

# How long a request waits for odds, before its page is told to ask again.
ODDS_PATIENCE_SECONDS = 1.5

MAIL_SERVER = _environment.mail_server
EMAIL_BACKEND = "fieldpost.club.mail.outbox.OutboxBackend"
DEFAULT_FROM_EMAIL = _environment.mail_from
# Empty where the club takes no mail. A member's secret goes in a +tag.
REPLY_ADDRESS = _environment.mail_in.reply_address
MAIL_DOOR = _environment.mail_in.door
MAILBOX = _environment.mail_in.mailbox
WEBHOOK_ORIGINS = _environment.webhook_origins

AUTH_USER_MODEL = "members.Member"
AUTHENTICATION_BACKENDS = ["fieldpost.club.members.sessions.Backend"]
SESSION_ENGINE = "fieldpost.club.members.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby:home"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
ACCOUNT_ADAPTER = "fieldpost.club.members.accounts.Adapter"
ACCOUNT_FORMS = {
    "add_email": "fieldpost.club.members.forms.NewAddressForm",
    "change_password": "fieldpost.club.members.forms.NewPasswordForm",
    "reset_password": "fieldpost.club.members.forms.ForgottenPasswordForm",
    "reset_password_from_key": "fieldpost.club.members.forms.PasswordByLinkForm",
    "login": "fieldpost.club.members.forms.SignInForm",
    "signup": "fieldpost.club.members.forms.SignUpForm",
}
ACCOUNT_USER_MODEL_USERNAME_FIELD = "nickname"
ACCOUNT_LOGIN_METHODS = {"email", "username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_CHANGE_EMAIL = True
# Without a mail server, nobody could follow the link that confirms an address.
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if MAIL_SERVER else "optional"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_RATE_LIMITS = False  # see members.attempts
ACCOUNT_SESSION_REMEMBER = True

LOGGING = logs.settings_for(_environment.log_level)
