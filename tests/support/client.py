"""A JSON client that checks every response against the OpenAPI schema."""

import json
import re
from functools import cache
from urllib.parse import urlsplit

from django.test import Client
from jsonschema import Draft4Validator

from president.server.views import openapi

PREFIX = "/api/v1"


class Api:
    """Paths are relative to /api/v1, or whole `next` links. A body of bytes is sent as it is."""

    def __init__(self, user=None, token=None):
        self.user = user
        self.token = token
        self.client = Client()

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def put(self, path, body=None, **options):
        return self.request("PUT", path, body, **options)

    def patch(self, path, body=None, **options):
        return self.request("PATCH", path, body, **options)

    def delete(self, path, body=None, **options):
        return self.request("DELETE", path, body, **options)

    def request(self, method, path, body=None, headers=None, content_type="application/json", **extra):
        url = path if path.startswith("http") else PREFIX + path
        if not isinstance(body, bytes):
            body = b"" if body is None else json.dumps(body).encode()
        signed = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        response = self.client.generic(
            method, url, body, content_type, headers=signed | (headers or {}), **extra
        )
        check(method, urlsplit(url).path, response)
        return response


def check(method, path, response):
    status, call = str(response.status_code), f"{method} {path}"
    template = _template(path)
    operation = openapi()["paths"].get(template, {}).get(method.lower())
    if operation is None:
        assert status in ("401", "404", "405"), f"{call} answered {status}, but is not in the schema"
        assert response["Content-Type"] == "application/problem+json"
        return
    assert status in operation["responses"], f"{call} gave an undocumented {status}: {response.content!r}"
    content = operation["responses"][status].get("content")
    if not content:
        assert not response.content, f"{call} has a body that the schema lacks"
        return
    assert response["Content-Type"] in content, f"{call} gave an undocumented {response['Content-Type']}"
    if response.status_code >= 400:
        assert response.json()["code"] in content[response["Content-Type"]]["examples"]
    _validator(template, method.lower(), status, response["Content-Type"]).validate(response.json())


def _template(path):
    # As in OpenAPI, a literal path wins over one with parameters.
    templates = sorted(openapi()["paths"], key=lambda template: template.count("{"))
    return next((each for each in templates if re.fullmatch(re.sub(r"{\w+}", "[^/]+", each), path)), None)


@cache
def _validator(template, method, status, media_type):
    schema = openapi()["paths"][template][method]["responses"][status]["content"][media_type]["schema"]
    return Draft4Validator(json_schema(schema), format_checker=Draft4Validator.FORMAT_CHECKER)


def json_schema(node):
    """OpenAPI 3.0 as JSON Schema, with references inlined, and stricter: an undocumented field fails."""
    if isinstance(node, list):
        return [json_schema(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return json_schema(openapi()["components"]["schemas"][node["$ref"].rpartition("/")[2]])
    schema = {key: json_schema(value) for key, value in node.items()}
    if schema.get("type") == "object" and "properties" in schema:
        schema.setdefault("additionalProperties", False)
    if schema.get("nullable") is True:
        return {"anyOf": [{"type": "null"}, schema]}
    return schema
