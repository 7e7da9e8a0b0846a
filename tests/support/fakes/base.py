"""What the fake providers share. Each is a server on loopback that refuses what the real one would."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa

TEAM_ID, BUNDLE_ID = "TEAM123456", "org.example.president"


@dataclass
class Call:
    method: str
    path: str
    headers: dict
    body: bytes

    @property
    def form(self):
        need(self.headers["content-type"] == "application/x-www-form-urlencoded", 400)
        return dict(parse_qsl(self.body.decode()))


class Refusal(Exception):
    """Its arguments are the status, the JSON body and the headers to answer with."""


def need(condition, status, body=None):
    if not condition:
        raise Refusal(status, body, {})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(length := int(self.headers.get("Content-Length", 0)))
        if len(body) < length:  # The sender was killed.
            return
        headers = {name.lower(): value for name, value in self.headers.items()}
        status, content, headers = self.server.fake.respond(Call(self.command, self.path, headers, body))
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(content)}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_GET = do_POST  # noqa: N815

    def log_message(self, *words):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 256


class Fake:
    """Serves inside a `with` block. `calls` is all that came, and `received` what was accepted."""

    handler = Handler

    def __init__(self):
        self.calls, self.received, self.failures = [], [], []
        self.awake = threading.Event()  # Clear it, and answers wait until it is set.
        self.awake.set()
        self.server = Server(("127.0.0.1", 0), self.handler)
        self.server.fake = self
        self.port = self.server.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.awake.set()
        self.server.shutdown()
        self.server.server_close()

    def fail(self, status, body=None, headers=None):
        """Answer the next call that keeps the rules with this."""
        self.failures.append(Refusal(status, body, headers or {}))

    def accept(self, message):
        if self.failures:
            raise self.failures.pop(0)
        self.received.append(message)

    def respond(self, call):
        self.calls.append(call)
        self.awake.wait(60)
        try:
            (status, body), headers = self.answer(call), {}
        except Refusal as refusal:
            status, body, headers = refusal.args
        return status, b"" if body is None else json.dumps(body).encode(), headers


def ec_key():
    return ec.generate_private_key(ec.SECP256R1())


@cache
def rsa_key(name):
    """They are slow to make, so each is made once."""
    return rsa.generate_private_key(65537, 2048)


def pem(key):
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    return key.private_bytes(*form).decode()


class AppleKey:
    """A key from Apple's developer site, as settings and as environment variables."""

    def __init__(self):
        self.key = ec_key()
        self.id = f"{self.key.private_numbers().private_value:X}"[:10]
        self.setting = {"key": pem(self.key), "key_id": self.id, "team_id": TEAM_ID, "bundle_id": BUNDLE_ID}

    def environment(self, prefix, folder):
        (file := folder / f"AuthKey_{self.id}.p8").write_text(pem(self.key))
        names = {"PRESIDENT_APPLE_TEAM_ID": TEAM_ID, "PRESIDENT_APPLE_BUNDLE_ID": BUNDLE_ID}
        return names | {f"{prefix}_KEY_FILE": str(file), f"{prefix}_KEY_ID": self.id}
