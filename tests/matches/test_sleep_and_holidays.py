from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.models import Holiday
from matches import tasks
from tests.matches.test_clock import DEAL, REMINDER, TURN, step_clock, time_left
from tests.matches.test_cost import statements
from tests.support.tables import Player, ok, refusal, sit_down

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
EVENING = datetime(2031, 1, 10, 12, 30, tzinfo=UTC)  # Half past nine in Tokyo.


@pytest.fixture(autouse=True)
def evening(wait, time_machine):
    time_machine.move_to(EVENING, tick=False)


def sleeps(player, start="23:00", end="07:00", zone="Asia/Tokyo"):
    ok(player.api.patch("/me/preferences", {"time_zone": zone, "quiet_hours": {"start": start, "end": end}}))


def go_away(api, length):
    return api.put("/me/away", {"until": (timezone.now() + length).isoformat()})


def allowance(api):
    return timedelta(seconds=ok(api.get("/me"))["away_seconds_left"])


def away_until(player, seat):
    until = player.view()["seats"][seat]["away_until"]
    return until and datetime.fromisoformat(until)


def expires_in(player):
    return datetime.fromisoformat(player.view()["expires_at"]) - timezone.now()


@pytest.fixture
def sleepers_turn(table):
    """Ben, whose turn has just begun, and who sleeps in Tokyo."""

    def begin(turn_seconds=4 * 3600, **hours):
        ana, ben, _ = table(DEAL, turn_seconds=turn_seconds)
        sleeps(ben, **hours)
        ana.play("3C")
        return ben

    return begin


def test_a_turn_stands_still_for_the_night(sleepers_turn, wait, told, mailoutbox):
    ben = sleepers_turn()
    wait(minutes=1)
    assert "You have until 11 January, 09:30 JST." in "".join(mail.body for mail in mailoutbox)
    wait(hours=10, minutes=58)
    assert (time_left(ben), told(ben)[-1]) == (timedelta(minutes=61), TURN)
    wait(minutes=1)
    assert told(ben)[-1] == REMINDER
    wait(minutes=59)
    assert ben.causes == ["Person"]
    wait(minutes=1)
    assert ben.causes == ["Person", "Timeout"]


def test_a_zone_with_no_abbreviation_is_named_by_its_offset(sleepers_turn, wait, mailoutbox):
    sleepers_turn(zone="America/Sao_Paulo")
    wait(minutes=1)
    assert "You have until 10 January, 13:30 UTC-03." in "".join(mail.body for mail in mailoutbox)


@pytest.mark.parametrize(("seconds", "stopped"), [(3599, 0), (3600, 10)])
def test_only_a_turn_of_an_hour_or_more_stops_and_for_ten_hours_at_most(sleepers_turn, seconds, stopped):
    ben = sleepers_turn(seconds, start="22:00", end="21:00")
    assert time_left(ben) == timedelta(seconds=seconds, hours=stopped)


def test_new_hours_gain_nothing_in_an_open_turn_by_any_route(sleepers_turn, wait):
    ben = sleepers_turn()
    wait(hours=9, minutes=30)
    sleeps(ben, zone="Europe/London")
    ben.post("leave"), ben.post("reclaim")
    ok(go_away(ben.api, DAY)), ok(ben.api.delete("/me/away"))
    wait(seconds=0)
    assert time_left(ben) == 2.5 * HOUR


def test_a_move_to_someone_asleep_and_away_costs_no_more_statements(both_move_paths, table):
    plain, _, _ = table(DEAL)
    ana, ben, _ = table(DEAL)
    sleeps(ben), ok(go_away(ben.api, DAY))
    assert statements(lambda: ana.send("play", "3C", 1)) == statements(lambda: plain.send("play", "3C", 1))


@pytest.mark.parametrize(("begins", "lasts", "later"), [(0, 1, 1), (1, 2, 0.5), (2, 3, 0), (0, 24, 24)])
def test_an_outage_gives_back_the_time_that_the_clock_ran(sleepers_turn, wait, begins, lasts, later):
    ben = sleepers_turn()
    deadline = ben.seat.deadline
    wait(hours=begins)
    wait(hours=lasts, outage=True)
    assert ben.seat.deadline - deadline == later * HOUR


def test_an_outage_does_not_move_a_deadline_into_the_night(sleepers_turn, wait):
    ben = sleepers_turn(3600)
    wait(hours=1, outage=True)
    assert time_left(ben) == 9 * HOUR


def test_a_clock_stepped_back_leaves_a_deadline_beyond_the_night(sleepers_turn, wait, time_machine):
    ben = sleepers_turn()
    wait(hours=1)
    deadline = ben.seat.deadline
    sleeps(ben, zone="UTC")
    step_clock(time_machine, minutes=-30)
    assert ben.seat.deadline == deadline


def test_a_clock_stepped_forward_and_put_right_ends_no_holiday(table, wait, time_machine):
    ana, _, _ = table(DEAL)
    ok(go_away(ana.api, 2 * DAY))
    wait(hours=1)
    step_clock(time_machine, days=3), step_clock(time_machine, days=-3)
    assert (away_until(ana, 0), ana.seat.deadline) == (EVENING + 2 * DAY, EVENING + 3 * DAY)


@pytest.mark.parametrize("leaves_first", [True, False])
def test_a_holiday_given_up_while_the_clock_was_ahead_stays_over(table, time_machine, leaves_first):
    ana, _, _ = table(DEAL)
    step_clock(time_machine, seconds=0)
    if leaves_first:
        ok(go_away(ana.api, 5 * DAY))
    step_clock(time_machine, days=1)
    ok(go_away(ana.api, 5 * DAY)), ok(ana.api.delete("/me/away"))
    time_machine.shift(-DAY)
    assert ok(ana.api.get("/me"))["away_until"] is None
    tasks.sweep()
    assert (away_until(ana, 0), allowance(ana.api)) == (None, 30 * DAY)


def test_a_holiday_begun_in_an_outage_keeps_the_time_that_was_left_before_it(table, wait, time_machine):
    ana, _, _ = table(DEAL)
    wait(hours=4)
    time_machine.shift(DAY)
    ok(go_away(ana.api, 5 * DAY))
    tasks.sweep()
    ok(ana.api.delete("/me/away"))
    wait()
    assert (ana.causes, time_left(ana)) == ([], 20 * HOUR)


def test_a_holiday_stops_an_open_turn_and_everyone_sees_until_when(table, wait):
    ana, ben, _ = table(DEAL)
    wait(hours=4)
    me = ok(go_away(ana.api, 10 * DAY))
    assert (me["away_until"], allowance(ana.api)) == ("2031-01-20T16:30:00Z", 20 * DAY)
    wait(days=10, seconds=-1)
    during = ben.view()
    assert [seat["away_until"] for seat in during["seats"]] == [me["away_until"], None, None]
    wait(seconds=1)
    assert (away_until(ben, 0), time_left(ana), ana.causes) == (None, 20 * HOUR, [])
    assert ben.view()["you"]["revision"] > during["you"]["revision"]
    assert ok(ana.api.get("/me"))["away_until"] is None


def test_a_turn_that_begins_on_holiday_waits_for_its_end_and_for_the_morning(table):
    ana, ben, _ = table(DEAL, turn_seconds=3600)
    sleeps(ben), ok(go_away(ben.api, DAY + 3 * HOUR))
    ana.play("3C")
    assert time_left(ben) == DAY + 10.5 * HOUR


def test_a_holiday_does_not_touch_a_live_match(table):
    ana, _, _ = table(DEAL, turn_seconds=300)
    ok(go_away(ana.api, DAY))
    assert (time_left(ana), away_until(ana, 0)) == (timedelta(minutes=5), None)


def test_each_second_gained_is_a_second_spent_however_a_holiday_is_changed(table, wait):
    ana, _, _ = table(DEAL)
    for days in (5, 5, 20, 2):
        ok(go_away(ana.api, days * DAY))
        wait(days=1)
    for _ in range(2):
        ok(ana.api.delete("/me/away"))
    assert (time_left(ana), allowance(ana.api), away_until(ana, 0)) == (DAY, 26 * DAY, None)
    for _ in range(5):
        ok(go_away(ana.api, DAY)), wait(seconds=0.7), ok(ana.api.delete("/me/away")), wait(seconds=0.6)
    assert ana.seat.deadline - (EVENING + DAY) == 30 * DAY - allowance(ana.api)


def test_thirty_days_are_all_there_are_until_a_year_has_passed(guest, wait):
    ana = guest()
    assert refusal(go_away(ana, 30 * DAY + timedelta(seconds=1))) == (400, "invalid")
    ok(go_away(ana, 30 * DAY))
    wait(days=29)
    assert refusal(go_away(ana, 2 * DAY)) == (400, "invalid")
    wait(days=336)
    assert refusal(go_away(ana, HOUR)) == (400, "invalid")
    wait(days=10)
    assert allowance(ana) == 10 * DAY
    wait(days=20)
    ok(go_away(ana, 30 * DAY))
    assert len(ok(ana.get("/me/export"))["holidays"]) == 1


@pytest.mark.parametrize(
    "until",
    ["2031-01-10T12:30:00Z", "soon", "", None, 5, "9999-12-31T23:59:59-23:00", "0001-01-01T00:00+23:00"],
)
def test_an_end_that_is_past_or_unreadable_is_refused(guest, until):
    assert refusal(guest().put("/me/away", {"until": until})) == (400, "invalid")
    assert not Holiday.objects.exists()


@pytest.mark.parametrize(
    "until", ["2031-01-12", " 2031-01-12 00:00 ", "2031-01-11t15:00:00.250z", "2031-01-11T16:00+01:00"]
)
def test_an_end_with_no_offset_is_in_the_players_zone(guest, until):
    ana = guest()
    ok(ana.patch("/me/preferences", {"time_zone": "Asia/Tokyo"}))
    assert ok(ana.put("/me/away", {"until": until}))["away_until"] == "2031-01-11T15:00:00Z"


def test_a_lobby_and_a_paused_match_do_not_age_during_a_holiday(people, wait):
    (ana,) = people(1)
    (lobby,), (paused,), (later,) = (
        sit_down([ana], players=3),
        *(sit_down([ana], bots=["easy", "easy"]) for _ in range(2)),
    )
    paused.post("leave")
    wait(days=1)
    ok(go_away(ana, 30 * DAY))
    later.post("leave")
    wait(days=20)
    assert [expires_in(each).days for each in (lobby, paused, later)] == [16, 23, 24]
    ok(ana.delete("/me/away"))
    assert [expires_in(each).days for each in (lobby, paused, later)] == [6, 13, 14]


def test_a_holiday_comes_to_a_lobby_with_its_player_and_leaves_with_them(people):
    ana, ben = people(2)
    ok(go_away(ben, 10 * DAY))
    ana, ben = sit_down([ana, ben], players=3)
    assert (away_until(ana, 1), expires_in(ana)) == (EVENING + 10 * DAY, 17 * DAY)
    ben.post("leave")
    assert (away_until(ana, 1), expires_in(ana)) == (None, 7 * DAY)


def test_a_match_that_is_over_shows_no_holiday(table):
    players = table(DEAL)
    ok(go_away(players[0].api, DAY))
    assert [ok(each.post("cancel"))["seats"][0]["away_until"] is None for each in players] == [
        False,
        False,
        True,
    ]


def test_a_notice_that_is_still_unsent_gives_the_new_deadline(table, time_machine, wait, mailoutbox):
    ana, _, _ = table(DEAL)
    wait(seconds=0), time_machine.shift(3), tasks.sweep()
    ok(go_away(ana.api, 5 * DAY))
    wait(seconds=1)
    assert "You have until 16 January, 12:30 UTC." in mailoutbox[-1].body


def test_a_reminder_that_a_holiday_overtook_comes_at_its_end(table, wait, told):
    ana, _, _ = table(DEAL)
    sleeps(ana, "06:00", "08:00", "UTC")
    wait(hours=18)
    ok(go_away(ana.api, 5 * DAY + 2 * HOUR))
    wait(hours=3)
    assert REMINDER not in told(ana)
    wait(days=5)
    assert told(ana).count(REMINDER) == 1


def test_a_guest_brings_their_holiday_and_its_cost_to_an_account(guest, people, deals, wait):
    login = {"email": "own@example.org", "password": "three of clubs leads"}
    account, visitor = guest(), guest()
    ok(account.post("/auth/register", login), 201)
    deals(DEAL)
    seat, *_ = sit_down([visitor, *people(2)])
    ok(go_away(account, 10 * DAY)), wait(days=0), ok(go_away(visitor, 30 * DAY))
    wait(days=12)
    ok(visitor.post("/auth/login", login))
    ana = Player(account, seat.match_id)
    assert (away_until(ana, 0), time_left(ana), allowance(account)) == (EVENING + 20 * DAY, 9 * DAY, 0 * DAY)
