"""`you.revision` grows exactly when a seat's view changes. test_plans.py holds it to that in random play."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.tables import ok, sit_down

pytestmark = pytest.mark.django_db

DEAL = "3C 9C KC / 4C 7C QD / 5C 10C JD"


@contextmanager
def changing(players, *expected):
    """The views that the block changes, and the revisions that it raises, are just those expected."""
    before = [player.view() for player in players]
    yield
    for player, old in zip(players, before, strict=True):
        new = player.view()
        growth = new["you"].pop("revision") - old["you"].pop("revision")
        assert (new != old, growth > 0, growth < 0) == (player in expected, player in expected, False)


def test_a_private_change_counts_for_its_seat_alone_and_once(table):
    _, ben, _ = players = table(DEAL)
    for change in (ben.set_auto_pass, lambda: ben.order("pass")):
        with changing(players, ben):
            change()
        with changing(players):
            change()


def test_changes_that_make_no_event_count_for_everyone(table):
    ana, ben, _ = players = table(DEAL, options={"rounds": None})
    for player, action in ((ana, "last-round"), (ben, "cancel"), (ben, "leave"), (ben, "reclaim")):
        with changing(players, *players):
            player.post(action)


def test_a_notice_and_a_reminder_change_nothing_and_an_outage_moves_the_deadline(table, wait):
    players = table(DEAL)
    with changing(players):
        wait(minutes=1), wait(hours=20)
    with changing(players, *players):
        wait(hours=1, outage=True)


def test_a_rename_counts_in_play_and_afterwards_unless_the_name_is_the_same(table, finished):
    for players in (table(DEAL), finished()):
        with changing(players, *players):
            ok(players[0].api.patch("/me", {"name": "Anna"}))
        with changing(players):
            ok(players[0].api.patch("/me", {"name": "Anna"}))


def test_a_deleted_account_counts_in_a_finished_match(finished):
    ana, *others = finished()
    with changing(others, *others):
        ok(ana.api.delete("/me"), 204)


def test_it_grows_for_someone_who_comes_back_to_another_seat_of_a_lobby(people):
    *two, cem = people(3)
    ana, ben = sit_down(two, players=4)
    for auto_pass in (True, False) * 3:
        before = ok(ben.api.patch(f"{ben.path}/seat", {"auto_pass": auto_pass}))["you"]
    code = {"invite_code": ana.view()["invite_code"]}
    with changing([ana], ana):
        ok(ben.post("leave"), 204), ok(cem.post("/matches/join", code))
    after = ok(ben.api.post("/matches/join", code))["you"]
    assert after["seat"] != before["seat"]
    assert after["revision"] > before["revision"]


@pytest.mark.parametrize(("away", "changed"), [(0, [1, 2, 3]), (1, [0, 2, 3])])
def test_an_outage_in_a_swap_changes_nothing_for_a_giver_who_is_away(wait, table, away, changed):
    players = table("3C / 4C / 5C / 6C 7C", "3C 5D 9C / 4C 9D / 6C KD / 7C AH 2S")
    players[1].play("4C"), players[2].play("5C")
    ok(players[away].api.put("/me/away", {"until": (timezone.now() + timedelta(days=5)).isoformat()}))
    with changing(players, *(players[seat] for seat in changed)):
        wait(hours=1, outage=True)


def test_a_newcomer_cannot_tell_from_it_what_the_others_have_set(people):
    def on_joining(auto_pass):
        ana, ben = people(2)
        (host,) = sit_down([ana], players=3)
        ok(ana.patch(f"{host.path}/seat", {"auto_pass": auto_pass}))
        return ok(ben.post("/matches/join", {"invite_code": host.view()["invite_code"]}))["you"]["revision"]

    assert on_joining(auto_pass=True) == on_joining(auto_pass=False)
