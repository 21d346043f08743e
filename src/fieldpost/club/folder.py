"""The data folder: everything that one club owns."""

import os
import secrets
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
        except ValueError:
            secret = b""
        if len(secret) != SECRET_BYTES:
            raise SetupError(f"{self.path} is damaged. Put it back from a backup.")
        return secret

    def make(self) -> bytes:
        """The secret, made now if there is none."""
        if not self.read():
            draft = self.path.with_suffix(".new")
            draft.touch(mode=0o600)
            with draft.open("w") as file:
                print(secrets.token_hex(SECRET_BYTES), file=file, flush=True)
                os.fsync(file.fileno())
            draft.replace(self.path)
        return self.read()


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.database = self.path / "club.sqlite3"
        self.mail = self.path / "mail"
        self.static = self.path / "static"
        self.session_key = Secret(self.path / "session.key")
        self.signing_key = Secret(self.path / "signing.key")
        self.administrator_token = Secret(self.path / "administrator.token")

    def prepare(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self.database.exists() and not self.signing_key.read():
                raise SetupError(
                    f"{self.signing_key.path} is missing, and the club's games are signed with it. "
                    "Put it back from a backup."
                )
            self.session_key.make()
            self.signing_key.make()
            self.database.touch(mode=0o600)
        except OSError as error:
            cause = "it is a file" if self.path.is_file() else error.strerror
            raise SetupError(
                f"Cannot keep the club's data in {self.path}: {cause}. Choose a folder with --data."
            ) from error
