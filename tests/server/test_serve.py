"""`president serve` as a real process."""

import os
import re
import signal
import socket
import subprocess
import sys
import time

import httpx
import pytest

from tests.support.players import Player
from tests.support.servers import Deployed, Embedded, free_port, running, wait_for

JSON = {"Content-Type": "application/json"}
NEVER_READY = """
import os, sys, time
if "--multiprocessing-fork" in sys.orig_argv:
    open(f"{os.getpid()}.began", "w").close()
    time.sleep(120)
"""
TWO_WORKERS = "from president.server import listener; listener.serve(listener.bind('127.0.0.1', 0), 2)"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"PRESIDENT_PUBLIC_URL": "", "PRESIDENT_ACCESS_LOG": "on", "PRESIDENT_RATE_LOGIN": "2/hour"}
    with running(Embedded(tmp_path_factory.mktemp("serve"), **settings)) as server:
        yield server


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        yield client


def test_the_worker_prints_a_working_link_that_the_access_log_hides(server, http):
    account = {"email": "ana@example.org", "password": "three of clubs leads", "name": "Ana"}
    token = http.post("/api/v1/auth/register", json=account).json()["token"]
    link = wait_for(lambda: re.search(rf"{server.url}/verify-email\?token=(\S+)", server.logs()))

    assert http.get(link[0]).status_code == 200
    assert http.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"}).json()["email_verified"]
    wait_for(lambda: "GET /api/v1/me" in server.logs())
    assert [server.logs().count(secret) for secret in (link[1], token, account["password"])] == [1, 0, 0]


def test_with_no_public_url_the_next_page_is_at_the_address_that_the_client_used(server, http):
    player = Player(server)
    player.host(players=3), player.host(players=3)

    page = http.get("/api/v1/matches?limit=1", headers=player.headers | {"Host": "10.0.2.2:8000"}).json()

    assert page["next"].startswith("http://10.0.2.2:8000/api/v1/matches?")


def test_a_chunked_body_is_read_and_held_to_the_limit(http):
    small = http.post("/api/v1/auth/guest", content=iter([b'{"name":', b'"Bo"}']), headers=JSON)
    large = http.post("/api/v1/auth/guest", content=iter([b" " * 10_000] * 100), headers=JSON)

    assert small.json()["user"]["name"] == "Bo"
    assert (large.status_code, large.json()["code"]) == (413, "too_large")


def test_a_body_declared_too_large_is_refused_before_it_comes(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(b"POST /api/v1/auth/guest HTTP/1.1\r\nHost: x\r\nContent-Length: 99999999\r\n\r\n")

        assert connection.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize("charset", ["charset=rot13", "charset*=unknown''%ff"])
def test_a_strange_charset_is_ignored(http, charset):
    headers = {"Content-Type": f"application/json; {charset}"}

    assert http.post("/api/v1/auth/guest", json={}, headers=headers).status_code == 201


def test_clients_that_stall_in_mid_body_hold_up_nobody(server, http):
    stalled = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(20)]
    for connection in stalled:
        connection.sendall(b"POST /api/v1/auth/guest HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")

    assert http.post("/api/v1/auth/guest").status_code == 201
    for connection in stalled:
        connection.close()


def test_a_forwarded_address_is_not_believed_even_from_loopback(http):
    guess = {"email": "bo@example.org", "password": "a guess"}
    headers = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in range(3)]

    assert [http.post("/api/v1/auth/login", json=guess, headers=h).status_code for h in headers] == [
        401,
        401,
        429,
    ]


@pytest.mark.parametrize("page", ["/admin/login/", "/docs"])
def test_pages_have_their_styles_and_scripts(http, page):
    files = re.findall(r'(?:src|href)="(/static/[^"]+)"', http.get(page).text)

    assert files
    assert {http.get(file).status_code for file in files} == {200}


def test_the_data_folder_is_private(server):
    folder = server.folder / "data"

    assert {path.stat().st_mode & 0o077 for path in [folder, *folder.iterdir()]} == {0}


def test_a_taken_port_is_told_in_one_line(server):
    second = server.run(*server.commands["serve"])

    assert (second.returncode, len(second.stderr.splitlines())) == (1, 1)
    assert f"port {server.port}: Address already in use" in second.stderr


def test_more_than_one_worker_needs_postgres_and_redis(server):
    refused = server.run("president", "serve", "--port", str(free_port()), "--workers", "2")

    assert refused.returncode == 1
    assert "needs Postgres and Redis" in refused.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_it_stops_cleanly(server, stop):
    process = server.processes["serve"]
    process.send_signal(stop)

    assert process.wait(30) == 0
    assert not re.search(r'Traceback|"level": "(warning|error)', server.logs())
    server.start()


@pytest.mark.postgres
@pytest.mark.redis
def test_web_processes_end_with_their_parent_and_free_the_port(tmp_path):
    with running(Deployed(tmp_path)) as site:
        site.processes["web"].kill()
        site.processes["web"].wait()

        with httpx.Client(trust_env=False) as http, pytest.raises(httpx.TransportError):
            wait_for(lambda: http.get(f"{site.url}/healthz").is_error, seconds=20)


def test_a_web_process_that_is_slow_to_start_is_waited_for(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NEVER_READY)
    command, env = [sys.executable, "-c", TWO_WORKERS], {"PYTHONPATH": str(tmp_path)}

    def began():
        return len(list(tmp_path.glob("*.began")))

    with subprocess.Popen(command, env=env, cwd=tmp_path, start_new_session=True) as web:
        try:
            wait_for(lambda: began() >= 2)
            time.sleep(10)  # Twice as long as uvicorn waits by default.

            assert began() == 2
        finally:
            os.killpg(web.pid, signal.SIGKILL)


def test_an_admin_can_be_made_before_the_first_start(tmp_path):
    fresh = Embedded(tmp_path, DJANGO_SUPERUSER_PASSWORD="the scum deals next")
    made = fresh.run(
        "president", "createsuperuser", "--noinput", "--email=a@example.org", "--data-dir", "mine"
    )

    assert "Superuser created" in made.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]


def test_the_command_line_loads_without_django():
    check = "import sys, president.cli; sys.exit('django' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
