"""The two forms in which TripleA asks a MARTI dice server, and expects its answer."""

import json
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Dialect:
    """The names of a request's fields, and the wording of its answers."""

    dice: str
    sides: str
    to: str
    copy: str
    is_json: bool

    @property
    def content_type(self) -> str:
        return "application/json" if self.is_json else "text/plain; charset=utf-8"

    def dice_reply(self, dice: list[int], url: str, **more: Any) -> str:
        if self.is_json:
            return json.dumps({"status": "OK", "result": {"dice": dice, "url": url, **more}})
        return f"your dice are: {','.join(map(str, dice))}<p>\nCheck them at {url}\n"

    def error_reply(self, message: str) -> str:
        """The message must hold nothing of the request: clients find their markers anywhere."""
        if self.is_json:
            return json.dumps({"status": "Error", "errors": [message]})
        return f"fatal error: {message.replace('!', '.').removesuffix('.')}!\n"


DIALECTS = {
    "/api/roll": Dialect("times", "max", "email1", "email2", is_json=True),
    "/MARTI.php": Dialect("numdice", "numsides", "roller", "gm", is_json=False),
}
