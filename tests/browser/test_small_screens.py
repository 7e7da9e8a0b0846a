"""On a small screen, either way up, the table, the line under it and the hand are all in sight at once."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.players import hand, named, press, seat, sign_in_as, trio
from tests.support.players import next_turn

SCREENS = [(375, 720), (375, 600), (667, 375), (720, 340), (844, 390), (1280, 800)]
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll(".pt-seat :is(span, bdi)")]
  .map((part) => parseFloat(getComputedStyle(part).fontSize)))"""


def overlap(one, other):
    return all(
        min(one[start] + one[size], other[start] + other[size]) - max(one[start], other[start]) > 1
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize(("ruleset", "bots"), [("classic", 1), ("daifugo", 4), ("scum", 8)])
def test_nothing_is_covered_or_off_the_screen(server, browse, ruleset, bots):
    players = [named(server, "Ana"), named(server, "Bartholomew")]
    match = seat(players, ruleset, bots=bots)
    player, _ = next_turn(match, players)
    page = sign_in_as(browse(), player, match)
    expect(page.locator(".dock.due .coach")).to_be_visible()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        parts = page.locator(".pt-seat, .pt-pile, .news, .hand, .dock .pair").all()
        for part in [*parts, hand(page).first, hand(page).last]:
            expect(part).to_be_in_viewport(ratio=0.99, timeout=1000)
        assert not any(overlap(*two) for two in combinations([part.bounding_box() for part in parts], 2))
        assert page.evaluate(SMALLEST_TEXT) >= 12


@pytest.mark.parametrize(("ruleset", "bots"), [("classic", 1), ("classic", 2), ("daifugo", 4), ("scum", 8)])
def test_long_news_leaves_every_seat_in_sight(server, browse, ruleset, bots):
    players = [named(server, "Ana"), named(server, "Bartholomew")]
    match = seat(players, ruleset, bots=bots)
    player, _ = next_turn(match, players)
    page = sign_in_as(browse(locale="en-US"), player, match)
    expect(page.locator(".dock.due .coach")).to_be_visible()
    press(page, "Menu")
    page.get_by_label("Explain the rules as I play").uncheck()
    page.keyboard.press("Escape")
    page.locator(".news > span").evaluate("news => news.replaceChildren('Ana passes. '.repeat(100))")
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for part in page.locator(".pt-seat, .pt-pile, .hand, .dock .pair").all():
            expect(part).to_be_in_viewport(ratio=0.99, timeout=1000)


def test_a_screen_that_gets_shorter_keeps_its_second_tip_for_later(server, browse):
    players = trio(server)
    match = seat(players)
    player, _ = next_turn(match, players)
    page = sign_in_as(browse(), player, match)
    tips = page.locator(".dock.due .coach p")
    expect(tips).to_have_count(2)
    first, second = tips.all_text_contents()
    page.set_viewport_size({"width": 720, "height": 340})
    expect(tips).to_have_text([first])
    press(page, "Got it")
    expect(tips).to_have_text([second])


@pytest.mark.parametrize(("ruleset", "bots"), [("classic", 1), ("daifugo", 3)])
def test_a_tip_and_the_news_of_a_swap_leave_your_own_seat_in_sight(server, browse, ruleset, bots):
    players = [named(server, "Ana"), named(server, "Bartholomew")]
    match = seat(players, ruleset, bots=bots, rounds=2)
    while (turn := next_turn(match, players))[1]["round"] < 2 or turn[1]["phase"] == "swap":
        turn[0].move(match, turn[1])
    page = sign_in_as(browse(), turn[0], match)
    press(page, "Play on")
    expect(page.locator(".dock.due .coach")).to_be_visible()
    for part in page.locator(".pt-seat, .news, .coach, .hand, .dock .pair").all():
        expect(part).to_be_in_viewport(ratio=0.99, timeout=1000)


@pytest.mark.parametrize(("ruleset", "bots"), [("daifugo", 1), ("scum", 8)])
def test_the_longest_rule_is_a_tip_that_can_be_read_whole(server, browse, ruleset, bots):
    players = [named(server, "Ana"), named(server, "Ben")]
    match = seat(players, ruleset, bots=bots)
    player, _ = next_turn(match, players)
    longest = max((rule["text"] for rule in player.call(f"{match}/rules")["rules"]), key=len)
    page = sign_in_as(browse(viewport={"width": 375, "height": 600}, locale="en-US"), player, match)
    tip = page.locator(".dock.due .coach p")
    tip.evaluate("(tip, text) => tip.replaceChildren(text)", longest)
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for part in (tip, page.locator(".hand"), page.locator(".dock .pair")):
            expect(part).to_be_in_viewport(ratio=0.99, timeout=1000)
