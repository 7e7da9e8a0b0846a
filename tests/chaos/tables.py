"""One match, played to its end by people who plan, talk, double-tap, hang up and wander off."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from examples.play import choose
from tests.chaos.history import Move
from tests.support.servers import wait_for

# A worker that is killed in mid-send keeps its lease on a notice for two minutes.
NOTICE_SECONDS = 200
SECONDS_BETWEEN_LOOKS = 0.4  # While only bots are to move.
SHORT = {"ruleset": "classic", "options": {"rounds": 1}}
HOUSE_RULES = {
    "rounds": 1,
    "jokers": 1,
    "top_rank": "clears",
    **dict.fromkeys(("jack_back", "five_skip", "nine_reverse", "seven_pass", "ten_discard"), True),
    **dict.fromkeys(("revolution", "four_clears", "joker_bombs"), True),
}
WITH_HOUSE_RULES = {"ruleset": "classic", "players": 4, "bots": ["normal"], "options": HOUSE_RULES}
# Each match is of the next kind: how many people, and the table that the first asks for.
KINDS = [
    (3, {"ruleset": "classic", "players": 3}),  # Rated, and with swaps.
    (2, SHORT | {"players": 3, "bots": ["easy"], "turn_seconds": 5}),
    *[
        (3, WITH_HOUSE_RULES),
        (4, SHORT | {"players": 4}),
        (2, SHORT | {"players": 4, "bots": ["easy", "normal"]}),
        (1, SHORT | {"players": 4, "bots": ["easy", "normal", "normal"], "ruleset": "spanish"}),
        (3, SHORT | {"players": 4, "bots": ["normal"], "ruleset": "scum"}),
    ]
    * 3,
]


class Table:
    def __init__(self, number, everyone, site, rng, slowness):
        size, self.asked = KINDS[number % len(KINDS)]
        self.people = rng.sample(everyone, size)
        self.site, self.history, self.rng = site, self.people[0].history, rng
        self.thinks = slowness * (0.15 if "options" in self.asked else 0.03)
        self.turn_left_standing = rng.choice([1, 1, 2, 7]) if number % 3 == 1 else None
        self.turns, self.moved_at = 0, {}

    def play(self):
        host = self.people[0]
        while self.asked is WITH_HOUSE_RULES and self.site.is_old:
            host.pause(0.25)
        # An upgrade takes a table that filled within a second for a quick match, where text is refused.
        talks = not self.site.is_old
        view = self._sit_down()
        while view["status"] == "active":
            seats = [seat for seat in view["to_move"] if not view["seats"][seat]["bot"]]
            host.pause(self.rng.uniform(0, 2 * self.thinks) if seats else SECONDS_BETWEEN_LOOKS)
            person = self.seated[self.rng.choice(seats)] if seats else host
            view = person.get(f"{self.path}/reclaim", {}) if view["paused"] else person.get(self.path)
            if view["your_turn"]:
                self._wander_off(person, view)
                view = self._take_turn(person, view) or view
            if talks and self.rng.random() < 0.06:
                self._talk(self.rng.choice(self.people))
            if not self.site.is_old and self.rng.random() < 0.06:
                self._plan(self.rng.choice(self.people))

    def _talk(self, person):
        """The same message twice at once, or once with no wait for the answer."""
        key = uuid.uuid4().hex
        numbers = self.history.messages[key] = []
        request, headers = (f"{self.path}/messages", {"text": key}), {"Idempotency-Key": key}
        if self.rng.random() < 0.2:
            person.send(*request, headers=headers, hang_up=True)
            return
        with ThreadPoolExecutor() as threads:
            numbers += threads.map(lambda _: person.get(*request, headers=headers)["seq"], range(2))

    def _plan(self, person):
        """The draft, made to ask as little as it can, so that chains are long."""
        status, plan = person.insist(f"{self.path}/plan/draft")
        if status == 200:
            plays = [answer["cards"] for answer in plan["answers"]]
            plan |= {"answers": [{"cards": cards} for cards in plays], "leads": plays, "wake_at": 0}
            status, answer = person.insist(f"{self.path}/plan", plan, method="PUT")
            assert status in (200, 409, 422), answer  # Play has gone on meanwhile.

    def _sit_down(self):
        host, *others = self.people
        view = host.get("/matches", self.asked, headers={"Idempotency-Key": uuid.uuid4().hex})
        self.id, self.path, code = view["id"], f"/matches/{view['id']}", view["invite_code"]
        self.seated = self.history.seated[self.id] = {view["you"]["seat"]: host}
        for person in others:
            view = person.get("/matches/join", {"invite_code": code})
            self.seated[view["you"]["seat"]] = person
        return view

    def _wander_off(self, person, view):
        self.turns += 1
        if "turn_seconds" in self.asked:
            if self.rng.random() < 0.08:
                person.pause(self.rng.uniform(4.5, 7))  # The move then races its own timeout.
        elif self.turns == self.turn_left_standing:
            self.history.standing_turns.append((self.id, self._is_announced(person)))

    def _is_announced(self, person):
        def heard():
            person.pause(0.2)
            since = self.moved_at.get(person, 0)
            return all(each.heard(person, self.id, since) for each in (self.site.webhooks, self.site.phones))

        with suppress(TimeoutError):
            return wait_for(heard, NOTICE_SECONDS)
        return False

    def _take_turn(self, person, view):
        """Returns a later view, if one came."""
        self.moved_at[person] = time.time()
        chosen, luck = choose(view), self.rng.random()
        if luck < 0.2:  # No second try: whatever comes of it, the player looks at the table again.
            self._send(person.send, view, chosen, hang_up=luck < 0.03)
            return None
        if luck < 0.23:
            self._send(person.insist, view, {"action": "play", "cards": view["you"]["hand"]})
        rivals = [self.rng.choice(view["you"]["legal_moves"] or [chosen]), chosen] if luck > 0.85 else []
        with ThreadPoolExecutor() as threads:
            answers = [*threads.map(lambda move: self._send(person.insist, view, move), [chosen, *rivals])]
        return next((answer for status, answer in answers if status == 200), None)

    def _send(self, send, view, chosen, **options):
        cards = tuple(sorted(chosen.get("cards", ())))
        move = Move(self.id, view["you"]["seat"], view["version"], chosen["action"], cards)
        return send(f"{self.path}/moves", {"version": view["version"], **chosen}, move=move, **options)
