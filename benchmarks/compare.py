"""Our server beside boardgame.io: each in turn, several times, and the ratio of the medians.

Ours runs on this Python, and once more on that of the checkout's .venv.

DATABASE_URL=postgres://postgres@127.0.0.1/postgres python -m benchmarks.compare
"""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg

from benchmarks import load
from tests.support.servers import POSTGRES_URL, ROOT

PEER = Path(__file__).with_name("peer")
LABELS = {
    "moves_per_s": "Moves a second",
    "p99_ms": "p99, ms",
    "server_cpu_ms_per_move": "CPU a move, ms",
    "matches_per_s": "Whole matches a second",
    "server_cpu_ms_per_match": "CPU a match, ms",
}
# For each of our modes: what it is, the peer's that it is set beside, and the target of each figure.
WORK = {
    "async": (
        "Asynchronous: connect, fetch the view, move, disconnect",
        "async",
        {"moves_per_s": "5", "p99_ms": "under 0.5", "server_cpu_ms_per_move": ""},
    ),
    "plans": (
        "The same, with `leave_draft` in each move",
        "async",
        {"matches_per_s": "10", "server_cpu_ms_per_match": ""},
    ),
    "plans_by_calls": (
        "The same, but fetching and leaving the draft by two calls",
        "async",
        {"matches_per_s": ""},
    ),
    "live": (
        "Live: all four seats hold a stream and hear every move",
        "live",
        {"moves_per_s": "2", "p99_ms": "under 0.5", "server_cpu_ms_per_move": ""},
    ),
}
SERVICES = ("web", "postgres", "worker", "redis", "beat", "driver")


@contextmanager
def scratch_database():
    name = f"president_peer_{uuid4().hex}"
    with psycopg.connect(POSTGRES_URL, autocommit=True) as db:
        db.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(POSTGRES_URL)._replace(path=f"/{name}").geturl()
        finally:
            db.execute(f"DROP DATABASE {name} WITH (FORCE)")


def measure_peer(mode, matches):
    command = ["node", "load.js", "--mode", mode, "--concurrency", str(matches)]
    with scratch_database() as url:
        run = json.loads(subprocess.check_output(command, cwd=PEER, env=os.environ | {"DATABASE_URL": url}))
    cpu_ms = run["server_cpu_ms_per_move"] * run["moves"]
    return run | {"matches_per_s": matches / run["seconds"], "server_cpu_ms_per_match": cpu_ms / matches}


def python_of(programs):
    """Such as 3.11."""
    version = subprocess.check_output([programs / "python", "--version"], text=True).split()[1]
    return version.rpartition(".")[0]


def compare(modes, other, runs, matches):
    """The runs of each side and mode. Each is also printed whole as it ends."""
    results = defaultdict(list)

    def note(side, mode, run):
        results[side, mode].append(run)
        print(side, mode, json.dumps(load.rounded(run)), file=sys.stderr, flush=True)

    for number in range(runs):
        for mode, run in load.measure(modes, matches).items():
            note("ours", mode, run)
        for mode in dict.fromkeys(WORK[mode][1] for mode in modes):
            note("peer", mode, measure_peer(mode, matches))
        for mode, run in load.measure(modes, matches, other).items() if number == 0 else ():
            note("other", mode, run)
    return lambda side, mode, key: median(run[key] for run in results[side, mode])


def shown(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def report(modes, figure, other_python):
    print(f"| Work | Figure | Peer | Ours | Ratio | On {other_python} | Ratio | Target |\n{'|---' * 8}|")
    for mode in modes:
        work, peer_mode, targets = WORK[mode]
        for key, target in targets.items():
            peer, ours = (
                figure("peer", peer_mode, key),
                [figure(side, mode, key) for side in ("ours", "other")],
            )
            cells = " | ".join(f"{shown(each)} | {each / peer:.2f}" for each in ours)
            print(f"| {work} | {LABELS[key]} | {shown(peer)} | {cells} | {target} |")
            work = ""
    print("\n| CPU a move, ms |", *(f"{name.title()} |" for name in SERVICES))
    print("|---" * (1 + len(SERVICES)) + "|")
    for mode in modes:
        print(
            f"| `{mode}` |",
            *(f"{figure('ours', mode, f'{name}_cpu_ms_per_move'):.2f} |" for name in SERVICES),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2)
    parser.add_argument("--concurrency", type=int, default=32)
    parser.add_argument("--mode", choices=WORK, action="append")
    arguments = parser.parse_args()
    if not (PEER / "node_modules").exists():
        subprocess.run(["npm", "install", "--no-package-lock", "--silent"], cwd=PEER, check=True)
    modes, other = arguments.mode or list(WORK), ROOT / ".venv" / "bin"
    report(modes, compare(modes, other, arguments.runs, arguments.concurrency), python_of(other))


if __name__ == "__main__":
    main()
