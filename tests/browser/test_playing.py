import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.players import (
    card,
    deal_until,
    hand,
    is_over,
    named,
    play,
    play_until,
    press,
    seat,
    sign_in_as,
    take_turn,
    tap,
    trio,
)
from tests.support.players import next_turn, play_out


def cards_in(locator):
    return locator.locator("[data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)")


def test_two_browsers_and_a_bot_play_from_an_invitation_link_to_the_scores_and_a_rematch(browse):
    ana, ben = browse(), browse(viewport=DESKTOP, color_scheme="dark")
    ana.goto("/")
    ana.get_by_role("link", name="Invite friends").click()
    ana.get_by_text("House rules").click()
    ana.get_by_label("Your name").fill("<i>Ana</i>")
    ana.get_by_label("Players", exact=False).first.select_option("3")
    ana.get_by_label("Bots among them").select_option("1")
    ana.get_by_label("Rounds in the match").select_option("1")
    ana.get_by_role("switch", name=re.compile("^Revolution")).check()
    press(ana, "Create the match")

    ben.goto(ana.get_by_label("Invitation link").input_value())
    expect(ben.get_by_role("heading", name="<i>Ana</i> has a seat for you")).to_be_visible()
    expect(ben.get_by_text("3 players · 1 round")).to_be_visible()
    expect(ben.get_by_role("list", name="House rules")).to_have_text("Revolution: Yes")
    ben.get_by_label("Your name").fill("Ben")
    press(ben, "Take a seat")
    expect(ben.get_by_role("group", name="<i>Ana</i>")).to_be_visible()
    play_until(lambda: is_over(ana) and is_over(ben), [ana, ben])

    scores = [page.locator(".ending tbody tr") for page in (ana, ben)]
    assert scores[0].all_inner_texts() == scores[1].all_inner_texts()
    expect(scores[0].locator("td:last-child")).to_have_text(["2", "1", "0"])
    assert {"<i>Ana</i>", "Ben"} < set(scores[0].locator("th").all_inner_texts())
    assert ana.locator("i").count() == ben.locator("i").count() == 0

    press(ana, "Rematch")
    press(ana, "Ask for a rematch")
    press(ben, "Join the rematch")
    for page in (ana, ben):
        expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    assert ana.url == ben.url


@pytest.mark.smoke
def test_a_stranger_is_at_a_table_after_one_tap(browse):
    page = browse()
    page.goto("/")
    press(page, "Play now")
    expect(page.locator(".dock.due")).to_be_visible()
    expect(hand(page)).to_have_count(13)


def test_the_bots_moves_are_shown_one_by_one(server, browse):
    match, player, _ = deal_until(lambda view: not view["pile"], [named(server, "Ana")], bots=3)
    page = browse(reduced_motion="no-preference")
    page.clock.pause_at(datetime.now(UTC) + timedelta(hours=1))
    expect(sign_in_as(page, player, match).locator(".dock.due")).to_be_visible()
    take_turn(page)
    next_turn(match, [player])
    told = page.get_by_role("log").locator("p")
    expect(told.last).to_contain_text("You play")
    page.clock.run_for(750)
    expect(told.last).to_contain_text("Bot")
    expect(page.locator(".dock.due")).to_be_hidden()
    page.clock.resume()
    expect(page.locator(".dock.due")).to_be_visible()


def test_the_president_gives_cards_back_and_both_sides_see_the_swap(server, browse):
    players = trio(server)
    match = seat(players, rounds=2)
    president, view = next_turn(match, players)
    while view["phase"] != "swap":
        president.move(match, view)
        president, view = next_turn(match, players)
    scum = players[view["results"][0]["places"][-1]]
    giving, getting = (sign_in_as(browse(), player, match) for player in (president, scum))
    press(giving, "Play on")
    press(getting, "Play on")

    expect(giving.get_by_role("button", name="Give 2 cards")).to_be_disabled()
    expect(giving.locator(".news")).to_contain_text("gives you")
    take_turn(giving)

    given = view["you"]["hand"][:2]
    expect(getting.locator(".dock.due")).to_be_visible()
    assert set(given) < set(cards_in(hand(getting)))
    expect(getting.locator(".news .chip")).to_have_count(4)


def test_a_pair_is_answered_by_one_tap_and_a_low_card_is_refused_in_the_servers_words(server, browse):
    players = trio(server)

    def pairs(view):
        return [move["cards"] for move in view["you"]["legal_moves"] if len(move.get("cards", ())) == 2]

    answers = []
    while not answers:
        match, leader, view = deal_until(pairs, players)
        play(leader, match, *pairs(view)[0])
        player, view = next_turn(match, players)
        held, answers = view["you"]["hand"], pairs(view)
    page = sign_in_as(browse(allow=["422"]), player, match)
    playable = {each[:-1] for answer in answers for each in answer}

    expect(hand(page)).to_have_count(len(held))
    marked = cards_in(page.get_by_role("button", name="playable"))
    assert marked == [each for each in held if each[:-1] in playable]

    tap(card(page, next(each for each in held if each not in marked)))
    press(page, "Play")
    expect(page.get_by_role("alert")).to_contain_text("pair")

    tap(card(page, marked[-1]))
    press(page, "Play")
    expect(hand(page)).to_have_count(len(held) - 2)
    assert marked[-1] not in player.call(match)["you"]["hand"]


@pytest.mark.smoke
def test_a_wild_joker_is_asked_what_it_stands_for(server, browse):
    match, player, view = deal_until(lambda view: "JK" in view["you"]["hand"], trio(server), "daifugo")
    page = sign_in_as(browse(), player, match)
    lowest = view["you"]["hand"][0]
    tap(card(page, lowest))
    tap(card(page, "JK"))
    press(page, "Play")
    choices = page.get_by_role("dialog", name="The Joker stands for").get_by_role("button", name="Joker as")
    expect(choices).to_have_count(3)
    declared = cards_in(choices)[-1]
    choices.last.click()
    expect(page.locator(f'.pt-pile [data-card="{declared}"]')).to_be_visible()
    assert set(player.call(match)["pile"]["cards"]) == {lowest, declared}


def test_a_card_is_played_with_the_keyboard_alone(server, browse):
    match, player, view = deal_until(bool, trio(server), "spanish")
    page = sign_in_as(browse(viewport=DESKTOP), player, match)
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    expect(page.get_by_role("button", name="Got it")).to_be_visible()  # It comes late, and is a stop for Tab.
    for key in ("Tab", "Tab", "Tab", "Tab", "ArrowRight", "Space", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("log")).to_contain_text("You play")
    assert player.call(match)["pile"]["cards"] == [view["you"]["hand"][1]]


def test_a_standing_order_and_auto_pass_are_set_and_the_order_is_carried_out(server, browse):
    players = trio(server)
    match, leader, view = deal_until(bool, players)
    waiting = players[(view["you"]["seat"] + 1) % 3]
    page = sign_in_as(browse(), waiting, match)
    press(page, "Menu")
    with page.expect_response("**/seat"):
        page.get_by_role("switch", name="Pass when I cannot play").check()
    press(page, "Close")
    assert waiting.call(match)["you"]["auto_pass"]

    press(page, "Pass this trick")
    press(page, "Cancel that")
    best = waiting.call(match)["you"]["hand"][-1]
    tap(card(page, best))
    press(page, "Play these next")
    expect(page.locator(".prompt")).to_contain_text("Next you play")
    play(leader, match, view["you"]["hand"][0])
    expect(card(page, best)).to_have_count(0)


def test_a_dropped_connection_is_shown_and_what_was_missed_arrives(server, browse):
    players = trio(server)
    match, leader, view = deal_until(bool, players)
    page = sign_in_as(browse(allow=["net::ERR"]), players[(view["you"]["seat"] + 1) % 3], match)
    expect(page.locator(".prompt")).to_contain_text("Waiting for")
    page.context.set_offline(True)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    leader.move(match, view)
    page.context.set_offline(False)
    expect(page.locator(".dock.due")).to_be_visible()
    expect(page.get_by_role("log")).to_contain_text("plays")
    expect(page.get_by_text("Connection lost")).to_be_hidden()


@pytest.mark.chromium("Playwright cannot relay a POST from a stock Firefox")
def test_a_move_whose_answer_is_lost_is_sent_again_and_made_once(server, browse):
    match, player, view = deal_until(bool, trio(server))
    page = sign_in_as(browse(allow=["net::ERR"]), player, match)
    page.route("**/moves", lambda route: route.fetch() and route.abort(), times=1)
    expect(page.locator(".dock.due")).to_be_visible()
    with page.expect_response("**/moves") as second_answer:
        take_turn(page)
    assert second_answer.value.ok
    assert [event["type"] for event in player.events(match, view["version"])] == ["played"]
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_finished_match_is_watched_with_every_hand_as_it_was(server, browse):
    players = [*trio(server), named(server, "Di")]
    match = seat(players, "daifugo", rounds=2)
    views = play_out(match, players)
    opening = next(view for view in views if view["round"] == 2 and view["phase"] == "play")
    page = sign_in_as(browse(), players[(opening["you"]["seat"] + 1) % 4])
    page.get_by_role("link", name="Daifugō").click()
    page.get_by_role("link", name="Watch it again").click()

    slider = page.get_by_role("slider")
    slider.press("End")
    expect(page.locator(".pt-won")).to_have_count(len(players[0].call(match)["winners"]))
    while not re.search("give|swap takes", page.locator(".news").inner_text()):
        slider.press("ArrowLeft")
    shown = cards_in(page.locator(f'[data-seat="{opening["you"]["seat"]}"] .pt-hand'))
    assert shown == opening["you"]["hand"]
    expect(page.locator(".pt-title[data-title]")).to_have_count(4)


def test_ten_seats_and_the_largest_hand_fit_a_phone(server, browse):
    player = named(server, "W" * 40)
    page = sign_in_as(browse(), player)
    for match in (seat([player], "scum", bots=9), seat([player], bots=2, decks=3)):
        next_turn(match, [player])
        page.goto(match)
        expect(page.locator(".dock.due")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        first, second = (hand(page).nth(place).bounding_box() for place in (0, 1))
        assert second["x"] - first["x"] >= 32
        expect(page.get_by_role("button", name="Play", exact=True)).to_be_in_viewport(ratio=1)


def test_the_time_left_is_right_on_a_phone_whose_clock_is_wrong(server, browse):
    match, player, _ = deal_until(bool, trio(server))
    page = browse()
    page.clock.set_system_time(datetime.now(UTC) + timedelta(hours=5))
    expect(sign_in_as(page, player, match).locator(".clock")).to_have_text(
        re.compile("(23 hours|1 day) left")
    )
