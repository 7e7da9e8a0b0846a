"""Each folder here is a site as a release stored it. This version must open it and play on."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.players import Player, next_turn, play_out
from tests.support.releases import CHECKSUMS, RELEASES, checksum
from tests.support.servers import ROOT, CurrentStack, prepared

# What a player would miss at once. A later version may add to a view, and an outage moves its times.
KEPT = {"id", "status", "version", "round", "phase", "to_move", "pile", "winners", "invite_code"}
KEPT |= {"name", "giving", "direction"}
KEPT_OF_YOURS = {"seat", "hand", "must_give", "order", "plan"}


class Returning(Player):
    def __init__(self, server, token):
        self.api, self.headers = f"{server.url}/api/v1", {"Authorization": f"Bearer {token}"}


def kept(view):
    yours = {name: view["you"][name] for name in KEPT_OF_YOURS & view["you"].keys()}
    return {name: view[name] for name in KEPT & view.keys()} | {"you": yours}


def without_additions(answer, stored):
    """The answer with only the fields that the stored one has."""
    if isinstance(answer, dict) and isinstance(stored, dict):
        return {name: without_additions(answer[name], stored[name]) for name in stored}
    if isinstance(answer, list) and isinstance(stored, list):
        return [without_additions(*pair) for pair in zip(answer, stored, strict=True)]
    return answer


def test_no_released_migration_or_stored_site_is_edited_or_removed():
    released = json.loads(CHECKSUMS.read_text())

    assert {name: checksum(ROOT / name) for name in released} == released
    assert RELEASES
    for release in RELEASES:
        applied = re.findall(r"'(accounts|matches)','(\d{4}_\w+)'", (release / "site.sql").read_text())
        names = {f"{app}/migrations/{name}.py" for app, name in applied}
        assert names
        assert names | {f"tests/stored/{release.name}/site.sql"} <= released.keys()


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_stored_site_opens_verifies_and_plays_on(tmp_path, release):
    known = json.loads((release / "players.json").read_text())
    matches = {name: f"/matches/{views[0]['id']}" for name, views in known["views"].items()}
    with closing(sqlite3.connect(tmp_path / "president.sqlite3")) as database:
        database.executescript((release / "site.sql").read_text())

    with prepared(CurrentStack(tmp_path / "site")) as server:
        server.must("president", "restore", tmp_path)
        verified = server.must("president", "verify")
        assert f"Matches replayed: {len(matches)}. With a difference: 0." in verified
        server.open()
        first, _, third = players = [Returning(server, token) for token in known["tokens"]]
        for name, views in known["views"].items():
            for player, view in zip(players, map(kept, views), strict=False):
                assert without_additions(player.call(matches[name]), view) == view, name
        for path, answer in known.get("answers", {}).items():
            assert without_additions(first.call(path), answer) == answer, path

        assert len(first.call(f"{matches['finished']}/record")["rounds"]) == 1
        finish_the_trick_without(first, matches["mid_trick"], players)
        third.join(first, matches["lobby"])
        for name, match in matches.items():
            play_out(match, players)
            if (stored := known["views"][name][0])["you"].get("plan"):
                assert "plan" in [event.get("cause") for event in first.events(match, stored["version"])]

        assert sum(each["matches"] for each in first.call("/me/statistics")["results"]) == len(matches)
        server.must("president", "verify")


def finish_the_trick_without(absent, match, players):
    while absent.call(match)["you"]["order"]:
        player, view = next_turn(match, players)
        assert player is not absent or view["on_top"], "the standing order was not carried out"
        player.move(match, view)
