"""A clock runs a day ahead and is put right, and no sweep of the deadlines sees it."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Notice
from accounts.notices import channels, sender
from matches import tasks
from matches.models import Inbox, Review, Seat, Ticket
from tests.matches.test_clock import DEAL, TURN, time_left
from tests.support.delivery import queue
from tests.support.tables import ok, play_out

DAY = timedelta(days=1)
QUICK = {"ruleset": "classic", "players": 3, "wait_seconds": 5}


@pytest.fixture
def clock_ahead(wait, time_machine):
    @contextmanager
    def for_a_while():
        time_machine.shift(DAY)
        yield
        time_machine.shift(-DAY)
        tasks.sweep_postdated()

    return for_a_while


def test_a_turn_is_announced_and_lasts_one_turn(table, clock_ahead, wait, told):
    ana, ben, _ = table(DEAL, turn_seconds=600)
    with clock_ahead():
        ana.play("3C")
    wait()
    assert time_left(ben) == timedelta(seconds=600)
    wait(seconds=5)
    assert TURN in told(ben)


def test_a_bot_moves(table, clock_ahead, wait):
    (ana,) = table(DEAL, bots=["easy", "easy"])
    with clock_ahead():
        ana.play("3C")
    wait()
    assert "Bot" in ana.causes


def test_a_quick_match_is_filled(guest, clock_ahead, wait):
    ana = guest("Ana")
    with clock_ahead():
        ok(ana.post("/quick-match", QUICK), 201)
    wait()
    assert ok(ana.get("/quick-match"))["match"]


def test_a_review_is_made(table, clock_ahead):
    ana, ben, cem = table("3C 4C 2C / KC AC / 5C 6D 7H", options={"rounds": 1})
    play_out(ana, ben, cem)
    with clock_ahead():
        ana.api.get(f"{ana.path}/review")
    assert Review.objects.get().due_at == timezone.now()


def test_messages_are_told_of(table, clock_ahead, wait, told):
    ana, ben, _ = table(DEAL)
    with clock_ahead():
        ok(ana.post("messages", {"text": "hi"}), 201)
    wait()
    assert "New messages" in told(ben)


def test_a_notice_falls_due(table, clock_ahead):
    ana, _, _ = table(DEAL)
    sender.deliver_due()
    with clock_ahead():
        queue(ana.api)
    assert Notice.objects.get(status="pending").due_at == timezone.now()


def test_a_send_that_began_before_the_step_and_failed_after_it_falls_due(table, clock_ahead):
    ana, _, _ = table(DEAL)
    sender.deliver_due()
    queue(ana.api)
    notices = sender._claim(channels.EMAIL, ana.user.pk)
    with clock_ahead():
        sender._record(notices, TimeoutError())
    assert Notice.objects.get(status="pending").due_at == timezone.now()


def test_work_timed_by_a_true_clock_keeps_its_time(table, guest, wait, settings):
    def due_times():
        times = {Seat: "due_at", Ticket: "fill_at", Inbox: "notice_at", Notice: "due_at"}
        return [set(model.objects.values_list("pk", time)) for model, time in times.items()]

    ana, _, _ = table(DEAL)
    settings.EMAIL_WAIT = timedelta(minutes=10)
    wait(seconds=5)
    ok(ana.post("messages", {"text": "hi"}), 201)
    ok(guest("Dee").post("/quick-match", QUICK | {"wait_seconds": 3600}), 201)
    before = due_times()
    tasks.sweep_postdated()
    assert all(before)
    assert due_times() == before
