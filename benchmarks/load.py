"""Plays whole four-player `classic` matches against our server as deployed, as the peer's driver does.

DATABASE_URL=postgres://postgres@127.0.0.1/postgres python -m benchmarks.load --mode live
"""

import argparse
import asyncio
import json
import time
from functools import partial

import uvloop

from benchmarks import machine
from benchmarks.client import Connection, lowest
from benchmarks.site import database, deployed, new_match
from tests.support.servers import wait_for

WARM_UP_MATCHES = 2
TIMEOUT_SECONDS = 600


async def play_async(port, match, latencies, extra=None, then=None):
    """The mover connects, fetches the view, moves and disconnects. Latency runs from connecting.

    `extra` is sent with each move, and `then` makes any further calls.
    """
    view = match.view
    while view["to_move"]:
        token, began = match.tokens[view["to_move"][0]], time.perf_counter()
        api = await Connection.open(port)
        move = lowest(await api.call(match.path, token)) | (extra or {})
        view = await api.call(f"{match.path}/moves", token, move)
        latencies.append(time.perf_counter() - began)
        if then and view["phase"] == "play" and view["you"]["hand"]:
            view = await then(api, match, token)
        api.close()


async def fetch_and_leave_draft(api, match, token):
    draft = await api.call(f"{match.path}/plan/draft", token)
    return await api.call(f"{match.path}/plan", token, draft, "PUT")


async def play_live(port, match, latencies):
    """Each seat holds a stream, must hear every event on it, and moves from the view that it brings."""

    async def play_seat(token):
        api, listening, heard = await Connection.open(port), await Connection.open(port), None
        async for change in listening.stream(token):
            if change is None:
                continue
            view = change["view"]
            if heard is None:
                await everyone_listens.wait()
            elif [event["seq"] for event in change["events"]] != list(range(heard + 1, view["version"] + 1)):
                raise RuntimeError("A stream left out an event")
            heard = view["version"]
            if not view["to_move"]:
                break
            if view["to_move"][0] == view["you"]["seat"]:
                began = time.perf_counter()
                await api.call(f"{match.path}/moves", token, lowest(view))
                latencies.append(time.perf_counter() - began)
        api.close()
        listening.close()

    everyone_listens = asyncio.Barrier(len(match.tokens))
    await asyncio.gather(*map(play_seat, match.tokens))


MODES = {
    "async": play_async,
    "plans": partial(play_async, extra={"leave_draft": True}),
    "plans_by_calls": partial(play_async, then=fetch_and_leave_draft),
    "live": play_live,
}


async def play_all(server, mode, count):
    matches, latencies = [await new_match(server) for _ in range(count)], []
    pushed = all_pushed(server)
    before, driver_before, began = machine.cpu_ms(server), time.process_time(), time.perf_counter()
    async with asyncio.timeout(TIMEOUT_SECONDS):
        await asyncio.gather(*(MODES[mode](server.port, match, latencies) for match in matches))
    seconds, driver_seconds = time.perf_counter() - began, time.process_time() - driver_before
    pushed = all_pushed(server) - pushed
    spent, moves = machine.cpu_ms(server) - before, len(latencies)
    return {
        "moves": moves,
        "pushes": pushed,
        "moves_per_s": moves / seconds,
        "matches_per_s": count / seconds,
        "server_cpu_ms_per_match": spent.total() / count,
        "p50_ms": 1000 * machine.percentile(latencies, 0.5),
        "p99_ms": 1000 * machine.percentile(latencies, 0.99),
        "server_cpu_ms_per_move": spent.total() / moves,
        **{f"{name}_cpu_ms_per_move": ms / moves for name, ms in spent.items()},
        "driver_cpu_ms_per_move": 1000 * driver_seconds / moves,
    }


def all_pushed(server):
    """Wait until the outbox is empty, so that its work is counted. Returns the number of pushes so far."""
    with database(server) as db:
        wait_for(lambda: not db.execute("SELECT FROM accounts_notice WHERE due_at IS NOT NULL").rowcount)
    return len(server.push.received)


def measure(modes, matches, programs=None):
    """The figures of each mode, from one site."""
    with deployed(programs) as server:
        uvloop.run(play_all(server, modes[0], WARM_UP_MATCHES))
        return {mode: uvloop.run(play_all(server, mode, matches)) for mode in modes}


def rounded(run):
    return {key: round(value, 2) if isinstance(value, float) else value for key, value in run.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mode", choices=MODES, default="async")
    parser.add_argument("--concurrency", type=int, default=32)
    arguments = parser.parse_args()
    print(json.dumps(rounded(measure([arguments.mode], arguments.concurrency)[arguments.mode])))
