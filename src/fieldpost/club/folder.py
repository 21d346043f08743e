"""The data folder: everything that one club owns."""

import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from fieldpost.club.environment import SetupError

SECRET_BYTES = 32


@dataclass(frozen=True)
class Secret:
    """Random bytes, kept in hexadecimal in a file that only its owner can read."""

    path: Path

    def read(self) -> bytes:
        """The secret, or nothing if it has not been made."""
        try:
            secret = bytes.fromhex(self.path.read_text())
        except FileNotFoundError:
            return b""
        except NotADirectoryError:
            raise SetupError(_unfit(self.path.parent, "it is a file")) from None
        except OSError as error:
            raise SetupError(
                f"Cannot read {self.path}: {error.strerror}. Run this as the club's own user."
            ) from error
        except ValueError:
            secret = b""
        if len(secret) != SECRET_BYTES:
            raise SetupError(f"{self.path} is damaged. Put it back from a backup.")
        return secret

    def make(self) -> bytes:
        """The secret, made now if there is none."""
        if not self.read():
            self.write(secrets.token_bytes(SECRET_BYTES))
        return self.read()

    def write(self, secret: bytes) -> None:
        draft = self.path.with_suffix(".new")
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            print(secret.hex(), file=file, flush=True)
            os.fsync(file.fileno())
        draft.replace(self.path)
        sync_folder(self.path.parent)


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.database = self.path / "club.sqlite3"
        self.mail = self.path / "mail"
        self.static = self.path / "static"
        self.backups = self.path / "backups"
        self.restore_mark = self.path / "restore.unfinished"
        self.session_key = Secret(self.path / "session.key")
        self.signing_key = Secret(self.path / "signing.key")
        self.administrator_token = Secret(self.path / "administrator.token")

    @property
    def has_database(self) -> bool:
        return self.database.is_file() and self.database.stat().st_size > 0

    def prepare(self, *, sqlite: bool = True) -> None:
        """With PostgreSQL, the signing key waits until the database proves to be new."""
        with self._writing():
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.require_whole()
            with self.locked():
                if sqlite:
                    if self.has_database:
                        self._require_signing_key()
                    self.database.touch(mode=0o600)
                    self.signing_key.make()
                self.session_key.make()

    def require_whole(self) -> None:
        if self.restore_mark.exists():
            raise SetupError(
                f"A restore into {self.path} has not finished. If it was cut short, run it again."
            )

    def require_club(self, *, sqlite: bool) -> None:
        self.require_whole()
        if sqlite and not self.has_database:
            raise SetupError(
                f"There is no club's database in {self.path}. Check --data, or set DATABASE_URL if "
                "the club is in PostgreSQL."
            )
        self._require_signing_key()

    def _require_signing_key(self) -> None:
        if not self.signing_key.read():
            raise SetupError(
                f"{self.signing_key.path} is missing, and the club's games are signed with it. "
                "Check --data, or put it back from a backup."
            )

    @contextmanager
    def locked(self, *, wait: bool = True) -> Iterator[None]:
        """One process at a time sets a folder up. The lock ends with its process at the latest."""
        handle = os.open(self.path, os.O_RDONLY)
        try:
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            except BlockingIOError:
                raise SetupError(f"Another command is at work in {self.path}.") from None
            except OSError:
                pass  # Some network disks have no locks.
            yield
        finally:
            os.close(handle)

    @contextmanager
    def being_restored(self) -> Iterator[None]:
        """The folder is empty and marked. It is emptied again if the block fails."""
        with self._writing():
            is_new = not self.path.exists()
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self.locked(wait=False):
                if self._contents() - (self._restored() if self.restore_mark.exists() else set()):
                    raise SetupError(
                        f"{self.path} is not empty, and a restore overwrites nothing. Give --data "
                        "a new or empty folder."
                    )
                try:
                    self.restore_mark.touch()
                    sync_folder(self.path)
                    self._undo_restore()
                    yield
                except BaseException:
                    self._undo_restore()
                    self.restore_mark.unlink(missing_ok=True)
                    if is_new:
                        with suppress(OSError):
                            self.path.rmdir()
                    raise
                with suppress(OSError):  # It may be a volume that belongs to somebody else.
                    self.path.chmod(0o700)
                self.restore_mark.unlink()
                sync_folder(self.path)

    def _contents(self) -> set[Path]:
        # A disk of its own is empty when it has only this.
        return set(self.path.iterdir()) - {self.path / "lost+found"}

    def _restored(self) -> set[Path]:
        """All that a restore can leave behind."""
        keys = (self.signing_key.path, self.session_key.path)
        files = self.path.glob(f"{self.database.name}*")
        return {self.restore_mark, *files, *keys, *(key.with_suffix(".new") for key in keys)}

    def _undo_restore(self) -> None:
        for path in self._restored() - {self.restore_mark}:
            path.unlink(missing_ok=True)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = "it is a file" if os.path.isfile(self.path) else error.strerror  # noqa: PTH113
            raise SetupError(_unfit(self.path, cause)) from error


def _unfit(path: Path, cause: str | None) -> str:
    return f"Cannot keep the club's data in {path}: {cause}. Choose a folder with --data."


def sync_folder(path: Path) -> None:
    """So that a file's new name outlasts a power cut, on the disks that can promise it."""
    with suppress(OSError):
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
