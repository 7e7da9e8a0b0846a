"""Where notices go: a webhook and a push provider, each of which knows what it has heard."""

import json
import time
from datetime import datetime

import jwt

from tests.support.fakes.base import Fake
from tests.support.fakes.fcm import Fcm, error


class Webhooks(Fake):
    """Everyone's receiver. It keeps when the latest turn notice was written, by user and match."""

    def __init__(self):
        super().__init__()
        self.turns = {}

    def answer(self, call):
        event = json.loads(call.body)
        if event["type"] == "your_turn":
            key = event["data"]["user_id"], event["data"]["topic"]
            # One that a stepped clock dated tomorrow must not stand for all the later turns.
            written = min(datetime.fromisoformat(event["timestamp"]).timestamp(), time.time())
            self.turns[key] = max(self.turns.get(key, 0), written)
        return 204, None

    def heard(self, person, match, since):
        return self.turns.get((person.id, match), 0) >= max(int(since), 1)


class Phones(Fcm):
    """Everyone's phone. It keeps when the latest turn notice came, by device and match."""

    def __init__(self):
        super().__init__()
        self.tokens, self.turns = {}, {}
        self.next_failure, self.fails_until, self.refused = 0, 0, 0

    def give_one_to(self, person):
        path, body = self.install()
        person.get(path, body, method="PUT")
        self.tokens[person] = body["token"]

    def fail_from_next_call(self, seconds):
        self.next_failure = seconds

    def answer(self, call):
        if seconds := self.next_failure:
            self.fails_until, self.next_failure = time.monotonic() + seconds, 0
        if time.monotonic() < self.fails_until:
            self.refused += 1
            return error(503, "UNAVAILABLE")
        try:
            answer = super().answer(call)
        except jwt.ImmatureSignatureError:
            # Signed by a stepped clock. To refuse at every step would put retries hours off, past the run.
            self.access_tokens["early"] = time.time() + 3599
            return 200, {"access_token": "early", "expires_in": 3599, "token_type": "Bearer"}
        if call.path != "/token":
            message = json.loads(call.body)["message"]
            if message["data"]["kind"] == "your_turn":
                self.turns[message["token"], message["data"]["link"].rpartition("/")[2]] = time.time()
        return answer

    def heard(self, person, match, since):
        return self.turns.get((self.tokens[person], match), 0) > since
