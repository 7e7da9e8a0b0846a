"""Each call, page and sweep with 100 stored matches and a user who has 5, then with 100,000 and 2,000.

Requests go through Django in this process and are rolled back, so no socket or commit dilutes the ratio.
Each figure is the best of several tours, as whatever else the machine does can only add to a time.

    DATABASE_URL=postgres://postgres@127.0.0.1/postgres python -m benchmarks.endpoints [--all]
"""

import gc
import os
import sys
from datetime import timedelta
from random import Random
from unittest.mock import patch

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"

import django

django.setup()

from celery import current_app  # noqa: E402
from django.conf import settings  # noqa: E402
from django.db import connection  # noqa: E402
from django.http import HttpResponse  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts import links  # noqa: E402
from accounts.models import Token, User  # noqa: E402
from accounts.services import accounts  # noqa: E402
from benchmarks.site import copy_match, copy_rows  # noqa: E402
from matches import tasks  # noqa: E402
from matches.models import Heartbeat, Seat, Standing  # noqa: E402
from matches.queries import messages  # noqa: E402
from matches.services import play  # noqa: E402
from matches.stream import hub, invitations, reads  # noqa: E402
from matches.stream.listener import OPENING_BATCH  # noqa: E402
from tests.support.client import Api  # noqa: E402
from tests.support.tables import play_out, sit_down  # noqa: E402
from tests.support.tour import Tour  # noqa: E402

TOURS = 7
TARGET_RATIO = 2
CHAIN = "PUT /matches/{chain}/plan"
PAGES = (
    *("/", "/join/{code}", "/matches/{id}", "/sentences", "/manifest.json", "/service-worker.js"),
    *("/forgot-password", "/docs", "/api/v1/openapi.json", "/healthz", "/readyz"),
)


class LongTour(Tour):
    """Adds what is too slow for the tests, or is no endpoint."""

    def legs(self):
        return self.sweeps, self.pages, self.stream, self.talk, self.chain, self.due_work, *super().legs()

    def run_task(self, name, work):
        self.note(name, lambda: (work(), HttpResponse())[1])

    def sweeps(self):
        """Each finds nothing due, as it does nearly every second."""
        for sweeps in settings.QUEUES.values():
            for name in sweeps:
                self.run_task(name, current_app.tasks[name])

    def due_work(self):
        with patch.object(play, "SystemRandom", lambda: Random(0)):
            (player,) = sit_down(guests("Solo"), bots=["easy"] * 3)
            waiting, *_ = sit_down(guests("Late", "Later", "Latest"))
        player.take_turn()
        self.run_task("matches.tasks.play_bots", lambda: tasks.play_bots(player.match_id))
        turn, past = (
            Seat.objects.filter(pk=waiting.table.to_move[0].pk),
            timezone.now() - timedelta(seconds=1),
        )
        turn.update(deadline=past, due_at=past)
        Heartbeat.objects.update(at=timezone.now())  # Else the tour so far would count as an outage.
        self.run_task("matches.tasks.sweep, with a timeout", tasks.sweep)
        assert turn.get().timeouts == 1

    def pages(self):
        for name in PAGES:
            path = name.format(code="ABCDEF", id=self.finished)
            self.note(name, lambda path=path: self.client.get(path))
        for link in (links.VERIFY, links.RESET, links.CHANGE, links.UNSUBSCRIBE):
            self.note(f"/{link.page}", lambda link=link: self.client.get(link.url(self.me)))
        headers = {"Authorization": f"Bearer {self.token}"}
        self.note("PUT /session", lambda: self.client.put("/session", headers=headers))

    def stream(self):
        """Its reads, which the server makes outside any request."""
        me, token = self.me, Token.objects.matching(self.token).get().pk

        def check():
            reads.valid_tokens([token]), reads.revisions([me.pk], hub.LATELY)
            messages.said_within([me.pk], hub.LATELY), invitations.revisions([me.pk])

        self.call("GET /me/stream")
        self.run_task("stream: first views", lambda: reads.views(me, reads.opening(me)[:OPENING_BATCH]))
        self.run_task("stream: regular check", check)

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
            name = CHAIN if view["your_turn"] else "PUT /matches/{ten}/plan"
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
        name: cost._replace(seconds=min(run[name].seconds for run in runs)) for name, cost in runs[-1].items()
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
    report(small, large, everything="--all" in sys.argv)


def report(small, large, everything):
    ratios = {name: large[name].seconds / small[name].seconds for name in small}
    missed = [
        name for name in small if ratios[name] > TARGET_RATIO or large[name].queries > small[name].queries
    ]
    print(f"Of {len(small)} calls, pages and tasks, {len(missed)} missed the target.\n")
    print("| Call | Small: ms (queries, KB) | Large | Ratio |\n|---|---|---|---|")
    for name in sorted(small if everything else missed, key=ratios.get, reverse=True):
        costs = small[name], large[name]
        cells = " | ".join(
            f"{1000 * seconds:.1f} ({queries}, {size / 1000:.1f})" for seconds, queries, size in costs
        )
        print(f"| `{name}` | {cells} | {ratios[name]:.1f} |")
    print(f"\nA plan that sets off some 800 moves at a table of ten: {1000 * large[CHAIN].seconds:.0f} ms")


if __name__ == "__main__":
    current_app.loader.import_default_modules()
    name = connection.settings_dict["NAME"]
    connection.settings_dict["TEST"]["NAME"] = f"president_endpoints_{os.getpid()}"
    connection.creation.create_test_db(verbosity=0)
    try:
        compare(connection.connection)
    finally:
        connection.creation.destroy_test_db(name, verbosity=0)
