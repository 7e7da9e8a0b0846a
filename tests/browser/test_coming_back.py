"""The table tells what happened while the player was away."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.players import deal_until, play, press, seat, sign_in_as, trio
from tests.support.players import next_turn
from tests.support.servers import wait_for


def miss_the_deadline(server, match, player):
    version = player.call(match)["version"]
    due = f"Seat.objects.filter(match__uuid={match.removeprefix('/matches/')!r}, deadline__isnull=False)"
    script = f"from django.utils.timezone import now; {due}.update(deadline=now(), due_at=now())"
    server.must("president", "shell", "-c", script)
    wait_for(lambda: player.call(match)["version"] > version)


def test_a_missed_deadline_is_told_once_with_its_time_and_what_a_second_will_cost(server, browse):
    players = trio(server)
    match, late, _ = deal_until(bool, players)
    miss_the_deadline(server, match, late)
    page = sign_in_as(browse(), late, match)
    told = page.get_by_role("dialog", name="While you were away")
    expect(told).to_contain_text("Your time runs out, so the clock plays")
    expect(told).to_contain_text("If you miss your next deadline too, a bot takes your seat.")
    expect(told.locator("time")).to_have_text(re.compile(r"\d:\d\d"))
    press(page, "Go on")
    wait_for(lambda: not late.call(f"{match}/steps")["results"])
    page.reload()
    expect(page.locator(".news")).to_contain_text("Your time runs out")
    expect(told).to_have_count(0)

    while (turn := next_turn(match, players))[0] is not late:
        play(turn[0], match)
    miss_the_deadline(server, match, late)
    expect(told).to_contain_text("You have missed two deadlines in a row, so a bot takes your seat.")
    press(page, "Go on")
    press(page, "Take my seat back")
    expect(page.locator(".news")).to_contain_text("You take your seat back from the bot.")


def test_a_plin_is_shown_with_its_reason_and_a_mark_that_stays(server, browse):
    players = trio(server)

    def equal_cards():
        match = seat(players, "spanish")
        first = players[0].call(match)["to_move"][0]
        in_turn = players[first:] + players[:first]
        hands = [player.call(match)["you"]["hand"] for player in in_turn[:2]]
        equal = [(one, other) for one in hands[0] for other in hands[1] if one[:-1] == other[:-1]]
        return equal and (match, in_turn, equal[0])

    match, (leader, second, skipped), cards = wait_for(equal_cards)
    page = sign_in_as(browse(), skipped, match)
    expect(page.locator(".prompt")).to_contain_text("Waiting for")
    play(leader, match, cards[0])
    play(second, match, cards[1])
    play(leader, match)
    for _ in ("live", "after a reload"):
        expect(page.locator(".news")).to_contain_text("passes")
        expect(page.locator(".news")).to_contain_text("You are skipped, as the play equals the one before.")
        expect(page.locator(".pt-bottom .pt-state")).to_have_text("Skipped")
        page.reload()


def test_the_line_keeps_reporting_moves_after_the_swap_and_a_request_to_cancel(server, browse):
    players = trio(server)
    match = seat(players, rounds=2)
    while (turn := next_turn(match, players))[1]["round"] < 2 or turn[1]["phase"] == "swap":
        turn[0].move(match, turn[1])
    scum, view = turn
    page = sign_in_as(browse(), players[view["results"][0]["places"][0]], match)
    press(page, "Play on")
    expect(page.locator(".news .told")).to_have_count(2)
    scum.call(f"{match}/cancel", {})
    play(scum, match, view["you"]["hand"][0])
    name = view["seats"][view["you"]["seat"]]["name"]
    expect(page.locator(".news")).to_contain_text(re.compile(f"{name} gives you.*You give.*{name} plays"))


def test_what_was_missed_is_played_through_and_a_tap_skips_it(server, browse):
    players = trio(server)
    match, leader, view = deal_until(bool, players)
    first = view["you"]["seat"]
    play(leader, match, view["you"]["hand"][0])
    play(players[(first + 1) % 3], match)
    page = browse(reduced_motion="no-preference")
    page.clock.pause_at(datetime.now(UTC) + timedelta(hours=1))
    sign_in_as(page, players[(first + 2) % 3], match)
    expect(page.locator(".news")).to_have_text("Round 1 is dealt.")
    expect(page.locator(".pt-pile")).to_have_count(0)
    expect(page.locator(".dock.due")).to_be_hidden()
    page.locator(".board").click()
    page.clock.run_for(600)
    expect(page.locator(".dock.due")).to_be_visible()
    expect(page.locator(".pt-pile")).to_be_visible()
