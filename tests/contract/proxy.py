"""A bad network between a client and a server."""

import random
from collections import Counter
from http.server import BaseHTTPRequestHandler

from tests.support.fakes.base import Fake
from tests.support.players import http

LOSS = 0.2
PASSED_ON = ("authorization", "content-type", "idempotency-key", "if-none-match", "etag")


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        proxy = self.server.fake
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if proxy.drops("request", self.path):
            return
        headers = {name: self.headers[name] for name in PASSED_ON if name in self.headers}
        reply = http.request(self.command, proxy.target + self.path, content=body, headers=headers)
        if proxy.drops("reply", self.path):
            return
        self.send_response(reply.status_code)
        for name in reply.headers.keys() & PASSED_ON:
            self.send_header(name, reply.headers[name])
        self.send_header("Content-Length", len(reply.content))  # The server's may be that of a gzipped body.
        self.end_headers()
        self.wfile.write(reply.content)

    do_GET = do_POST = do_PUT = relay  # noqa: N815

    def log_message(self, *words):
        pass


class LossyProxy(Fake):
    """Hangs up on a fifth of the requests, and on a fifth of the replies."""

    handler = Relay

    def __init__(self, target):
        super().__init__()
        self.target = target
        self.chance = random.Random(1)
        self.dropped = Counter()

    def drops(self, what, path):
        call = what, path.rpartition("/")[2]
        # A match is made only once, so that loss is not left to chance.
        lost = self.chance.random() < LOSS or (call == ("reply", "matches") and not self.dropped[call])
        self.dropped[call] += lost
        return lost
