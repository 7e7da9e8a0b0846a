"""Real transactions on Postgres, each on a thread of its own."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from accounts.services import accounts, devices
from matches import tasks
from matches.models import Heartbeat, Match, Seat, Standing, Ticket
from matches.queries.events import steps
from matches.services import invitations, lobby, moves, play, quick_match, seats
from matches.stream import reads
from tests.support.client import Api
from tests.support.races import race
from tests.support.tables import Player, ok, refusal, sit_down

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]

DEAL = "3C 4D 9C KC / 4C 7C 8C QD / 5C 6D 10C JD"
TRIES = 5
TABLE = {"ruleset": "classic", "players": 3}
WISH = TABLE | {"wait_seconds": 600}
TRY_AGAIN, SIGNED_OUT = (503, "unavailable"), (401, "invalid_token")


def aside(runner):
    """Start it on a connection of its own, and give its future."""
    return ThreadPoolExecutor(1).submit(lambda: race(runner)[0])


def until_waiting(count):
    """Return once this many transactions are waiting for a lock."""
    waiting = """SELECT count(*) FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event_type = 'Lock'"""
    with connection.cursor() as cursor:
        for _ in range(500):
            cursor.execute("SELECT pg_stat_clear_snapshot()")
            if cursor.execute(waiting).fetchone()[0] >= count:
                return
            time.sleep(0.01)
    pytest.fail("Nobody came to wait.")


def before(monkeypatch, owner, name, step):
    """Take this step just before the next call of a function."""
    original, steps = getattr(owner, name), [step]

    def interrupted(*args, **kwargs):
        if steps:
            steps.pop()()
        return original(*args, **kwargs)

    monkeypatch.setattr(owner, name, interrupted)


def fall_due(player, *times):
    Seat.objects.filter(pk=player.seat.pk).update(**dict.fromkeys((*times, "due_at"), timezone.now()))


def other_device(player):
    return Player(Api(player.user, player.api.token), player.match_id)


def replays_to_its_snapshot(player):
    return list(steps(player.table))[-1].game.snapshot() == player.table.match.snapshot


def test_a_move_its_timeout_and_a_bot_race_and_one_wins(table):
    for _ in range(TRIES):
        ana, _, _ = table(DEAL)
        fall_due(ana, "deadline")

        def hand_to_a_bot(ana=ana):
            other_device(ana).post("leave")
            tasks.play_bots(ana.match_id)

        moved, *_ = race(partial(ana.send, "play", "KC", 1), tasks.sweep, hand_to_a_bot, tasks.sweep_bots)
        assert len(ana.causes) == 1
        assert moved.status_code == (200 if ana.causes == ["Person"] else 409)
        assert replays_to_its_snapshot(ana)


def test_one_move_sent_ten_times_at_once_applies_once(table):
    ana, _, _ = table(DEAL)
    answers = race(*(partial(other_device(ana).send, "play", "3C", 1) for _ in range(10)))
    assert ({answer.status_code for answer in answers}, ana.causes) == ({200}, ["Person"])


def test_two_sweeps_at_once_send_one_reminder(table, queued):
    for _ in range(TRIES):
        ana, _, _ = table(DEAL)
        fall_due(ana, "remind_at")
        race(tasks.sweep, tasks.sweep)
        assert queued(ana, "reminder") == 1


def test_two_sweeps_at_once_give_an_outage_back_once(table):
    ana, _, _ = table(DEAL)
    before = ana.seat.deadline
    Heartbeat.objects.create(pk=1, at=timezone.now() - timedelta(hours=1))
    race(tasks.sweep, tasks.sweep, tasks.sweep)
    assert timedelta(hours=1) <= ana.seat.deadline - before < timedelta(hours=1, minutes=1)


def test_an_order_that_races_its_turn_acts_once(table):
    for _ in range(TRIES):
        ana, ben, _ = table(DEAL)
        race(partial(ana.send, "play", "3C", 1), partial(ben.order, "play", "7C", 1))
        assert ana.causes == ["Person", "Standing Order"]


def test_a_move_that_loses_a_race_is_made_again_with_no_error_in_the_databases_log(table):
    ana, ben, _ = table(DEAL)
    outdated, errors = ana.table, []
    ok(ben.order("play", "7C", 1))

    def note_errors(execute, *statement):
        try:
            return execute(*statement)
        except DatabaseError as error:
            errors.append(error)
            raise

    with connection.execute_wrapper(note_errors):
        moves.move(ana.user, outdated.match.uuid, 1, "play", ["3C"], outdated)
    assert (ana.causes, errors) == (["Person", "Standing Order"], [])
    assert replays_to_its_snapshot(ana)


def test_an_order_that_races_the_end_of_its_trick_does_not_outlive_it(table):
    for _ in range(TRIES):
        ana, ben, cem = table(DEAL)
        ana.play("KC")
        version = ben.pass_()["version"]
        race(partial(cem.send, "pass", "", version), partial(ben.order, "pass", "", version))
        assert ana.play("3C")["to_move"] == [1]


def test_everyone_asking_at_once_gets_one_rematch(finished):
    answers = race(*(partial(each.post, "rematch") for each in finished()))
    assert len({ok(answer)["id"] for answer in answers}) == 1
    assert Match.objects.filter(status="active").count() == 1


def test_a_create_sent_five_times_at_once_makes_one_match(guest):
    token, body = guest().token, {"ruleset": "classic", "players": 3}
    answers = race(
        *(
            partial(Api(token=token).post, "/matches", body, headers={"Idempotency-Key": "k"})
            for _ in range(5)
        )
    )
    assert len({ok(answer, 201)["id"] for answer in answers}) == Match.objects.count() == 1


def test_tickets_entered_at_once_seat_everyone_once(people):
    race(*(partial(each.post, "/quick-match", WISH) for each in people(6)))
    assert (Match.objects.count(), Seat.objects.values("user").distinct().count()) == (2, 6)


def test_matches_that_end_at_once_are_all_rated(people, deals):
    three = people(3)
    deals(*["3C / 4C / 5C 6C"] * 3)
    tables = [sit_down(three[shift:] + three[:shift], ruleset="scum") for shift in range(3)]
    race(*(partial(second.play, "4C") for _, second, _ in tables))
    assert list(Standing.objects.values_list("rated_matches", flat=True)) == [3, 3, 3]


def test_a_move_is_made_again_if_the_match_changes_after_it_was_read(table, monkeypatch):
    ana, ben, _ = table(DEAL)
    before(monkeypatch, play, "make", lambda: race(partial(ben.order, "play", "7C", 1)))
    assert ok(ana.send("play", "3C", 1))["pile"] == {"seat": 1, "cards": ["7C"]}
    assert ana.causes == ["Person", "Standing Order"]
    assert replays_to_its_snapshot(ana)


def test_a_move_that_loses_to_a_cancellation_stores_nothing(table, monkeypatch):
    players = table(DEAL)
    cancellations = [partial(other_device(each).post, "cancel") for each in players]
    before(monkeypatch, play, "make", lambda: race(*cancellations))
    assert (players[0].send("play", "3C", 1).status_code, players[0].causes) == (409, [])


def test_a_stream_that_opens_beside_a_move_shows_one_moment(table):
    ana, ben, _ = table(DEAL)
    to_make = [partial(ana.play, "3C")]

    def move_after_the_seats_are_read(execute, sql, *rest):
        if "matches_match" in sql and to_make:
            race(to_make.pop())
        return execute(sql, *rest)

    with connection.execute_wrapper(move_after_the_seats_are_read):
        (opened,) = reads.views(ben.user, reads.opening(ben.user))
    assert json.loads(opened["view"]) == ben.view()
    assert ben.view()["your_turn"]


def test_an_extension_does_not_deadlock_with_a_move_while_two_turns_are_open(table):
    ana, ben, cem = table(DEAL)
    for hours, player in enumerate((cem, ana), 1):
        later = timezone.now() + timedelta(hours=hours)
        Seat.objects.filter(pk=player.seat.pk).update(deadline=later, due_at=later)
    Heartbeat.objects.create(pk=1, at=timezone.now() - timedelta(hours=1))
    with transaction.atomic():
        Seat.objects.select_for_update().get(pk=ben.seat.pk)  # Holds the move between the two open seats.
        move = aside(partial(ana.send, "play", "3C", 1))
        until_waiting(1)
        sweep = aside(tasks.sweep)
        until_waiting(2)
    sweep.result()
    ok(move.result())


def deletion(person):
    return partial(Api(token=person.token).delete, "/me")


def test_a_deletion_waits_for_a_rematch_that_invites_the_same_person(finished, monkeypatch):
    ana, ben, _ = finished()
    jobs = []
    before(monkeypatch, lobby, "admit", lambda: (jobs.append(aside(deletion(ben.api))), until_waiting(1)))
    ok(ana.post("rematch"))
    ok(jobs[0].result(), 204)


def test_a_rematch_waits_for_the_deletion_of_its_host(finished, monkeypatch):
    ana, ben, _ = finished()
    ok(ana.post("rematch"))
    jobs, rematch = [], partial(ben.post, "rematch")
    before(monkeypatch, devices, "sign_out", lambda: (jobs.append(aside(rematch)), until_waiting(1)))
    ok(ana.api.delete("/me"), 204)
    assert ok(jobs[0].result())["seats"][0]["bot"] == "normal"


def test_the_others_move_while_an_account_is_being_deleted(table, monkeypatch):
    ana, _, cem = table(DEAL)
    answers = []

    def move():
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = '1s'")
        return ana.send("play", "3C", version=1)

    before(monkeypatch, devices, "sign_out", lambda: answers.extend(race(move)))
    ok(deletion(cem.api)(), 204)
    assert ok(answers[0])["seats"][2]["bot"] == "normal"


def test_a_seat_taken_during_a_deletion_is_not_left_with_nobody(people, monkeypatch):
    ana, ben = people(2)
    view = ok(ana.post("/matches", TABLE | {"bots": ["easy"]}), 201)
    join = partial(ben.post, "/matches/join", {"invite_code": view["invite_code"]})
    before(monkeypatch, devices, "sign_out", partial(race, join))
    assert refusal(deletion(ben)()) == TRY_AGAIN
    ok(deletion(ben)(), 204)
    assert Player(ana, view["id"]).view()["seats"][1]["bot"] == "normal"


@pytest.mark.parametrize("end", [accounts.delete, accounts.disable])
@pytest.mark.parametrize("way", ["create", "join", "quick match"])
def test_a_request_for_a_seat_is_refused_if_its_account_ends_meanwhile(people, monkeypatch, way, end):
    ana, ben = people(2)
    code = {"invite_code": ok(ana.post("/matches", TABLE), 201)["invite_code"]}
    owner, name, send = {
        "create": (lobby, "host", partial(ben.post, "/matches", TABLE, headers={"Idempotency-Key": "k"})),
        "join": (lobby, "admit", partial(ben.post, "/matches/join", code)),
        "quick match": (quick_match, "enter", partial(ben.post, "/quick-match", WISH)),
    }[way]
    before(monkeypatch, owner, name, partial(race, partial(end, ben.user)))
    assert refusal(send()) == SIGNED_OUT
    assert (Seat.objects.exclude(user=None).count(), Ticket.objects.count()) == (1, 0)


@pytest.mark.parametrize("way", ["move", "reclaim"])
def test_a_request_takes_no_seat_back_if_its_user_is_disabled_meanwhile(table, monkeypatch, way):
    ana, ben, _ = table(DEAL)
    owner, send = {
        "move": (moves, partial(ana.send, "play", "3C", 1)),
        "reclaim": (seats, partial(ana.post, "reclaim")),
    }[way]
    before(monkeypatch, owner, way, partial(race, partial(accounts.disable, ana.user)))
    assert refusal(send()) == SIGNED_OUT
    assert (ben.view()["seats"][0]["bot"], ben.causes) == ("normal", [])


def test_an_invitation_that_a_deletion_overtakes_is_told_to_try_again(finished, monkeypatch):
    ana, ben, _ = finished()
    host = ana.at(ok(ana.api.post("/matches", TABLE), 201))
    send = partial(host.post, "invitations", {"user_id": str(ben.user.pk)})
    before(monkeypatch, invitations, "_send", partial(race, deletion(ben.api)))
    assert refusal(send()) == TRY_AGAIN
    assert send().status_code == 404


def test_a_deadlock_is_not_reported_as_an_outage(people, monkeypatch, caplog):
    (ana,) = people(1)
    ok(ana.post("/quick-match", WISH), 201)
    jobs, enter = [], partial(ana.post, "/quick-match", WISH)
    before(monkeypatch, devices, "sign_out", lambda: (jobs.append(aside(enter)), until_waiting(1)))
    assert 503 in (deletion(ana)().status_code, jobs[0].result().status_code)
    assert "deadlock" in caplog.text
    assert "is away" not in caplog.text
