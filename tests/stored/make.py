"""Store a site as this version leaves it: `python -m tests.stored.make`. Run it once for each release.

Later versions must open each stored site and play on, so a released one is never made again.
"""

import json
import sqlite3
import sys
import tempfile
import tomllib
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.support.players import Player, next_turn, play_out
from tests.support.releases import CHECKSUMS, checksum
from tests.support.servers import ROOT, Embedded, running, wait_for

FOLDER = Path(__file__).parent / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
# Else the sweep would rightly cancel the lobby a week after it was stored.
KEEP_THE_LOBBY = "UPDATE matches_match SET expires_at = '2999-01-01 00:00:00' WHERE expires_at IS NOT NULL"


def main():
    if FOLDER.exists():
        sys.exit(f"{FOLDER} exists. If it is not released, remove it and its lines in {CHECKSUMS.name}.")
    with tempfile.TemporaryDirectory() as name:
        with running(Embedded(Path(name))) as server:
            players = [Player(server) for _ in range(3)]
            makers = finished, swap, mid_trick, planned, gift_owed, lobby
            matches = {make.__name__: make(players) for make in makers}
            answers = talk_review_and_holiday(players, matches["finished"])
            views = {name: [each.call(match) for each in players[:2]] for name, match in matches.items()}
        with closing(sqlite3.connect(Path(name, "data/president.sqlite3"))) as database:
            database.execute(KEEP_THE_LOBBY)
            dump = "\n".join(database.iterdump())
    FOLDER.mkdir()
    (FOLDER / "site.sql").write_text(f"{dump}\n")
    known = {"tokens": [player.token for player in players], "views": views, "answers": answers}
    (FOLDER / "players.json").write_text(f"{json.dumps(known)}\n")
    files = sorted([*ROOT.glob("*/migrations/0*.py"), *FOLDER.iterdir()])
    new = {file.relative_to(ROOT).as_posix(): checksum(file) for file in files}
    CHECKSUMS.write_text(f"{json.dumps(new | json.loads(CHECKSUMS.read_text()), indent=2)}\n")


def seated(people, **table):
    host, *others = people
    match = f"/matches/{host.call('/matches', table)['id']}"
    for player in others:
        player.join(host, match)
    return match


def finished(players):
    match = seated(players, ruleset="spanish", players=4, bots=["easy"], options={"rounds": 1})
    play_out(match, players)
    return match


def swap(players):
    match = seated(players, ruleset="classic", players=3, options={"rounds": 2})
    while (turn := next_turn(match, players))[1]["phase"] != "swap":
        turn[0].move(match, turn[1])
    return match


def mid_trick(players):
    """The first player has a standing order to pass, and waits for another."""
    match, first = seated(players, ruleset="scum", players=3, options={"rounds": 1}), players[0]
    while (turn := next_turn(match, players))[0] is first or not turn[1]["pile"]:
        turn[0].move(match, turn[1])
    order = {"version": turn[1]["version"], "action": "pass"}
    assert first.call(f"{match}/order", order, "PUT")["you"]["order"]
    return match


def planned(players):
    """The first player's plan has made a play, and still stands."""
    match, first = seated(players, ruleset="classic", players=3, options={"rounds": 1}), players[0]
    first.call(f"{match}/plan", first.call(f"{match}/plan/draft"), "PUT")
    while not any(event["type"] == "played" and event["cause"] == "plan" for event in first.events(match)):
        player, view = next_turn(match, players)
        player.move(match, view)
    assert first.call(match)["you"]["plan"]
    return match


def gift_owed(players):
    """Someone has played a 7 or a 10, and has yet to part with a card for it."""
    options = {"rounds": 1, "seven_pass": True, "ten_discard": True, "nine_reverse": True}
    match = seated(players, ruleset="classic", players=3, name="House rules", options=options)
    while (turn := next_turn(match, players))[1]["phase"] != "give":
        turn[0].move(match, turn[1])
    return match


def lobby(players):
    return seated(players[:2], ruleset="classic", players=4, bots=["normal"], options={"rounds": 1})


def talk_review_and_holiday(players, match):
    """By path, what the first player must still be told by any later version."""
    first, second, _ = players
    first.call(f"{match}/messages", {"phrase": "well_played"})
    second.call(f"{match}/messages", {"text": "¿Otra? もう一回"})
    first.call("/me/away", {"until": (datetime.now(UTC) + timedelta(days=7)).isoformat()}, "PUT")
    wait_for(lambda: first.send(f"{match}/review").status_code == 200, seconds=600)
    review = first.call(f"{match}/review")
    for mistake in review["mistakes"]:  # Its sentence is made afresh, and may be reworded.
        del mistake["text"], mistake["parts"]
    return {
        f"{match}/messages": {"results": first.call(f"{match}/messages")["results"]},
        f"{match}/review": review,
        "/me/export": {"holidays": first.call("/me/export")["holidays"]},
    }


if __name__ == "__main__":
    main()
