"""The site under test: two web processes, two workers and beat, on a Postgres and a Redis of their own."""

import os
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import psycopg
import redis

from tests.support.postgres import program
from tests.support.servers import SERVICES, Deployed, free_port, wait_for

WEBS, WORKERS = ("web", "web-2"), ("worker", "worker-2")


class Site(Deployed):
    def __init__(self, folder, cluster, webhooks, phones, *, disk=None, clock=None, released=None):
        # The limits stay on, as they too talk to Redis.
        rates = {
            f"PRESIDENT_RATE_{name}": "100000/hour" for name in ("JOIN", "CREATE_MATCH", "MESSAGE", "AWAY")
        }
        super().__init__(folder, postgres_url=cluster.url, PRESIDENT_ALLOWED_NETWORKS="127.0.0.1", **rates)
        self.env |= phones.environment(folder) | (clock.environment if clock else {})
        self.cluster, self.disk, self.clock = cluster, disk, clock
        self.webhooks, self.phones = webhooks, phones
        self.path, self.is_old = self.env["PATH"], released is not None
        if released:
            self.env["PATH"] = f"{released.absolute()}{os.pathsep}{self.path}"
        self.ports = dict(zip(WEBS, (self.port, free_port()), strict=True))
        self.commands["worker-2"] = self.commands["worker"]
        self.commands |= {web: ["president", "web", "--port", str(port)] for web, port in self.ports.items()}

    def open(self):
        super().open()
        self.wait_for_webs()

    def upgrade(self):
        """From the released version to this one."""
        self.kill(*self.commands)
        self.env["PATH"] = self.path
        self.must(*SERVICES["migrate"]["command"])
        self.is_old = False
        self.start()
        self.wait_for_webs()

    def respawn(self, name):
        """Start a process, without waiting for it."""
        self._spawn(name, self.commands[name])

    def wait_for_webs(self):
        def both_serve():
            with suppress(OSError):
                for port in self.ports.values():
                    build_opener(ProxyHandler({})).open(
                        f"http://127.0.0.1:{port}/healthz", timeout=30
                    ).close()
                return True

        wait_for(both_serve)

    def flush_redis(self):
        with redis.Redis("127.0.0.1", self.redis_port) as client:
            assert client.info("server")["process_id"] == self.processes["redis"].pid, "It is not our Redis."
            client.flushall()

    def dump(self):
        self.must(program("pg_dump"), "--file=database.sql", self.env["DATABASE_URL"])

    def ask(self, statement):
        with psycopg.connect(self.env["DATABASE_URL"]) as connection:
            return connection.execute(statement).fetchall()
