from contextlib import suppress
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Notice
from matches.models import Match, Move, Seat
from matches.review import audit
from president.db import statements
from president.engine import Game, Rules
from tests.support import plan_reading
from tests.support.games import random_move, random_rules
from tests.support.staff import Staff
from tests.support.tables import ok, play_out, refusal, sit_down

pytestmark = pytest.mark.django_db

DEAL = "3C 9C 9D KC / 4C 7C QD 2C / 5C 10C JD AC"
REVOLT = "3D 9C 9D 9H 9S KC / 4C 4D 7C 7D QD / 5C 5D 5H 5S JD AC"


def put(player, answers="", leads="", **more):
    """`put(ben, "4C, ?9D 9S", "7C")`: a question mark is `ask`."""
    marked = [{"cards": each.strip(" ?").split(), "ask": "?" in each} for each in answers.split(",") if each]
    body = {"answers": marked, "leads": [each.split() for each in leads.split(",") if each]}
    return player.api.put(f"{player.path}/plan", {"version": player.view()["version"]} | body | more)


def revoke(player, revision=None):
    return player.api.delete(f"{player.path}/plan" + ("" if revision is None else f"?revision={revision}"))


def you(player, name):
    return player.view()["you"][name]


def why(player):
    return (you(player, "asked_because") or {}).get("code")


def test_a_plan_outlives_tricks_and_loses_the_plays_whose_cards_have_gone(both_move_paths, table):
    ana, ben, cem = table(DEAL)
    ok(put(ben, "4c, 7C, ?2C", "4C, QD", otherwise="pass")), ok(put(cem, otherwise="pass"))
    assert ana.play("3C")["pile"] == {"seat": 1, "cards": ["4C"]}
    assert ana.pass_()["pile"] == {"seat": 1, "cards": ["QD"]}
    ana.play("KC")
    assert (why(ben), you(ben, "plan")["leads"], len(you(ben, "plan")["answers"])) == ("marked_ask", [], 2)
    assert ana.causes == ["Person", "Plan", "Plan", "Person", "Plan", "Plan", "Person"]


def test_a_bare_plan_stands_and_passes_only_when_it_must(table):
    ana, ben, _ = table("3C KC / 4C 7C / 5C AC")
    view = ok(ben.api.put(f"{ben.path}/plan", {"version": 1}))
    assert view["you"]["plan"] == {"answers": [], "leads": [], "otherwise": "ask", "wake_at": 0}
    assert ana.play("KC")["to_move"] == [2]


def test_the_draft_is_sent_as_it_is_and_acts_at_once(table):
    ana, ben, _ = table(DEAL)
    ana.play("3C")
    draft = ok(ben.api.get(f"{ben.path}/plan/draft"))
    view = ok(ben.api.put(f"{ben.path}/plan", draft))
    assert view["pile"] == {"seat": 1, "cards": ["4C"]}
    assert ok(ben.api.put(f"{ben.path}/plan", draft)) == view


def move_and_leave_draft(player, action, cards=""):
    body = player.body(action, cards) | {"leave_draft": True}
    return body, ok(player.post("moves", body))


def test_a_move_can_leave_the_draft_as_its_three_calls_would(both_move_paths, table):
    (ana, *_), (bea, *_) = table(DEAL), table(DEAL)
    _, at_once = move_and_leave_draft(ana, "play", "3C")
    bea.play("3C")
    in_turn = ok(bea.api.put(f"{bea.path}/plan", ok(bea.api.get(f"{bea.path}/plan/draft"))))
    assert at_once["you"]["plan"] == in_turn["you"]["plan"] is not None


def test_a_draft_left_with_a_move_is_in_order_with_other_changes_to_the_plan(table):
    ana, *_ = table(DEAL)
    before = you(ana, "revision")
    body, view = move_and_leave_draft(ana, "play", "3C")
    assert refusal(revoke(ana, before)) == (409, "stale")
    ok(revoke(ana, view["you"]["revision"]))
    assert ok(ana.post("moves", body))["you"]["plan"] is None, "a retry does not bring it back"


def test_no_draft_is_left_for_a_hand_that_is_empty_or_yet_to_be_seen(table):
    ana, ben, _ = table("3C 3D / 4C 4D / 5C 6C 7C", options={"swap": "none"})
    assert move_and_leave_draft(ana, "play", "3C 3D")[1]["you"]["plan"] is None
    _, view = move_and_leave_draft(ben, "play", "4C 4D")
    assert (view["round"], view["phase"], view["you"]["plan"]) == (2, "play", None)


def test_a_plan_is_refused_as_an_order_would_be(table):
    _, ben, _ = table(DEAL)
    assert refusal(put(ben, "AC")) == refusal(put(ben, leads="4C 4C")) == (422, "cards_not_held")
    assert refusal(put(ben, "4C 7C")) == refusal(put(ben, "?")) == (422, "not_a_play")
    for bad in ({"answers": "XX"}, {"leads": "4C," * 101}, {"otherwise": "play"}, {"wake_at": -1}):
        assert refusal(put(ben, **bad)) == (400, "invalid")
    assert you(ben, "plan") is None
    assert len(ok(put(ben, "4C," * 100))["you"]["plan"]["answers"]) == 100


def test_a_plan_waits_for_play_to_open_and_ends_with_its_round(table, people):
    (host,) = sit_down(people(1), players=3)
    assert refusal(put(host)) == (422, "wrong_phase")
    ana, ben, cem = table("3C / 4C / 5C 6C", DEAL)
    ok(put(cem))
    in_the_swap = ben.play("4C")["version"]
    assert you(cem, "plan") is None
    assert refusal(put(cem)) == refusal(cem.api.get(f"{cem.path}/plan/draft")) == (422, "wrong_phase")
    ana.give("3C 9C")
    assert refusal(put(ben, version=in_the_swap)) == (409, "stale")
    ok(put(ben))


def test_a_plan_is_stale_after_a_move_by_hand_but_not_after_its_own(table):
    ana, ben, _ = table(DEAL)
    ok(put(ben, "4C")), ana.play("3C")
    assert refusal(put(ana, version=1)) == refusal(put(ana, version=99)) == (409, "stale")
    ok(put(ben, "7C", version=1))


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_revolution_suspends_a_plan_and_makes_an_earlier_one_stale(table, upgraded):
    ana, ben, cem = table(REVOLT, options={"revolution": True})
    ok(put(cem, "5C 5D 5H 5S"))
    version = ana.play("9C 9D 9H 9S")["version"]
    ben.pass_()
    if upgraded:
        Match.objects.update(ranks_since=None)
    assert (why(cem), you(cem, "plan_outdated")) == ("ranks_changed", True)
    assert refusal(put(ben, version=version - 1)) == refusal(put(cem, version=1)) == (409, "stale")
    assert ok(put(cem, "5C 5D 5H 5S", version=version))["you"]["hand"] == ["JD", "AC"]


def test_revisions_put_plans_in_order(table):
    _, ben, _ = table(DEAL)
    first = you(ben, "revision")
    second = ok(put(ben, "4C", revision=first))["you"]["revision"]
    assert refusal(put(ben, "7C", revision=first)) == refusal(revoke(ben, first)) == (409, "stale")
    assert refusal(put(ben, revision=second + 1)) == (409, "stale")
    revoked = ok(revoke(ben, second))
    assert ok(revoke(ben, second)) == revoked
    assert refusal(put(ben, "4C", revision=first)) == refusal(put(ben, revision=second)) == (409, "stale")
    assert ben.view() == revoked


def test_a_request_that_changes_nothing_leaves_its_revision_usable(table):
    ana, ben, _ = table(DEAL)
    revision = ok(revoke(ben, you(ben, "revision")))["you"]["revision"]
    ana.play("KC")
    assert ok(put(ben, revision=revision))["you"]["plan"]


def test_a_repeat_does_not_bring_back_a_plan_that_has_ended(table):
    _, ben, _ = table(DEAL)
    revision = you(ben, "revision")
    ok(put(ben, revision=revision)), ok(ben.post("leave"), 204)
    view = ok(put(ben, revision=revision))
    assert (view["you"]["plan"], view["seats"][1]["bot"]) == (None, "normal")
    assert ok(put(ben))["seats"][1]["bot"] is None


def test_a_timeout_ends_a_plan_and_its_moves_count_neither_way(table, wait):
    ana, ben, cem = table(DEAL, turn_seconds=60)
    ok(put(ben)), ok(put(cem, "5C, 10C")), ana.play("3C")
    wait(seconds=61)
    ana.play("9C")
    assert (you(ben, "plan"), why(ben), ben.seat.timeouts) == (None, "timed_out", 1)
    ok(put(ben, otherwise="pass"))
    assert (ana.causes[-2:], ben.seat.timeouts) == (["Plan", "Plan"], 1)


def test_a_dropped_order_asks_despite_the_plan_whatever_the_others_do(table):
    ana, ben, cem = table(DEAL)
    ok(put(ben, "QD")), ok(ben.order("play", "7C")), ana.play("9C")
    ok(put(cem)), cem.set_auto_pass(), ben.set_auto_pass()
    assert (ben.view()["to_move"], why(ben)) == ([1], "order_dropped")
    assert ok(put(ben, "QD"))["you"]["asked_because"] is None
    assert ana.view()["pile"]["cards"] == ["QD"]


def test_a_player_is_told_of_an_order_that_ended_with_its_trick(table):
    ana, ben, cem = table(DEAL)
    ana.play("9C"), ok(ana.order("play", "KC")), ben.pass_(), cem.pass_()
    assert (why(ana), why(ben)) == ("order_ended", None)


def test_an_order_that_cannot_happen_is_refused_and_leaves_the_last_one(table):
    ana, _, cem = table(DEAL)
    ana.play("9C"), ok(cem.order("play", "JD"))
    assert refusal(cem.order("play", "5C")) == (422, "too_low")
    assert refusal(ana.order("play", "3C")) == (422, "cannot_follow")
    assert you(cem, "order")["cards"] == ["JD"]


def test_a_pair_with_a_wild_joker_is_listed_and_can_be_ordered(table):
    ana, ben, _ = table("3D 4C 4D / 5C 7H JK / 6C 6D 9C", ruleset="daifugo")
    assert {"action": "play", "cards": ["7H", "JK=7S"]} in ok(ben.api.get(f"{ben.path}/plays"))["results"]
    ok(ben.order("play", "jk=7s 7H"))
    assert ana.play("4C 4D")["trick"][1]["cards"] == ["7H", "JK=7S"]


def test_an_only_card_is_led_at_once_for_a_person_and_for_a_bot(table):
    ana, _ = table("3C 2C / 4C / 5C", bots=["easy"])
    ana.play("2C")
    assert ana.causes[:4] == ["Person", "Forced Pass", "Forced Pass", "Forced Lead"]
    (ana,) = table("2C / 4C / 5C 6C", bots=["easy", "easy"])
    assert ana.causes == ["Forced Lead", "Forced Pass", "Forced Pass", "Forced Lead"]


def test_no_other_seat_is_shown_a_plan(table):
    ana, ben, _ = table(DEAL)

    def seen():
        return [(each.content, each.get("ETag")) for each in map(ana.api.get, (ana.path, "/matches"))]

    before = seen()
    for change in (lambda: put(ben, "7C"), lambda: ben.order("pass"), lambda: revoke(ben), lambda: put(ben)):
        ok(change())
        assert seen() == before


def test_a_damaged_plan_is_no_plan(table):
    ana, ben, _ = table(DEAL)
    for text in ("4C", "3|4C||pass|x"):
        Seat.objects.update(plan=text)
        assert you(ben, "plan") is None
    Seat.objects.update(plan="3|XX,4C 7C|XX|ask|0")
    assert ana.play("3C")["to_move"] == [1]


def test_the_replay_shows_a_planned_move_with_what_stood_of_its_plan_which_is_stored_once(table):
    ana, ben, cem = table(DEAL)
    ok(put(ben, "4C, QD")), ana.play("3C"), cem.play("5C"), ana.play("9C")
    moves = [each["move"] for each in Staff().round(ana)["positions"][1:]]
    plans = [[each["cards"] for each in move["plan"]["answers"]] for move in moves if "plan" in move]
    assert plans == [[["4C"], ["QD"]], [["QD"]]]
    assert list(Move.objects.exclude(plan="").values_list("plan", flat=True)) == ["3|4C,QD||ask|0"]
    exported = ok(ben.api.get("/me/export"))["game"]["moves"]
    assert [len(move["plan"]["answers"]) for move in exported if "plan" in move] == [2]
    assert "plan" not in str(Staff().round(ana, seat=0)["positions"])


@pytest.mark.parametrize(("turn_seconds", "notices"), [(3600, 1), (3599, 0)])
def test_everyone_is_told_when_play_opens_in_a_new_round_of_a_slow_match(
    table, queued, turn_seconds, notices
):
    ana, ben, cem = table("3C / 4C / 5C 6C", DEAL, turn_seconds=turn_seconds)
    ok(cem.api.patch("/me/preferences", {"email": ["your_turn"]}))
    ben.play("4C")
    assert not Notice.objects.filter(kind="dealt")
    ana.give("3C 9C")
    assert [queued(each, "dealt") for each in (ana, ben, cem)] == [notices, notices, 0]


def test_nobody_who_has_left_a_plan_is_sent_the_dealt_notice(table, wait, told):
    ana, ben, _ = table("3C / 4C / 5C 6C", DEAL, options={"swap": "none"})
    ben.play("4C"), ok(put(ben))
    wait(minutes=10)
    assert ["A new round is dealt" in told(each) for each in (ana, ben)] == [True, False]


@pytest.fixture
def primed(guest, deals):
    """The leader at a table of ten with three decks, where the others have planned the whole round."""
    options = {"decks": 3, "rounds": 1, "opening_card": None, "conseq": False}
    hands = Game(Rules.of("scum", 10, options)).shuffle(Random(0))
    deals(" / ".join(map(" ".join, hands)))
    leader, *others = sit_down([guest() for _ in hands], ruleset="scum", options=options)
    for player, hand in zip(others, hands[1:], strict=True):
        ok(put(player, leads=",".join(hand), otherwise="pass"))
    return lambda: put(leader, leads=",".join(hands[0]), otherwise="pass"), leader


def test_a_long_chain_is_stored_whole_and_on_postgres_in_one_statement(both_move_paths, primed):
    start, leader = primed
    with CaptureQueriesContext(connection) as queries:
        assert ok(start())["status"] == "finished"
    inserts = [query for query in queries if "INSERT INTO matches_move" in query["sql"]]
    assert Move.objects.count() > 800
    assert len(inserts) == 1 or connection.vendor == "sqlite"
    assert audit.differences([leader.table.match]) == [None]


def test_a_long_chain_that_fails_at_its_end_stores_nothing(both_move_paths, primed, monkeypatch):
    (start, leader), insert, lengths = primed, statements.insert, []
    before = leader.view()

    def insert_the_last_twice(db, rows):
        lengths.append(len(rows))
        return insert(db, [*rows, *rows[-1:]])

    monkeypatch.setattr(statements, "insert", insert_the_last_twice)
    leader.api.client.raise_request_exception = False
    with suppress(AssertionError):  # The schema lists no 500.
        start()
    assert max(lengths) > 800
    assert (Move.objects.count(), leader.view()) == (0, before)


class Shadow:
    """A round as the second reading of the docs plays it, beside the server's."""

    def __init__(self, game):
        self.game, self.plans, self.orders, self.asked = game, {}, {}, None

    def move(self, seat, move):
        game, trick = self.game, self.game.trick_number
        held = [len(game.hand(each)) for each in range(game.rules.players)]
        game.apply(seat, game.rules.read_move(**move))
        self.plans = {each: plan for each, plan in self.plans.items() if len(game.hand(each)) <= held[each]}
        self.orders, self.asked = self.orders if trick == game.trick_number else {}, None

    def run(self):
        while self.game.to_move and self.asked is None:
            seat = self.game.to_move[0]
            order = self.orders.get(seat)
            if order != plan_reading.PASS and self.game.phase == "play":
                self.orders.pop(seat, None)
            move, _ = plan_reading.expected(self.game, order, False, *self.plans.get(seat, ()))
            if move:
                self.move(seat, move)
            else:
                self.asked = seat


@pytest.mark.parametrize("seed", range(8))
def test_the_server_keeps_to_the_docs_and_revisions_grow_exactly_with_views(guest, deals, seed):
    rng = Random(seed)
    while (rules := random_rules(rng)).players > 5 or len(rules.cards) > 60:
        pass
    options = rules.options.as_dict() | {"rounds": 1}
    game = Game(Rules.of(rules.ruleset, rules.players, options))
    game.deal(hands := game.shuffle(rng))
    deals(" / ".join(map(" ".join, hands)))
    players, shadow = sit_down([guest() for _ in hands], ruleset=rules.ruleset, options=options), Shadow(game)
    views = [player.view() for player in players]
    shadow.run()
    while game.to_move:
        act_at_random(players, shadow, rng)
        shadow.run()
        assert players[0].table.game.snapshot() == game.snapshot()
        for seat, player in enumerate(players):
            before, views[seat] = views[seat], player.view()
            plan = shadow.plans.get(seat) if game.to_move else None
            assert views[seat]["you"]["plan"] == (plan and plan_reading.standing(plan[0], game.hand(seat)))
            growth = views[seat]["you"]["revision"] - before["you"]["revision"]
            before["you"]["revision"] += growth
            assert growth > 0 if before != views[seat] else growth == 0


def act_at_random(players, shadow, rng):
    game, seat = shadow.game, rng.randrange(len(players))
    player, version = players[seat], {"version": players[0].table.match.version}
    match rng.choice(["move"] * 4 + ["plan"] * 3 + ["order", "order", "revoke"]):
        case "move":
            seat, move = random_move(game, rng)
            ok(players[seat].post("moves", version | move.as_dict()))
            shadow.move(seat, move.as_dict())
            return
        case "plan":
            plan = plan_reading.random_plan(game, seat, rng)
            ok(player.api.put(f"{player.path}/plan", version | plan))
            shadow.plans[seat] = plan, list(game.view(seat).ranks)
        case "order":
            order = plan_reading.random_order(game, seat, rng)
            if player.api.put(f"{player.path}/order", version | order).status_code == 422:
                return
            shadow.orders[seat] = order
        case "revoke":
            ok(revoke(player))
            shadow.plans.pop(seat, None)
            return
    if shadow.asked == seat:
        shadow.asked = None


def test_one_timeout_does_not_forfeit_a_seat_that_was_otherwise_played_by_plan(table, wait):
    ana, ben, cem = table("3C 2C 2D 2H 2S / 4C 5C / 6C 7C", options={"rounds": 1}, turn_seconds=60)
    wait(seconds=61)
    ok(put(ana, leads="2C, 2D, 2H, 2S")), ok(put(ben, otherwise="pass")), ok(put(cem, otherwise="pass"))
    play_out(ben, cem)
    assert (ana.causes.count("Timeout"), ana.view()["status"]) == (1, "finished")
    assert not ana.seat.forfeited


def test_a_plan_never_gives_cards_and_ends_when_it_is_given_some(table):
    ana, ben, cem = table("7C 9C KC / 4C 8C QD / 5C 10C JD", options={"seven_pass": True})
    ok(put(ben, "8C")), ok(put(ana, "KC", "7C"))
    assert (why(ana), ana.view()["phase"]) == ("must_give", "give")
    ok(put(cem, "10C")), ana.give("KC")
    assert (why(ben), you(ben, "plan"), you(ana, "plan")["answers"]) == ("given_cards", None, [])
    assert ben.play("8C")["pile"] == {"seat": 2, "cards": ["10C"]}


def test_a_plan_sits_out_a_jack_back_and_then_plays_on(table):
    ana, ben, cem = table("JC 3C 9C / 4C 8C QD / 5C 10C KD", options={"jack_back": True})
    ok(put(ben, "4C")), ana.play("JC")
    assert why(ben) == "ranks_changed"
    during = ben.pass_()["version"]
    cem.pass_()
    assert refusal(put(ben, version=during)) == (409, "stale")
    assert ana.play("3C")["pile"] == {"seat": 1, "cards": ["4C"]}


def test_a_plan_left_by_another_seat_changes_nothing_for_one_that_has_revoked_its_own(table):
    ana, ben, _ = table(DEAL)
    ok(put(ana)), ok(ana.order("pass"))
    before = ok(revoke(ana))
    ok(put(ben))
    assert ana.view() == before
    assert why(ana) == "cannot_pass"
