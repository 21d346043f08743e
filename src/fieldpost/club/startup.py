"""Making this process one of a club's."""

import os

import django

from fieldpost.club.folder import DataFolder


def enter(folder: DataFolder) -> None:
    """Models can be imported only after this. Processes that this one starts inherit it."""
    os.umask(0o077)
    os.environ["FIELDPOST_DATA"] = str(folder.path)
    os.environ["DJANGO_SETTINGS_MODULE"] = "fieldpost.club.settings"
    django.setup()
