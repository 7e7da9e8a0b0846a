"""Clients that try again, each time at either web process, and write down every request."""

import json
import random
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from itertools import chain, pairwise

from tests.chaos.history import Call

PATIENCE_SECONDS = 20
NO_ANSWER = (OSError, HTTPException)


class Stopped(Exception):
    """The run is over."""


class Person:
    def __init__(self, site, history, over):
        self.ports, self.history, self.over = list(site.ports.values()), history, over
        self.headers = {"Content-Type": "application/json"}
        signed_up = self.get("/auth/guest", {})
        self.id = signed_up["user"]["id"]
        self.headers["Authorization"] = f"Bearer {signed_up['token']}"

    def get(self, path, body=None, **options):
        """The answer to a request that has to succeed."""
        status, answer = self.insist(path, body, **options)
        assert status < 300, f"{path} answered {status}: {answer}"
        return answer

    def insist(self, path, body=None, **options):
        """Send the same request until it is accepted or refused."""
        while True:
            call, answer = self.send(path, body, **options)
            if call.is_settled:
                return call.status, answer
            self.pause(0.25)

    def send(self, path, body=None, *, method=None, move=None, headers=None, hang_up=False):
        call, answer = Call(random.choice(self.ports), path, move, time.monotonic()), None
        try:
            with closing(self.request(path, body, headers, method, call.port)) as connection:
                if move:
                    self.history.move_sent.set()
                if not hang_up:
                    response = connection.getresponse()
                    answer = json.loads(response.read() if response.status != 204 else "{}")
                    call.status, call.retry_after = response.status, response.getheader("Retry-After")
        except NO_ANSWER as error:
            call.timed_out = isinstance(error, TimeoutError)
        call.ended = time.monotonic()
        self.history.calls.append(call)
        if call.status == 200 and "revision" in answer.get("you", ()):
            self.history.see(call, answer)
        return call, answer

    def request(self, path, body=None, headers=None, method=None, port=None):
        connection = HTTPConnection("127.0.0.1", port or random.choice(self.ports), timeout=PATIENCE_SECONDS)
        usual, content = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        connection.request(method or usual, f"/api/v1{path}", content, self.headers | (headers or {}))
        return connection

    def pause(self, seconds):
        if self.over.wait(seconds):
            raise Stopped


class Stream(threading.Thread):
    """Follows a person's matches, connecting again whenever it is cut. `views` has the latest of each."""

    def __init__(self, person):
        super().__init__(daemon=True)
        self.person, self.views, self.connections = person, {}, 0
        self.start()

    def run(self):
        with suppress(Stopped):
            while True:
                with suppress(*NO_ANSWER), closing(self.person.request("/me/stream")) as connection:
                    response = connection.getresponse()
                    if response.status == 200:
                        self.connections += 1
                        self._follow(iter(response.readline, b""))
                self.person.pause(0.25)

    def _follow(self, lines):
        told = set()
        for earlier, line in pairwise(chain([b""], lines)):
            is_named = earlier.startswith(b"event:")  # Such as a message. Only views have no name.
            if line.startswith(b"data:") and line.endswith(b"\n") and not is_named:
                told.add(self._take(json.loads(line[5:]), told))
            elif line.startswith(b":"):
                # A stream opens with the unfinished matches. Any other ended while it was cut.
                for match in self.views.keys() - told:
                    if self.views[match]["status"] != "finished":
                        self.views[match] = self.person.get(f"/matches/{match}")

    def _take(self, change, told):
        view, numbers = change["view"], [event["seq"] for event in change["events"]]
        before = self.views.get(view["id"], {"version": 0})["version"]
        missed = view["id"] in told and numbers != list(range(before + 1, view["version"] + 1))
        if missed or view["version"] < before:
            self.person.history.mishaps.append(
                f"A stream of {view['id']} went from event {before} to {view['version']} by {numbers}."
            )
        if _revision(view) < _revision(self.views.get(view["id"])):
            self.person.history.mishaps.append(f"A stream of {view['id']} went back a revision.")
        self.views[view["id"]] = view
        return view["id"]


def _revision(view):
    """Version 0.1.0 has none."""
    return view["you"].get("revision", 0) if view else 0
