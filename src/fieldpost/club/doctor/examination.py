"""All the checks in turn. One that fails does not keep the others from being made."""

import os
from collections.abc import Callable, Iterable, Iterator

from fieldpost.club import database, environment, startup
from fieldpost.club.doctor.findings import Finding, fault, good, note
from fieldpost.club.environment import Environment, SetupError
from fieldpost.club.folder import DataFolder
from fieldpost.club.limits import proxies

Check = Callable[[], Iterable[Finding]]

# The settings that only make sense together, and the checks that need them.
GROUPS = {
    ("DATABASE_URL",): ("Database",),
    ("FIELDPOST_SMTP", "FIELDPOST_MAIL_FROM"): ("Mail out",),
    (
        "FIELDPOST_REPLY_ADDRESS",
        "FIELDPOST_MAIL_LISTEN",
        "FIELDPOST_IMAP",
        "FIELDPOST_IMAP_SECONDS",
    ): ("Mail in",),
    ("FIELDPOST_URL",): ("Public address", "HTTPS"),
}


def examine(folder: DataFolder, recipient: str | None) -> Iterator[tuple[str, Finding]]:
    """Each finding with its heading, as soon as it is made."""
    faults, skipped = _set_bad_settings_aside(folder)
    for finding in map(fault, faults) if faults else [good("They are all well-formed.")]:
        yield "Settings", finding
    try:
        startup.enter(folder, quiet=True)
    except SetupError as error:
        yield "Data folder", fault(str(error))
        return
    from fieldpost.club.doctor import post, storage, web  # Django must be set up first.

    address = web.Address()
    checks: dict[str, Check] = {
        "Data folder": storage.check_folder,
        "Database": storage.check_database,
        "Mail out": lambda: post.check_out(recipient),
        "Mail in": post.check_in,
        "Public address": address.check,
        "HTTPS": address.check_https,
    }
    for heading, check in checks.items():
        if heading in skipped:
            yield heading, note("It cannot be checked until its setting is put right.")
            continue
        try:
            for finding in check():
                yield heading, finding
        except SetupError as error:
            yield heading, fault(str(error))
        except OSError as error:
            yield heading, fault(f"The check was cut short: {error}. Mend that, and ask again.")


def _set_bad_settings_aside(folder: DataFolder) -> tuple[list[str], set[str]]:
    faults, skipped = environment.misspelt(os.environ), set[str]()
    grouped = {name for names in GROUPS for name in names}
    singles = {(name,): () for name in environment.SETTINGS if name not in grouped}
    for names, headings in (GROUPS | singles).items():
        given = {name: os.environ[name] for name in names if name in os.environ}
        try:
            Environment.read(given)
            database.settings_for(given, folder.database)
            proxies.read(given, "")
        except SetupError as error:
            faults.append(str(error))
            skipped.update(headings)
            for name in given:
                del os.environ[name]
    return faults, skipped
