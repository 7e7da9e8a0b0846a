"""How long five rounds of `classic` take four friends in different time zones, with each kind of help.

When asked, each moves as the `normal` bot would, and then leaves a plan. They also leave one on the `dealt`
notice. They live 0, 1, 6 and 9 hours apart, sleep from midnight to eight, and answer in two hours on average,
or half an hour after waking. A wait is an ask of someone other than the last person asked.

Waits and days come from the API, called in this process. The days are simulated, so load does not matter.
Wins need many more matches, and come from the engine's `decide`, which the server also calls.

    python -m benchmarks.pace
"""

import argparse
import os
from itertools import groupby
from random import Random
from statistics import mean, stdev
from typing import NamedTuple
from uuid import UUID

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
os.environ.pop("DATABASE_URL", None)  # It counts and does not time, so a scratch SQLite will do.
os.environ.pop("REDIS_URL", None)

import django

django.setup()

from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402

from accounts.models import Notice  # noqa: E402
from accounts.services import accounts  # noqa: E402
from benchmarks.planning import Habit, play  # noqa: E402
from matches.queries.events import of_this_round  # noqa: E402
from matches.storage.table import Table  # noqa: E402
from president import bots  # noqa: E402
from president.engine import Game, Rules  # noqa: E402

HOURS_AHEAD = (0, 1, 6, 9)
WAKES_AT = 8
MEAN_HOURS_TO_ANSWER = 2
HOURS_AFTER_WAKING = 0.5


def without_asks(draft):
    return draft | {"answers": [answer | {"ask": False} for answer in draft["answers"]], "wake_at": 0}


class Row(NamedTuple):
    name: str
    habit: Habit
    matches: int
    most_waits: int | None = None
    most_days: int | None = None


ROWS = (
    Row("No plan", Habit(), 25),
    Row("`auto_pass`", Habit(auto_pass=True), 25),
    Row("The draft, unchanged", Habit(edit_draft=dict), 100, most_waits=100),
    Row("The draft with no asks and `wake_at` 0", Habit(edit_draft=without_asks), 100, 60, most_days=7),
)


class Friend:
    def __init__(self, hours_ahead):
        self.user, token = accounts.create_guest()
        accounts.update(self.user, email=f"{self.user.pk}@example.org", email_verified=True)
        self.client = Client(headers={"Authorization": f"Bearer {token}"})
        self.hours_ahead = hours_ahead

    def call(self, method, path, body=None):
        response = getattr(self.client, method)(f"/api/v1{path}", body, content_type="application/json")
        assert response.status_code < 300, response.content
        return response.json()

    def answers_at(self, told_at, rng):
        at = told_at + rng.expovariate(1 / MEAN_HOURS_TO_ANSWER)
        hour = (at + self.hours_ahead) % 24
        return at if hour >= WAKES_AT else at + WAKES_AT - hour + HOURS_AFTER_WAKING

    def visit(self, path, habit):
        """Move while the turn is theirs, and leave a plan. Returns the view and the moves made."""
        view, moves = self.call("get", path), 0
        if not view["your_turn"] and view["you"]["plan"] is None:
            view = self.plan(path, view, habit)
        while view["your_turn"]:
            table, seat = Table.read(UUID(view["id"])), view["you"]["seat"]
            chosen = bots.choose("normal", table.game.view(seat), of_this_round(table, seat))
            move = {"version": view["version"], **chosen.as_dict()}
            view, moves = self.plan(path, self.call("post", f"{path}/moves", move), habit), moves + 1
        return view, moves

    def plan(self, path, view, habit):
        if not habit.edit_draft or view["phase"] != "play" or not view["you"]["hand"]:
            return view
        return self.call("put", f"{path}/plan", habit.edit_draft(self.call("get", f"{path}/plan/draft")))


def seat_friends(habit, rng):
    friends = [Friend(hours) for hours in rng.sample(HOURS_AHEAD, 4)]
    view = friends[0].call("post", "/matches", {"ruleset": "classic", "players": 4})
    path, code = f"/matches/{view['id']}", {"invite_code": view["invite_code"]}
    for friend in friends[1:]:
        friend.call("post", "/matches/join", code)
    by_seat = {}
    for friend in friends:
        view = friend.call("patch", f"{path}/seat", {"auto_pass": habit.auto_pass})
        by_seat[view["you"]["seat"]] = friend
    return path, by_seat, view


def told_of_a_deal():
    """The users who have been sent such a notice since the last look."""
    notices = Notice.objects.filter(kind__in=("started", "dealt"))
    users = set(notices.values_list("user", flat=True))
    if users:
        notices.delete()
    return users


@transaction.atomic
def waits_and_days(habit, rng):
    path, friends, view = seat_friends(habit, rng)
    now = began = rng.uniform(0, 24)
    visits, asked = {}, []
    while view["status"] == "active":
        dealt = told_of_a_deal() if habit.edit_draft else ()
        for seat, friend in friends.items():
            if seat not in visits and (seat in view["to_move"] or friend.user.pk in dealt):
                visits[seat] = friend.answers_at(now, rng)
        seat = min(visits, key=visits.get)
        now = visits.pop(seat)
        view, moves = friends[seat].visit(path, habit)
        asked += [seat] * moves
    transaction.set_rollback(True)
    return len(list(groupby(asked))), (now - began) / 24


def share_of_the_win(habit, rng):
    """Of seat 0, which has the habit, against three who play by hand."""
    game = Game(Rules.of("classic", 4), rng.randrange(4))
    list(play(game, rng, {0: habit}))
    return (0 in game.winners) / len(game.winners)


def cells(row, matches_for_wins):
    habit, matches = row.habit, row.matches
    waits, days = zip(*(waits_and_days(habit, Random(seed)) for seed in range(matches)), strict=True)
    wins = mean(share_of_the_win(habit, Random(seed)) for seed in range(matches_for_wins))
    figures = [f"{mean(each):.1f} ± {stdev(each) / matches**0.5:.1f}" for each in (waits, days)]
    targets = [
        f"{most} {unit}: {'met' if mean(measured) <= most else 'missed'}"
        for most, unit, measured in ((row.most_waits, "waits", waits), (row.most_days, "days", days))
        if most
    ]
    return [row.name, str(matches), *figures, f"{wins:.0%}", "; ".join(targets)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches-for-wins", type=int, default=300)
    parser.add_argument("--rows", type=int, nargs="+", choices=range(len(ROWS)), default=range(len(ROWS)))
    args = parser.parse_args()
    name = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0)
    try:
        print("| Everyone leaves | Matches | Waits | Days | One such player's wins | Target |")
        print("|---" * 6 + "|")
        for number in args.rows:
            print(f"| {' | '.join(cells(ROWS[number], args.matches_for_wins))} |", flush=True)
    finally:
        connection.creation.destroy_test_db(name, verbosity=0)


if __name__ == "__main__":
    main()
