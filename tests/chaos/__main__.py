"""Play matches while the site's processes, Redis and Postgres fail, then check that nothing was lost."""

import argparse
import shutil
import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import randrange

from tests.chaos import checks, faults
from tests.chaos.machine import Clock, Disk
from tests.chaos.providers import Phones, Webhooks
from tests.chaos.run import Run, words
from tests.chaos.site import Site
from tests.support.postgres import Cluster
from tests.support.servers import running

FINDINGS_SHOWN = 5


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--matches", type=int, default=200, help="more are opened if play runs out")
    parser.add_argument("--faults", type=int, default=50)
    parser.add_argument(
        "--seed", type=int, default=randrange(10**6), help="chooses the faults and the tables"
    )
    parser.add_argument("--full-disk", action="store_true", help="needs Linux, and the right to mount")
    parser.add_argument("--stepped-clock", action="store_true", help="of the site's own processes")
    parser.add_argument("--upgrade-from", type=Path, metavar="BIN", help="has a release's president command")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped too.
    folder, began = Path(tempfile.mkdtemp(prefix="president-chaos-")), time.monotonic()
    print(
        f"Seed {options.seed}. The logs are in {folder}, and stay with a dump if a check fails.", flush=True
    )

    kinds, due = [*faults.KINDS], [*checks.CHECKS]
    with ExitStack() as stack:
        disk = clock = None
        if options.full_disk:
            disk = stack.enter_context(Disk())
            kinds.insert(0, faults.fill_disk)
            due.append(checks.a_full_disk_is_answered_with_503)
        if options.stepped_clock:
            clock = Clock(folder)
            kinds.insert(0, faults.step_clock)
            due.append(checks.a_stepped_clock_costs_no_turn)
        cluster = stack.enter_context(Cluster(folder / "postgres.log", disk and disk.folder))
        webhooks, phones = stack.enter_context(Webhooks()), stack.enter_context(Phones())
        site = Site(folder, cluster, webhooks, phones, disk=disk, clock=clock, released=options.upgrade_from)
        stack.enter_context(running(site))
        run = Run(site, matches=options.matches, fault_count=options.faults, seed=options.seed)
        run.play(kinds)
        failed = sum(not passes(check, run) for check in due)
        run.over.set()
        site.dump()

    print(f"{failed} of {len(due)} checks failed, in {time.monotonic() - began:.0f} s.")
    if failed:
        sys.exit(1)
    shutil.rmtree(folder)


def passes(check, run):
    covered, findings = check(run)
    print(f"{'FAILED' if findings else 'ok':6} {words(check)}: {covered}", flush=True)
    for finding in findings[:FINDINGS_SHOWN]:
        print(f"         {finding}")
    if len(findings) > FINDINGS_SHOWN:
        print(f"         and {len(findings) - FINDINGS_SHOWN:,} more")
    return not findings


if __name__ == "__main__":
    main()
