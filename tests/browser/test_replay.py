import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from president.engine import RULESETS, Record, replay
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.players import create_staff, log_in_as_staff, seat, trio
from tests.support.players import http
from tests.support.servers import wait_for


@pytest.fixture(scope="module")
def staff(server):
    return create_staff(server)


@pytest.fixture(scope="module")
def codes(server):
    """The invite codes of the demo's matches, by ruleset."""
    demo = server.must("president", "demo")
    rename = "User.objects.filter(name='Ana', tokens=None).update(name='<i>Ana</i>')"
    server.must("president", "shell", "-c", rename)
    return dict(re.findall(r"Played (\w+) match (\w+)", demo))


@pytest.fixture
def watch(browse, staff, codes):
    """`watch("scum")` signs in, finds that match from the first page, and opens its replay."""

    def open_replay(ruleset, viewport=DESKTOP, allow=()):
        page = browse(viewport=viewport, allow=["favicon.ico", *allow])
        log_in_as_staff(page, staff)
        page.get_by_label("Find a match").fill(codes[ruleset])
        page.get_by_role("button", name="Find a match").click()
        page.get_by_role("link", name="Replay").click()
        expect(page.locator("#moment h2")).to_have_text("Round 1 is dealt.")
        return page

    return open_replay


def hands(page):
    """The cards that are face up at each seat."""
    seats = page.locator(".pt-seat").evaluate_all(
        "seats => seats.map(seat => [seat.dataset.seat, [...seat.querySelectorAll('.pt-hand .pt-card')]"
        ".map(card => card.dataset.card)])"
    )
    return [cards for _, cards in sorted(seats)]


def press(page, *keys, to):
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator(".where")).to_contain_text(to)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_stepping_through_a_match_shows_what_its_record_holds(watch, ruleset):
    page = watch(ruleset)
    expect(page.locator("#verdict")).to_have_text("Replays to the stored state")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    record = json.loads(Path(download.value.path()).read_text())
    first = record["rounds"][0]
    assert list(map(sorted, hands(page))) == list(map(sorted, first["hands"]))

    press(page, *["ArrowRight"] * 5, to="trick")
    expect(page.locator("#scrub")).to_have_value("5")
    game = replay(Record.from_dict(record | {"rounds": [first | {"moves": first["moves"][:5]}]}))
    assert hands(page) == [list(game.hand(seat)) for seat in range(record["players"])]
    expect(page.locator(".option.made")).to_have_count(1)
    page.keyboard.press("h")
    expect(page.locator("#moment")).to_contain_text(re.compile("(same|different) move"))

    press(page, "Home", "Shift+ArrowRight", "Shift+ArrowRight", to="trick 2")
    press(page, "]", to="Round 2")
    expect(page.locator("#moment")).to_contain_text(" gives ")
    press(page, "ArrowLeft", to="Round 1")
    expect(page.locator("#moment")).to_contain_text("Round 1 ends")
    press(page, "End", to=f"Round {len(record['rounds'])}")
    expect(page.locator("#moment")).to_contain_text(re.compile("wins the match|share the win"))
    totals = sorted(replay(Record.from_dict(record)).scores, reverse=True)
    expect(page.locator("#chart li b")).to_have_text([str(total) for total in totals])

    expect(page.locator(".pt-name").first).to_have_text("<i>Ana</i>")
    expect(page.locator("i")).to_have_count(0)


def test_a_link_brings_back_the_position_and_the_seat(watch):
    page = watch("classic")
    page.get_by_label("Round", exact=True).select_option(label="Round 3")
    expect(page.locator(".where")).to_contain_text("Round 3")
    page.get_by_label("Position in the round").fill("7")
    page.get_by_label("Whose view").select_option(label="As Ben saw it")
    expect(page).to_have_url(re.compile(r"at=\d+&seat=1"))
    where, shown = page.locator(".where").text_content(), hands(page)
    assert [bool(hand) for hand in shown] == [False, True, False, False]
    page.reload()
    expect(page.locator(".where")).to_have_text(where)
    expect(page.locator("#scrub")).to_have_value("7")
    assert hands(page) == shown


def test_ten_players_fit_a_phone_and_play_by_themselves(watch):
    page = watch("scum", PHONE)
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#scrub")).to_have_value(re.compile("[2-9]"))
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("#play")).to_have_text("Play")
    scrollbar = page.evaluate("innerWidth - document.documentElement.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") + scrollbar == PHONE["width"]


def test_a_lost_connection_is_told_and_the_next_try_goes_on(watch):
    page = watch("spanish", allow=["ERR_INTERNET_DISCONNECTED"])
    page.context.set_offline(True)
    page.get_by_role("button", name="Next round").click()
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    press(page, "]", to="Round 2")
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_difference_is_flagged_with_a_link_to_its_place(watch, server, codes):
    def change_last_event(by):
        match = f"Match.objects.filter(invite_code={codes['daifugo']!r})"
        script = f"from django.db.models import F; {match}.update(version=F('version') + {by})"
        server.must("president", "shell", "-c", script)

    change_last_event(1)
    try:
        page = watch("daifugo")
        expect(page.locator("#verdict")).to_have_text("Differs from the stored state")
        page.locator("#difference a").click()
        expect(page.locator(".where")).to_contain_text("Round 3")
        assert server.run("president", "verify").returncode == 1
    finally:
        change_last_event(-1)


def test_the_arrows_move_on_after_a_view_is_chosen(watch):
    page = watch("classic")
    view = page.get_by_label("Whose view")
    view.focus()
    view.select_option(label="As Ben saw it")
    press(page, "ArrowRight", "ArrowRight", to="trick 1")
    expect(page.locator("#scrub")).to_have_value("2")
    expect(view).to_have_value("1")


def test_a_view_that_fails_to_load_does_not_label_all_the_hands(watch):
    page = watch("classic", allow=["ERR_INTERNET_DISCONNECTED"])
    page.context.set_offline(True)
    page.get_by_label("Whose view").select_option(label="As Ben saw it")
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    expect(page.get_by_label("Whose view")).to_have_value("")


def test_the_last_play_of_a_round_is_drawn(watch):
    page = watch("classic")
    press(page, "]", "ArrowLeft", to="Round 1")
    expect(page.locator("#moment")).to_contain_text("Round 1 ends")
    made = page.locator(".option.made .pt-card").first.get_attribute("data-card")
    expect(page.locator(".pt-pile .pt-card").first).to_have_attribute("data-card", made)


def test_a_turn_with_no_notice_says_that_they_are_off_and_a_cancellation_is_told(browse, server, staff):
    players = trio(server)
    for player in players:
        http.patch(f"{player.api}/me/preferences", json={"push": []}, headers=player.headers)
    match = seat(players)
    page = browse(viewport=DESKTOP, allow=["favicon.ico"])
    log_in_as_staff(page, staff)
    replay = f"/admin/matches/match/{match.rpartition('/')[2]}/replay/"

    def says_why():
        page.goto(replay)
        return "turned these notices off" in page.locator("#moment:has(dl)").inner_text()

    wait_for(says_why)
    for player in players:
        player.call(f"{match}/cancel", {})
    page.reload()
    expect(page.locator("#moment")).to_contain_text("The match was cancelled here.")
