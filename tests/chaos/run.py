"""One run: matches begin a few at a time, and each fault falls just after a move is sent."""

import threading
import time
from contextlib import suppress
from random import Random

from tests.chaos import faults, holidays
from tests.chaos.history import History
from tests.chaos.people import Person, Stopped, Stream
from tests.chaos.tables import NOTICE_SECONDS, Table
from tests.support.servers import wait_for

PEOPLE, STREAMS, TRAVELLERS = 12, 4, 2
OPENED_AT_THE_START = 6  # So that an upgrade, which comes first, finds several kinds of match in play.
SECONDS_BETWEEN_FAULTS = (1, 2.5)
# About as long as a move takes, so that faults fall before, in and after its transaction.
SECONDS_AFTER_A_MOVE = (0, 0.03)
# On a slow machine the next fault waits for play to catch up, or processes would never finish starting.
MOST_IN_PLAY = 40


class Run:
    def __init__(self, site, *, matches, fault_count, seed):
        self.site, self.matches, self.fault_count, self.seed = site, matches, fault_count, seed
        # With fewer matches than faults, people take longer over each move, so that play lasts.
        self.slowness = max(1, fault_count / matches)
        self.history, self.over, self.played = History(), threading.Event(), threading.Event()
        self.tables = []
        self.people = [Person(site, self.history, self.over) for _ in range(PEOPLE)]
        for person in self.people:
            person.get("/me/webhooks", {"url": site.webhooks.url})
            site.phones.give_one_to(person)
        self.streams = [Stream(person) for person in self.people[:STREAMS]]

    def play(self, kinds):
        travellers = [self._start(self._travel, person) for person in self.people[:TRAVELLERS]]
        self._inflict(kinds)
        self.site.wait_for_webs()
        ends = time.monotonic() + NOTICE_SECONDS + 60 * self.slowness
        for table in self.tables:
            table.join(ends - time.monotonic())
        self.played.set()
        for traveller in travellers:
            traveller.join(30)
        self._restart_any_that_ended()

    def _inflict(self, kinds):
        rng, first = Random(self.seed), [faults.upgrade] if self.site.is_old else []
        for number, fault in enumerate([*first, *faults.plan(kinds, self.fault_count - len(first), rng)], 1):
            with suppress(TimeoutError):
                wait_for(lambda: self._in_play() < MOST_IN_PLAY, seconds=20)
            opened_since = (self.matches - OPENED_AT_THE_START) * number / self.fault_count
            while len(self.tables) < OPENED_AT_THE_START + opened_since:
                self._open_table()
            time.sleep(rng.uniform(*SECONDS_BETWEEN_FAULTS))
            self._restart_any_that_ended()
            self._wait_for_a_move()
            time.sleep(rng.uniform(*SECONDS_AFTER_A_MOVE))
            self.history.faults.append(time.monotonic())
            print(f"{number:3} {words(fault)}, with {self._in_play()} matches in play", flush=True)
            fault(self.site, self.history, rng)

    def _wait_for_a_move(self):
        """If every table is waiting for a notice or a worker, one more is opened."""
        self.history.move_sent.clear()
        for seconds in (3, 5, 10, 20, 40):
            if self.history.move_sent.wait(seconds):
                return
            self._open_table()
        self.history.mishaps.append("Play stood still for over a minute.")

    def _open_table(self):
        number = len(self.tables)
        rng = Random(f"{self.seed} {number}")
        self.tables.append(self._start(Table(number, self.people, self.site, rng, self.slowness).play))

    def _travel(self, person):
        while not self.played.is_set():
            if not self.site.is_old:
                holidays.go_or_return(person, self.history)
            self.played.wait(1.25 * self.slowness)

    def _start(self, *client):
        thread = threading.Thread(target=self._watch, args=client, daemon=True)
        thread.start()
        return thread

    def _watch(self, client, *arguments):
        try:
            with suppress(Stopped):
                client(*arguments)
        except Exception as error:
            self.history.mishaps.append(f"A client gave up: {error!r}")

    def _in_play(self):
        return sum(table.is_alive() for table in self.tables)

    def _restart_any_that_ended(self):
        for name in self.site.commands:
            if self.site.processes[name].poll() is not None:
                self.history.mishaps.append(f"{name} ended by itself.")
                self.site.respawn(name)


def words(function):
    return function.__name__.replace("_", " ")
