"""One visit to each endpoint and admin page, noting its time and its queries. It leaves nothing behind."""

import json
import time
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db import connection, transaction
from django.test import Client

from accounts.models import Token
from accounts.services import accounts
from matches.models import Match
from tests.support.staff import LIST, Staff
from tests.support.tables import lowest_move

ACCOUNT = {"email": "tour@example.org", "password": "three of clubs leads"}
THREE = {"ruleset": "classic", "players": 3}
# No worker runs, so nothing is ever sent to these.
WEBHOOK = {"url": "https://example.org/hook"}
WEB_PUSH = {
    "endpoint": "https://example.org/push",
    "keys": {
        "p256dh": "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU",
        "auth": "c2l4dGVlbiBieXRlcyAuLg",
    },
}


def next_week():
    return (datetime.now(UTC) + timedelta(days=7)).isoformat()


class Cost(NamedTuple):
    seconds: float
    queries: int
    answer_bytes: int


class Tour:
    """`me` and `friend` have played `finished`, the id of a match, together."""

    def __init__(self, me, friend, finished):
        self.me, self.friend, self.finished = me, friend, finished
        self.costs, self.client = {}, Client()

    def run(self):
        with transaction.atomic():
            self.token, self.friends_token = map(Token.objects.issue, (self.me, self.friend))
            for leg in self.legs():
                leg()
            transaction.set_rollback(True)
        return self.costs

    def legs(self):
        return self.lists, self.admin, self.lobby, self.play, self.settings, self.account

    def note(self, name, request):
        queries = []

        def count(execute, sql, *rest):
            queries.append("SAVEPOINT" not in sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(count):
            began = time.perf_counter()
            response = request()
            seconds = time.perf_counter() - began
        self.costs.setdefault(name, Cost(seconds, sum(queries), len(response.content)))
        assert response.status_code < 300, (name, response.content)
        return response

    def call(self, name, body=None, token=None, **parameters):
        method, path = name.format(**parameters).split()
        headers = {"Authorization": f"Bearer {self.token if token is None else token}"}
        arguments = method, f"/api/v1{path}", json.dumps(body) if body else "", "application/json"
        response = self.note(name, lambda: self.client.generic(*arguments, headers=headers))
        return response.json() if response.content else None

    def lists(self):
        for path in (
            "matches",
            "matches?status=active",
            "matches?status=finished,cancelled&order=activity",
            "matches?your_turn=true",
            "rulesets",
            "match-length",
            "server",
            "tables",
        ):
            self.call(f"GET /{path}")
        for path in (
            "",
            "/home",
            "/opponents",
            "/statistics",
            "/blocks",
            "/devices",
            "/webhooks",
            "/preferences",
        ):
            self.call(f"GET /me{path}")
        self.call("GET /leaderboards/{ruleset}", ruleset="classic")
        for path in ("", "/events", "/steps", "/record", "/rules", "/review"):
            self.call(f"GET /matches/{{id}}{path}", id=self.finished)

    def admin(self):
        staff, key = Staff(), Match.objects.get(uuid=self.finished).pk
        pages = [
            "/admin/",
            f"{LIST}{{key}}/change/",
            f"{LIST}{{id}}/replay/",
            f"{LIST}{{id}}/replay/round?at=1",
        ]
        pages += [
            LIST + query for query in ("", "?status__exact=finished", "?ruleset=classic", "?overdue=yes")
        ]
        pages += [f"{LIST}?q={{name}}", f"{LIST}?q={{id}}", "/admin/accounts/user/?q={name}"]
        pages += [f"/admin/accounts/{model}/" for model in ("user", "notice", "report")]
        for page in pages:
            url = page.format(key=key, id=self.finished, name=self.me.name)
            self.note(page, lambda url=url: staff.get(url))

    def lobby(self):
        view = self.call("POST /matches", THREE)
        match, code = view["id"], view["invite_code"]
        self.call("GET /tables/{invite_code}", invite_code=code)
        self.call("POST /matches/{id}/invitations", {"user_id": str(self.friend.pk)}, id=match)
        self.call("GET /me/invitations", token=self.friends_token)
        self.call("GET /me/invitations/{id}", token=self.friends_token, id=match)
        self.call("PATCH /matches/{id}", {"name": "Friday night"}, id=match)
        self.call("DELETE /me/invitations/{id}", token=self.friends_token, id=match)
        self.call("POST /matches/join", {"invite_code": code}, self.friends_token)
        self.call("DELETE /matches/{id}/players/{user_id}", id=match, user_id=self.friend.pk)
        self.call("POST /matches/{id}/start", id=match)
        self.call("POST /matches/{id}/rematch", id=self.finished)
        self.call("GET /matches/{id}/rematch", id=self.finished)
        self.call("POST /quick-match", THREE | {"wait_seconds": 60})
        self.call("GET /quick-match")
        self.call("DELETE /quick-match")

    def play(self):
        tokens = [self.token, self.friends_token, accounts.create_guest()[1]]
        view = self.call("POST /matches", THREE | {"options": {"rounds": None}, "hints": True})
        match, code = view["id"], {"invite_code": view["invite_code"]}
        (leader,) = [self.call("POST /matches/join", code, token) for token in tokens[1:]][-1]["to_move"]
        view = self.call("GET /matches/{id}", token=tokens[leader], id=match)
        self.call("GET /matches/{id}/hint", token=tokens[leader], id=match)
        self.call("GET /matches/{id}/tips", token=tokens[leader], id=match)
        view = self.call("POST /matches/{id}/moves", lowest_move(view), tokens[leader], id=match)
        order = {"version": view["version"], "action": "pass"}
        self.call("PUT /matches/{id}/order", order, tokens[leader], id=match)
        self.call("DELETE /matches/{id}/order", token=tokens[leader], id=match)
        self.call("GET /matches/{id}/plays", token=tokens[leader], id=match)
        draft = self.call("GET /matches/{id}/plan/draft", token=tokens[leader], id=match)
        self.call("PUT /matches/{id}/plan", draft, tokens[leader], id=match)
        self.call("DELETE /matches/{id}/plan", token=tokens[leader], id=match)
        self.call("PATCH /matches/{id}/seat", {"auto_pass": True}, tokens[leader], id=match)
        self.call("PUT /matches/{id}/seen", {"step": 1}, id=match)
        self.call("POST /matches/{id}/messages", {"text": "Hello"}, id=match)
        self.call("GET /matches/{id}/messages", token=self.friends_token, id=match)
        self.call("PUT /matches/{id}/messages/read", token=self.friends_token, id=match)
        self.call("POST /matches/{id}/cancel", id=match)
        self.call("POST /matches/{id}/cancel/decline", token=self.friends_token, id=match)
        self.call("DELETE /matches/{id}/cancel", id=match)
        for action in ("last-round", "leave", "reclaim"):
            self.call(f"POST /matches/{{id}}/{action}", id=match)

    def settings(self):
        self.call("PATCH /me", {"auto_pass": True})
        self.call("PATCH /me/preferences", {"time_zone": "Europe/Lisbon"})
        self.call("DELETE /me/preferences/quiet-hours")
        self.call("PUT /me/away", {"until": next_week()})
        self.call("DELETE /me/away")
        self.call("PUT /me/push/web", WEB_PUSH)
        self.call("DELETE /me/push")
        self.call("DELETE /me/webhooks/{id}", id=self.call("POST /me/webhooks", WEBHOOK)["id"])
        self.call("POST /reports", {"user_id": str(self.friend.pk), "reason": "name"})
        for method in ("PUT", "DELETE"):
            self.call(f"{method} /me/blocks/{{user_id}}", user_id=self.friend.pk)

    def account(self):
        guest = self.call("POST /auth/guest")["token"]
        self.call("POST /auth/register", ACCOUNT, guest)
        self.call("POST /me/verification", token=guest)
        self.call("POST /auth/password-reset", {"email": ACCOUNT["email"]}, "")
        self.call("POST /auth/logout", token=self.call("POST /auth/login", ACCOUNT, "")["token"])
        self.call("POST /me/email", ACCOUNT | {"email": "other@example.org"}, guest)
        self.call(
            "POST /me/password", {"password": ACCOUNT["password"], "new_password": "the scum deals"}, guest
        )
        self.call("GET /me/export")
        self.call("DELETE /me/devices/{id}", id=Token.objects.matching(Token.objects.issue(self.me)).get().pk)
        self.call("DELETE /me")
