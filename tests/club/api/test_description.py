"""The OpenAPI document, its page, and the promise that nothing in it goes away."""

import json
import re
from pathlib import Path

import pytest
import schemathesis

from fieldpost.club.api.description import document

pytestmark = pytest.mark.once

PROMISED = Path(__file__).with_name("promised.txt")
MANUAL = Path(__file__).parents[3] / "docs" / "api.md"


def operations():
    for path, methods in document()["paths"].items():
        yield from ((f"{method.upper()} {path}", one) for method, one in methods.items())


def kind(schema):
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if "anyOf" in schema:
        return "|".join(map(kind, schema["anyOf"]))
    inner = schema.get("items") or schema.get("additionalProperties")
    return f"{schema['type']}[{kind(inner)}]" if inner else schema["type"]


def surface():
    for route, operation in operations():
        status, success = next(iter(operation["responses"].items()))
        answer = kind(success["content"]["application/json"]["schema"])
        yield f"{route} {operation['operationId']} {status} {answer}"
        for one in operation["parameters"]:
            yield f"{route} {one['name']}{'!' * one['required']} {kind(one['schema'])}"
    for name, schema in document()["components"]["schemas"].items():
        for field, one in schema["properties"].items():
            yield f"{name}.{field}{'!' * (field in schema.get('required', ()))} {kind(one)}"


def test_the_surface_is_what_was_promised():
    promised, now = set(PROMISED.read_text().splitlines()), set(surface())
    assert promised - now == set(), "Programs rely on these. No line may leave promised.txt."
    assert now - promised == set(), "Add these to promised.txt, if they are to last for ever."


def test_the_document_is_public_valid_and_described(client):
    served = client.get("/api/openapi.json").json()
    assert served == json.loads(json.dumps(document()))
    schemathesis.openapi.from_dict(served).validate()
    assert served["components"]["securitySchemes"]["PersonalToken"]["scheme"] == "bearer"
    for name, schema in served["components"]["schemas"].items():
        assert not schema["description"].startswith(f"{name}("), "It has no docstring."
        assert [f for f, one in schema["properties"].items() if not one.get("description")] == []
    for route, operation in operations():
        assert all(one["description"] for one in operation["parameters"]), route


def test_every_text_and_number_that_is_sent_has_bounds():
    """So nothing reaches a database that it cannot hold."""
    bodies = [s for s in document()["components"]["schemas"].values() if "examples" in s]
    sent = [field for body in bodies for field in body["properties"].values()]
    sent += [one["schema"] for _, operation in operations() for one in operation["parameters"]]
    for one in sent:
        if inner := one.get("items") or one.get("additionalProperties"):
            sent.append(inner)
        sent += one.get("anyOf", ())
        if one.get("type") == "string" and "enum" not in one:
            assert one["maxLength"] <= 20_000
            assert not re.search(one["pattern"], "a\0")
        elif one.get("type") == "integer":
            assert 0 <= one["minimum"] < one["maximum"] < 2**63


def test_the_page_and_the_manual_have_every_route(client, db):
    page, manual = client.get("/api/").text, MANUAL.read_text()
    for route, _ in operations():
        method, path = route.split()
        assert f"<b>{method}</b> {path}<" in page
        assert f"`{method} {path.removeprefix('/api')}`" in manual
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(ids)
    assert not re.search(r"<script(?![^>]* src=\"/static)|<style| style=|=\"https?:", page)
