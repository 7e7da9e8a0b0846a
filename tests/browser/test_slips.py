"""A double tap does nothing that cannot be undone, however slow it is and wherever the button lies."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.players import (
    deal_until,
    double_tap,
    lobby,
    named,
    press,
    seat,
    sign_in_as,
    trio,
    writes_of,
)

SCREENS = {"phone": PHONE, "sideways": {"width": 720, "height": 340}, "desktop": DESKTOP}


def account(server):
    return named(server, "Ana"), "/account"


def hosting(server):
    ana, ben = named(server, "Ana"), named(server, "Ben")
    match, _ = lobby(ana)
    ben.join(ana, match)
    return ana, match


def joined(server):
    ana, ben = named(server, "Ana"), named(server, "Ben")
    match, _ = lobby(ana)
    ben.join(ana, match)
    return ben, match


def alone(server):
    ana = named(server, "Ana")
    return ana, seat([ana], bots=2, rounds=None)


def last_to_agree(server):
    ana, ben = named(server, "Ana"), named(server, "Ben")
    match = seat([ana, ben], bots=1)
    ben.call(f"{match}/cancel", {})
    return ana, match


def invited(server):
    ana, ben = named(server, "Ana"), named(server, "Ben")
    seat([ana, ben], bots=1)
    ben.send(f"{lobby(ben)[0]}/invitations", {"user_id": ana.call("/me")["id"]}).raise_for_status()
    return ana, "/"


# Who is where, and the buttons that they press. The last one is tapped twice.
CASES = [
    (account, ["Delete my account"]),
    (hosting, ["Cancel the match"]),
    (hosting, ["Remove"]),
    (hosting, ["Start now with bots"]),
    (joined, ["Leave"]),
    (alone, ["Menu", "Cancel the match"]),
    (alone, ["Menu", "Make this round the last"]),
    (last_to_agree, ["Menu", "Cancel the match"]),
    (last_to_agree, ["Menu", "Leave the match"]),
    (last_to_agree, ["Menu", "Block or report"]),
    (last_to_agree, ["Menu", "Block or report", "Block"]),
    (invited, ["Decline"]),
]


def reach(page, path, names):
    page.goto(path)
    for name in names[:-1]:
        press(page, name)
    button = page.get_by_role("button", name=names[-1], exact=True)
    button.click(trial=True, timeout=5000)
    return button


@pytest.mark.parametrize(("scene", "names"), CASES, ids=[f"{s.__name__}: {n[-1]}" for s, n in CASES])
def test_a_double_tap_changes_nothing(server, browse, scene, names):
    player, path = scene(server)
    page = sign_in_as(browse(has_touch=True), player)
    writes = writes_of(page)
    for milliseconds in (40, 250, 700):
        double_tap(page, reach(page, path, names), milliseconds)
        assert writes == []


@pytest.mark.parametrize("screen", SCREENS)
def test_the_confirming_button_opens_clear_of_the_finger_wherever_that_is(server, browse, screen):
    page = sign_in_as(browse(viewport=SCREENS[screen], has_touch=True), *account(server))
    opener = page.get_by_role("button", name="Delete my account").first
    for y in range(30, SCREENS[screen]["height"], 40):
        opener.evaluate(
            "(b, y) => Object.assign(b.style, {position: 'fixed', left: 0, top: `${y - 25}px`})", y
        )
        opener.tap()
        box = page.get_by_role("dialog").get_by_role("button", name="Delete my account").bounding_box()
        assert not box["y"] - 20 < y < box["y"] + box["height"] + 20
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)


def test_the_question_outlasts_a_double_click_and_enter_twice_does_not_answer_it(server, browse):
    page = sign_in_as(browse(allow=["401"]), *account(server))
    writes, opener = writes_of(page), page.get_by_role("button", name="Delete my account")
    opener.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_have_count(0)
    opener.dblclick()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert writes == []


def test_a_double_tap_on_a_move_does_not_also_press_what_replaces_it(server, browse):
    players = trio(server)
    match, _, view = deal_until(bool, players)
    page = sign_in_as(browse(has_touch=True), players[(view["you"]["seat"] + 1) % 3], match)
    writes = writes_of(page)
    double_tap(page, page.get_by_role("button", name="Pass this trick"), 200)
    assert len(writes) == 1
    expect(page.locator(".prompt")).to_contain_text("You pass for this trick")


def test_a_question_about_a_lobby_is_withdrawn_when_the_match_starts(server, browse):
    ana, match = hosting(server)
    page = sign_in_as(browse(), ana, match)
    press(page, "Cancel the match")
    named(server, "Cy").join(ana, match)
    expect(page.locator("dialog")).to_have_count(0)
