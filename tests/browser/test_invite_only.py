import pytest
from playwright.sync_api import expect

from tests.browser.players import create_staff, fill_in_login, press, register
from tests.support.servers import CurrentStack, running


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"PRESIDENT_INVITE_ONLY": "on", "PRESIDENT_PSEUDO_LANGUAGE": "on"}
    with running(CurrentStack(tmp_path_factory.mktemp("closed"), **settings)) as stack:
        yield stack


def test_the_first_player_invites_a_stranger_who_had_no_other_way_in(server, browse):
    email = create_staff(server)
    host, stranger = browse(), browse()
    host.goto("/account")
    fill_in_login(host, email)
    expect(host.get_by_role("button", name="Create an account")).to_have_count(0)
    press(host, "Sign in")
    host.get_by_role("link", name="New match").click()
    press(host, "Create the match")
    code = host.locator("p.code").inner_text()

    for path in ("/new", "/"):
        stranger.goto(path)
        expect(stranger.get_by_text("This site is by invitation.")).to_be_visible()
        expect(stranger.get_by_role("button", name="Play now")).to_have_count(0)
    press(stranger, "Enter a code")
    stranger.get_by_label("Invite code").fill(code)
    press(stranger, "Find the table")
    press(stranger, "Take a seat")
    expect(stranger.locator("p.code")).to_have_text(code)

    stranger.goto("/account")
    register(stranger)
