"""How many statements each call makes."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from president.server.views import openapi
from tests.support.tables import ok, play_out, sit_down
from tests.support.tour import Tour


def statements(call):
    with CaptureQueriesContext(connection) as captured:
        ok(call())
    return [query["sql"].split()[0] for query in captured if "SAVEPOINT" not in query["sql"]]


def test_a_view_reads_the_token_and_the_table_at_once(table):
    ana, *_ = table()
    assert statements(lambda: ana.api.get(ana.path)) == ["SELECT"]


@pytest.mark.parametrize("call", ["GET ", "POST /moves", "GET /plan/draft", "PUT /plan"])
def test_a_token_read_with_the_table_is_refused_as_any_other(table, guest, client, call):
    ana, ben, _ = table()
    method, _, rest = call.partition(" ")
    bodies = {"POST": '{"version": 1, "action": "pass"}', "PUT": '{"version": 1}'}

    def answer(token, path=ana.path):
        arguments = method, f"/api/v1{path}{rest}", bodies.get(method, ""), "application/json"
        response = client.generic(*arguments, headers={"Authorization": f"Bearer {token}"})
        return response.status_code, response.json()["code"]

    assert answer(guest().token) == answer(ana.api.token, f"/matches/{uuid4()}") == (404, "not_found")
    ana.api.user.tokens.all().delete()
    User.objects.filter(pk=ben.api.user.pk).update(is_active=False)
    assert {answer(token) for token in (ana.api.token, ben.api.token, "guess")} == {(401, "invalid_token")}


def test_a_move_under_the_lock_reads_again_and_writes_the_match_two_seats_and_itself(table):
    ana, *_ = table("3C KC / 4C 9C / 5C 10C")
    writes = ["WITH"] if connection.vendor == "postgresql" else ["UPDATE", "UPDATE", "UPDATE", "INSERT"]
    assert statements(lambda: ana.send("play", "3C", version=1)) == ["SELECT", "SELECT", *writes]


@pytest.mark.postgres
def test_a_move_that_meets_no_other_needs_no_transaction(transactional_db, table):
    ana, *_ = table("3C KC / 4C 9C / 5C 10C")
    assert statements(lambda: ana.send("play", "3C", version=1)) == ["SELECT", "WITH"]


@pytest.mark.postgres
def test_a_connection_that_postgres_has_ended_is_replaced_before_a_request_uses_it(transactional_db):
    connection.ensure_connection()
    backend, other = connection.connection.info.backend_pid, connection.copy()
    with other.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(%s, 5000)", [backend])
    other.close()
    connection.close_if_unusable_or_obsolete()  # As at the start of a request.
    with connection.cursor() as cursor:
        assert cursor.execute("SELECT pg_backend_pid()").fetchone() != (backend,)


def test_no_call_makes_more_queries_as_matches_pile_up(people, deals, time_machine):
    time_machine.move_to(timezone.now(), tick=False)  # On a slow machine, a match would become overdue.
    ana, ben, cem = three = people(3)

    def add_matches():
        deals("3C / 4C / 5C 6C")
        play_out(*(players := sit_down(three, options={"rounds": 1})))
        sit_down(three), sit_down([ben, cem], players=3, open=True)
        return players[0].match_id

    def queries():
        return {name: cost.queries for name, cost in Tour(ana.user, ben.user, finished).run().items()}

    finished = add_matches()
    queries()  # Django looks up content types once.
    few = queries()
    add_matches(), add_matches()
    # These change each match in play, as its own change.
    each_match = dict.fromkeys(("DELETE /me", "PUT /me/away", "DELETE /me/away"))
    assert queries() | each_match == few | each_match

    operations = {f"{method.upper()} {path[7:]}" for path, at in openapi()["paths"].items() for method in at}
    need_a_provider = {"POST /auth/apple", "POST /auth/google", "PUT /me/push/apns", "PUT /me/push/fcm"}
    assert operations - few.keys() == need_a_provider | {"POST /auth/apple/notifications", "GET /me/stream"}
