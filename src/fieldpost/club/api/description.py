"""The OpenAPI document."""

import re
from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec
from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from fieldpost.club.api.refusals import MEANINGS, Refused
from fieldpost.club.api.routes import HEADINGS
from fieldpost.club.api.routing import answers, api
from fieldpost.club.api.shapes import Answer

Document = dict[str, Any]

INTRODUCTION = """\
All that a program needs to follow the club's games and to play in them.

Make a token on the page Tokens, under your Settings, and send it as `Authorization: Bearer TOKEN`.
Without one you see what a spectator sees. A token that is not good is refused on every route, and
cookies count for nothing.

Every route and field here keeps working. Later versions may add routes, fields, and values of
fields such as `action` and `rule`, so pass over what you do not know. Words that are meant for
people, such as labels and messages, may change.

Every refusal has the form `Refused`, and changes nothing. That includes 404 for an unknown address
and 405 for a wrong method.
"""
SCHEMAS = "#/components/schemas/"
_IN_PATHS = {
    "number": "The game's.",
    "book": "The dice book's number.",
    "slug": "The ladder's.",
    "edition": "An edition of Axis & Allies.",
}
_RETRY = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}


@cache
def document() -> Document:
    made = api.get_openapi_schema(path_prefix="api/")
    whole: Document = msgspec.to_builtins(made, str_keys=True, enc_hook=dict)
    kinds: list[type[Answer]] = [Refused, *answers.values()]
    shapes: list[tuple[object, JsonSchemaMode, TypeAdapter[Any]]] = [
        (one, "serialization", TypeAdapter(one)) for one in kinds
    ]
    _, described = TypeAdapter.json_schemas(shapes, ref_template=SCHEMAS + "{model}")
    schemas = whole["components"]["schemas"]
    schemas |= described["$defs"]
    whole["components"]["responses"] = {str(status): _refusal(status) for status in MEANINGS}
    whole["info"] |= {"version": version("fieldpost"), "description": INTRODUCTION}
    whole["tags"] = [{"name": name, "description": words} for name, words in HEADINGS.items()]
    del whole["servers"]
    for operation in (one for path in whole["paths"].values() for one in path.values()):
        operation["responses"] = dict(sorted(operation["responses"].items()))
        for parameter in (one for one in operation["parameters"] if one["in"] == "path"):
            parameter["description"] = _IN_PATHS[parameter["name"]]
        success = next(iter(operation["responses"].values()))
        name = answers[operation["operationId"]].__name__
        success |= {"description": schemas[name]["description"], "content": _content(name)}
    # Ninja also lists the models of queries, whose fields it has made into parameters.
    text = msgspec.json.encode(whole).decode()
    whole["components"]["schemas"] = {n: s for n, s in schemas.items() if f'{SCHEMAS}{n}"' in text}
    _tidy(whole)
    return whole


def _content(name: str) -> Document:
    return {"application/json": {"schema": {"$ref": SCHEMAS + name}}}


def _refusal(status: int) -> Document:
    headers = {"headers": {"Retry-After": _RETRY}} if status in (202, 429) else {}
    return {"description": MEANINGS[status], "content": _content("Refused"), **headers}


def _tidy(part: object) -> None:
    """Join the lines of docstrings, which were broken for the source's sake."""
    if isinstance(part, dict):
        if isinstance(words := part.get("description"), str):
            part["description"] = re.sub(r"(?<!\n)\n(?!\n)", " ", words).strip()
        part = list(part.values())
    for inner in part if isinstance(part, list | tuple) else ():
        _tidy(inner)
