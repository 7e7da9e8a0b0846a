"""The table of strength in docs/bots.md. In full it takes about 80 minutes of CPU time.

python -m benchmarks.bots [--rows 0 1] [--scale 4] [--jobs 2]
"""

import argparse
import io
import os
import subprocess
import sys
import tarfile
import tempfile
from itertools import product
from math import ceil
from multiprocessing import set_start_method
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from president.bots.arena import Contest, Standing
from president.bots.field import HELD_OUT_STYLES
from president.bots.learned import decision
from president.engine import RULESETS

SEED = 1000  # Nothing was trained or tuned on the seeds from here up.
# The bots of 0.1.0, with just enough changed for them to move legally under the newer house rules.
EARLIER_COMMIT = "68a44f5"
EARLIER_CLASSES = """
from earlier_bots.hard import decision

decision.MAX_SECONDS = float("inf")

class Normal:
    choose = staticmethod(normal.choose)

class Hard:
    choose = staticmethod(hard.choose)
"""

SWITCHES = (
    "four_clears",
    "jack_back",
    "five_skip",
    "nine_reverse",
    "seven_pass",
    "ten_discard",
    "bankruptcy",
)
HOUSE_RULES = [
    *[{name: True} for name in SWITCHES],
    {"top_rank": "clears"},
    {"top_rank": "bombs"},
    {"jokers": 2, "joker_bombs": True},
    {"jokers": 2, "joker_role": "wild"},
    {"swap_cards": 1},
    {"swap_cards": 3},
    {"vice_swap": False},
    {"later_lead": "president"},
]
STYLES = list(HELD_OUT_STYLES)
# A row's matches are shared equally among its tables: one for each of its rivals and each of its rules.
RIVALS = {
    "The field": [(name,) * 3 for name in STYLES] + [(STYLES * 2)[at : at + 3] for at in range(len(STYLES))],
    "0.1.0's `normal`": [("earlier_bots:Normal",) * 3],
    "0.1.0's `hard`": [("earlier_bots:Hard",) * 3],
}
RULES = {
    **{f"`{ruleset}`": [(ruleset, {})] for ruleset in RULESETS},
    "Each house rule": [("classic", options) for options in HOUSE_RULES],
}


class Row(NamedTuple):
    bot: str
    rivals: str
    rules: str
    matches: int

    @property
    def player(self):
        """Its name in the arena."""
        return RIVALS[self.bot][0][0] if self.bot in RIVALS else self.bot.strip("`")


ROWS = [
    Row("`easy`", "The field", "`classic`", 1000),
    Row("`normal`", "The field", "`classic`", 1000),
    Row("`hard`", "The field", "`classic`", 300),
    Row("0.1.0's `normal`", "The field", "`classic`", 500),
    Row("0.1.0's `hard`", "The field", "`classic`", 200),
    *[Row("`hard`", "0.1.0's `hard`", f"`{ruleset}`", 240) for ruleset in RULESETS],
    Row("`normal`", "0.1.0's `normal`", "Each house rule", 1500),
    Row("`hard`", "0.1.0's `normal`", "Each house rule", 480),
]


def unpack_earlier_bots(folder):
    """As the package `earlier_bots`, which plays through today's engine."""
    archive = subprocess.check_output(["git", "archive", f"{EARLIER_COMMIT}:president/bots"])
    package = folder / "earlier_bots"
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(package, filter="data")
    for path in package.rglob("*.py"):
        path.write_text(path.read_text().replace("president.bots", package.name))
    with (package / "__init__.py").open("a") as file:
        file.write(EARLIER_CLASSES)
    sys.path.append(str(folder))


def measure(row, scale, jobs):
    """The bot's standing over all the row's tables, and its share of the wins at the worst of them."""
    whole, shares = Standing(seats=1), []
    tables = list(product(RIVALS[row.rivals], RULES[row.rules]))
    for number, (rivals, (ruleset, options)) in enumerate(tables):
        contest = Contest((row.player, *rivals), ruleset, {"rounds": 5, **options}, SEED + number)
        results = [each[0] for each in contest.play_all(ceil(row.matches * scale / len(tables)), jobs)]
        for result in results:
            whole.matches += 1
            whole.add(result)
        shares.append(mean(result.won for result in results))
    return whole, min(shares) if len(shares) > 1 else None


def cells(row, standing, worst):
    low, high = standing.interval
    return [
        *row[:3],
        f"{standing.matches:,}",
        f"{standing.share:.0%} ({low * 100:.0f}-{high * 100:.0f})",
        "" if worst is None else f"{worst:.0%}",
        f"{standing.place:.2f}",
        f"{standing.seconds_at(0.95) * 1000:.3g}",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", choices=range(len(ROWS)), default=range(len(ROWS)))
    parser.add_argument("--scale", type=float, default=1, help="multiplies each row's number of matches")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    set_start_method("fork")  # So that the arena's processes keep the changes below.
    decision.MAX_SECONDS = float("inf")  # A busy machine must not change a choice.
    print("| Bot | Three rivals | Rules | Matches | Wins (95%) | Worst table | Mean place | p95 ms |")
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder:
        unpack_earlier_bots(Path(folder))
        for row in [ROWS[number] for number in arguments.rows]:
            print(f"| {' | '.join(cells(row, *measure(row, arguments.scale, arguments.jobs)))} |", flush=True)


if __name__ == "__main__":
    main()
