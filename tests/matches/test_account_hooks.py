from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import Block
from matches.models import Invitation
from tests.matches.conftest import ACCOUNT
from tests.support.tables import Player, ok, play_out, refusal, sit_down


def test_logging_in_brings_a_guests_seats_except_where_the_account_sits(account, guest):
    visitor, ben = guest(), guest()
    alone = sit_down([ben, visitor], bots=["easy"])[0]
    together = sit_down([ben, visitor, account])[0]

    assert refusal(visitor.post("/auth/login", ACCOUNT)) == (409, "seat_conflict")
    assert [ok(visitor.get(each.path))["seats"][1]["bot"] for each in (alone, together)] == [None, None]
    ok(visitor.post("/auth/login", ACCOUNT | {"give_up_seats": True}))

    assert ok(account.get(alone.path))["you"]["seat"] == 1
    shared = ok(account.get(together.path))
    assert (shared["you"]["seat"], shared["seats"][1]["bot"]) == (2, "normal")


def test_logging_in_brings_a_guests_finished_matches(account, guest, deals):
    visitor, ben, cem = guest(), guest(), guest()
    deals(*["3C / 4C / 5C 6C"] * 2)
    alone, together = (sit_down([visitor, ben, third], options={"rounds": 1}) for third in (cem, account))
    play_out(*alone), play_out(*together)

    ok(visitor.post("/auth/login", ACCOUNT))

    assert [match["seat"] for match in ok(account.get("/matches"))["results"]] == [2, 0]
    assert together[1].view()["seats"][0]["name"] == "Former player"


def test_the_others_play_on_when_an_account_is_deleted(table):
    ana, ben, cem = table("3C 7C / 4C 8C / 5C 6C", options={"rounds": 1})
    ok(ana.api.delete("/me"), 204)
    view = ben.view()
    assert (view["seats"][0]["name"], view["seats"][0]["bot"], view["host"]) == ("Former player", "normal", 1)
    play_out(ben, cem)
    assert len(ok(ben.api.get(f"{ben.path}/record"))["rounds"]) == 1


def test_a_finished_match_forgets_the_name_of_a_deleted_account(table):
    ana, ben, cem = table("3C / 4C / 5C 6C", options={"rounds": 1})
    play_out(ana, ben, cem)
    ok(ana.api.delete("/me"), 204)
    assert [seat["name"] for seat in ben.view()["seats"]] == ["Former player", "Ben", "Cem"]


def test_logging_in_keeps_a_guests_waiting_ticket_over_an_old_one(account, guest):
    visitor, wish = guest(), {"ruleset": "classic", "players": 3}
    ok(account.post("/quick-match", wish | {"wait_seconds": 0}), 201)
    ok(visitor.post("/quick-match", wish | {"wait_seconds": 600}), 201)
    ok(visitor.post("/auth/login", ACCOUNT))
    assert ok(account.get("/quick-match"))["match"] is None


@pytest.mark.parametrize(
    ("method", "path", "body"), [("PATCH", "/me", {}), ("POST", "/auth/register", ACCOUNT)]
)
def test_a_new_name_is_a_change_for_streams_to_find(guest, method, path, body):
    ana, ben = sit_down([guest(), guest()], bots=["easy"])
    revision = ben.table.match.revision
    ana.api.request(method, path, body | {"name": "Anna"})
    assert (ben.view()["seats"][0]["name"], ben.table.match.revision) == ("Anna", revision + 1)


def block(api, other):
    ok(api.put(f"/me/blocks/{other.user.pk}"), 204)


def names(player):
    return [seat["name"] for seat in player.view()["seats"]]


def join(api, player):
    return api.post("/matches/join", {"invite_code": player.table.match.invite_code})


@pytest.mark.parametrize(("blocker", "blocked", "leaver"), [(0, 1, 1), (1, 0, 1), (2, 1, 2)])
def test_whoever_blocks_in_a_lobby_leaves_it_unless_they_host(people, blocker, blocked, leaver):
    players = sit_down(people(3), players=4)
    block(players[blocker].api, players[blocked])
    assert [seat for seat, name in enumerate(names(players[0])) if name is None] == [leaver, 3]
    assert refusal(join(players[leaver].api, players[0])) == (403, "cannot_join")


@pytest.mark.parametrize(
    ("blocks", "left"), [([(0, 1)], [1]), ([(1, 0)], [1]), ([(2, 1)], [2]), ([(1, 2), (2, 1)], [1]), ([], [])]
)
def test_the_upgrade_parts_a_blocked_pair_in_a_lobby_but_not_in_play(people, blocks, left):
    everyone = people(3)
    lobby, in_play = sit_down(everyone, players=4)[0], sit_down(everyone)[0]
    for blocker, blocked in blocks:
        Block.objects.create(user=everyone[blocker].user, blocked=everyone[blocked].user)

    import_module("matches.migrations.0005_part_blocked_players").part(apps, connection.schema_editor())

    assert [seat for seat, name in enumerate(names(lobby)) if name is None] == [*left, 3]
    assert None not in names(in_play)


def test_a_block_takes_nobody_out_of_a_match_in_play(table):
    ana, ben, _ = table()
    block(ana.api, ben)
    assert [seat["bot"] for seat in ben.view()["seats"]] == [None] * 3


def test_a_block_keeps_two_out_of_one_rematch(finished):
    ana, ben, cem = finished()
    again = ana.at(ok(ana.post("rematch")))
    ok(ben.post("rematch"))
    block(ana.api, ben)
    ok(cem.post("rematch"))
    assert refusal(ben.post("rematch")) == (403, "cannot_join")
    assert (again.view()["status"], names(again)) == ("waiting", ["Ana", None, "Cem"])


def test_a_block_hides_an_invitation_whose_sender_has_left(finished):
    ana, ben, cem = finished()
    inviting, _ = sit_down([ana.api, ben.api], players=4)
    ok(inviting.post("invitations", {"user_id": str(cem.user.pk)}), 204), ok(inviting.post("leave"), 204)
    block(cem.api, ana)
    assert ok(cem.api.get("/me/invitations"))["results"] == []


@pytest.mark.parametrize("why", ["blocked", "removed"])
@pytest.mark.parametrize("status", ["waiting", "active", "finished"])
def test_logging_in_gives_no_seat_where_the_account_could_not_join(account, guest, deals, why, status):
    deals("3C / 4C / 5C 6C")
    (host,) = sit_down([guest()], players=3, options={"rounds": 1})
    if why == "blocked":
        block(host.api, account)
    else:
        ok(join(account, host)), ok(host.api.delete(f"{host.path}/players/{account.user.pk}"))
    ok(join(visitor := guest(), host))
    if status != "waiting":
        ok(host.post("start"))
    if status == "finished":
        play_out(host, Player(visitor, host.match_id))

    if status != "finished":
        assert refusal(visitor.post("/auth/login", ACCOUNT)) == (409, "seat_conflict")
        assert ok(visitor.get(host.path))["seats"][1]["bot"] is None
    ok(visitor.post("/auth/login", ACCOUNT | {"give_up_seats": status != "finished"}))

    assert refusal(account.get(host.path)) == (404, "not_found")
    assert (host.view()["status"], host.view()["seats"][1]["user_id"]) == (status, None)


def test_a_guests_removal_follows_them_to_an_account_that_was_invited(account, guest):
    host, visitor = sit_down([guest(), guest()], players=3)
    Invitation.objects.create(match=host.table.match, user=account.user)
    ok(host.api.delete(f"{host.path}/players/{visitor.user.pk}"))
    ok(visitor.api.post("/auth/login", ACCOUNT))
    assert refusal(join(account, host)) == (403, "cannot_join")


def test_a_guests_block_takes_their_account_out_of_a_lobby(account, guest):
    host, _ = sit_down([guest("Ana"), account], players=3)
    block(host.api, visitor := guest())
    ok(visitor.post("/auth/login", ACCOUNT))
    assert names(host) == ["Ana", None, None]
