"""Asking, and being told no: invitations, kept seats, removals and requests to cancel."""

import pytest

from accounts.models import Block, Notice
from accounts.services import accounts
from tests.support.tables import ok, refusal, sit_down

DECLINED, REMOVED, ASKED = (
    "A player has said no",
    "You were removed from a table",
    "You are asked to cancel a match",
)


def invited(player):
    return [(each["name"], each["seat"], each["state"]) for each in player.view()["invited"]]


def join(api, host):
    return api.post("/matches/join", {"invite_code": host.table.match.invite_code})


def rematch_of(player):
    answer = ok(player.api.get(f"{player.path}/rematch"))
    return answer["status"], answer["you"]


@pytest.fixture
def rematch(finished):
    """Ana, Ben and Cem at their old match, and Ana in the lobby of its rematch."""
    ana, ben, cem = finished()
    assert rematch_of(ben) == (None, "may_ask")
    return ana, ben, cem, ana.at(ok(ana.post("rematch")))


def test_a_seat_is_kept_until_its_player_declines_and_the_host_is_told_once(rematch, guest, wait, told):
    ana, _, cem, lobby = rematch
    stranger, before = guest(), lobby.view()
    kept = ok(stranger.get(f"/tables/{before['invite_code']}"))["kept"]
    assert [(each["name"], each["seat"]) for each in kept] == [("Ben", 1), ("Cem", 2)]
    assert "kept for other players" in join(stranger, lobby).json()["detail"]

    for _ in range(2):
        ok(cem.api.delete(f"/me/invitations/{lobby.match_id}"), 204)
    wait(minutes=5)

    assert invited(lobby) == [("Ben", 1, "pending"), ("Cem", 2, "declined")]
    assert lobby.view()["you"]["revision"] > before["you"]["revision"]
    assert told(ana).count(DECLINED) == 1
    assert ok(join(stranger, lobby))["you"]["seat"] == 2


def test_the_old_match_says_whether_the_rematch_can_still_be_joined(rematch, guest):
    ana, ben, cem, lobby = rematch
    assert (rematch_of(ana), rematch_of(cem)) == (("waiting", "seated"), ("waiting", "may_join"))
    ok(cem.api.delete(f"/me/invitations/{lobby.match_id}"), 204), ok(join(guest(), lobby))
    assert rematch_of(cem) == ("waiting", "may_not")
    assert ok(ben.post("rematch"))["invited"] == []
    assert (rematch_of(ben), rematch_of(cem)) == (("active", "seated"), ("active", "may_not"))
    assert refusal(guest().get(f"{ana.path}/rematch")) == (404, "not_found")


def test_a_cancelled_rematch_may_be_asked_for_again(rematch):
    _, ben, _, lobby = rematch
    ok(lobby.post("cancel"))
    assert rematch_of(ben) == (None, "may_ask")


@pytest.mark.parametrize("how", ["removed", "deleted", "disabled"])
def test_no_seat_is_kept_for_someone_who_cannot_come(rematch, guest, how):
    _, ben, cem, lobby = rematch
    if how == "removed":
        ok(lobby.api.delete(f"{lobby.path}/players/{ben.user.pk}"))
    else:
        (accounts.delete if how == "deleted" else accounts.disable)(ben.user)
    assert [name for name, _, state in invited(lobby) if state == "pending"] == ["Cem"]
    assert ok(join(guest(), lobby))["you"]["seat"] == 1
    ok(cem.api.patch("/me", {"name": "Cemal"}))
    assert invited(lobby)[-1] == ("Cemal", 2, "pending")


def test_an_invitation_that_a_block_holds_back_looks_like_any_other(finished, queued):
    ana, ben, cem = finished()
    Block.objects.create(user=cem.user, blocked=ana.user)
    lobby = ana.at(ok(ana.post("rematch")))
    assert invited(lobby) == [("Ben", 1, "pending"), ("Cem", 2, "pending")]
    assert (queued(ben, "invitation"), queued(cem, "invitation")) == (1, 0)
    assert refusal(cem.api.get(f"/me/invitations/{lobby.match_id}")) == (404, "not_found")


def test_an_invitation_is_fetched_by_the_topic_of_its_notice_until_it_is_answered(rematch, guest):
    _, ben, _, lobby = rematch
    path = f"/me/invitations/{Notice.objects.get(user=ben.user, kind='invitation').topic}"
    invitation = ok(ben.api.get(path))
    assert [invitation] == ok(ben.api.get("/me/invitations"))["results"]
    assert invitation["id"] == invitation["topic"] == lobby.match_id
    assert refusal(guest().get(path)) == (404, "not_found")
    ok(ben.post("rematch"))
    assert refusal(ben.api.get(path)) == (404, "not_found")


@pytest.mark.parametrize("by_a_block", [False, True])
def test_someone_who_is_removed_is_told_and_finds_it_at_home(people, wait, told, by_a_block):
    ana, ben = sit_down(people(2), players=3, name="Friday")
    for _ in range(2):
        if by_a_block:
            ok(ana.api.put(f"/me/blocks/{ben.user.pk}"), 204)
        else:
            ok(ana.api.delete(f"{ana.path}/players/{ben.user.pk}"))
    assert invited(ana) == [("Ben", None, "removed")]
    wait(minutes=5)
    (removal,) = ok(ben.api.get("/me/home"))["removals"]
    assert (told(ben), removal["name"]) == ([REMOVED], "Friday")
    ok(ben.api.delete(f"/me/invitations/{removal['id']}"), 204)
    assert ok(ben.api.get("/me/home"))["removals"] == []
    assert refusal(join(ben.api, ana)) == (403, "cannot_join")


def test_a_request_to_cancel_is_told_and_one_no_ends_it(table, wait, told, mailoutbox):
    ana, ben, cem = table()
    ok(ana.post("cancel")), wait(minutes=5), ok(ben.post("cancel")), wait(minutes=5)
    assert [told(each).count(ASKED) for each in (ana, ben, cem)] == [0, 1, 2]

    for _ in range(2):
        view = ok(cem.post("cancel/decline"))
    wait(minutes=5)

    assert (view["status"], view["wanting_to_cancel"], view["cancel_declined_by"]) == ("active", [], 2)
    assert [told(each).count(DECLINED) for each in (ana, ben, cem)] == [1, 1, 0]
    assert "Cem does not want to cancel your match" in mailoutbox[-1].body
    assert ok(ana.post("cancel"))["cancel_declined_by"] is None


def test_asking_again_and_again_is_told_once_and_a_withdrawn_request_not_at_all(table, wait, told):
    ana, ben, _ = table()
    ok(ana.post("cancel")), ok(ana.api.delete(f"{ana.path}/cancel")), wait(minutes=5)
    assert ASKED not in told(ben)
    for _ in range(3):
        ok(ana.post("cancel")), wait(minutes=5), ok(ana.api.delete(f"{ana.path}/cancel"))
    assert told(ben).count(ASKED) == 1
