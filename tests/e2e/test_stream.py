import random
import socket

from tests.support.listening import Listening
from tests.support.players import Player, http, next_turn, play_out
from tests.support.servers import wait_for


def test_each_seat_hears_every_event_and_its_own_view(server):
    ana, ben = Player(server), Player(server)
    with Listening(ana) as hers, Listening(ben) as his:
        match = ana.host(players=4, bots=2)
        ben.join(ana, match)
        play_out(match, [ana, ben])
        for seat, (player, stream) in enumerate([(ana, hers), (ben, his)]):
            stream.reaches(player.call(match))
            assert stream.events == player.events(match)
            assert {change["view"]["you"]["seat"] for change in stream.changes} == {seat}


def test_a_stream_cut_anywhere_ends_with_what_a_get_shows(server):
    ana, rng, heard = Player(server), random.Random(1), []
    match = ana.host(players=4, bots=3)
    view = ana.call(match)
    while view["status"] != "finished":
        with Listening(ana) as stream:
            view = next_turn(match, [ana])[1]
            if view["status"] != "finished":
                ana.move(match, view)
        for change in stream.changes[: rng.randint(1, 3)]:
            if change["view"]["version"] - len(change["events"]) > len(heard):
                heard += ana.events(match, after=len(heard))
            heard += [event for event in change["events"] if event["seq"] > len(heard)]
    with Listening(ana) as stream:
        assert stream.changes == [{"view": ana.call(match), "events": []}]
    assert heard == ana.events(match)[: len(heard)]
    assert len(heard) > 20


def test_a_private_setting_reaches_its_owner_alone(server):
    ana, ben, cem = Player(server), Player(server), Player(server)
    match = ana.host(players=4)
    ben.join(ana, match)
    with Listening(ana) as hers, Listening(ben) as his:
        his.reaches(ben.call(f"{match}/seat", {"auto_pass": True}, "PATCH"))
        cem.join(ana, match)
        hers.reaches(ana.call(match))
        assert len(hers.changes) == 2


def test_leaving_a_lobby_tells_ones_other_devices(server):
    ana, ben = Player(server), Player(server)
    match = ana.host(players=4)
    view = ben.join(ana, match)
    with Listening(ben) as stream:
        ben.send(f"{match}/leave", {})
        assert wait_for(lambda: stream.changes[1:]) == [{"id": view["id"]}]


def test_the_token_travels_in_the_header_alone(server):
    ana = Player(server)
    assert http.get(f"{ana.api}/me/stream", params={"token": ana.token}).status_code == 401


def test_logout_ends_that_devices_stream_alone(server):
    account = {"email": "streams@example.org", "password": "a long password"}
    phone, tablet = Player(server, name="Ana", **account), Player(server)
    tablet.headers = {"Authorization": f"Bearer {tablet.call('/auth/login', account)['token']}"}
    with Listening(phone) as ended, Listening(tablet) as kept:
        phone.send("/auth/logout", {})
        wait_for(lambda: not ended.thread.is_alive())
        kept.reaches(tablet.call(tablet.host(players=3)))


def test_a_stream_that_is_cut_off_loses_its_connection(server):
    ana = Player(server)
    request = (
        f"GET /api/v1/me/stream HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {ana.token}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(request.encode())
        assert connection.recv(1000).startswith(b"HTTP/1.1 200")
        ana.send("/auth/logout", {})
        assert connection.makefile("rb").read().endswith(b"0\r\n\r\n")


def test_an_invitation_is_heard_as_it_comes_at_each_opening_and_when_it_goes(server):
    ana, ben = Player(server), Player(server)
    ben.join(ana, ana.host(players=3, bots=1))
    lobby = ana.host(players=3)

    def heard(stream):
        return [change for change in stream.changes if "view" not in change]

    with Listening(ben) as early:
        ana.send(f"{lobby}/invitations", {"user_id": ben.call("/me")["id"]})
        (invitation,) = wait_for(lambda: heard(early))
        assert invitation == ben.call(f"/me/invitations/{invitation['id']}")
        with Listening(ben) as late:
            assert heard(late) == [invitation]
            ana.call(f"{lobby}/start", {})
            wait_for(lambda: heard(early) == heard(late) == [invitation, {"id": invitation["id"]}])
