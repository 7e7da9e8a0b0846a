"""The server as a bare socket sees it: clients that stop sending, odd lengths, and whole answers."""

import json
import socket
import sys
from contextlib import suppress

import pytest

from tests.support.listening import Listening
from tests.support.players import Player
from tests.support.servers import Embedded, running, wait_for

IMPATIENT = """
from president import cli
from president.server import listener
listener.REQUEST_SECONDS = 1
cli.main()
"""
POST = b"POST /api/v1/auth/guest HTTP/1.1\r\nHost: x\r\n"
GET = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"


class Impatient(Embedded):
    @property
    def commands(self):
        return {"serve": [sys.executable, "-c", IMPATIENT, *super().commands["serve"][1:]]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(Impatient(tmp_path_factory.mktemp("impatient"))) as server:
        yield server


@pytest.fixture
def connection(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=15) as connection:
        yield connection


@pytest.mark.parametrize(
    ("answered", "then"),
    [
        (b"", b""),
        (b"", POST),
        (b"", POST + b"Content-Length: 9\r\n\r\n{"),
        (b"", POST + b"Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n"),
        (GET, b"GE"),
        (GET, b"\r\n"),
        (POST + b"Content-Length: 70000\r\n\r\n", b" " * 70_000),
    ],
    ids=["silent", "headers", "body", "chunks", "second request", "blank line", "refused body"],
)
def test_a_client_that_stops_sending_is_hung_up_on(connection, answered, then):
    if answered:
        connection.sendall(answered)
        assert connection.recv(5) == b"HTTP/"
    connection.sendall(then)

    with suppress(ConnectionResetError):
        while connection.recv(4096):  # It raises TimeoutError if the server keeps the connection.
            pass


def test_a_client_that_drips_is_hung_up_on(connection):
    connection.sendall(POST + b"X-Slow: ")

    with pytest.raises(ConnectionError):
        wait_for(lambda: connection.sendall(b"x"), seconds=15)


def test_a_stream_and_a_connection_between_requests_outlive_a_silent_one(server, connection):
    player = Player(server)
    connection.sendall(GET)
    with Listening(player) as stream:
        silent = socket.create_connection(("127.0.0.1", server.port), timeout=15)
        with silent, suppress(ConnectionResetError):
            assert silent.recv(1) == b""
        player.host(players=3)
        wait_for(lambda: stream.changes, seconds=15)

    connection.sendall(GET.replace(b"Host", b"Connection: close\r\nHost"))
    assert connection.makefile("rb").read().count(b"200 OK") == 2


@pytest.mark.parametrize(("length", "body"), [(b"2", b"{}"), (b"", b"")])
def test_a_length_may_have_any_number_of_leading_zeros(connection, length, body):
    connection.sendall(POST + b"Content-Length: " + b"0" * 5000 + length + b"\r\n\r\n" + body)

    assert connection.recv(12) == b"HTTP/1.1 201"


@pytest.mark.parametrize("ending", [b"keep-alive", b"close"])
def test_an_answer_arrives_in_one_piece(server, ending):
    for _ in range(20):
        with socket.create_connection(("127.0.0.1", server.port), timeout=15) as connection:
            connection.sendall(b"GET /api/v1/server HTTP/1.1\r\nHost: x\r\nConnection: %b\r\n\r\n" % ending)
            head, _, body = connection.recv(65536).partition(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200")
        assert "invite_only" in json.loads(body)
