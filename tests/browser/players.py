"""People at the page, who know only what it shows them."""

import re
import uuid

from playwright.sync_api import expect

from tests.support.players import Player, http, next_turn
from tests.support.servers import wait_for

PASSWORD = "three of clubs leads"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def confirm(page, name):
    """Press a button that asks first, and say yes."""
    press(page, name)
    page.get_by_role("dialog").last.get_by_role("button", name=name, exact=True).click()


def fill_in_login(page, email, password=PASSWORD):
    page.get_by_label("E-mail address").fill(email)
    page.get_by_label("Password").fill(password)


def register(page):
    """From a guest's account screen. Returns the new account's address."""
    email = f"{uuid.uuid4().hex}@example.org"
    press(page, "Create an account")
    fill_in_login(page, email)
    press(page, "Create the account")
    expect(page.get_by_role("button", name="Play the bots")).to_be_visible()
    return email


def create_staff(server):
    """Returns the new superuser's address."""
    email, password = f"{uuid.uuid4().hex}@example.org", f"DJANGO_SUPERUSER_PASSWORD={PASSWORD}"
    server.must("env", password, "president", "createsuperuser", "--noinput", f"--email={email}")
    return email


def log_in_as_staff(page, email):
    page.goto("/admin/")
    fill_in_login(page, email)
    press(page, "Log in")


def sign_in_as(page, player, path="/"):
    """Open the page with the token of someone who was made through the API."""
    page.goto("/")
    page.evaluate("token => localStorage.setItem('president.token', token)", player.token)
    page.goto(path)
    return page


def hand(page):
    return page.get_by_role("toolbar", name="Your hand").get_by_role("button")


def tap(button):
    """On its corner, as the rest of it may be under its neighbours."""
    button.click(position={"x": 12, "y": 24})


def double_tap(page, button, milliseconds, part=0.5):
    """Two touches on one spot, `part` of the way down the button. The second hits whatever is there."""
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] * part
    page.touchscreen.tap(*spot)
    page.wait_for_timeout(milliseconds)
    page.touchscreen.tap(*spot)
    page.wait_for_timeout(150)


def writes_of(page):
    """Apart from the mark of what has been seen, which the page sends by itself."""
    sent = []

    def note(request):
        if request.method != "GET" and "/api/" in request.url and not request.url.endswith("/seen"):
            sent.append(request.url)

    page.on("request", note)
    return sent


def is_due(page):
    return page.locator(".dock.due").is_visible()


def is_over(page):
    return page.locator(".ending").is_visible()


def take_turn(page):
    """Give the lowest cards, or play the lowest that is marked as playable, or pass."""
    owed = re.search(r"give back (\d)", page.locator(".prompt").inner_text())
    playable = hand(page).and_(page.get_by_role("button", name="playable"))
    for place in range(int(owed[1]) if owed else 0):
        tap(hand(page).nth(place))
    if can_play := playable.count():
        tap(playable.first)
    buttons = page.locator(".dock .pair").get_by_role("button")
    with page.expect_response("**/moves") as answer:
        (buttons.last if owed or can_play else buttons.first).click()
    assert answer.value.ok, answer.value.text()
    expect(page.locator(".dock [aria-busy]")).to_have_count(0)


def play_until(done, pages):
    while not done():
        wait_for(lambda: done() or any(map(is_due, pages)), 20)
        for page in pages:
            if not done() and is_due(page):
                take_turn(page)


def named(server, name):
    player = Player(server)
    http.patch(f"{player.api}/me", json={"name": name}, headers=player.headers).raise_for_status()
    return player


def trio(server):
    return [named(server, name) for name in ("Ana", "Ben", "Cy")]


def lobby(host, players=3, **plan):
    view = host.call("/matches", {"ruleset": "classic", "players": players, **plan})
    return f"/matches/{view['id']}", view["invite_code"]


def seat(players, ruleset="classic", bots=0, **options):
    """Start a match through the API, and return its path."""
    host, *guests = players
    plan = {"ruleset": ruleset, "players": len(players) + bots, "bots": ["normal"] * bots, "options": options}
    match = f"/matches/{host.call('/matches', plan)['id']}"
    for guest in guests:
        guest.join(host, match)
    return match


def play(player, match, *cards):
    """Through the API. With no cards it is a pass."""
    action = {"action": "play", "cards": cards} if cards else {"action": "pass"}
    return player.call(f"{match}/moves", {"version": player.call(match)["version"], **action})


def deal_until(wanted, players, *table, **rules):
    """Start matches until the leader's view is `wanted`. Returns the match, the leader and the view."""

    def deal():
        match = seat(players, *table, **rules)
        player, view = next_turn(match, players)
        return wanted(view) and (match, player, view)

    return wait_for(deal)


def card(page, name):
    return page.locator(f'.hand button:has([data-card="{name}"])')
