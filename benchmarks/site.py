"""The site that is measured: as docker-compose.yml runs it, with only the rate limits off."""

import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psycopg

from benchmarks.client import Connection
from tests.support.fakes.fcm import Fcm
from tests.support.servers import Deployed, running


class Match(NamedTuple):
    path: str
    tokens: list[str]
    view: dict


class KeptOpenFcm(Fcm):
    """It keeps its connections open, as the real one does."""

    class handler(Fcm.handler):  # noqa: N801
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self):
            with suppress(ConnectionResetError):  # The worker is killed at the end.
                super().handle()


@contextmanager
def deployed(programs=None):
    """`programs` is the bin of an installation other than this one."""
    with tempfile.TemporaryDirectory() as name, KeptOpenFcm() as push:
        settings = {"PRESIDENT_RATE_LIMITS": "off", **push.environment(Path(name))}
        server = Deployed(Path(name), programs=programs, **settings)
        server.push = push
        with running(server):
            yield server


def database(server):
    return psycopg.connect(server.env["DATABASE_URL"], autocommit=True)


async def new_player(server, api, pushed):
    """A guest, with a push channel if `pushed`."""
    token = (await api.call("/auth/guest", body={}))["token"]
    if pushed:
        path, registration = server.push.install()
        await api.call(path, token, registration, "PUT")
    return token


async def new_match(server, people=4, pushed=True, **table):
    api = await Connection.open(server.port)
    tokens = [await new_player(server, api, pushed) for _ in range(people)]
    view = await api.call("/matches", tokens[0], {"ruleset": "classic", "players": 4} | table)
    code = {"invite_code": view["invite_code"]}
    for token in tokens[1:]:
        view = await api.call("/matches/join", token, code)
    api.close()
    return Match(f"/matches/{view['id']}", tokens, view)


def copy_match(db, uuid, count, tables=("seat", "round", "move")):
    """Store `count` copies of a match, each with its rows of `tables`. Far quicker than playing them."""
    (original,) = db.execute("SELECT id FROM matches_match WHERE uuid = %s", [uuid]).fetchone()
    (last,) = db.execute("SELECT max(id) FROM matches_match").fetchone()
    own = {
        "uuid": "gen_random_uuid()",
        "created_at": "clock_timestamp()",
        "invite_code": f"'0' || upper(to_hex({last} + n))",
    }
    copy_rows(db, "matches_match", own, f"generate_series(1, {count}) n WHERE original.id = {original}")
    db.execute("ANALYZE matches_match")  # Or each foreign key is checked by a scan.
    for table in tables:
        copies = f"matches_match copy WHERE original.match_id = {original} AND copy.id > {last}"
        copy_rows(db, f"matches_{table}", {"match_id": "copy.id"}, copies)


def copy_rows(db, table, own, source):
    """`own` has SQL for the columns that differ from the original row's."""
    described = db.execute(f"SELECT * FROM {table} LIMIT 0").description
    columns = [column.name for column in described if column.name != "id" or "id" in own]
    names = ", ".join(f'"{name}"' for name in columns)
    values = ", ".join(own.get(name, f'original."{name}"') for name in columns)
    db.execute(f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} original, {source}")
