"""Each call, page and sweep with 100 stored matches and a user who has 5, then with 100,000 and 2,000.

Requests go through Django in this process and are rolled back, so no socket or commit dilutes the ratio.

    DATABASE_URL=postgres://postgres@127.0.0.1/postgres python -m benchmarks.endpoints
"""

import gc
import os
from random import Random
from statistics import median
from unittest.mock import patch

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"

import django

django.setup()

from django.db import connection  # noqa: E402
from django.http import HttpResponse  # noqa: E402

from accounts import tasks as account_tasks  # noqa: E402
from accounts.models import User  # noqa: E402
from accounts.services import accounts  # noqa: E402
from benchmarks.site import copy_match, copy_rows  # noqa: E402
from matches import tasks  # noqa: E402
from matches.models import Standing  # noqa: E402
from matches.services import play  # noqa: E402
from tests.support.client import Api  # noqa: E402
from tests.support.tables import play_out, sit_down  # noqa: E402
from tests.support.tour import Tour  # noqa: E402

TOURS = 7
# Each finds nothing due, as it does nearly every second.
SWEEPS = (
    *(tasks.sweep, tasks.sweep_bots, tasks.sweep_reviews, tasks.sweep_old, tasks.sweep_postdated),
    *(account_tasks.sweep, account_tasks.sweep_old),
)
PAGES = ("/", "/sentences", "/manifest.json", "/service-worker.js", "/forgot-password", "/readyz")


class LongTour(Tour):
    """Adds what is too slow for the tests, or is no endpoint."""

    def legs(self):
        return self.sweeps, self.pages, self.talk, self.chain, *super().legs()

    def sweeps(self):
        for task in SWEEPS:
            self.note(task.name, lambda task=task: task() or HttpResponse())

    def pages(self):
        for path in PAGES:
            self.note(path, lambda path=path: self.client.get(path))

    def talk(self):
        self.call("GET /matches/{busy}/messages", busy=self.finished)
        self.call("POST /matches/{busy}/messages", {"text": "Again?"}, self.friends_token, busy=self.finished)
        self.call("GET /matches/{id}/steps?after=0", id=self.finished)

    def chain(self):
        """The last of ten plans plays the whole round, of some 800 moves."""
        people = guests(*(f"Planner {number}" for number in range(10)))
        options = {"decks": 3, "rounds": 1, "opening_card": None, "conseq": False}
        with patch.object(play, "SystemRandom", lambda: Random(0)):
            players = sit_down(people, ruleset="scum", options=options)
        views = [(player.view(), player) for player in players]
        for view, player in sorted(views, key=lambda each: each[0]["your_turn"]):
            leads = [[card] for card in view["you"]["hand"]]
            plan = {"version": view["version"], "leads": leads, "otherwise": "pass"}
            name = "PUT /matches/{chain}/plan" if view["your_turn"] else "PUT /matches/{ten}/plan"
            view = self.call(name, plan, player.api.token, chain=view["id"], ten=view["id"])
        assert view["status"] == "finished"


def guests(*names):
    return [Api(*accounts.create_guest(name)) for name in names]


def three_kinds(people):
    """The ids of a finished match, an active one that waits for the first of them, and an open lobby."""
    play_out(*(finished := sit_down(people)))
    active = sit_down(people)
    while not active[0].view()["your_turn"]:
        any(player.take_turn() for player in active[1:])
    return [each[0].match_id for each in (finished, active, sit_down(people[:1], players=4, open=True))]


def add_strangers(db, templates, matches):
    """As many users as matches, each with a rating. A tenth of the matches are unfinished."""
    (last,) = db.execute("SELECT max(id) FROM matches_match").fetchone()
    for uuid, share in zip(templates, (0.9, 0.09, 0.01), strict=True):
        copy_match(db, uuid, round(matches * share), ("seat", "round"))
    series = f"generate_series({last + 1}, {last + matches + 4}) n"
    user = {"id": "md5(n::text)::uuid", "name": "'Player ' || n", "created_at": "clock_timestamp()"}
    user["email_verified"] = "mod(n, 10) = 0"
    copy_rows(db, "accounts_user", user, f"{series} WHERE original.name = 'Eva'")
    db.execute("ANALYZE")  # Or each foreign key is checked by a scan, planned while the table was small.
    standing = {"user_id": user["id"], "rating": "900 + mod(n, 500)", "rated_matches": "mod(n, 13)"}
    eva = "original.user_id = (SELECT id FROM accounts_user WHERE name = 'Eva')"
    copy_rows(db, "matches_standing", standing, f"{series} WHERE {eva}")
    db.execute(
        "UPDATE matches_seat SET user_id = md5((match_id + number)::text)::uuid"
        f" WHERE match_id > {last} AND user_id IS NOT NULL"
    )


def add_talk(db, author, uuids, count):
    """Messages from the day before, which nobody has read."""
    db.execute(
        "INSERT INTO matches_message (match_id, seq, author_id, text, phrase, idempotency_key, created_at)"
        " SELECT id, last_message + n, %s, 'Whose lead is it?', '', '', now() - interval '1 day'"
        " FROM matches_match, generate_series(1, %s::int) n WHERE uuid = ANY(%s::uuid[])",
        [author.pk, count, uuids],
    )
    more = "UPDATE matches_match SET last_message = last_message + %s WHERE uuid = ANY(%s::uuid[])"
    db.execute(more, [count, uuids])


def put_last_on_the_leaderboard(user):
    """Where a rank costs most."""
    User.objects.filter(pk=user.pk).update(email="ana@example.org", email_verified=True)
    Standing.objects.filter(user=user).update(rating=800, rated_matches=10)
    user.refresh_from_db()


def measure(db, tour):
    db.execute("UPDATE matches_seat SET notice_at = NULL, due_at = remind_at WHERE notice_at IS NOT NULL")
    db.execute("VACUUM ANALYZE")
    gc.freeze()  # As the server does.
    runs = [LongTour(*tour).run() for _ in range(TOURS)]
    return {
        name: (1000 * median(run[name].seconds for run in runs), runs[-1][name].queries) for name in runs[0]
    }


def compare(db):
    ana, ben, *_ = people = guests("Ana", "Ben", "Cem", "Dana")
    (finished, active, _), theirs = three_kinds(people), three_kinds(guests("Eva", "Finn", "Gus", "Hal"))
    tour = ana.user, ben.user, finished
    copy_match(db, finished, 2)
    add_strangers(db, theirs, 100)
    put_last_on_the_leaderboard(ana.user)
    add_talk(db, ben.user, [finished, active], 10)
    small = measure(db, tour)
    copy_match(db, finished, 1975)
    copy_match(db, active, 20)
    add_strangers(db, theirs, 98_000)
    add_talk(db, ben.user, [finished, active], 5_000)
    large = measure(db, tour)
    print("| Call | Small: ms (queries) | Large | Ratio |\n|---|---|---|---|")
    for name in sorted(small, key=lambda name: small[name][0] / large[name][0]):
        cells = " | ".join(f"{ms:.1f} ({queries})" for ms, queries in (small[name], large[name]))
        print(f"| `{name}` | {cells} | {large[name][0] / small[name][0]:.1f} |")


if __name__ == "__main__":
    name = connection.settings_dict["NAME"]
    connection.settings_dict["TEST"]["NAME"] = f"president_endpoints_{os.getpid()}"
    connection.creation.create_test_db(verbosity=0)
    try:
        compare(connection.connection)
    finally:
        connection.creation.destroy_test_db(name, verbosity=0)
