"""Every benchmark in turn, or those named. Run it on a machine that is otherwise idle."""

import argparse
import os
import subprocess
import sys
import time

NEED_POSTGRES = ("compare", "alone", "endpoints")
ALL = ("pace", "reviews", "engine", *NEED_POSTGRES, "bots_latency", "bots")

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(ALL))
names = parser.parse_args().names or ALL
if unknown := set(names) - set(ALL):
    parser.error(f"there is no benchmark {min(unknown)}")
if set(names) & set(NEED_POSTGRES) and not os.environ.get("DATABASE_URL"):
    parser.error("set DATABASE_URL to a Postgres on this machine, in which scratch databases may be made")
failed = []
for name in names:
    print(f"\n## {name}\n", flush=True)
    began = time.monotonic()
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
        failed.append(name)
    print(f"\n{name} took {time.monotonic() - began:.0f} s", flush=True)
if failed:
    sys.exit(f"These failed: {', '.join(failed)}")
