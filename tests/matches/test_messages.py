"""Talk at a table: who may say what, who sees it, and who is told."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import Notice, Report
from accounts.services import accounts
from matches.models import Match, Message, Ticket
from matches.queries.messages import said_within
from matches.services import cleanup
from matches.stream.hub import LATELY
from matches.stream.listener import Listener
from tests.support.staff import Staff
from tests.support.tables import Player, ok, refusal, sit_down

MARKUP = '<img src=x onerror="alert(1)"> {others} &amp; %s'
WISH = {"ruleset": "classic", "players": 3, "wait_seconds": 60}


def say(player, text, key=None):
    headers = {"Idempotency-Key": key} if key else None
    return player.api.post(f"{player.path}/messages", {"text": text}, headers=headers)


def talk(player, query=""):
    return ok(player.api.get(f"{player.path}/messages{query}"))


def texts(player, query=""):
    return [message["text"] for message in talk(player, query)["results"]]


def read(player, **body):
    return ok(player.api.put(f"{player.path}/messages/read", body))["unread_messages"]


def block(player, other):
    ok(player.api.put(f"/me/blocks/{other.user.pk}"), 204)


def report(player, other, **more):
    body = {"user_id": str(other.user.pk), "reason": "harassment", "match_id": player.match_id} | more
    return Report.objects.get(pk=ok(player.api.post("/reports", body), 201)["id"])


def quick_match(people):
    tickets = [each.post("/quick-match", WISH).json() for each in people]
    return [Player(each, tickets[-1]["match"]) for each in people]


def test_a_message_reaches_the_table_as_it_was_typed_and_nobody_else(table, guest):
    ana, ben, _ = table()
    view = ben.view()
    sent = ok(say(ana, f"  {MARKUP}\r\n👩‍👩‍👧 مرحبا "), 201)
    assert (sent["name"], sent["text"], sent["phrase"]) == ("Ana", f"{MARKUP}\n👩‍👩‍👧 مرحبا", None)
    assert talk(ben)["results"] == [sent]
    assert ben.view() == view

    outsider = Player(guest(), ana.match_id)
    answers = say(outsider, "hi"), outsider.api.get(f"{ana.path}/messages")
    assert set(map(refusal, [*answers, outsider.api.put(f"{ana.path}/messages/read")])) == {
        (404, "not_found")
    }


def test_talk_goes_on_in_the_lobby_and_after_the_match(finished, people):
    ana, ben, _ = finished()
    (host,) = sit_down(people(1), players=3)
    ok(say(ana, "gg"), 201), ok(say(host, "anyone?"), 201)
    assert (texts(ben), texts(host)) == (["gg"], ["anyone?"])


@pytest.mark.parametrize(
    "body",
    [{}, {"text": "a", "phrase": "hello"}, {"phrase": "nope"}]
    + [{"text": text} for text in ("", " \n", "\u200b", "a" * 281, "a\x00", "a\x1b", "\u202ea", 5, None)],
)
def test_what_is_no_message_is_refused(table, body):
    ana, *_ = table()
    assert refusal(ana.post("messages", body)) == (400, "invalid")


@pytest.mark.parametrize("text", ["you TOAD!", "ｔｏａｄ", "to\u200bad", "a\ntoad"])
def test_the_word_filter_covers_messages(table, settings, text):
    settings.BANNED_WORDS = "toad"
    ana, *_ = table()
    assert "not allowed" in say(ana, text).json()["errors"]["text"][0]
    ok(say(ana, "toadstool"), 201)


def test_a_retry_is_the_same_message_and_costs_nothing(table, rate_limits):
    ana, ben, _ = table()
    rate_limits(message="2/minute")
    first = ok(say(ana, "hi", "one"), 201)
    assert ok(say(ana, "hi", "one"), 201) == first
    assert refusal(say(ana, "ho", "one")) == (422, "idempotency_key_reused")
    ok(say(ana, "hi", "two"), 201), ok(say(ben, "hey", "one"), 201)
    assert refusal(say(ana, "more")) == (429, "rate_limited")
    assert ok(say(ana, "hi", "one"), 201) == first
    assert texts(ben) == ["hi", "hi", "hey"]


def test_messages_are_paged_either_way_and_a_number_is_never_used_again(table):
    ana, ben, cem = table()
    say(ana, "a"), say(ana, "b")
    last = say(cem, "c").json()["seq"]
    assert texts(ben, "?after=1") == ["b", "c"]
    page = talk(ben, "?newest_first=true&limit=2")
    assert [each["text"] for each in page["results"] + ok(ben.api.get(page["next"]))["results"]] == [*"cba"]
    cem.api.delete("/me")
    say(ana, "d")
    assert texts(ben, f"?after={last}") == ["d"]


def test_unread_counts_are_in_lists_and_only_go_down_when_marked(table):
    ana, ben, _ = table()
    say(ana, "a"), say(ana, "b"), say(ben, "own")
    assert [talk(ben)["unread_messages"] for _ in range(2)] == [2, 2]
    assert ok(ben.api.get("/matches"))["results"][0]["unread_messages"] == 2
    home = ok(ben.api.get("/me/home"))
    assert [each["unread_messages"] for each in home["your_turn"] + home["waiting"]] == [2]
    assert [read(ben, seq=1), read(ben, seq=0), read(ben, seq=10**12)] == [1, 1, 0]
    say(ana, "c")
    assert (talk(ben)["unread_messages"], read(ben), talk(ana)["unread_messages"]) == (1, 0, 1)


@pytest.mark.parametrize("how", ["open", "quick"])
@pytest.mark.parametrize("rematch", [False, True])
def test_strangers_have_phrases_only(people, how, rematch):
    players = quick_match(people(3)) if how == "quick" else sit_down(people(3), open=True)
    Ticket.objects.all().delete()
    if rematch:
        for player in players:
            ok(player.post("cancel"))
        players = [player.at(player.post("rematch").json()) for player in players]
    ana, ben, _ = players
    assert talk(ben)["phrases_only"]
    for text in ("call me", "Good game! call me", "Good game 555", "good game 🍆"):
        assert refusal(say(ana, text)) == (422, "phrases_only")
    for body in (
        {"phrase": "good_game"},
        {"text": "Good game!"},
        {"text": " good  GAME"},
        {"text": "good_game"},
    ):
        assert ok(ana.post("messages", body), 201)["text"] == "Good game!"
    assert set(Message.objects.values_list("phrase", "text")) == {("good_game", "")}
    for phrase in talk(ben)["phrases"]:
        assert ok(say(ben, phrase["text"]), 201)["phrase"] == phrase["key"]


def test_friends_keep_free_text_in_a_rematch(finished):
    ana, *_ = finished()
    ok(say(ana.at(ana.post("rematch").json()), "again"), 201)


def test_the_upgrade_finds_the_tables_of_strangers(people, time_machine):
    def with_rematch(players):
        for player in players:
            ok(player.post("cancel"))
        return {players[0].match_id, ok(players[0].post("rematch"))["id"]}

    time_machine.move_to("2027-01-01", tick=False)
    quick = quick_match(people(3))
    strangers = with_rematch(quick) | with_rematch(sit_down(people(3), open=True))
    Ticket.objects.all().delete()
    ok(quick[1].api.post("/quick-match", WISH), 201)
    with_rematch(sit_down(people(3)))  # Filled at once, as by a program.
    friends, _ = sit_down([each.api for each in quick[:2]], players=3)
    time_machine.shift(timedelta(seconds=20))
    ok(friends.post("start"))
    Match.objects.update(among_strangers=False)

    import_module("matches.migrations.0008_mark_strangers").mark_strangers(apps, connection.schema_editor())
    import_module("matches.migrations.0016_unmark_friends").unmark_friends(apps, connection.schema_editor())

    marked = Match.objects.filter(among_strangers=True).values_list("uuid", flat=True)
    assert set(map(str, marked)) == strangers


def test_a_block_hides_both_players_from_each_other(table, wait, queued):
    ana, ben, cem = table()
    say(ben, "before")
    block(ana, ben)
    ok(say(ben, "after"), 201)
    wait(minutes=2)
    assert (texts(ana), talk(ana)["unread_messages"], queued(ana, "message")) == ([], 0, 0)
    say(ana, "mine")
    assert (texts(ben), texts(cem)) == (["before", "after"], ["before", "after", "mine"])


def test_disabling_a_player_takes_their_messages_down(table):
    ana, ben, _ = table()
    say(ben, "abuse")
    accounts.disable(ben.user)
    assert (texts(ana), talk(ana)["unread_messages"]) == ([], 0)


def test_one_notice_gathers_a_burst_and_quotes_none_of_it(table, wait, told, mailoutbox):
    ana, ben, cem = table(turn_seconds=14 * 86_400)
    say(ana, "secret"), wait(seconds=30), say(ben, "secret"), say(ana, "secret")
    assert "New messages" not in told(cem)
    wait(seconds=31)
    assert Notice.objects.get(user=cem.user, kind="message").body == "Ana and Ben wrote at your table."
    assert not any("secret" in mail.body for mail in mailoutbox)

    say(ana, "more"), wait(minutes=2), say(ana, "more"), wait(hours=5)
    assert told(cem).count("New messages") == 1
    wait(hours=1), wait(hours=7)
    assert told(cem).count("New messages") == 2
    read(cem), say(ana, "news"), wait(minutes=1)
    assert told(cem).count("New messages") == 3


def test_reading_what_a_notice_told_of_lets_the_next_come_soon(table, wait, queued):
    ana, ben, _ = table()
    say(ana, "a"), wait(minutes=1), say(ana, "b"), wait(minutes=1)
    read(ben), say(ana, "c"), wait(minutes=1)
    assert queued(ben, "message") == 2


def test_nobody_is_told_who_has_read_it_or_turned_it_off(table, wait, queued):
    ana, ben, cem = table()
    ok(cem.api.patch("/me/preferences", {"email": ["your_turn"]}))
    say(ana, "hi"), read(ben), wait(minutes=2)
    assert [queued(player, "message") for player in (ana, ben, cem)] == [0, 0, 0]


def test_a_mail_that_waited_is_dropped_once_the_messages_are_read(table, wait, told, settings):
    ana, ben, cem = table()
    wait(minutes=1)  # A mail about anything else would take this one along.
    settings.EMAIL_WAIT = timedelta(minutes=10)
    say(ana, "hi"), wait(minutes=1), read(ben), wait(minutes=11)
    assert ("New messages" in told(ben), "New messages" in told(cem)) == (False, True)


def test_export_has_ones_own_messages_and_deletion_removes_them(table):
    ana, ben, _ = table()
    mine = say(ana, "mine").json()
    say(ben, "theirs")
    assert ok(ana.api.get("/me/export"))["game"]["messages"] == [mine]
    ok(ana.api.delete("/me"), 204)
    assert [message.text for message in Message.objects.all()] == ["theirs"]


def test_a_guests_talk_moves_to_the_account(guest):
    login = {"email": "ana@example.org", "password": "three of clubs leads"}
    ok(guest("Ana").post("/auth/register", login), 201)
    visitor, ben = sit_down([guest("Visitor"), guest("Ben")], players=3)
    say(visitor, "mine"), say(ben, "seen"), read(visitor), say(ben, "unseen")
    visitor.api.token = ok(visitor.api.post("/auth/login", login))["token"]
    assert (talk(ben)["results"][0]["name"], talk(visitor)["unread_messages"]) == ("Ana", 1)


def test_talk_goes_with_a_match_that_nobody_can_reach(finished, wait):
    players = finished()
    say(players[0], "gg")
    Match.objects.get().seats.update(user=None)
    wait(days=8), cleanup.sweep()
    assert not Message.objects.exists()


def test_staff_read_messages_only_in_a_report_which_outlives_the_account(table, wait):
    ana, ben, cem = table()
    (
        say(ben, f"needle {MARKUP}"),
        ben.post("messages", {"phrase": "oops"}),
        say(ana, "stop"),
        say(cem, "bystander"),
    )
    wait(minutes=2)
    staff, match = Staff(), Match.objects.get()
    pages = [f"/admin/matches/match/{match.pk}/change/", f"/admin/accounts/user/{ben.user.pk}/change/"]
    pages += [f"/admin/matches/match/{match.uuid}/replay/{part}" for part in ("", "round?at=1")]
    pages += [f"/admin/accounts/notice/{notice.pk}/change/" for notice in Notice.objects.all()]
    for page in map(staff.get, pages):
        assert (page.status_code, "needle" in page.text) == (200, False)

    block(ana, ben)
    complaint = report(ana, ben)
    ben.api.delete("/me")
    page = staff.get(f"/admin/accounts/report/{complaint.pk}/change/").text
    assert all(part in page for part in ("needle &lt;img src=x", "Oops!", "stop"))
    assert not any(part in page for part in ("<img src=x", "bystander"))


def test_a_report_copies_only_what_its_reporter_was_there_for(people):
    *seated, outsider = people(3)
    ana, ben = sit_down(seated, players=3)
    say(ana, "abuse")
    block(ben, ana)  # This takes Ben out of the lobby.
    say(ana, "later")
    assert report(Player(outsider, ana.match_id), ana).evidence == []
    assert [each["text"] for each in report(ben, ana, match_id=None).evidence] == ["abuse"]


def test_a_flood_cannot_push_the_reported_message_out_of_the_evidence(table, monkeypatch):
    monkeypatch.setattr("matches.queries.messages.MOST_AS_EVIDENCE", 2)
    ana, ben, _ = table()
    for text in ("abuse", "a", "b", "c"):
        say(ben, text)
    first = report(ana, ben)
    again = report(ana, ben, message_seq=1)
    assert (again.pk, [each["text"] for each in again.evidence]) == (first.pk, ["abuse", "b", "c"])


def test_a_stream_finds_a_message_without_the_bus_and_names_its_event(table):
    ana, ben, _ = table()
    listener, frames = Listener(ben.user, None), []
    listener.put = frames.append
    sent = say(ana, "hi").json()
    for _ in range(2):
        listener.hear(said_within([ben.user.pk], LATELY)[ben.user.pk])
    (frame,) = frames
    assert json.loads(frame.removeprefix(b"event: talk\ndata: ")) == sent


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_messages_sent_at_once_get_a_number_each_and_retries_one(table):
    players = table()

    def send(player):
        with closing(connection):
            return ok(say(player, "hi", "key"), 201)["seq"]

    with ThreadPoolExecutor(6) as threads:
        assert sorted(threads.map(send, players * 2)) == [1, 1, 2, 2, 3, 3]
