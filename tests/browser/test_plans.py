"""Playing a slow match by plans, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import (
    card,
    confirm,
    deal_until,
    double_tap,
    hand,
    lobby,
    named,
    play,
    press,
    sign_in_as,
    take_turn,
    tap,
    trio,
    writes_of,
)
from tests.support.players import http, next_turn
from tests.support.servers import wait_for


def leave_plan(player, match, **changes):
    body = player.call(f"{match}/plan/draft") | changes
    return http.put(f"{player.api}{match}/plan", json=body, headers=player.headers).raise_for_status().json()


def plan_of(player, match):
    return player.call(match)["you"]["plan"]


def marks(page):
    return hand(page).evaluate_all("cards => cards.map(card => card.ariaDescription)")


def sets(view, size):
    """The hand's whole sets of that size, weakest first."""
    held = view["you"]["hand"]
    by_rank = [[each for each in held if each[:-1] == rank] for rank in view["ranks"]]
    return [cards for cards in by_rank if len(cards) == size]


def waiting(server, wanted=bool, ruleset="classic", **options):
    """A match, its three players in the order of play, and the view of the last, which is as wanted."""
    players = trio(server)

    def deal():
        match, _, view = deal_until(bool, players, ruleset, **options)
        in_turn = [players[(view["you"]["seat"] + step) % 3] for step in range(3)]
        view = in_turn[2].call(match)
        return wanted(view) and (match, in_turn, view)

    return wait_for(deal)


def lead_and_pass(match, first, second):
    play(first, match, first.call(match)["you"]["hand"][0])
    play(second, match)


def lead_button(editor, name):
    label = row(editor, name).locator(f'[data-card="{name}"]').get_attribute("aria-label")
    return editor.get_by_role("group", name="Leads").get_by_role("button", name=label)


def row(editor, name):
    return editor.locator(f'.plan-play:has([data-card="{name}"])')


def pick(editor, *names):
    for name in names:
        editor.locator(f'.plan-cards button:has([data-card="{name}"])').click(position={"x": 12, "y": 20})


def open_editor(page):
    press(page, "Change the plan")
    return page.get_by_role("dialog", name="Your plan for this round")


def save(page):
    press(page, "Save the plan")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".planner")).to_contain_text("Your plan is on")


def test_a_round_is_played_by_plans_and_the_next_offers_a_new_one(server, browse):
    match, (first, second, player), view = waiting(server, rounds=2, swap="none")
    page = sign_in_as(browse(has_touch=True), player, match)
    answers = player.call(f"{match}/plan/draft")["answers"]
    drafted = ["Ask" if answer["ask"] else "Play" for answer in answers for _ in answer["cards"]]

    expect(page.locator(".planner")).to_contain_text("Leave a plan?")
    assert marks(page) == [f"Suggested: {mark}" for mark in drafted]
    page.get_by_role("button", name="Use this plan").tap()
    expect(page.locator(".planner")).to_contain_text("Your plan is on")
    assert marks(page) == [f"Planned: {mark}" for mark in drafted]

    while (turn := next_turn(match, [first, second, player]))[1]["round"] == 1:
        due, seen = turn
        if due is not player:
            due.move(match, seen)
            continue
        expect(page.locator(".dock.due .planner")).to_contain_text(seen["you"]["asked_because"]["detail"])
        expect(hand(page)).to_have_count(len(seen["you"]["hand"]))
        take_turn(page)
    mine = [event for event in player.events(match) if event.get("seat") == view["you"]["seat"]]
    assert {"plan", "person"} <= {event.get("cause") for event in mine}

    press(page, "Play on")
    if turn[0] is player:
        take_turn(page)
    expect(page.get_by_role("button", name="Use this plan")).to_be_enabled()


def test_the_draft_is_offered_straight_after_a_move_but_not_to_a_double_tap(server, browse):
    match, player, view = deal_until(bool, trio(server))
    page = sign_in_as(browse(has_touch=True), player, match)
    writes = writes_of(page)
    tap(hand(page).first)
    double_tap(page, page.get_by_role("button", name="Play", exact=True), 700)
    expect(page.get_by_role("button", name="Use this plan")).to_be_enabled()
    assert len(writes) == 1
    press(page, "Use this plan")
    expect(page.locator(".planner")).to_contain_text("Your plan is on")
    planned = [each for answer in plan_of(player, match)["answers"] for each in answer["cards"]]
    assert planned == view["you"]["hand"][1:]


def test_a_fast_match_offers_no_plan(server, browse):
    ana, ben, cy = players = trio(server)
    match, _ = lobby(ana, turn_seconds=600)
    for guest in (ben, cy):
        guest.join(ana, match)
    leader, _ = next_turn(match, players)
    page = sign_in_as(browse(), ben if leader is ana else ana, match)
    expect(page.get_by_role("button", name="Play these next")).to_be_visible()
    expect(page.locator(".planner")).to_be_hidden()


@pytest.mark.smoke
def test_a_plan_is_marked_regrouped_given_leads_changed_and_dropped(server, browse):
    match, (_, _, player), view = waiting(server, lambda view: len(sets(view, 2)) > 3 and sets(view, 1))
    (low, other), kept, asked, *_ = sets(view, 2)
    (single,) = sets(view, 1)[0]
    page = sign_in_as(browse(), player, match)
    expect(page.get_by_role("button", name="Use this plan")).to_be_visible()
    editor = open_editor(page)
    row(editor, kept[0]).get_by_label("Keep").check()
    row(editor, asked[0]).get_by_label("Ask").check()
    pick(editor, low, single)
    expect(editor).to_contain_text("These cards are not a play")
    pick(editor, single)
    press(page, "Split it off")
    for name in (kept[0], low):
        lead_button(editor, name).click()
    editor.get_by_label("If nothing marked fits").select_option("Ask me")
    editor.get_by_label("Wake me").select_option("4 cards")
    save(page)

    plan = plan_of(player, match)
    answers = {tuple(answer["cards"]): answer["ask"] for answer in plan["answers"]}
    assert (answers[(low,)], answers[(other,)], answers[tuple(asked)]) == (False, False, True)
    assert tuple(kept) not in answers
    assert (plan["leads"], plan["otherwise"], plan["wake_at"]) == ([kept, [low]], "ask", 4)
    shown = dict(zip(view["you"]["hand"], marks(page), strict=True))
    assert (shown[kept[1]], shown[low]) == ("Planned: Lead, lead 1", "Planned: Play, lead 2")

    pick(editor := open_editor(page), low, other)
    press(page, "Group these")
    save(page)
    assert {"cards": [low, other], "ask": False} in plan_of(player, match)["answers"]
    assert plan_of(player, match)["leads"] == [kept]

    open_editor(page)
    confirm(page, "Drop the plan")
    expect(page.get_by_role("button", name="Make a plan")).to_be_visible()
    assert plan_of(player, match) is None
    assert not any(marks(page))


def test_a_wild_joker_is_grouped_with_a_card(server, browse):
    match, (_, _, player), view = waiting(server, lambda view: "JK" in view["you"]["hand"], "daifugo")
    lowest = view["you"]["hand"][0]
    page = sign_in_as(browse(), player, match)
    expect(page.get_by_role("button", name="Use this plan")).to_be_visible()
    pick(open_editor(page), lowest, "JK")
    press(page, "Group these")
    page.get_by_role("dialog", name="The Joker stands for").get_by_role(
        "button", name="Joker as"
    ).first.click()
    save(page)
    (pair,) = [each for each in plan_of(player, match)["answers"] if lowest in each["cards"]]
    assert pair["ask"]
    assert sorted(each[:-1] for each in pair["cards"]) == [lowest[:-1], f"JK={lowest[:-1]}"]


def test_a_move_that_breaks_a_planned_pair_offers_to_plan_the_card_that_is_left(server, browse):
    match, player, view = deal_until(lambda view: len(sets(view, 2)) > 1, trio(server))
    (played, left), kept, *_ = sets(view, 2)
    leave_plan(player, match, answers=[{"cards": [played, left]}], wake_at=1)
    page = sign_in_as(browse(), player, match)
    expect(page.locator(".planner")).to_contain_text("your plan has nothing to lead")
    tap(card(page, played))
    press(page, "Play")
    expect(page.locator(".planner")).to_contain_text("Update your plan?")
    press(page, "Use this plan")
    expect(page.locator(".planner")).to_contain_text("Your plan is on")
    plan = plan_of(player, match)
    assert ([each["cards"] for each in plan["answers"]], plan["wake_at"]) == ([[left]], 1)
    expect(card(page, kept[0])).to_have_accessible_description("Planned: Keep")


def test_a_revolution_offers_a_plan_for_the_new_order(server, browse):
    players = trio(server)
    match, leader, view = deal_until(lambda view: sets(view, 4), players, revolution=True)
    player = players[(view["you"]["seat"] + 2) % 3]
    leave_plan(player, match, answers=[], otherwise="ask")
    page = sign_in_as(browse(), player, match)
    expect(page.locator(".planner")).to_contain_text("Your plan is on")
    play(leader, match, *sets(view, 4)[0])
    while leader.call(match)["to_move"] == [player.call(match)["you"]["seat"]]:
        player.move(match, player.call(match))
    expect(page.locator(".planner")).to_contain_text("Plan again?")
    press(page, "Use this plan")
    expect(page.locator(".planner")).to_contain_text("Your plan is on")
    assert plan_of(player, match)["answers"] == player.call(f"{match}/plan/draft")["answers"]


def test_an_open_plan_loses_the_cards_that_are_played_behind_it(server, browse):
    match, (first, second, player), view = waiting(server)
    best = view["you"]["hand"][-1]
    leave_plan(player, match, answers=[{"cards": [best]}])
    page = sign_in_as(browse(), player, match)
    editor = open_editor(page)
    expect(row(editor, best)).to_be_visible()
    lead_and_pass(match, first, second)
    expect(row(editor, best)).to_have_count(0)
    press(page, "Save the plan")
    expect(page.locator("dialog")).to_have_count(0)


def test_a_plan_that_is_saved_on_its_turn_acts_at_once_and_raises_no_alarm(server, browse):
    match, player, view = deal_until(lambda view: sets(view, 4), trio(server), revolution=True)
    page = sign_in_as(browse(), player, match)
    press(page, "Make a plan")
    four = sets(view, 4)[0]
    lead_button(page.get_by_role("dialog"), four[0]).click()
    press(page, "Save the plan")
    expect(hand(page)).to_have_count(len(view["you"]["hand"]) - 4)
    expect(page.locator("dialog")).to_have_count(0)
    assert page.get_by_role("alert").count() == 0


def test_what_a_plan_did_is_told_on_return(server, browse):
    match, (first, second, player), view = waiting(server)
    best = view["you"]["hand"][-1]
    page = sign_in_as(browse(), player, match)
    expect(page.get_by_role("button", name="Use this plan")).to_be_visible()
    page.goto("/account")
    leave_plan(player, match, answers=[{"cards": [best]}])
    lead_and_pass(match, first, second)
    page.goto(match)
    expect(page.locator(".news")).to_contain_text("Your plan plays")
    expect(card(page, best)).to_have_count(0)


def test_a_plan_set_on_another_device_is_not_replaced_unawares(server, browse):
    match, (_, _, player), _ = waiting(server)
    page = sign_in_as(browse(allow=["409"]), player, match)
    expect(page.get_by_role("button", name="Use this plan")).to_be_visible()
    expect(open_editor(page)).to_be_visible()
    leave_plan(player, match, wake_at=5)
    press(page, "Save the plan")
    expect(page.get_by_role("alert")).to_contain_text("plan")
    assert plan_of(player, match)["wake_at"] == 5
    save(page)
    assert plan_of(player, match)["wake_at"] == 2


def test_a_pair_with_a_wild_joker_is_ordered(server, browse):
    def joker_and_a_high_card(view):
        return view["you"]["hand"][-1] == "JK" and view["you"]["hand"][-2][:-1] == "2"

    match, (_, _, player), view = waiting(server, joker_and_a_high_card, "daifugo")
    page = sign_in_as(browse(), player, match)
    for name in view["you"]["hand"][-2:]:
        tap(card(page, name))
    press(page, "Play these next")
    page.get_by_role("dialog").get_by_role("button", name="Joker as").first.click()
    expect(page.locator(".prompt .chip")).to_have_count(2)
    assert any(re.fullmatch("JK=2.", each) for each in player.call(match)["you"]["order"]["cards"])


def test_no_order_is_promised_that_cannot_happen(server, browse):
    match, (first, second, player), _ = waiting(server, pass_locks_out=True)
    middling = first.call(match)["you"]["hand"][-6]
    play(first, match, middling)
    page = sign_in_as(browse(allow=["422"]), player, match)
    tap(hand(page).first)
    press(page, "Play these next")
    expect(page.get_by_role("alert")).to_be_visible()
    assert player.call(match)["you"]["order"] is None

    play(second, match)
    tap(hand(sign_in_as(page, second, match)).last)
    expect(page.get_by_role("button", name="Pass this trick")).to_be_disabled()
    expect(page.get_by_role("button", name="Play these next")).to_have_count(0)


def test_a_double_tap_on_pass_neither_leaves_an_order_nor_passes_the_next_turn(server, browse):
    def answering(view):
        return view["pile"] and view["you"]["legal_moves"]

    for milliseconds in (250, 700):
        match, (first, second, _), _ = waiting(server)
        first.move(match, first.call(match))
        alone = named(server, "Ana")
        for path, player in ((match, second), deal_until(answering, [alone], bots=3)[:2]):
            page = sign_in_as(browse(has_touch=True), player, path)
            expect(page.locator(".dock.due")).to_be_visible()
            writes = writes_of(page)
            double_tap(page, page.get_by_role("button", name="Pass", exact=True), milliseconds)
            assert len(writes) == 1
