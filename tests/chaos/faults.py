"""What is done to the site. A killed process starts again while the next faults fall."""

import signal
import time
from contextlib import suppress

from tests.chaos.site import WEBS, WORKERS
from tests.support.servers import wait_for

# Longer than a prompt answer may take, so that a move that waited for Redis shows.
REDIS_AWAY_SECONDS = 3.5
POSTGRES_AWAY_SECONDS = 2
PUSH_AWAY_SECONDS = 3
CLOCK_AHEAD_SECONDS = 5
LONGEST_WAIT_SECONDS = 10


def kill_web(site, history, rng):
    _kill(site, web := rng.choice(WEBS))
    history.web_kills[site.ports[web]].append(time.monotonic())


def kill_worker(site, history, rng):
    _kill(site, rng.choice(WORKERS))


def kill_both_workers(site, history, rng):
    _kill(site, *WORKERS)


def kill_beat(site, history, rng):
    _kill(site, "beat")


def flush_redis(site, history, rng):
    site.flush_redis()


def pause_redis(site, history, rng):
    site.processes["redis"].send_signal(signal.SIGSTOP)
    with history.outage("redis"):
        time.sleep(REDIS_AWAY_SECONDS)
    site.processes["redis"].send_signal(signal.SIGCONT)


def restart_redis(site, history, rng):
    site.kill("redis")
    with history.outage("redis"):
        time.sleep(REDIS_AWAY_SECONDS)
    site.start_redis()


def crash_postgres(site, history, rng):
    site.cluster.crash()
    with history.outage("postgres"):
        time.sleep(POSTGRES_AWAY_SECONDS)
    site.cluster.start()


def fail_push(site, history, rng):
    site.phones.fail_from_next_call(PUSH_AWAY_SECONDS)


def fill_disk(site, history, rng):
    """Postgres fails only once it needs a new page, so the disk stays full until a request has felt it."""
    before = len(history.calls)
    with site.disk.full(), history.outage("disk"):
        with suppress(TimeoutError):
            wait_for(lambda: any(c.status == 503 for c in history.calls[before:]), LONGEST_WAIT_SECONDS)
        time.sleep(POSTGRES_AWAY_SECONDS)
    site.cluster.start()  # It stops if it cannot write its log.


def step_clock(site, history, rng):
    """Forward by more than any turn lasts, and back."""
    with site.clock.ahead(hours=25):
        time.sleep(CLOCK_AHEAD_SECONDS)


def upgrade(site, history, rng):
    site.upgrade()


# A short run takes the first few, so those that a check needs come first.
KINDS = [
    *(restart_redis, crash_postgres, fail_push, kill_web, kill_both_workers),
    *(pause_redis, flush_redis, kill_beat, kill_worker),
]


def plan(kinds, count, rng):
    """Every kind comes once before any comes again."""
    faults = []
    while some := kinds[: count - len(faults)]:
        faults += rng.sample(some, len(some))
    return faults


def _kill(site, *names):
    site.kill(*names)
    for name in names:
        site.respawn(name)
