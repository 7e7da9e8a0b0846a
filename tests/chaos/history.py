"""What the clients saw and what was done to the site, with the times."""

import json
import threading
import time
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple


class Move(NamedTuple):
    match: str
    seat: int
    version: int
    action: str
    cards: tuple


@dataclass
class Call:
    """One request. Its `status` is None if no answer came."""

    port: int
    path: str
    move: Move | None
    began: float
    ended: float = 0.0
    status: int | None = None
    retry_after: str | None = None
    timed_out: bool = False

    @property
    def seconds(self):
        return self.ended - self.began

    @property
    def is_settled(self):
        """A 5xx settles nothing: the database may have gone just after it stored the move."""
        return self.status is not None and self.status < 500


class Sight(NamedTuple):
    """A view that a call brought. `digest` stands for all of it."""

    call: Call
    revision: int
    digest: int


class Outage(NamedTuple):
    service: str
    began: float
    ended: float


@dataclass
class History:
    calls: list = field(default_factory=list)
    move_sent: threading.Event = field(default_factory=threading.Event)
    faults: list = field(default_factory=list)
    """When each fell."""
    web_kills: dict = field(default_factory=lambda: defaultdict(list))
    """When, by port."""
    outages: list = field(default_factory=list)
    seated: dict = field(default_factory=dict)
    """The people of each match, by seat."""
    standing_turns: list = field(default_factory=list)
    """For each turn left standing, its match and whether it was announced."""
    sights: dict = field(default_factory=lambda: defaultdict(list))
    """By match and seat."""
    turns_with_a_plan: list = field(default_factory=list)
    """For each view that asked a seat with a plan to move, its match and the reason that it gave."""
    messages: dict = field(default_factory=dict)
    """By text, which no two share: the number that each answer gave it."""
    holidays: list = field(default_factory=list)
    """For each change, the end acknowledged, and those that the account and its seats then showed."""
    mishaps: list = field(default_factory=list)
    """What was seen to be wrong while the run went on."""

    def see(self, call, view):
        you = view["you"]
        digest = hash(json.dumps(view, sort_keys=True))
        self.sights[view["id"], you["seat"]].append(Sight(call, you["revision"], digest))
        if view["your_turn"] and you["plan"]:
            self.turns_with_a_plan.append((view["id"], you["asked_because"]))

    @contextmanager
    def outage(self, service):
        began = time.monotonic()
        yield
        self.outages.append(Outage(service, began, time.monotonic()))

    def met_a_starting_web(self, call):
        """A process listens from its start, but it serves only once it has loaded Django."""
        killed = max((at for at in self.web_kills[call.port] if at < call.began), default=0)
        since = (each for each in self.calls if each.port == call.port and each.began > killed)
        return not any(each.status and each.ended < call.began for each in since)

    def begun_without(self, service):
        """Each call that began while the service was away, with that outage."""
        outages = [outage for outage in self.outages if outage.service == service]
        return [(call, out) for call in self.calls for out in outages if out.began < call.began < out.ended]
