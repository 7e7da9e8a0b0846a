"""Home, and the ways from it to a table."""

import re
import uuid
from datetime import datetime

from playwright.sync_api import expect

from tests.browser.players import (
    PASSWORD,
    confirm,
    fill_in_login,
    hand,
    lobby,
    named,
    press,
    register,
    seat,
    sign_in_as,
    trio,
)
from tests.support.players import Player, next_turn, play_out
from tests.support.servers import wait_for


def under(page, heading):
    return page.locator("section").filter(has=page.get_by_role("heading", name=heading, exact=True))


def cancelled(players, **table):
    match = seat(players, **table)
    for player in players:
        player.call(f"{match}/cancel", {})
    return match


def test_a_declined_rematch_frees_the_seat_and_cannot_be_joined_once_it_is_taken(server, browse):
    ana, ben, cy = players = trio(server)
    old = cancelled(players)
    rematch = ana.call(f"{old}/rematch", {})
    host, stranger = sign_in_as(browse(), ana, f"/matches/{rematch['id']}"), browse()
    expect(host.get_by_text("Kept for Cy")).to_be_visible()
    expect(host.get_by_label("Invitation link")).to_have_count(0)
    stranger.goto(rematch["invite_link"])
    expect(stranger.get_by_text("The empty seats are kept")).to_be_visible()
    expect(stranger.get_by_role("button", name="Take a seat")).to_have_count(0)

    decliner = sign_in_as(browse(), cy)
    confirm(decliner, "Decline")
    expect(host.get_by_text("Cy declined.")).to_be_visible()
    stranger.goto(host.get_by_label("Invitation link").input_value())
    press(stranger, "Take a seat")
    expect(stranger.get_by_text("Kept for Ben")).to_be_visible()
    press(sign_in_as(browse(), ben, old), "Join the rematch")
    expect(hand(host).first).to_be_visible()

    decliner.goto(old)
    expect(decliner.get_by_text("The rematch began without you.")).to_be_visible()
    expect(decliner.get_by_role("button", name="Join the rematch")).to_have_count(0)


def test_a_request_to_cancel_is_refused_and_a_table_with_nobody_at_it_is_paused(server, browse):
    ana, ben = named(server, "Ana"), named(server, "Ben")
    match = seat([ana, ben], bots=1)
    asker, asked = (sign_in_as(browse(timezone_id="UTC"), player, match) for player in (ana, ben))
    ana.call(f"{match}/cancel", {})
    expect(asker.get_by_text("You have asked to cancel.")).to_be_visible()
    press(asked, "Say no")
    expect(asker.get_by_text("Ben said no to cancelling.")).to_be_visible()
    expect(asked.get_by_text("asked to cancel")).to_have_count(0)

    for player in (ana, ben):
        player.send(f"{match}/leave", {})
    day = datetime.fromisoformat(ana.call(match)["expires_at"])
    expect(asker.locator(".notice")).to_contain_text(f"it is cancelled on {day:%b} {day.day}, {day.year}")
    expect(asker.locator(".prompt")).to_contain_text("Paused until someone comes back")
    expect(asker.get_by_text("bot is playing")).to_have_count(0)
    asker.goto("/")
    expect(under(asker, "In play")).to_contain_text("Paused")


def test_home_shows_a_name_the_last_move_and_a_result_until_it_is_seen(server, browse):
    ana, *_ = players = trio(server)
    cancelled(players)
    match = seat(players, rounds=1)
    page = sign_in_as(browse(), ana, match)
    press(page, "Menu")
    press(page, "Name the match")
    page.get_by_label("Name of the match").fill("<b>Friday</b>")
    press(page, "Save")
    expect(page.get_by_role("heading", level=1)).to_contain_text("<b>Friday</b>")
    page.goto("/")
    mover, view = next_turn(match, players)
    mover.move(match, view)
    expect(page.get_by_role("link", name="<b>Friday</b>")).to_contain_text(re.compile("You play|plays|pass"))

    play_out(match, players)
    expect(under(page, "New results").get_by_role("link")).to_contain_text(["Friday", "Cancelled"])
    with page.expect_response("**/seen"):
        page.get_by_role("link", name="Cancelled").click()
    page.get_by_role("link", name="Home").click()
    expect(under(page, "Over")).to_contain_text("Cancelled")


def test_every_due_match_and_open_table_can_be_reached(server, browse):
    ana, ben = named(server, "Ana"), named(server, "Ben")
    for _ in range(52):
        seat([ana], bots=2)
    for _ in range(7):
        lobby(ben, open=True)
    wait_for(lambda: ana.call("/me/home")["badge"] == 52, 60)
    page = sign_in_as(browse(), ana)
    for heading, at_first in (("Your turn", 50), ("Open tables", 5)):
        rows = under(page, heading).locator(".row")
        expect(rows).to_have_count(at_first)
        press(under(page, heading), "Show more")
        expect(rows).to_have_count(at_first + 2)


def test_a_visitor_finds_players_sees_the_wait_and_hears_of_the_start_on_another_screen(server, browse):
    page = browse()
    page.goto("/")
    page.get_by_label("Your name").fill("Dana")
    page.get_by_role("link", name="Invite friends").click()
    expect(page.get_by_role("heading", name="New match")).to_be_visible()
    expect(page.get_by_label("Your name")).to_have_value("Dana")
    page.go_back()
    press(page, "Find players")
    sheet = page.get_by_role("dialog")
    expect(sheet.get_by_label("Your name")).to_have_value("Dana")
    sheet.get_by_label("Players").select_option("3")
    sheet.get_by_label("Time for a turn").select_option("5 minutes")
    sheet.get_by_label("Wait for people").select_option("10 minutes")
    press(sheet, "Find players")
    expect(page.get_by_text("3 players · 5 minutes a turn")).to_be_visible()
    expect(page.get_by_role("timer")).to_contain_text("Bots take the empty seats in")
    press(page, "Find players")
    expect(sheet).to_contain_text("You are already waiting")

    page.goto("/standings")
    for name in ("Ana", "Ben"):
        wish = {"ruleset": "classic", "players": 3, "turn_seconds": 300, "wait_seconds": 600}
        match = named(server, name).call("/quick-match", wish)["match"]
    page.get_by_role("alert").get_by_role("link", name="Play").click()
    expect(hand(page).first).to_be_visible()
    assert page.url.endswith(match)


def test_a_mailed_link_offers_a_guest_to_sign_in(server, browse):
    email = f"{uuid.uuid4().hex}@example.org"
    match = seat([Player(server, name="Ana", email=email, password=PASSWORD)], bots=2)
    page = sign_in_as(browse(allow=["404"]), named(server, "Guest"), match)
    press(page, "Sign in")
    fill_in_login(page, email)
    press(page.get_by_role("dialog"), "Sign in")
    expect(hand(page).first).to_be_visible()


def test_registering_tells_of_its_mail_and_the_switches_turn_all_mail_off_and_on(server, browse):
    ana = named(server, "Ana")
    page = sign_in_as(browse(allow=["net::ERR"]), ana, "/account")
    with_mail = ana.call("/server") | {"channels": ["email"]}  # This server only prints its mail.
    page.route("**/api/v1/server", lambda route: route.fulfill(json=with_mail))
    email = register(page)
    expect(page.get_by_text(f"We are mailing a link to {email}.")).to_be_visible()
    verify = f"User.objects.filter(email='{email}').update(email_verified=True)"
    server.must("president", "shell", "-c", verify)
    ana.headers["Authorization"] = "Bearer " + page.evaluate("localStorage.getItem('president.token')")
    page.goto("/account")
    switches = page.get_by_role("switch", name="Mail me")
    expect(switches).to_have_count(3)
    for mailed in ([], ana.call("/server")["notice_kinds"]):
        for switch in switches.all():
            with page.expect_response("**/me/preferences"):
                switch.click()
        assert ana.call("/me/preferences")["email"] == mailed

    page.route("**/me/preferences", lambda route: route.abort())
    switches.first.click()
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    page.unroute("**/me/preferences")
    with page.expect_response("**/me/preferences"):
        switches.last.click()
    expect(switches.first).to_be_checked()
    assert ana.call("/me/preferences")["email"] == ["your_turn", "reminder"]


def test_standings_show_your_own_rank_below_the_leaders(server, browse):
    ana = named(server, "Ana")
    rated = f"""
me = User.objects.get(pk="{ana.call("/me")["id"]}")
for ahead, user in enumerate([me, *(User.objects.create_user(f"Player {{n}}") for n in range(12))]):
    User.objects.filter(pk=user.pk).update(email_verified=True)
    Standing.objects.create(user=user, ruleset="daifugo", matches=5, rated_matches=5, rating=1000 + ahead)
"""
    server.must("president", "shell", "-c", rated)
    page = sign_in_as(browse(), ana, "/standings")
    expect(under(page, "Best at Daifugō").get_by_role("row").last).to_contain_text("13. AnaYou")
