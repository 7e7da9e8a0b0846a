"""The steps of docs/backup.md, each with a match in play that then plays on."""

import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from tests.support.players import Player, move_from, next_turn, play_out
from tests.support.postgres import program
from tests.support.releases import RELEASES
from tests.support.servers import CurrentStack, Deployed, Embedded, prepared, running

TABLES = """
    SELECT name FROM sqlite_master WHERE type = 'table'
    AND name NOT IN ('sqlite_sequence', 'django_migrations')
"""


class InPlay:
    """Three people, a few moves into a match."""

    def __init__(self, server):
        host, *others = self.players = [Player(server) for _ in range(3)]
        self.match = host.host(players=3)
        for player in others:
            player.join(host, self.match)
        for _ in range(4):
            self.mover, self.view = next_turn(self.match, self.players)
            self.mover.move(self.match, self.view)
        self.before = self.seen()

    def seen(self):
        events = [player.events(self.match) for player in self.players]
        return events, self.players[0].call("/server")["vapid_public_key"]

    def goes_on_at(self, server):
        for player in self.players:
            player.api = f"{server.url}/api/v1"
        assert self.mover.send(f"{self.match}/moves", move_from(self.view)).is_success, "a late retry"
        assert self.seen() == self.before
        play_out(self.match, self.players)
        self.mover.host(players=3, bots=2)  # Its rows take new ids.
        assert "Matches replayed: 2. With a difference: 0." in server.must("president", "verify")


def key(server):
    return (server.folder / "data/secret_key").read_text()


def rows(backup):
    with closing(sqlite3.connect(backup / "president.sqlite3")) as database:
        tables = [name for (name,) in database.execute(TABLES)]
        return {name: sorted(database.execute(f"SELECT * FROM {name}"), key=repr) for name in tables}


def test_a_backup_of_a_running_site_is_restored_elsewhere(tmp_path):
    backup = tmp_path / "backups/monday"
    with running(CurrentStack(tmp_path / "old")) as old:
        match = InPlay(old)
        old.must("president", "backup", backup)
    assert {path.stat().st_mode & 0o077 for path in [backup, *backup.iterdir()]} == {0}

    with prepared(CurrentStack(tmp_path / "new")) as new:
        new.must("president", "restore", backup)
        new.open()

        match.goes_on_at(new)
    assert key(new) == key(old)


@pytest.mark.postgres
def test_a_site_moves_from_sqlite_to_postgres_with_every_row(tmp_path):
    with running(Embedded(tmp_path, DJANGO_SUPERUSER_PASSWORD="the scum deals next")) as old:
        old.must("president", "createsuperuser", "--noinput", "--email=a@example.org")
        match = InPlay(old)

    with prepared(Deployed(tmp_path)) as new:
        new.must("president", "restore", tmp_path / "data")
        new.must("president", "backup", tmp_path / "back again")
        assert rows(tmp_path / "back again") == rows(tmp_path / "data")
        new.open()

        match.goes_on_at(new)


@pytest.mark.postgres
def test_a_dump_by_postgres_own_tools_is_restored(tmp_path):
    with running(Deployed(tmp_path)) as old:
        match = InPlay(old)
        old.must(program("pg_dump"), "--format=custom", "--file=site.dump", old.env["DATABASE_URL"])

    with prepared(Deployed(tmp_path)) as new:
        new.must(program("pg_restore"), "--no-owner", "-1", "--dbname", new.env["DATABASE_URL"], "site.dump")
        new.open()

        match.goes_on_at(new)


def test_nothing_is_written_over(db, tmp_path):
    with pytest.raises(CommandError, match="Name a new folder"):
        call_command("backup", tmp_path)
    with pytest.raises(CommandError, match="is no backup"):
        call_command("restore", tmp_path)
    (tmp_path / "president.sqlite3").touch()
    with pytest.raises(CommandError, match="is not empty, and is left as it is"):
        call_command("restore", tmp_path)


def test_a_restore_that_fails_half_way_leaves_the_database_empty(tmp_path):
    with closing(sqlite3.connect(tmp_path / "president.sqlite3")) as damaged:
        damaged.executescript(f"{RELEASES[-1].joinpath('site.sql').read_text()} DELETE FROM matches_match;")

    with prepared(CurrentStack(tmp_path / "site")) as site:
        assert "Nothing was restored" in site.run("president", "restore", tmp_path).stderr
        assert "holds no President site" in site.run("president", "backup", tmp_path / "new").stderr
    assert [path.name for path in tmp_path.iterdir() if path.is_dir()] == ["site"]
