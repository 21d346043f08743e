"""The OpenAPI document, and the page that is made from it for people."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from fieldpost.club.api.description import SCHEMAS, Document, document
from fieldpost.club.api.refusals import MEANINGS, as_json

_MARKDOWN = MarkdownIt("commonmark", {"html": False})
_BOUNDS = {
    "minimum": "at least {:,}",
    "maximum": "at most {:,}",
    "maxLength": "up to {:,} characters",
    "maxItems": "up to {:,} items",
}
_UNREMARKABLE = 2**31 - 1


@dataclass(frozen=True)
class Line:
    """A parameter, or a field."""

    name: str
    kind: SafeString
    words: SafeString
    terms: str


@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return as_json(document())


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html", _contents())


@cache
def _contents() -> Document:
    whole = document()
    schemas = whole["components"]["schemas"]
    routes = [
        _route(method.upper(), path, operation, schemas)
        for path, operations in whole["paths"].items()
        for method, operation in operations.items()
    ]
    return {
        "introduction": _prose(whole["info"]["description"]),
        "headings": [
            (
                tag["name"],
                _prose(tag["description"]),
                [r for r in routes if r["tag"] == tag["name"]],
            )
            for tag in whole["tags"]
        ],
        "statuses": [(status, _words(meaning)) for status, meaning in MEANINGS.items()],
        "shapes": [
            (name, _prose(schemas[name]["description"]), list(_fields(schemas[name])))
            for name in sorted(_answers(whole))
        ],
    }


def _answers(whole: Document) -> set[str]:
    """Bodies are shown with their routes."""
    schemas = whole["components"]["schemas"]
    return {name for name, schema in schemas.items() if "additionalProperties" not in schema}


def _route(method: str, path: str, operation: Document, schemas: Document) -> Document:
    (_, success), *refusals = operation["responses"].items()
    body = {}
    if sent := operation.get("requestBody"):
        body = schemas[sent["content"]["application/json"]["schema"]["$ref"].removeprefix(SCHEMAS)]
    return {
        "id": operation["operationId"],
        "tag": operation["tags"][0],
        "method": method,
        "path": path,
        "summary": operation["summary"],
        "more": operation["description"] != f"{operation['summary']}."
        and _prose(operation["description"]),
        "is_public": {} in operation["security"],
        "parameters": [
            _line(one["name"], one["schema"] | {"description": one["description"]}, one["required"])
            for one in operation["parameters"]
        ],
        "body": list(_fields(body, sent=True)),
        "example": body and msgspec.json.format(msgspec.json.encode(body["examples"][0])).decode(),
        "answer": _kind(success["content"]["application/json"]["schema"]),
        "refusals": [status for status, _ in refusals],
    }


def _fields(schema: Document, *, sent: bool = False) -> Iterator[Line]:
    for name, field in schema.get("properties", {}).items():
        yield _line(name, field, sent and name in schema.get("required", ()), sent=sent)


def _line(name: str, schema: Document, required: bool, *, sent: bool = True) -> Line:
    bounded = schema.get("anyOf", [schema])[0]
    terms = ["required"] * required + [
        words.format(int(bounded[bound]))
        for bound, words in _BOUNDS.items()
        if sent and 0 < bounded.get(bound, 0) < _UNREMARKABLE
    ]
    if sent and schema.get("default") not in (None, "", [], {}):
        terms.append(f"{_json(schema['default'])} if left out")
    if examples := schema.get("examples"):
        terms.append(f"such as {_json(examples[0])}")
    return Line(name, _kind(schema), _words(schema.get("description", "")), ", ".join(terms))


def _kind(schema: Document) -> SafeString:
    if "$ref" in schema:
        return format_html('<a href="#{0}">{0}</a>', schema["$ref"].removeprefix(SCHEMAS))
    if "anyOf" in schema:
        return format_html_join(" or ", "{}", ([_kind(one)] for one in schema["anyOf"]))
    if "enum" in schema:
        return format_html_join(" or ", "<code>{}</code>", ([one] for one in schema["enum"]))
    if schema["type"] == "array":
        return format_html("list of {}", _kind(schema["items"]))
    if isinstance(values := schema.get("additionalProperties"), dict):
        return format_html("map of {}", _kind(values))
    return format_html("{}", schema.get("format", schema["type"]))


def _json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


def _prose(markdown: str) -> SafeString:
    return SafeString(_MARKDOWN.render(markdown))


def _words(markdown: str) -> SafeString:
    return SafeString(_MARKDOWN.renderInline(markdown))
