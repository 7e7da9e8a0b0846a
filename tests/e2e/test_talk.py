from tests.support.listening import Listening
from tests.support.players import Player
from tests.support.servers import wait_for


def heard(stream):
    return [change["text"] for change in stream.changes if "text" in change]


def test_messages_reach_the_streams_of_those_who_may_read_them(server):
    ana, ben, cem, outsider = (Player(server) for _ in range(4))
    match = ana.host(players=4)
    ben.join(ana, match), cem.join(ana, match)
    ana.call(f"{match}/start", {})
    cem.send(f"/me/blocks/{ana.call('/me')['id']}", method="PUT")
    ben.call(f"{match}/messages", {"text": "earlier"})
    with Listening(ben) as bens, Listening(cem) as cems, Listening(outsider) as others:
        ana.call(f"{match}/messages", {"text": "two\n\ndata: lines"})
        ben.call(f"{match}/messages", {"text": "last"})
        wait_for(lambda: "last" in heard(bens) and "last" in heard(cems))
        assert [heard(each) for each in (bens, cems, others)] == [
            ["two\n\ndata: lines", "last"],
            ["last"],
            [],
        ]
