"""The committed OpenAPI file says what the server does."""

import ast
import json
from pathlib import Path

import pytest
from jsonschema import Draft4Validator

from president.api.serializers import EXAMPLES, StrictSerializer, validated
from president.core.errors import STATUS_OF, AppError
from president.engine import Record, replay
from tests.support.client import json_schema

ROOT = Path(__file__).parents[2]
FILE = json.loads((ROOT / "docs/openapi.json").read_text())
SCHEMAS = FILE["components"]["schemas"]
OPERATIONS = [operation for path in FILE["paths"].values() for operation in path.values()]
ERRORS = {"AppError", "BadCard", "BadDeal", "EngineError", "IllegalMove", "OptionsError", "RecordError"}
# Records and the admin give these, but for the last, which answers a call that does not exist.
OF_NO_CALL = {"bad_deal", "bad_record", "hands_hidden", "not_held", "permission_denied", "method_not_allowed"}


def test_the_file_is_what_the_server_serves(client):
    is_current = client.get("/api/v1/openapi.json").json() == FILE

    assert is_current, "docs/openapi.json is out of date. Run `make openapi`."


def test_every_body_has_an_example():
    bodies = [
        body["content"].get(media_type)
        for operation in OPERATIONS
        for body in (operation.get("requestBody", {}), *operation["responses"].values())
        for media_type in body.get("content", ())
    ]
    names = {body["schema"]["$ref"].rpartition("/")[2] for body in bodies if "examples" not in body}

    assert {name for name in names if "example" not in SCHEMAS[name]} == set()


def test_every_example_fits_its_schema():
    examples = [(name, schema["example"]) for name, schema in SCHEMAS.items() if "example" in schema]
    examples += [("Problem", example["value"]) for example in FILE["components"]["examples"].values()]
    for name, example in examples:
        schema = json_schema(SCHEMAS[name])
        Draft4Validator(schema, format_checker=Draft4Validator.FORMAT_CHECKER).validate(example)


def test_the_server_can_read_every_example_of_a_request():
    requests = [shape for shape in EXAMPLES if issubclass(shape, StrictSerializer)]

    assert requests
    for shape in requests:
        assert validated(shape, EXAMPLES[shape])


def test_the_example_of_a_record_keeps_the_rules():
    assert replay(Record.from_dict(SCHEMAS["MatchRecord"]["example"])).is_over


def test_every_error_in_the_source_is_in_the_file():
    sources = [
        file for package in ("accounts", "matches", "president") for file in (ROOT / package).rglob("*.py")
    ]
    raised = {
        call.args[0].value
        for source in sources
        for call in ast.walk(ast.parse(source.read_text()))
        if isinstance(call, ast.Call) and ast.unparse(call.func) in ERRORS
        if call.args and isinstance(call.args[0], ast.Constant)
    }

    assert raised <= STATUS_OF.keys()
    assert FILE["components"]["examples"].keys() == {AppError(key).code for key in STATUS_OF} - OF_NO_CALL


def test_a_new_event_ruleset_bot_or_option_value_breaks_no_generated_client():
    assert [name for name, schema in SCHEMAS.items() if "enum" in schema] == ["Action", "MatchStatus"]
    assert "classic" in SCHEMAS["NewMatchRequest"]["properties"]["ruleset"]["x-extensible-enum"]


@pytest.mark.parametrize(
    ("status", "header"), [("304", "ETag"), ("429", "Retry-After"), ("503", "Retry-After")]
)
def test_headers_are_documented(status, header):
    responses = [
        operation["responses"][status] for operation in OPERATIONS if status in operation["responses"]
    ]

    assert responses
    assert all(header in response["headers"] for response in responses)


def test_every_call_declares_its_operation_and_so_has_its_input_checked():
    assert [operation["operationId"] for operation in OPERATIONS if "summary" not in operation] == []
