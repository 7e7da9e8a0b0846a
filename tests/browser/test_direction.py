"""Names in right-to-left scripts leave the rest of their line running left to right."""

from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.players import create_staff, log_in_as_staff, named, seat, sign_in_as
from tests.support.players import play_out

NAMES = ["דנה", "يوسف", "רוני"]
# The lines in which a letter or digit is drawn to the left of the one before it. A name counts as one letter.
TURNED_LINES = r"""names => {
  const turned = [];
  for (const block of document.querySelectorAll("h1, h2, p, li, th, b, small, .pt-caption, .told > span")) {
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    let last;
    while (walker.nextNode()) {
      for (const { index } of walker.currentNode.data.matchAll(new RegExp(`${names.join("|")}|\\w`, "g"))) {
        const letter = new Range();
        letter.setStart(walker.currentNode, index);
        letter.setEnd(walker.currentNode, index + 1);
        const box = letter.getBoundingClientRect();
        if (box.width && last?.top === box.top && box.left < last.left) turned.push(block.textContent);
        last = box;
      }
    }
  }
  return [...new Set(turned)];
}"""


def test_no_line_is_turned_round_on_the_table_or_in_the_admins_replay(server, browse):
    players = [named(server, name) for name in NAMES]
    match = seat(players, rounds=2)
    play_out(match, players)
    page = sign_in_as(browse(viewport=DESKTOP, allow=["favicon.ico"]), players[0])
    for path, sign in ((match, ".ending"), ("/", ".link"), (f"{match}/watch", ".pt-hand")):
        page.goto(path)
        expect(page.locator(sign).first).to_be_visible()
        assert page.evaluate(TURNED_LINES, NAMES) == []

    log_in_as_staff(page, create_staff(server))
    page.get_by_label("Find a match").fill(match.removeprefix("/matches/"))
    page.get_by_role("button", name="Find a match").click()
    page.get_by_role("link", name="Replay").click()
    expect(page.locator("#log")).to_contain_text("Round 1 ends")
    assert page.evaluate(TURNED_LINES, NAMES) == []
