"""People who reach a running server over HTTP."""

import logging
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx

from examples.play import choose
from tests.support.servers import ROOT, wait_for

logging.getLogger("httpx").setLevel(logging.WARNING)  # Else polling buries a failure's report.
# No connection is kept, so that a restart of the server breaks none.
http = httpx.Client(timeout=60, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))


class Player:
    """A guest, or a registered user when given an `email`, `password` and `name`."""

    def __init__(self, server, **account):
        self.api = f"{server.url}/api/v1"
        self.headers = {}
        self.token = self.call("/auth/register" if account else "/auth/guest", account)["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def send(self, path, body=None, method=None):
        method = method or ("GET" if body is None else "POST")
        return http.request(method, self.api + path, json=body, headers=self.headers)

    def call(self, path, body=None, method=None):
        response = self.send(path, body, method)
        assert response.is_success, response.text
        return response.json()

    def host(self, players, bots=0):
        """Open a one-round match, and return its path."""
        table = {
            "ruleset": "classic",
            "players": players,
            "bots": ["normal"] * bots,
            "options": {"rounds": 1},
        }
        return f"/matches/{self.call('/matches', table)['id']}"

    def join(self, host, match):
        return self.call("/matches/join", {"invite_code": host.call(match)["invite_code"]})

    def events(self, match, after=0):
        page = self.call(f"{match}/events?after={after}")["results"]
        return page and page + self.events(match, page[-1]["seq"])

    def move(self, match, view):
        return self.call(f"{match}/moves", move_from(view))


def move_from(view):
    return {"version": view["version"], **choose(view)}


def next_turn(match, players):
    """Wait until one of the players is to move or the match is over. Returns that player and their view."""

    def turn():
        for player in players:
            view = player.call(match)
            if view["status"] == "finished" or view["you"]["seat"] in view["to_move"]:
                return player, view
        return None

    return wait_for(turn)


def play_out(match, players):
    """Finish the match. Returns the view that each move was chosen from."""
    views = []
    while True:
        player, view = next_turn(match, players)
        if view["status"] == "finished":
            return views
        player.move(match, view)
        views.append(view)


def at_once(senders, path, body):
    """Each of the senders posts the same request at the same moment."""
    start = Barrier(len(senders))

    def send(player):
        start.wait()
        return player.send(path, body)

    with ThreadPoolExecutor(len(senders)) as threads:
        return list(threads.map(send, senders))


def run_example(server, *arguments):
    """Run examples/play.py with no installed package in reach."""
    command = [sys.executable, "-I", "-S", ROOT / "examples/play.py", "--server", server.url, *arguments]
    return subprocess.run(command, env=server.env, capture_output=True, text=True, timeout=240)
