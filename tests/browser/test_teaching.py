"""Hints, the rules as they come up, dimmed cards, and the review in the replay."""

from decimal import Decimal

from playwright.sync_api import expect

from tests.browser.players import (
    card,
    deal_until,
    hand,
    lobby,
    named,
    play,
    press,
    seat,
    sign_in_as,
    tap,
    trio,
)
from tests.support.players import next_turn
from tests.support.servers import wait_for


def coach(page):
    return page.locator(".coach")


def hint_button(page):
    return page.get_by_role("button", name="Hint", exact=True)


def play_badly(match, players):
    """Everyone leads their best card and otherwise passes. Returns the first to have moved."""
    first = None
    while players[0].call(match)["status"] == "active":
        player, view = next_turn(match, players)
        moves, first = view["you"]["legal_moves"], first or player
        move = moves[-1] if view["pile"] else {"action": "play", "cards": view["you"]["hand"][-1:]}
        player.call(f"{match}/moves", {"version": view["version"], **move})
    return first


def test_a_hint_picks_its_cards_and_leaves_the_move_to_the_player(server, browse):
    ana = named(server, "Ana")
    match, _, view = deal_until(lambda view: len(view["you"]["hand"]) > 1, [ana], "classic", 2)
    page, move = sign_in_as(browse(), ana, match), ana.call(f"{match}/hint")["move"]
    press(page, "Hint")

    expect(coach(page)).to_contain_text(f"The hard bot would {move['action']}")
    expect(page.locator(".hand [aria-pressed=true]")).to_have_count(len(move.get("cards", [])))
    for name in move.get("cards", []):
        expect(card(page, name)).to_have_attribute("aria-pressed", "true")
    assert ana.call(match)["version"] == view["version"]


def test_among_people_there_is_a_hint_only_where_everyone_was_told(server, browse):
    people = trio(server)
    match = seat(people)
    page = sign_in_as(browse(), next_turn(match, people)[0], match)
    expect(page.locator(".dock.due")).to_be_visible()
    expect(hint_button(page)).to_be_hidden()

    match, code = lobby(people[0], hints=True)
    expect(sign_in_as(page, people[1], f"/join/{code}").locator("main")).to_contain_text("hints on")
    for guest in people[1:]:
        guest.join(people[0], match)
    expect(hint_button(sign_in_as(page, next_turn(match, people)[0], match))).to_be_visible()


def test_a_newcomer_is_told_each_rule_once_and_can_turn_that_off(server, browse):
    match, player, _ = deal_until(bool, trio(server))
    page = sign_in_as(browse(), player, match)
    expect(coach(page)).to_contain_text("the aim is to be rid of yours first")
    expect(coach(page)).to_contain_text("The leader plays")
    press(page, "Got it")
    expect(coach(page)).to_contain_text("From low to high")

    page.reload()
    expect(coach(page)).to_contain_text("From low to high")
    expect(coach(page)).not_to_contain_text("The leader plays")
    press(page, "Menu")
    page.get_by_label("Explain the rules as I play").uncheck()
    expect(coach(page)).to_be_hidden()


def test_someone_who_has_played_gets_no_rules_but_a_dimmed_card_says_why(server, browse):
    people = trio(server)
    play_badly(seat(people, rounds=1, deck="spanish"), people)
    match, leader, view = deal_until(lambda view: "A" in [each[0] for each in view["you"]["hand"]], people)
    ace = next(each for each in view["you"]["hand"] if each[0] == "A")
    play(leader, match, ace)

    page = browse(locale="en-US")  # The pseudo-language's brackets keep "an ace" from getting its capital.
    with page.expect_response("**/tips"):
        sign_in_as(page, next_turn(match, people)[0], match)
    expect(page.locator(".dock.due")).to_be_visible()
    expect(coach(page)).to_be_hidden()
    tap(hand(page).first)
    expect(coach(page)).to_have_text("An ace needs a 2.", use_inner_text=True)
    tap(hand(page).first)
    expect(coach(page)).to_be_hidden()


def test_watching_again_steps_through_the_review(server, browse):
    people = trio(server)

    def match_with_mistakes():
        match = seat(people, rounds=1, deck="spanish")
        player = play_badly(match, people)
        review = wait_for(lambda: "mistakes" in (answer := player.call(f"{match}/review")) and answer, 60)
        return review["mistakes"][1:] and (match, player, review["mistakes"])

    match, player, mistakes = wait_for(match_with_mistakes, 120)
    first, second, *_ = sorted(mistakes, key=lambda mistake: mistake["step"])
    page = sign_in_as(browse(), player, match)
    page.get_by_role("link", name="Watch it again").click()
    slider = page.get_by_role("slider")
    slider.press("End")
    expect(coach(page)).to_contain_text(f"There are {len(mistakes)} costly moves")

    press(page, "Show me")
    expect(coach(page)).to_contain_text(f"Costly move 1 of {len(mistakes)}")
    loss = Decimal(str(first["loss"]))  # A float would round some halves the other way.
    expect(coach(page)).to_contain_text(f"about {loss:.2f}")
    expect(slider).to_have_value(str(first["step"] - 2))
    press(page, "Next")
    expect(slider).to_have_value(str(second["step"] - 2))
    press(page, "Step on")
    expect(page.locator(".news")).to_contain_text("You ")
