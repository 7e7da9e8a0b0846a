from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from hypothesis import given, settings
from hypothesis import strategies as st
from openskill.models import BradleyTerryFull

from accounts.models import User
from matches.models import Seat, Standing, Status
from matches.services import play
from matches.services.ratings import Result, Skill, skill_after
from matches.storage.store import locked
from president.engine import Game
from tests.matches.conftest import ACCOUNT
from tests.support.tables import ok, play_out, run_bots, sit_down

RATED = {"ruleset": "scum", "options": {}}
QUICK = "3C / 4C / 5C 6C"

seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)
skills = st.builds(Skill, st.floats(5, 50), st.floats(0.5, 25 / 3))
points = st.integers(0, 12)
results = st.builds(Result, skills, points, st.booleans(), st.booleans())
opponents = st.lists(results, min_size=2, max_size=9)


def statistics(api):
    (only,) = ok(api.get("/me/statistics"))["results"]
    return only


def change(player):
    return player.view()["you"]["rating_change"]


def forfeits(player):
    (summary,) = ok(player.api.get("/matches"))["results"]
    flags = [[seat["forfeited"] for seat in each["seats"]] for each in (player.view(), summary)]
    assert flags[0] == flags[1]
    return flags[0]


@seeded
@given(skills, points, points, st.booleans(), opponents)
def test_among_equals_more_points_never_gain_less(skill, first, second, verified, others):
    low, high = (Result(skill, each, verified=verified) for each in sorted([first, second]))
    assert skill_after(high, [low, *others]).rating >= skill_after(low, [*others, high]).rating


@seeded
@given(results, opponents, st.randoms(use_true_random=False))
def test_equals_with_equal_points_gain_the_same_wherever_they_sit(own, others, rng):
    table = [own, *others]
    assert skill_after(own, table) == skill_after(own, rng.sample(table, len(table)))


@seeded
@given(results, opponents, points)
def test_a_forfeit_never_gains_and_never_beats_playing_on(own, others, bots_points):
    after = skill_after(replace(own, forfeited=True, points=bots_points), others)
    assert after.rating <= own.skill.rating
    assert after.mu <= skill_after(replace(own, forfeited=False), others).mu + 1e-9


@seeded
@given(skills, points, opponents)
def test_opponents_who_forfeit_pay_nothing(skill, own_points, others):
    left = [replace(other, forfeited=True) for other in others]
    assert skill_after(Result(skill, own_points), left) == pytest.approx(skill)


@seeded
@given(st.lists(st.integers(2, 9), min_size=20, max_size=20))
def test_beating_new_guests_for_ever_stops_paying_at_1500(tables):
    skill = Skill()
    for guests in tables:
        before, skill = skill, skill_after(Result(skill, 12, verified=True), [Result(Skill(), 0)] * guests)
    assert 1500 <= before.rating == skill.rating < 1600
    assert skill_after(Result(skill, 12), [Result(Skill(), 0, verified=True)] * 3).rating > skill.rating


def test_a_shared_first_place_gains_more_than_third(table):
    ana, *_ = players = table(players=4)
    with locked(ana.table.match.uuid) as stored:
        results = [(0, 1, 2, 3), (1, 0, 2, 3), (0, 1, 2, 3), (1, 2, 0, 3), (0, 1, 2, 3)]
        stored.game = Game(stored.match.rules, 0, None, results)
        play.end(stored, Status.FINISHED)
    first, second, third, last = map(change, players)
    assert stored.game.scores == (12, 12, 6, 0)
    assert first == second > third > last


def test_a_finished_match_is_rated_once(finished, wait):
    ana, ben, _ = finished(**RATED)
    ok(ben.send("play", "4C", version=3))  # A retry of the move that ended it.
    wait(days=1)
    model = BradleyTerryFull()
    (winner,), _ = model.rate([[model.rating()], [model.rating()]])
    expected = round(1000 + 40 * winner.ordinal())
    assert change(ana) == expected - 1000
    assert statistics(ana.api) == {
        "ruleset": "scum",
        "matches": 1,
        "wins": 1,
        "rounds": 1,
        "rounds_as_president": 1,
        "rounds_as_scum": 0,
        "rated_matches": 1,
        "rating": expected,
        "rank": None,
    }


def test_a_stored_rating_carries_on(table):
    ana, ben, cem = table(QUICK, **RATED)
    Standing.objects.create(user=ana.user, ruleset="scum", rated_matches=30, mu=30, sigma=4, rating=1720)
    play_out(ana, ben, cem)
    assert 0 < change(ana) < 50
    assert (statistics(ana.api)["rating"], statistics(ana.api)["rated_matches"]) == (1720 + change(ana), 31)


@pytest.mark.parametrize("change", [{"bots": ["easy"]}, {"options": {"conseq": False}}])
def test_a_match_with_a_bot_or_a_house_rule_is_counted_but_not_rated(finished, change):
    ana, *_ = finished(**RATED | change)
    assert (statistics(ana.api)["matches"], statistics(ana.api)["rating"]) == (1, None)


def test_a_cancelled_match_counts_for_nothing(table):
    players = table(**RATED)
    for each in players:
        ok(each.post("cancel"))
    assert ok(players[0].api.get("/me/statistics"))["results"] == []


def test_a_bots_win_is_nobodys_in_the_view_the_statistics_and_the_notice(table, wait, mailoutbox):
    ana, ben, cem = table(QUICK, **RATED)
    ok(ana.post("leave"), 204)
    play_out(ben, cem)
    wait(minutes=10)
    assert (ana.view()["winners"], forfeits(ben)) == ([0], [True, False, False])
    assert (statistics(ana.api)["wins"], statistics(ana.api)["rounds_as_president"]) == (0, 0)
    assert change(ana) < change(cem) < 0 < change(ben)
    mail = {each.to[0]: each.body for each in mailoutbox if "is over" in each.body}
    assert "A bot won in your seat" in mail[ana.user.email]
    assert "A bot playing for Ana won" in mail[ben.user.email]


def test_a_seat_reclaimed_after_the_bot_has_moved_stays_forfeited(table):
    ana, ben, cem = table("3C JK / 4C 6C 8D / 5C 7C 9D", **RATED)
    ok(ana.post("leave"), 204)
    run_bots(ben)
    ok(ana.post("reclaim"))
    assert forfeits(ben) == [True, False, False]
    play_out(ana, ben, cem)
    assert (ana.view()["winners"], statistics(ana.api)["wins"]) == ([0], 0)
    assert change(ana) < 0


def test_coming_back_before_the_bot_has_moved_costs_nothing(table):
    ana, ben, cem = table(QUICK, **RATED)
    ok(ana.post("leave"), 204), ok(ana.post("reclaim"))
    play_out(ana, ben, cem)
    assert (statistics(ana.api)["wins"], change(ana) > 0) == (1, True)


def test_a_win_made_by_timeouts_is_forfeited(table, wait):
    ana, ben, cem = table("3C 3D / 4C 4D / 5C 6C", **RATED, turn_seconds=60)
    wait(seconds=61)
    play_out(ben, cem)
    assert (ana.view()["winners"], forfeits(ana), statistics(ana.api)["wins"]) == (
        [0],
        [True, False, False],
        0,
    )
    assert change(ana) < 0


@pytest.mark.parametrize(("every", "forfeited"), [(2, True), (1000, False)])
def test_missing_every_other_turn_forfeits_and_missing_one_does_not(table, wait, every, forfeited):
    ana, ben, cem = table(
        "3C 5D 7H 9S JC KD / 4C 6D 8H 10S QC AD / 3D 4H 5S 6C 7D 8S", **RATED, turn_seconds=60
    )
    turn = 0
    while ana.view()["status"] == "active":
        wait(seconds=61) if turn % every == 0 else ana.take_turn()
        play_out(ben, cem)
        turn += 1
    assert ("Bot" in ana.causes, forfeits(ana)[0]) == (False, forfeited)


@pytest.mark.parametrize("seat", [0, 2])
def test_a_table_of_players_who_leave_pays_nothing(table, seat):
    players = table(QUICK, **RATED)
    stayer = players.pop(seat)
    for each in players:
        ok(each.post("leave"), 204)
    play_out(stayer)
    assert (change(stayer), statistics(stayer.api)["rated_matches"]) == (0, 0)


@pytest.mark.parametrize("when", ["once out", "once over"])
def test_a_match_begun_as_a_guest_adds_nothing_to_an_account(account, guest, deals, when):
    deals(QUICK)
    ana, ben, cem = sit_down([guest(), guest(), guest()], **RATED)
    if when == "once over":
        play_out(ben, cem)
    ok(ana.api.post("/auth/login", ACCOUNT))
    play_out(ben, cem)
    view = ok(account.get(ana.path))
    assert (view["winners"], view["you"]["rating_change"]) == ([0], None)
    assert ok(account.get("/me/statistics"))["results"] == []
    assert change(cem) < 0


def test_a_guest_who_logs_in_before_the_deal_is_rated_as_the_account(account, guest, deals):
    deals(QUICK)
    ana, ben = sit_down([guest(), guest()], **RATED, players=3)
    ok(ana.api.post("/auth/login", ACCOUNT))
    ok(guest().post("/matches/join", {"invite_code": ben.view()["invite_code"]}))
    ana.api = account
    play_out(ana, ben)
    assert (statistics(account)["wins"], statistics(account)["rated_matches"]) == (1, 1)


def test_a_leaderboard_lists_verified_accounts_with_five_rated_matches(people, deals):
    ana, ben, cem = players = people(3)
    User.objects.filter(pk=ben.user.pk).update(email_verified=False)
    for _ in range(5):
        assert ok(ben.get("/leaderboards/scum"))["results"] == []
        deals(QUICK)
        play_out(*sit_down(players, **RATED))
    board = ok(ben.get("/leaderboards/scum?limit=1"))
    last_page = ok(ben.get(board["next"]))
    assert [(each["name"], each["rating"]) for each in board["results"] + last_page["results"]] == [
        ("Ana", statistics(ana)["rating"]),
        ("Cem", statistics(cem)["rating"]),
    ]
    assert last_page["next"] is None


def test_the_upgrade_marks_the_seats_that_bots_have_played(table):
    reclaimed, ben, _ = table("3C JK / 4C 6C 8D / 5C 7C 9D", **RATED)
    ok(reclaimed.post("leave"), 204), run_bots(ben), ok(reclaimed.post("reclaim"))
    left, *others = table(QUICK, bots=["easy"], options={"rounds": 1})
    ok(left.post("leave"), 204), play_out(*others)
    Seat.objects.update(forfeited=False)
    import_module("matches.migrations.0003_mark_forfeits").mark_forfeits(apps, connection.schema_editor())
    assert forfeits(reclaimed) == forfeits(left) == [True, False, False]
