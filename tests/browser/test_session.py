"""Chromium plays Safari's part here: it loses what Safari clears, and gets what a Home Screen app gets."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import hand, named, press, register, seat


def clear_what_scripts_wrote(page):
    """Safari does this after seven days without a visit. Only `HttpOnly` cookies are left."""
    kept = [cookie for cookie in page.context.cookies() if cookie["httpOnly"] and cookie["expires"] > 0]
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.context.clear_cookies()
    page.context.add_cookies(kept)


@pytest.fixture
def guest(browse):
    page = browse(allow=["401", "net::ERR"])
    page.goto("/")
    press(page, "Play now")
    expect(hand(page).first).to_be_visible()
    return page


def test_a_guest_keeps_their_match_when_storage_is_cleared(guest):
    clear_what_scripts_wrote(guest)
    guest.reload()
    expect(hand(guest).first).to_be_visible()


def test_a_guest_keeps_their_match_in_an_app_that_gets_only_the_cookies(guest, browse):
    app = browse()
    app.context.add_cookies(guest.context.cookies())
    app.goto("/")
    expect(app.get_by_role("link", name="You and 3 bots")).to_be_visible()


def test_a_token_from_the_first_release_is_carried_over(server, browse):
    ana = named(server, "Ana")
    page = browse()
    page.goto("/forgot-password")  # It runs no script, so the answer awaited below is the match page's.
    page.evaluate("token => localStorage.setItem('president.token', token)", ana.token)
    with page.expect_response("**/session", timeout=5000):
        page.goto(seat([ana], bots=2))
    clear_what_scripts_wrote(page)
    page.reload()
    expect(hand(page).first).to_be_visible()


def test_a_guest_whose_cookie_cannot_be_read_yet_is_not_offered_a_fresh_start(guest):
    clear_what_scripts_wrote(guest)
    guest.route("**/session", lambda route: route.abort())
    guest.goto("/")
    expect(guest.get_by_text("The server cannot be reached")).to_be_visible()
    guest.unroute("**/session")
    press(guest, "Try again")
    expect(guest.get_by_role("link", name="You and 3 bots")).to_be_visible()


def test_signing_out_ends_the_cookie_and_every_copy_of_it(guest, browse):
    guest.goto("/account")
    expect(guest.get_by_role("button", name="Download my data")).to_be_visible()
    expect(guest.get_by_role("button", name="Sign out")).to_have_count(0)
    register(guest)
    copy = guest.context.cookies()
    assert copy
    guest.goto("/account")
    press(guest, "Sign out")
    expect(guest.get_by_role("button", name="Play now")).to_be_visible()
    assert guest.context.cookies() == []

    app = browse()
    app.context.add_cookies(copy)
    app.goto("/")
    expect(app.get_by_role("button", name="Play now")).to_be_visible()


def test_the_cookie_is_no_way_into_the_api(guest):
    assert guest.context.cookies()
    assert guest.evaluate("fetch('/api/v1/me').then(answer => answer.status)") == 401
