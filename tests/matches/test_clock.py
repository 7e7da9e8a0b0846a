from datetime import datetime, timedelta

from django.utils import timezone

from matches import tasks
from matches.models import Match
from matches.services import clock
from matches.stream import reads
from tests.support.tables import ok, refusal, run_bots, sit_down

DEAL = "3C 4D 9C 9D KC / 4C 7C 8C 8D QD / 5C 6D 10C JD AS"
TURN, REMINDER, REPLACED = "It is your turn", "Your time is running out", "A bot has taken your seat"


def time_left(player):
    return datetime.fromisoformat(player.view()["deadline"]) - timezone.now()


def miss_two_turns(ana, ben, cem, wait):
    wait(days=1)
    ben.play("4C"), cem.play("5C")
    wait(days=1)


def test_a_deadline_passes_with_no_request_made_and_not_before(wait, table):
    ana, _, _ = table(DEAL)
    assert time_left(ana) == timedelta(days=1)
    wait(days=1, seconds=-1)
    assert ana.causes == []
    wait(seconds=1)
    assert (ana.causes, ana.view()["pile"]["cards"]) == (["Timeout"], ["3C"])


def test_a_late_move_stands_until_the_timeout_is_stored(wait, table, time_machine):
    ana, _, _ = table(DEAL, turn_seconds=5)
    time_machine.shift(60)
    ana.play("KC")
    assert ana.causes == ["Person"]


def test_both_givers_of_a_swap_can_time_out(wait, table):
    _, ben, cem, dana = table("3C / 4C / 5C / 6C 7C", "3C 5D 9C / 4C 9D / 6C KD / 7C AH 2S")
    ben.play("4C"), cem.play("5C")
    wait(days=1)
    assert (dana.view()["you"]["hand"], dana.view()["to_move"]) == (["3C", "5D", "7C"], [3])


def test_one_reminder_comes_before_the_deadline(wait, table, told):
    ana, _, _ = table(DEAL)
    for _ in range(23):
        wait(hours=1)
    assert told(ana)[1:] == [TURN, REMINDER]


def test_a_player_at_the_table_is_told_only_if_they_then_do_not_move(wait, table, queued):
    ana, ben, cem = table(DEAL)
    ana.play("3C"), ben.pass_(), cem.play("5C")
    wait(seconds=10)
    assert queued(ana, "your_turn") == 0
    wait(seconds=20)
    assert queued(ana, "your_turn") == 1


def test_a_bot_holds_the_seat_after_two_timeouts_and_any_move_takes_it_back(wait, table, told):
    ana, ben, cem = table(DEAL)
    miss_two_turns(ana, ben, cem, wait)
    wait(minutes=10)
    assert (ben.view()["seats"][0]["bot"], ben.view()["host"], told(ana)[-1]) == ("normal", 1, REPLACED)

    ben.play("7C"), cem.pass_()
    assert refusal(ana.send("play", "4D")) == (422, "too_low")
    assert ana.seat.bot == "normal"
    assert ana.play("KC")["seats"][0]["bot"] is None


def test_a_move_between_timeouts_starts_the_count_again(wait, table):
    ana, ben, cem = table(DEAL)
    wait(days=1)
    ben.play("4C"), cem.play("5C"), ana.pass_(), ben.play("7C"), cem.pass_()
    wait(days=1)
    assert (ana.causes.count("Timeout"), ana.seat.bot) == (2, "")


def test_a_forced_pass_between_timeouts_counts_neither_way(wait, table):
    ana, ben, cem = table("3C 9C 9D / 4C 2C 8D / 5C 6D 10C")
    wait(days=1)
    ben.play("2C"), ben.play("4C"), cem.play("5C")
    assert (ana.causes.count("Forced Pass"), ana.seat.bot) == (2, "")
    wait(days=1)
    assert ana.seat.bot == "normal"


def test_play_pauses_while_no_person_holds_a_seat(wait, table):
    (ana,) = table(DEAL, bots=["easy", "easy"])
    ana.play("3C")
    ok(ana.post("leave"), 204)
    tasks.play_bots(ana.match_id)
    wait(days=1)
    assert (ana.view()["paused"], ana.causes) == (True, ["Person"])

    assert ok(ana.post("reclaim"))["expires_at"] is None
    wait(seconds=5)
    assert "Bot" in ana.causes


def test_a_match_for_one_person_has_no_clock(wait, table):
    (ana,) = table(DEAL, bots=["easy", "easy"], turn_seconds=5)
    wait(days=100)
    assert (ana.view()["deadline"], ana.view()["status"], ana.causes) == (None, "active", [])


def test_an_outage_extends_open_deadlines_by_its_length_once(wait, table, told):
    ana, _, _ = table(DEAL)
    wait(hours=1)
    wait(days=3, outage=True)
    tasks.sweep()
    assert (time_left(ana), ana.causes) == (timedelta(hours=23), [])
    assert REMINDER not in told(ana)


def test_lobbies_and_paused_matches_are_cancelled_at_their_stated_time(wait, people):
    (ana,) = people(1)
    (lobby,), (paused,) = sit_down([ana], players=3), sit_down([ana], bots=["easy", "easy"])
    ok(paused.post("leave"), 204)
    for match in (lobby, paused):
        wait(
            seconds=(datetime.fromisoformat(match.view()["expires_at"]) - timezone.now()).total_seconds() - 1
        )
        assert match.view()["status"] != "cancelled"
        wait(seconds=1)
        assert match.view()["status"] == "cancelled"


def test_a_broken_match_holds_up_no_other(wait, table, caplog):
    broken, sound = table(DEAL)[0], table(DEAL)[0]
    Match.objects.filter(uuid=broken.match_id).update(options={"decks": 99})
    wait(days=1)
    assert sound.causes == ["Timeout"]
    assert broken.match_id in caplog.text


def test_a_match_over_weeks_outlasts_a_vanishing_and_a_deletion(wait, table, told):
    ana, ben, cem, dana = table(players=4, options={"rounds": 2})
    began, present = timezone.now(), [ana, cem, dana]  # Ben has vanished.

    def play_until(done):
        for _ in range(600):
            if done():
                return
            wait(hours=6)
            any(player.take_turn() for player in present)
            run_bots(ana)
        raise AssertionError("The match stalled")

    play_until(lambda: ben.seat.bot)
    ok(present.pop().api.delete("/me"), 204)
    play_until(lambda: ana.table.game.round == 2)
    heard_while_away = told(ben)
    ok(ben.post("reclaim"))
    present.append(ben)
    play_until(lambda: ana.table.match.is_over)
    wait(hours=1)

    view = ana.view()
    assert (view["status"], [seat["bot"] for seat in view["seats"]]) == (
        "finished",
        [None, None, None, "normal"],
    )
    assert timezone.now() - began > timedelta(weeks=2)
    assert heard_while_away[1:] == [TURN, REMINDER, TURN, REMINDER, REPLACED]
    assert [told(each)[-1] for each in present] == ["Your match is over"] * 3
    assert REMINDER not in told(ana)
    assert "Your match is over" not in told(dana)


def test_leaving_and_coming_back_gains_no_time_and_tells_nothing_twice(wait, table, queued):
    ana, ben, _ = table(DEAL)
    wait(hours=17)
    ana.post("leave")
    assert ben.view()["deadline"] is None
    ana.post("reclaim")
    wait(minutes=1)
    assert (time_left(ana), queued(ana, "your_turn")) == (timedelta(hours=6, minutes=59), 1)


def test_a_turn_starts_afresh_after_a_pause(wait, table):
    ana, ben, cem = table(DEAL)
    ana.post("leave"), ben.post("leave"), cem.post("leave")
    wait(days=3)
    ben.post("reclaim"), ana.post("reclaim")
    assert time_left(ana) == timedelta(days=1)


def test_a_short_turn_is_announced_before_its_reminder_to_someone_at_the_table(wait, table, queued):
    ana, _, _ = table(DEAL, turn_seconds=30)
    for _ in range(3):
        reads.mark_present({ana.user.pk: "en"}), wait(seconds=5)
    assert (queued(ana, "your_turn"), queued(ana, "reminder")) == (1, 0)


def test_an_extension_is_a_change_for_streams_to_find(wait, table):
    ana, _, _ = table(DEAL)
    wait(minutes=1)
    revision = ana.table.match.revision
    wait(hours=1, outage=True)
    assert ana.table.match.revision == revision + 1


def slowed(monkeypatch, name, time_machine, seconds):
    work = getattr(clock, name)
    monkeypatch.setattr(clock, name, lambda *args, **kw: (work(*args, **kw), time_machine.shift(seconds)))


def test_a_slow_extension_is_not_the_next_outage(wait, table, time_machine, monkeypatch):
    ana, _, _ = table(DEAL)
    deadline = ana.seat.deadline
    slowed(monkeypatch, "revise", time_machine, 4)
    wait(seconds=10, outage=True)
    tasks.sweep()
    assert ana.seat.deadline - deadline == timedelta(seconds=10)


def test_a_slow_batch_is_no_outage(wait, table, time_machine, monkeypatch):
    ana, *_ = (table(DEAL)[0] for _ in range(3))
    deadline = ana.seat.deadline
    slowed(monkeypatch, "_serve", time_machine, 2)
    wait(minutes=1)
    tasks.sweep()
    assert ana.seat.deadline == deadline


def step_clock(time_machine, **by):
    time_machine.shift(timedelta(**by))
    tasks.sweep()


def test_a_clock_stepped_back_leaves_a_turn_no_longer_than_a_turn(wait, table, time_machine, queued):
    ana, _, _ = table(DEAL, turn_seconds=60)
    wait(seconds=10)
    step_clock(time_machine, hours=-1)
    wait(seconds=59)
    assert (ana.causes, queued(ana, "your_turn")) == ([], 1)
    wait(seconds=1)
    assert ana.causes == ["Timeout"]


def test_a_clock_stepped_back_keeps_a_deadline_that_is_still_possible(wait, table, time_machine):
    ana, _, _ = table(DEAL)
    wait(hours=5)
    deadline = ana.seat.deadline
    step_clock(time_machine, hours=-1)
    assert ana.seat.deadline == deadline


def test_a_clock_stepped_forward_and_put_right_costs_and_stalls_nobody(wait, table, time_machine):
    ana, _, _ = table(DEAL)
    wait(hours=5)
    step_clock(time_machine, days=3)
    step_clock(time_machine, days=-3)
    assert (ana.causes, time_left(ana)) == ([], timedelta(days=1))


def test_a_move_on_its_way_as_the_clock_is_stepped_forward_costs_nobody_a_turn(wait, table, time_machine):
    ana, ben, _ = table(DEAL)
    wait(hours=5)
    step_clock(time_machine, days=3)
    time_machine.shift(timedelta(days=-3))  # The move read the time before the step, and is stored after it.
    ana.play("3C")
    step_clock(time_machine, days=3)
    assert ("Timeout" in ben.causes, time_left(ben)) == (False, timedelta(days=1))


def test_a_clock_stepped_back_stalls_neither_bots_nor_tickets(wait, table, time_machine):
    (ana,) = table(DEAL, bots=["easy", "easy"])
    wait(seconds=1)
    ana.play("3C")
    ok(ana.api.post("/quick-match", {"ruleset": "classic", "players": 3, "wait_seconds": 5}), 201)
    step_clock(time_machine, hours=-1)
    wait(seconds=5)
    assert "Bot" in ana.causes
    assert ok(ana.api.get("/quick-match"))["match"]


def test_a_clock_stepped_back_holds_up_no_notice(wait, table, time_machine, told, settings):
    settings.EMAIL_WAIT = timedelta(seconds=30)
    ana, ben, _ = table(DEAL)
    wait(seconds=5)
    ok(ana.post("messages", {"text": "hi"}), 201)
    assert TURN not in told(ana)
    step_clock(time_machine, hours=-1)
    wait(minutes=1), wait(minutes=1)
    assert TURN in told(ana)
    assert "New messages" in told(ben)


def test_two_workers_whose_clocks_differ_see_no_outage(wait, table, time_machine):
    ana, _, _ = table(DEAL)
    wait(seconds=1)
    deadline = ana.seat.deadline
    for _ in range(3):
        step_clock(time_machine, seconds=-3)
        step_clock(time_machine, seconds=5)
    assert ana.seat.deadline == deadline
