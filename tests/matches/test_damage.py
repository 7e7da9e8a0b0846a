"""A match whose stored rows are damaged is rebuilt where it can be, and breaks nothing else where not."""

import json

import pytest
from django.db import connection

from matches import tasks
from matches.models import Match, Move, Round, Seat
from matches.storage.store import locked
from matches.stream import reads
from tests.support.tables import ok, refusal, sit_down

JUNK = (None, "junk", 99, [], [99], [[99, "3C"]], [[7, 8, 9]], {"a": 1})


def write_text(model, column, text):
    with connection.cursor() as cursor:
        cursor.execute(f'UPDATE {model._meta.db_table} SET "{column}" = %s', [text])


def lose_snapshot_and(rows):
    Match.objects.update(snapshot={})
    rows.delete()


@pytest.fixture
def players(table):
    """In round 2. Cem has led the 3C, and Ana is to play."""
    ana, ben, cem = table("3C / 4C / 5C 6C", "5D 9D / 6D 10D / 3C JD", options={"swap": "none"})
    ben.play("4C"), cem.play("3C")
    return ana, ben, cem


def streamed(player):
    return [json.loads(change["view"]) for change in reads.views(player.user, reads.opening(player.user))]


def assert_everything_opens(player):
    for path in ("/matches", "/me/home", "/me/export", f"{player.path}/rules"):
        ok(player.api.get(path))
    assert streamed(player) == [player.view()]
    for path in ("events", "steps", "tips", "plays", "plan/draft", "review", "rematch", "messages"):
        assert player.api.get(f"{player.path}/{path}").status_code in (200, 409)


@pytest.mark.parametrize("text", [None, "", '{"format": 1, "hands": ["5', "{}", "[1]", '{"format": 0}'])
def test_a_damaged_snapshot_is_rebuilt_from_the_moves_and_mended_by_the_next(players, text):
    ana, *_ = players
    before = ana.view()
    write_text(Match, "snapshot", text)
    assert ana.view() == before
    assert_everything_opens(ana)
    ana.play("5D")
    assert Match.objects.get().snapshot["hands"] == ["9D", "6D 10D", "JD"]


def test_no_part_of_a_snapshot_can_break_a_view(players):
    ana, *_ = players
    sound, hand = Match.objects.get().snapshot, ana.view()["you"]["hand"]
    for part in sound:
        for junk in JUNK:
            Match.objects.update(snapshot=sound | {part: junk})
            assert ana.view()["you"]["hand"] == hand, (part, junk)


def test_a_finished_endless_match_is_rebuilt_with_its_last_round(table):
    ana, ben, _ = table("3C / 4C / 5C 6C", options={"rounds": None})
    ok(ana.post("last-round")), ben.play("4C")
    before = ana.view()
    Match.objects.update(snapshot={})
    assert ana.view() == before


BEYOND_REPAIR = {
    "options": lambda: Match.objects.update(options={"decks": 99}),
    "no options": lambda: write_text(Match, "options", "null"),
    "options that are not JSON": lambda: write_text(Match, "options", "{"),
    "snapshot and a move": lambda: lose_snapshot_and(Move.objects.filter(seq=2)),
    "snapshot and deals": lambda: lose_snapshot_and(Round.objects.all()),
}


@pytest.mark.parametrize("fault", BEYOND_REPAIR)
def test_a_match_beyond_repair_is_listed_and_any_player_can_cancel_it(wait, players, fault):
    ana, ben, _ = players
    BEYOND_REPAIR[fault]()
    evidence = Match.objects.get().snapshot
    assert_everything_opens(ana)
    assert refusal(ana.send("play", "5D")) == (409, "match_damaged")
    wait(days=2)
    assert ana.seat.timeouts == 0
    assert ok(ben.post("cancel"))["status"] == "cancelled"
    assert_everything_opens(ana)
    assert refusal(ana.api.get(f"{ana.path}/record")) == (409, "match_damaged")
    assert Match.objects.get().snapshot == evidence


def test_a_damaged_lobby_breaks_nobodys_list_of_open_tables(people):
    ana, ben = people(2)
    sit_down([ana], players=3, open=True)
    write_text(Match, "options", "{")
    ok(ben.get("/tables"))


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Move.objects.update(cards="??"),
        lambda: write_text(Round, "hands", "{"),
        lambda: write_text(Match, "previous_places", "7"),
    ],
)
def test_play_and_the_stream_go_on_without_the_history(table, damage):
    (ana,) = table("3C KC / 4C 9C / 5C 10C", bots=["normal", "normal"])
    ana.play("3C")
    damage()
    tasks.play_bots(ana.match_id)
    assert ana.view()["your_turn"]
    assert json.loads(reads.latest(ana.user, ana.match_id, 1)["view"]) == ana.view()
    assert refusal(ana.api.get(f"{ana.path}/events")) == (409, "match_damaged")


@pytest.mark.parametrize("text", ["{", "[1]", '{"action": "play"}'])
def test_a_damaged_standing_order_is_dropped(players, text):
    ana, *_ = players
    write_text(Seat, "order", text)
    assert ana.play("5D")["to_move"] == [1]


def test_a_document_changed_in_place_is_saved(players):
    _, ben, _ = players
    ok(ben.order("play", "6D"))
    with locked(ben.table.match.uuid) as table:
        table.seats[1].order["cards"][0] = "10D"
        table.match.options["rounds"] = 9
    view = ben.view()
    assert (view["you"]["order"]["cards"], view["options"]["rounds"]) == (["10D"], 9)


def test_a_game_changed_without_an_event_is_saved_and_one_only_read_is_not(players):
    ana, *_ = players
    match = ana.table.match
    for last_round in (None, 3):
        with locked(match.uuid) as table:
            table.game.last_round = last_round
    assert (ana.view()["last_round"], ana.table.match.revision) == (3, match.revision + 1)


def test_a_match_beyond_repair_keeps_nobody_from_leaving_or_deleting_their_account(players):
    ana, ben, cem = players
    BEYOND_REPAIR["options"]()
    ok(ana.post("leave"), 204), ok(ben.api.delete("/me"), 204)
    assert (cem.view()["damaged"], ok(ana.post("cancel"))["status"]) == (True, "cancelled")
