import json
import subprocess
import sys

from jsonschema import Draft4Validator

from tests.contract.world import FILE, OPENAPI, OPERATIONS, World
from tests.support.client import json_schema
from tests.support.players import http
from tests.support.servers import ROOT

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "unsupported_method",
    "code_is_documented",
]
NEED_A_PROVIDER = {
    "sign_in_with_apple",
    "receive_apple_notification",
    "sign_in_with_google",
    "register_apns",
    "register_fcm",
}
NEVER_ENDS = "stream_changes"


def test_no_generated_request_gets_a_crash_or_an_answer_outside_the_schema(server, receiver, tmp_path):
    command = [sys.executable, "-m", "schemathesis.cli", "run", FILE, "--url", server.url, "--seed", "1"]
    command += ["--phases", "examples,coverage,fuzzing", "--max-examples", "20", "--checks", ",".join(CHECKS)]
    command += ["--exclude-operation-id", NEVER_ENDS, "--generation-with-security-parameters", "false"]
    command += ["--no-shrink", "--suppress-health-check", "all", "--max-redirects", "0", "--warnings", "off"]
    env = {
        "PYTHONPATH": str(ROOT),
        "SCHEMATHESIS_HOOKS": "tests.contract.hooks",
        "SERVER_URL": server.url,
        "RECEIVER_URL": receiver.url,
    }
    run = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=600)

    print(run.stdout, run.stderr)
    assert run.returncode == 0
    answers = [line.split() for line in (tmp_path / "answers.txt").read_text().splitlines()]
    succeeded = {operation for operation, status in answers if status.startswith("2")}
    assert {status for operation, status in answers if operation == "make_move"} >= {"200", "422"}
    assert OPERATIONS.keys() - succeeded == NEED_A_PROVIDER | {NEVER_ENDS}


def test_the_stream_opens_with_frames_that_fit_the_schema(server, receiver):
    world = World(server, receiver.url)
    validator = Draft4Validator(json_schema(OPENAPI["components"]["schemas"]["MatchChange"]))
    with http.stream("GET", f"{world.ana.api}/me/stream", headers=world.ana.headers) as response:
        lines = iter(response.iter_lines().__next__, ": heartbeat")
        changes = [json.loads(line.removeprefix("data: ")) for line in lines if line]

    assert {change["view"]["id"] for change in changes} == set(world.matches.values())
    for change in changes:
        validator.validate(change)
