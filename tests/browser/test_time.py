"""Time zones, quiet hours, holidays and the length of a match."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.players import named, press, seat, sign_in_as
from tests.support.players import play_out
from tests.support.servers import wait_for


def test_the_page_sends_its_zone_and_suggests_quiet_hours_until_they_are_set(server, browse):
    ana, ben = named(server, "Ana"), named(server, "Ben")
    seat([ana, ben], bots=1)
    page = sign_in_as(browse(timezone_id="Asia/Tokyo"), ana)
    wait_for(lambda: ana.call("/me/preferences")["time_zone"] == "Asia/Tokyo")
    press(page, "Set quiet hours")
    page.get_by_label("From").fill("23:30")
    press(page, "Save")
    expect(page.get_by_text("Stop your clock while you sleep?")).to_be_hidden()
    assert ana.call("/me/preferences")["quiet_hours"] == {"start": "23:30", "end": "08:00"}

    page.goto("/account")
    expect(page.get_by_text("From 23:30 to 08:00")).to_be_visible()
    page.get_by_role("switch", name="Quiet hours").click()
    expect(page.get_by_text("From 23:30 to 08:00")).to_be_hidden()
    page.goto("/")
    expect(page.get_by_role("link", name="You, Ben and 1 bot")).to_be_visible()
    expect(page.get_by_text("Stop your clock while you sleep?")).to_be_hidden()


@pytest.mark.smoke
def test_the_others_see_a_holiday_until_its_player_comes_back(server, browse):
    ana, ben = named(server, "Ana"), named(server, "Ben")
    table = sign_in_as(browse(timezone_id="UTC"), ben, seat([ana, ben], bots=1))
    account = sign_in_as(browse(timezone_id="Asia/Tokyo"), ana, "/account")
    day = datetime.now(UTC) + timedelta(days=10)
    expect(account.get_by_text("You have 30 days of holiday left.")).to_be_visible()
    press(account, "Go away")
    account.get_by_label("Back on").fill(f"{day:%Y-%m-%d}T18:00")
    press(account, "Stop my clocks")
    expect(table.get_by_role("group", name="Ana")).to_contain_text(f"away until {day:%b} {day.day}")
    assert ana.call("/me")["away_until"] == f"{day:%Y-%m-%d}T09:00:00Z"

    press(account, "I am back")
    expect(table.get_by_role("group", name="Ana")).not_to_contain_text("away until")
    expect(account.get_by_role("button", name="Go away")).to_be_visible()


def test_the_form_says_how_long_its_table_will_take(browse):
    page = browse()
    page.goto("/new")
    length = page.locator(".length")
    expect(length).to_contain_text("weeks, or")
    page.get_by_label("Rounds in the match").select_option("Endless")
    expect(length).to_contain_text("Each round takes about")
    page.get_by_label("Time for a turn").select_option("30 seconds")
    expect(length).to_contain_text("minutes if everyone leaves plans.")


def test_a_rematch_changes_the_clock_and_says_so_before_anyone_joins(server, browse):
    ana, ben = named(server, "Ana"), named(server, "Ben")
    play_out(match := seat([ana, ben], bots=1, rounds=1), [ana, ben])
    first, second = (sign_in_as(browse(), player, match) for player in (ana, ben))
    press(first, "Rematch")
    first.get_by_label("Time for a turn").select_option("5 minutes")
    press(first, "Ask for a rematch")
    press(second, "Join the rematch")
    expect(second.get_by_role("dialog")).to_contain_text("this time a turn lasts 5 minutes")
    press(second, "Join")
    expect(second.get_by_role("heading", name="Round 1")).to_be_visible()
    assert ben.call(f"/matches/{ben.call(match)['rematch']}")["turn_seconds"] == 300
