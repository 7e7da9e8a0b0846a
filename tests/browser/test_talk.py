from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser.players import confirm, lobby, press, seat, sign_in_as, trio
from tests.support.players import Player

MARKUP = "<img src=x onerror=alert(1)><b>hi</b>"


def write(page, text):
    page.get_by_role("textbox", name="Message").fill(text)
    page.keyboard.press("Enter")


def said(page):
    return page.locator(".messages p")


@pytest.mark.smoke
def test_a_conversation_is_live_counted_and_stays_text(browse, server):
    players = trio(server)
    match = seat(players)
    ana, ben = (sign_in_as(browse(), player, match) for player in players[:2])
    press(ana, "Talk")
    write(ana, MARKUP)
    expect(ben.get_by_role("button", name="Talk, 1 unread")).to_be_visible()
    ben.reload()
    press(ben, "Talk, 1 unread")
    expect(said(ben)).to_have_text([MARKUP])
    press(ben, "Well played!")
    expect(said(ana)).to_have_text([MARKUP, "Well played!"])
    expect(ana.locator(".messages p *")).to_have_count(0)
    for page in (ana, ben):
        expect(page.locator(".talk-button")).to_have_accessible_name("Talk")
    assert players[1].call(f"{match}/messages")["unread_messages"] == 0

    press(ana, "Block or report Ben")
    confirm(ana, "Block")
    expect(ana.get_by_role("dialog")).to_have_count(0)
    press(ana, "Talk")
    expect(said(ana)).to_have_text([MARKUP])


def test_what_was_said_while_offline_arrives_and_an_unsent_message_is_kept(browse, server):
    ana, *_ = players = trio(server)
    match = seat(players)
    ben = sign_in_as(browse(allow=["ERR_INTERNET_DISCONNECTED"]), players[1], match)
    press(ben, "Talk")
    expect(ben.get_by_text("Nobody has said anything yet.")).to_be_visible()
    ben.context.set_offline(True)
    ana.call(f"{match}/messages", {"text": "missed"})
    write(ben, "mine")
    expect(ben.locator(".talk .problem")).to_contain_text("cannot be reached")
    ben.context.set_offline(False)
    expect(said(ben)).to_have_text(["missed"])
    press(ben, "Send")
    expect(said(ben)).to_have_text(["missed", "mine"])


def test_an_open_table_offers_only_phrases_and_the_notice_can_be_turned_off(browse, server):
    ana, ben, _ = trio(server)
    match, _ = lobby(ana, open=True)
    ben.join(ana, match)
    page = sign_in_as(browse(), ben, match)
    press(page, "Talk")
    press(page, "Hello!")
    expect(said(page)).to_have_text(["Hello!"])
    expect(page.get_by_role("textbox", name="Message")).to_have_count(0)
    press(page, "Close")
    press(page, "Menu")
    with page.expect_response(lambda answer: answer.request.method == "PATCH"):
        page.get_by_role("switch", name="Tell me of unread messages").uncheck()
    wanted = ben.call("/me/preferences")
    assert ("message" in wanted["push"] + wanted["email"], "your_turn" in wanted["push"]) == (False, True)


def test_a_long_conversation_opens_at_its_end_and_goes_back_a_page(browse, server):
    reader, *writers = players = [Player(server) for _ in range(7)]  # Enough to stay within the rate limit.
    match, texts = seat(players, "scum"), [f"line {number}" for number in range(102)]
    for text, writer in zip(texts, cycle(writers)):
        writer.call(f"{match}/messages", {"text": text})
    page = sign_in_as(browse(), reader, match)
    press(page, "Talk, 102 unread")
    expect(said(page)).to_have_text(texts[2:])
    expect(said(page).last).to_be_in_viewport()
    press(page, "Earlier messages")
    expect(said(page)).to_have_text(texts)
    write(page, "latest")
    expect(said(page)).to_have_text([*texts, "latest"])
