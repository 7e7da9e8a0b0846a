import json
import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.players import PASSWORD, confirm, fill_in_login, named, press, register, seat, sign_in_as
from tests.support.players import Player
from tests.support.servers import wait_for


@pytest.mark.smoke
def test_a_guest_registers_and_a_link_to_their_match_signs_them_in_elsewhere(server, browse):
    ana = named(server, "<i>Ana</i>")
    match = seat([ana], bots=2)
    phone = sign_in_as(browse(), ana, "/account")
    email = register(phone)
    expect(phone.get_by_role("link", name="You and 2 bots")).to_be_visible()

    laptop = browse(allow=["401"])
    laptop.goto(match)
    fill_in_login(laptop, email, "not the password")
    press(laptop, "Sign in")
    expect(laptop.get_by_role("alert")).to_contain_text("wrong")
    laptop.get_by_label("Password").fill(PASSWORD)
    press(laptop, "Sign in")
    expect(laptop.get_by_role("group", name="<i>Ana</i>")).to_be_visible()

    laptop.goto("/account")
    expect(laptop.get_by_text("<i>Ana</i>")).to_be_visible()
    press(laptop, "Sign out")
    expect(laptop.get_by_role("button", name="Play now")).to_be_visible()


def test_deleting_an_account_asks_first_and_a_bot_takes_the_seat(server, browse):
    ana, ben = named(server, "Ana"), named(server, "Ben")
    match = seat([ana, ben], bots=1)
    page = sign_in_as(browse(allow=["401"]), ana, "/account")
    press(page, "Delete my account")
    assert ana.send("/me").status_code == 200
    page.get_by_role("dialog").get_by_role("button", name="Delete my account").click()
    expect(page.get_by_role("button", name="Play now")).to_be_visible()
    assert ana.send("/me").status_code == 401
    assert all(each["bot"] or each["name"] == "Ben" for each in ben.call(match)["seats"])


def test_a_token_that_has_ended_leads_back_to_the_start(server, browse):
    ana = named(server, "Ana")
    page = sign_in_as(browse(allow=["401"]), ana)
    expect(page.get_by_role("button", name="Play the bots")).to_be_visible()
    ana.send("/auth/logout", {})
    expect(page.get_by_role("button", name="Play now")).to_be_visible()


def test_a_player_is_reported_blocked_and_unblocked(server, browse):
    ana, ben = named(server, "Ana"), named(server, "<i>Ben</i>")
    page = sign_in_as(browse(), ana, seat([ana, ben], bots=1))
    for do, action, answer in ((press, "Report", "Reported"), (confirm, "Block", "Blocked")):
        press(page, "Menu")
        press(page, "Block or report")
        do(page, action)
        expect(page.get_by_role("alert").filter(has_text=answer)).to_be_visible()
    assert len(ana.call("/me/export")["reports"]) == 1
    page.goto("/account")
    expect(page.get_by_text("<i>Ben</i>")).to_be_visible()
    confirm(page, "Unblock")
    expect(page.get_by_text("<i>Ben</i>")).to_have_count(0)
    assert ana.call("/me/blocks")["results"] == []


# Stands in for the browser maker's push service, which alone can make a subscription.
PUSH_SERVICE = """
let held = null;
PushManager.prototype.getSubscription = async () => held;
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  // The server's own key is as good a point on the curve as any.
  const keys = { p256dh: applicationServerKey, auth: "c2l4dGVlbiBieXRlcyAuLg" };
  const json = { endpoint: "https://push.example.org/send/1", expirationTime: null, keys };
  return (held = { toJSON: () => json, unsubscribe: async () => (held = null) });
};
"""
# Chromium deletes a notification if the list is read while it is appearing, so the test waits until it has.
NOTE_SHOWING = """() => {
  const show = registration.showNotification.bind(registration);
  registration.showNotification = (...given) => show(...given).then(() => (self.hasShown = true));
}"""
SHOWN = "registration.getNotifications().then(all => all.map(each => [each.body, each.tag]))"


@pytest.mark.chromium("only its DevTools can deliver a push")
def test_web_push_is_turned_on_and_off_and_the_worker_shows_what_arrives(server, browse):
    ana, page = named(server, "Ana"), browse(permissions=["notifications"])
    page.add_init_script(PUSH_SERVICE)
    sign_in_as(page, ana, "/account")
    switch = page.get_by_role("switch", name="Notify me on this device")
    with page.expect_response("**/me/push/web"):
        switch.check()
    assert [device["push"] for device in ana.call("/me/devices")["results"]] == ["web_push"]

    tools, workers = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda news: workers.extend(news["registrations"]))
    tools.send("ServiceWorker.enable")
    wait_for(lambda: page.title() and workers)
    notice = {
        "title": "Your turn",
        "body": "<i>Ben</i> played",
        "tag": "1/declined",
        "link": server.url,
        "badge": 1,
    }
    push = {"origin": server.url, "registrationId": workers[0]["registrationId"], "data": json.dumps(notice)}
    (worker,) = page.context.service_workers
    worker.evaluate(NOTE_SHOWING)
    tools.send("ServiceWorker.deliverPushMessage", push)
    wait_for(lambda: worker.evaluate("self.hasShown"), 20)
    assert worker.evaluate(SHOWN) == [[notice["body"], notice["tag"]]]

    with page.expect_response("**/me/push"):
        switch.uncheck()
    assert [device["push"] for device in ana.call("/me/devices")["results"]] == [None]


def test_a_guest_is_asked_before_signing_in_costs_them_a_seat(server, browse):
    email = f"{uuid.uuid4().hex}@example.org"
    ana, guest = Player(server, email=email, password=PASSWORD, name="Ana"), named(server, "Guest")
    match = seat([ana, guest], bots=1)
    page = sign_in_as(browse(allow=["409", "401"]), guest, "/account")
    press(page, "Sign in")
    fill_in_login(page, email)
    page.get_by_label("Password").press("Enter")
    question = page.get_by_role("dialog", name="Sign in anyway?")
    expect(question).to_contain_text("Signing in gives up your seat there.", timeout=5000)
    assert "Guest" in [each["name"] for each in guest.call(match)["seats"] if not each["bot"]]
    press(page, "Sign in anyway")
    expect(page.get_by_role("link", name="You and")).to_be_visible()
    assert [each["name"] for each in ana.call(match)["seats"] if not each["bot"]] == ["Ana"]
