"""Catching up: what a player is told on coming back, and the table at each step."""

import gzip
import json
from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.db import connection

from matches.models import Cause, Match, Note
from matches.queries import events
from matches.services import notes, play
from matches.storage.store import table_stored
from president.engine import RULESETS
from tests.support.tables import ok, play_out, refusal, run_bots, sit_down

DEAL = "3C 9C KC AC / 4C 7D 10C QC / 5C 7H JC 2C"


def catch_up(player, query=""):
    return ok(player.api.get(f"{player.path}/steps?{query}"))


def steps(player, query="after=0"):
    pages = [catch_up(player, query)]
    while pages[-1]["next"]:
        pages.append(ok(player.api.get(pages[-1]["next"])))
    return [step for page in pages for step in page["results"]]


def texts(player):
    """Those since the first deal."""
    return [step["text"] for step in steps(player, "after=1")]


def mark(player, step):
    return player.api.put(f"{player.path}/seen", {"step": step})


def test_one_call_gives_what_came_since_the_mark(table):
    ana, ben, cem = table(DEAL)
    ana.play("3C")
    ok(mark(ana, catch_up(ana)["last"]), 204)
    ben.play("4C"), cem.pass_()
    told = catch_up(ana)
    assert [step["text"] for step in told["results"]] == ["Ben plays 4C.", "Cem passes."]
    assert (told["seen"], told["last"], told["next"], told["view"]) == (2, 4, None, ana.view())
    assert told["results"][0]["parts"] == [
        {"text": "Ben", "seat": 1},
        {"text": " plays "},
        {"text": "4C", "card": "4C"},
        {"text": "."},
    ]
    assert [step["step"] for step in catch_up(ana, "recent=3")["results"]] == [2, 3, 4]
    assert len(catch_up(ben)["results"]) == 4


def test_steps_are_compressed_with_no_proxy_to_do_it(table, client):
    ana, *_ = table(DEAL)
    headers = {"Authorization": f"Bearer {ana.api.token}", "Accept-Encoding": "gzip"}
    answer = client.get(f"/api/v1{ana.path}/steps", headers=headers)
    assert (answer["Content-Encoding"], answer["Vary"]) == ("gzip", "Accept-Encoding, Accept-Language")
    assert json.loads(gzip.decompress(answer.content)) == catch_up(ana)


def test_a_mark_is_safe_twice_and_late_and_changes_no_view(table):
    ana, ben, _ = table(DEAL)
    ana.play("3C"), ben.play("4C")
    before = ana.view(), ben.view(), ana.table.match.revision
    for step in (3, 3, 1):
        ok(mark(ana, step), 204)
        assert catch_up(ana)["seen"] == 3
    assert refusal(mark(ana, 4)) == (400, "invalid")
    assert (ana.view(), ben.view(), ana.table.match.revision) == before


def test_only_a_player_at_the_table_can_catch_up(table, guest):
    ana, *_ = table(DEAL)
    stranger = guest("Zoe")
    assert refusal(stranger.get(f"{ana.path}/steps")) == (404, "not_found")
    assert refusal(stranger.put(f"{ana.path}/seen", {"step": 1})) == (404, "not_found")


def test_missed_deadlines_are_told_with_their_time_and_cost(table, wait):
    ana, ben, cem = table(DEAL, turn_seconds=60)
    deadline = ana.view()["deadline"]
    wait(seconds=60)
    assert texts(ana) == [
        "Your time runs out, so the clock plays 3C for you.",
        "If you miss your next deadline too, a bot takes your seat. "
        "Once it has moved, the match counts as your loss.",
    ]
    assert [step["at"] for step in steps(ana, "after=1")] == [deadline, deadline]
    assert texts(ben) == ["Ana runs out of time, so the clock plays 3C."]
    ben.play("4C"), cem.play("5C")
    wait(seconds=60)
    assert texts(ana)[-2:] == [
        "Your time runs out, so the clock passes for you.",
        "You have missed two deadlines in a row, so a bot takes your seat.",
    ]
    assert texts(ben)[-1] == "Ana has missed two deadlines in a row, so a bot takes the seat."
    ben.play("7D"), cem.play("JC")
    run_bots(ben)
    assert any(text.startswith("The bot in your seat") for text in texts(ana))
    ok(ana.post("reclaim"))
    assert texts(ana)[-1] == "You take your seat back from the bot."
    assert [event["seq"] for event in ana.events()] == list(range(1, ana.view()["version"] + 1))


def test_a_dropped_order_is_told_to_its_seat_alone(table, both_move_paths):
    ana, ben, cem = table(DEAL)
    ok(cem.order("play", "5C"))
    ana.play("3C"), ben.play("QC")
    assert texts(cem)[-1] == "Your order to play 5C is dropped, as it does not answer the pile."
    assert texts(ana) == ["You play 3C.", "Ben plays QC."]
    assert catch_up(ana)["last"] == ana.view()["version"]
    exported = [ok(player.api.get("/me/export"))["game"]["notes"] for player in (ana, cem)]
    assert [[note["cards"] for note in each] for each in exported] == [[], [["5C"]]]


def test_an_order_that_its_trick_outran_is_told(table):
    ana, _, cem = table("8C 3C 3D / 4C 9C / 5C 10C", options={"eight_cut": True})
    ok(cem.order("play", "10C"))
    ana.play("8C")
    assert texts(cem)[-1] == "Your order to play 10C is dropped, as the trick has ended first."


def test_a_cause_is_shown_to_others_only_if_they_could_work_it_out(table):
    ana, ben, cem = table("KC KD 3C 3D / 4C 5D 6H / 5C")
    ben.set_auto_pass()
    ana.play("KC KD")

    def causes(player):
        return [event["cause"] for event in player.events() if "cause" in event][:3]

    assert causes(ana) == ["person", None, "forced"]
    assert causes(ben) == [None, "auto_pass", "forced"]
    assert "Your hand has no answer, so a pass is made for you." in texts(ben)
    assert "Ben passes." in texts(cem)
    assert "Everyone can see that you cannot answer, so a pass is made for you." in texts(cem)


def test_an_order_and_a_plan_are_named_to_their_seat_alone(table):
    ana, ben, cem = table(DEAL)
    ok(ben.order("play", "4C"))
    ok(cem.api.put(f"{cem.path}/plan", {"version": 1, "answers": [{"cards": ["JC"]}]}))
    ana.play("3C")
    assert texts(ana) == ["You play 3C.", "Ben plays 4C.", "Cem plays JC."]
    assert [event["cause"] for event in ana.events(1)] == ["person", None, None]
    assert (texts(ben)[1], ben.events(1)[1]["cause"]) == ("Your standing order plays 4C.", "order")
    assert (texts(cem)[2], cem.events(1)[2]["cause"]) == ("Your plan plays JC.", "plan")


def test_every_cause_has_a_name():
    assert events.CAUSES.keys() == set(Cause)


def test_the_stream_gives_the_events_that_the_list_does(table, wait):
    streamed = {0: [], 1: [], 2: []}

    def hear(table, **_):
        for seat, heard in streamed.items():
            heard += events.just_made(table, seat)

    table_stored.connect(hear)
    players = table("3C 3D / 4C 4D / 5C 6C", "3C 4D 9C / 4C 8D / 5C KC AC", options={"rounds": 2})
    players[1].set_auto_pass()
    wait(days=2)
    play_out(*players)
    assert list(streamed.values()) == [player.events() for player in players]
    assert {event.get("cause") for event in streamed[0]} == {None, "person", "timeout", "forced"}


def test_a_skip_stays_in_the_view_until_that_seat_moves(table):
    ana, ben, cem = table("3C 7C KC AC / 4C 7D 10C / 5C JC QC 2C", options={"equal_play": "skips"})
    ana.play("7C"), ben.play("7D")
    assert texts(cem)[-1] == "You are skipped, as the play equals the one before."
    assert [step["table"]["skipped"] for step in steps(cem)][-2:] == [[], [{"seat": 2, "why": "equal_play"}]]
    ana.play("KC"), ben.pass_()
    assert ana.view()["skipped"] == [{"seat": 2, "why": "equal_play"}]
    assert cem.pass_()["skipped"] == []


@pytest.fixture
def swapping(table):
    """In round 2, Cem's two best have gone to Ana, who has yet to give back."""
    players = table("3C / 4C / 5C 6C", "3C 4D 9C / 4C 8D / 5C KC AC", options={"rounds": 2, "swap": "free"})
    players[0].take_turn(), players[1].take_turn()
    return players


def test_the_view_holds_your_swap_and_no_one_elses(swapping):
    ana, ben, cem = swapping
    assert ana.view()["you"]["swap"] == {"seat": 2, "got": ["KC", "AC"], "gave": []}
    ana.give("3C 4D")
    assert cem.view()["you"]["swap"] == {"seat": 0, "got": ["3C", "4D"], "gave": ["KC", "AC"]}
    assert ben.view()["you"]["swap"] is None
    assert [(event["cause"], event["cards"]) for event in ben.events() if event["type"] == "gave"] == [
        ("forced", None),
        (None, None),
    ]


def test_swapped_cards_leave_one_hand_for_the_other(swapping):
    ana, ben, cem = swapping
    ana.give("3C 4D")
    assert {step["table"]["hands"] is None for step in steps(ben)} == {True}
    play_out(ana, ben, cem)
    swap = [step["table"] for step in steps(ben) if step["event"]["type"] in ("dealt", "gave")][1:]
    assert [(" ".join(table["hands"][0]), " ".join(table["hands"][2])) for table in swap] == [
        ("3C 4D 9C", "5C KC AC"),
        ("3C 4D 9C KC AC", "5C"),
        ("9C KC AC", "3C 4D 5C"),
    ]
    assert [seat["title"] for seat in swap[0]["seats"]] == ["president", "citizen", "scum"]


MORE_RULES = {"top_rank": "bombs", "rounds": 3} | dict.fromkeys(
    ("jack_back", "five_skip", "nine_reverse", "seven_pass", "ten_discard", "bankruptcy", "four_clears"), True
)


@pytest.mark.parametrize(
    ("ruleset", "options"), [*((name, {}) for name in RULESETS), ("daifugo", MORE_RULES)]
)
def test_each_step_has_the_table_as_it_then_stood(table, monkeypatch, ruleset, options):
    monkeypatch.setattr(play, "SystemRandom", lambda: Random(ruleset))
    (ana,) = table(ruleset=ruleset, players=4, bots=["easy"] * 3, options={"rounds": 2} | options)
    views = []
    while not views or views[-1]["status"] == "active":
        ana.take_turn(), run_bots(ana)
        views.append(ana.view())
    told = steps(ana)
    assert [step["event"] for step in told] == ana.events()
    for view in views:
        stood = dict(told[view["version"] - 1]["table"])
        assert stood.pop("hand") == stood.pop("hands")[0] == view["you"]["hand"]
        assert all(a.items() <= b.items() for a, b in zip(stood.pop("seats"), view["seats"], strict=True))
        assert stood == {name: view[name] for name in stood}
    for event, stood in ((step["event"], step["table"]) for step in told):
        assert [seat["cards_left"] for seat in stood["seats"]] == list(map(len, stood["hands"]))
        if event["type"] == "played":  # Even one that ends its trick or its round.
            assert stood["pile"] == {"seat": event["seat"], "cards": event["cards"]}
            assert stood["seats"][event["seat"]]["place"] is None
        if event["type"] in ("revolution", "jack_back"):
            assert stood["pile"]["seat"] == event["seat"]
        if event["type"] == "nine_reverse":
            assert stood["direction"] == event["direction"]
        if event["type"] in ("went_out", "bankruptcy"):
            assert stood["seats"][event["seat"]]["place"] == event["place"]
        if event["type"] == "round_ended":
            assert (stood["round"], [seat["score"] for seat in stood["seats"]]) == (
                event["round"],
                event["scores"],
            )


def test_gifts_and_discards_in_play_say_what_they_are_for(table):
    ana, ben, cem = table(
        "3C 3D 7C KC / 4C 4D 10C / 5C 6C JC", options={"seven_pass": True, "ten_discard": True}
    )
    ana.play("7C"), ana.give("3C"), ben.play("10C"), ben.give("4C")
    assert texts(ben) == [
        "Ana plays 7C.",
        "For playing a 7, Ana gives you 3C.",
        "You play 10C.",
        "For playing a 10, you discard 4C.",
    ]
    assert texts(cem)[1] == "For playing a 7, Ana gives a card to Ben."
    assert [event["cause"] for event in ben.events(1)] == [None, None, "person", "person"]
    assert ben.view()["you"]["swap"] is None


def test_a_declared_joker_leaves_the_hand_as_a_joker(table):
    ana, *_ = table("3C 4C JK / 5C 5D 6C / 7C 7D 8H", options={"jokers": 1, "joker_role": "wild"})
    ana.play("3C JK=3H")
    assert steps(ana)[-1]["table"]["hand"] == ["4C"]


def test_a_bankrupt_hand_stays_until_its_own_step(table):
    deals = "3C 3D / 4C 4D / 5C 6C", "4C 5D 6H / 3C 3D / 3H 3S"
    players = table(*deals, options={"rounds": 2, "bankruptcy": True, "swap": "none"})
    players[0].play("3C 3D"), players[1].play("4C 4D"), players[2].play("3H 3S")
    ending = {step["event"]["type"]: step["table"] for step in steps(players[0])}
    president = [ending[name]["seats"][0] for name in ("went_out", "bankruptcy")]
    assert [(seat["cards_left"], seat["place"], seat["out_by"]) for seat in president] == [
        (3, None, None),
        (0, 3, "bankruptcy"),
    ]


def test_steps_can_be_read_from_any_point_in_pages(swapping):
    ana, ben, cem = swapping
    ok(ben.post("leave"), 204), ok(ben.post("reclaim"))
    ana.give("3C 4D")
    ok(ben.post("leave"), 204), ok(ben.post("reclaim"))
    everything = steps(cem)
    assert [step["step"] for step in everything] == list(range(1, cem.view()["version"] + 5))
    for after in range(len(everything) + 2):
        assert steps(cem, f"after={after}&limit=2") == everything[after:]
    assert steps(cem, f"after={len(everything)}&recent=5&limit=2") == everything[-5:]


def test_a_cancellation_is_a_step_that_has_to_be_seen(table, people):
    players = table(DEAL)
    ok(mark(players[0], 1), 204)
    assert not players[0].seat.has_unseen
    for player in players:
        ok(player.post("cancel"))
    assert players[0].seat.has_unseen
    assert texts(players[0]) == ["The match is cancelled, as everyone at the table has asked."]

    host, friend = sit_down(people(2), players=3)
    ok(host.post("cancel"))
    assert [(step["text"], step["table"]) for step in steps(friend)] == [("The match is cancelled.", None)]


def test_an_upgrade_tells_nobody_again_of_what_they_have_played(table, finished):
    ana, ben, cem = table(DEAL)
    ana.play("3C"), ben.play("4C")
    over, *_ = finished()
    import_module("matches.migrations.0011_mark_seen").mark_seen(apps, connection.schema_editor())
    assert not over.seat.has_unseen
    assert [step["text"] for step in catch_up(ben)["results"]] == ["You play 4C."]
    assert len(catch_up(cem)["results"]) == 3


def test_leaving_and_coming_back_cannot_pile_up_notes(table, monkeypatch):
    monkeypatch.setattr(notes, "MOST_AHEAD_OF_PLAY", 3)
    ana, ben, _ = table(DEAL)
    for _ in range(5):
        ok(ben.post("leave"), 204), ok(ben.post("reclaim"))
    assert texts(ana) == ["A bot takes over from Ben.", "Ben takes the seat back from the bot."] * 2
    Match.objects.all().delete()
    assert not Note.objects.exists()
