"""The server's targets that need no peer.

DATABASE_URL=postgres://postgres@127.0.0.1/postgres python -m benchmarks.alone [NAME ...]
"""

import asyncio
import resource
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import uvloop

from benchmarks import machine
from benchmarks.client import Connection, lowest
from benchmarks.load import play_async
from benchmarks.site import copy_match, database, deployed, new_match
from tests.support.servers import Embedded, running

STREAMS = 5_000
AT_ONCE = 10
DEADLINES = 10_000
STORED = ("match", "seat", "round", "move")


async def long_match(server):
    match, seconds = (
        await new_match(server, 10, ruleset="scum", players=10, options={"rounds": 50}),
        defaultdict(list),
    )
    api, view = await Connection.open(server.port), match.view
    await play_async(server.port, await new_match(server, 10, ruleset="scum", players=10), [])  # To warm up.
    while view["to_move"]:
        token = match.tokens[view["to_move"][0]]
        seen = await api.call(match.path, token)
        move, began = lowest(seen), time.perf_counter()
        view = await api.call(f"{match.path}/moves", token, move)
        seconds[seen["round"]].append(time.perf_counter() - began)
    first, last = (1000 * median(seconds[number]) for number in (1, 50))
    return (
        "A move in round 50 of a ten-player `scum` match, against round 1",
        f"{last:.2f} ms against {first:.2f}, a ratio of {last / first:.1f}",
        "under 2",
    )


async def bot_answers(server):
    waits = []
    for _ in range(6):
        match = await new_match(server, 1, bots=["normal"] * 3)
        api, listening, began = await Connection.open(server.port), await Connection.open(server.port), None
        version = 0
        async for change in listening.stream(match.tokens[0]):
            view = change and change["view"]
            if view and view["your_turn"] and view["version"] >= version:
                # Once the person is out, the bots play the whole round, which is no answer to a move.
                if began and view["round"] == began[0]:
                    waits.append(time.perf_counter() - began[1])
                began = view["round"], time.perf_counter()
                version = (await api.call(f"{match.path}/moves", match.tokens[0], lowest(view)))["version"]
            elif view and not view["to_move"]:
                break
    p95 = 1000 * machine.percentile(waits, 0.95)
    return (
        "A person's move to three `normal` bots' answers on the stream",
        f"p95 {p95:.0f} ms",
        "under 150 ms",
    )


async def idle_streams(server):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    tokens = []
    for _ in range(STREAMS // 4 // AT_ONCE):
        matches = await asyncio.gather(*(new_match(server, pushed=False) for _ in range(AT_ONCE)))
        tokens += [token for match in matches for token in match.tokens]
    with database(server) as db:  # So that only the streams' own work is counted.
        db.execute("UPDATE matches_seat SET notice_at = NULL, due_at = remind_at")
        db.execute("ANALYZE")
    before, streams = machine.of_service(server, "web"), []
    for token in tokens:
        streams.append(stream := (await Connection.open(server.port)).stream(token))
        await anext(stream)
    await asyncio.sleep(12)
    cpu_before = machine.cpu_ms(server).total()
    await asyncio.sleep(20)
    load = (machine.cpu_ms(server).total() - cpu_before) / 20_000
    after = machine.of_service(server, "web")
    grown = sum(each.resident_bytes for each in after) - sum(each.resident_bytes for each in before)
    threads = sum(each.threads for each in after) - sum(each.threads for each in before)
    size = grown / STREAMS / 1000
    return (
        f"{len(streams):,} idle streams",
        f"{size:.0f} KB each, {threads} more threads, {load:.0%} of a core",
        "under 30 KB, no thread each",
    )


async def deadlines(server):
    template, latencies = await new_match(server), []
    with database(server) as db:
        copy_match(db, template.view["id"], DEADLINES - 1)
        db.execute("UPDATE matches_seat SET deadline = now(), due_at = now() WHERE deadline IS NOT NULL")
        began = time.perf_counter()
        while db.execute("SELECT FROM matches_seat WHERE deadline <= now() LIMIT 1").rowcount:
            await play_async(server.port, await new_match(server, options={"rounds": 1}), latencies)
        seconds = time.perf_counter() - began
        (timeouts,) = db.execute("SELECT sum(timeouts) FROM matches_seat").fetchone()
    p99 = 1000 * machine.percentile(latencies, 0.99)
    return (
        f"{timeouts:,} deadlines due at once",
        f"{seconds:.0f} s, while other moves had a p99 of {p99:.0f} ms",
        "within a minute",
    )


async def stored_bytes(server, batch=20, batches=5):
    """Growth for each match. Dead rows are vacuumed between batches, as they would be in play over days."""
    sizes = []
    with database(server) as db:
        for _ in range(batches):
            matches = [await new_match(server) for _ in range(batch)]
            await asyncio.gather(*(play_async(server.port, match, []) for match in matches))
            db.execute("VACUUM (TRUNCATE false)")
            size = "SELECT pg_total_relation_size('matches_' || %s)"
            sizes.append({table: db.execute(size, [table]).fetchone()[0] for table in STORED})
    # The first two batches make the room in which later ones overwrite their match and seats.
    grown = {table: (sizes[-1][table] - sizes[1][table]) / (batch * (batches - 2)) / 1000 for table in STORED}
    return (
        "A finished `classic` match of four in Postgres, with indexes",
        f"{sum(grown.values()):.1f} KB, of which {grown['move']:.1f} are its moves",
        "under 40 KB",
    )


async def export_and_delete(server):
    done, figures = await new_match(server), []
    await play_async(server.port, done, [])
    api = await Connection.open(server.port)
    view = await api.call("/matches", done.tokens[0], {"ruleset": "classic", "players": 4})
    for token in done.tokens[1:]:
        await api.call("/matches/join", token, {"invite_code": view["invite_code"]})
    with database(server) as db:
        copy_match(db, done.view["id"], 1_999)
        copy_match(db, view["id"], 19)
        db.execute("ANALYZE")
    for name, method, path in (("export", "GET", "/me/export"), ("deletion", "DELETE", "/me")):
        match, latencies = await new_match(server, options={"rounds": 50}), []
        playing = asyncio.create_task(play_async(server.port, match, latencies))
        began = time.perf_counter()
        await api.send(path, done.tokens[0], None, method)
        seconds = time.perf_counter() - began
        playing.cancel()
        p99 = 1000 * machine.percentile(latencies, 0.99)
        figures.append(f"p99 {p99:.0f} ms during the {name}'s {seconds:.1f} s")
    return (
        "Others' moves, while a user with 2,000 matches exports their data and deletes their account",
        ", and ".join(figures),
        "not held up",
    )


def second_start():
    with tempfile.TemporaryDirectory() as folder, running(Embedded(Path(folder))) as server:
        server.kill()
        began = time.perf_counter()
        server.start()
        seconds = time.perf_counter() - began
        time.sleep(3)
        resident = sum(each.resident_bytes for each in machine.of_service(server, "serve"))
    return (
        "`president serve` to its first answer, second start",
        f"{seconds:.2f} s and {resident / 1e6:.0f} MB",
        "under 3 s and 150 MB",
    )


def on_a_new_site(measure):
    def run():
        with deployed() as server:
            return uvloop.run(asyncio.wait_for(measure(server), 900))

    return run


MEASURES = {
    each.__name__: on_a_new_site(each)
    for each in (long_match, bot_answers, idle_streams, deadlines, stored_bytes, export_and_delete)
} | {"second_start": second_start}

if __name__ == "__main__":
    print("| Work | Result | Target |\n|---|---|---|")
    for name in sys.argv[1:] or MEASURES:
        print(f"| {' | '.join(MEASURES[name]())} |", flush=True)
