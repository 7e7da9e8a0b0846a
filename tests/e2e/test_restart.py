from tests.support.players import Player, move_from, next_turn, play_out
from tests.support.servers import CurrentStack, running, wait_for


def test_after_kill_9_every_acknowledged_move_is_there_and_the_bots_carry_on(tmp_path):
    with running(CurrentStack(tmp_path)) as server:
        player = Player(server)
        match = player.host(players=3, bots=2)
        before = []
        while True:
            _, view = next_turn(match, [player])
            before.append(view)
            acknowledged = player.move(match, view)
            if len(before) >= 3 and acknowledged["to_move"] != view["to_move"]:
                break  # A bot is to move.
        server.kill()

        server.start()

        assert player.call(match)["you"]["hand"] == acknowledged["you"]["hand"]
        wait_for(lambda: player.call(match)["version"] > acknowledged["version"])
        sent = [move_from(view) for view in before + play_out(match, [player])]
        # The server makes a seat's forced moves itself, and they have another cause.
        stored = [event for event in player.events(match) if event.get("cause") == "person"]

    assert [event.get("cards") for event in stored] == [move.get("cards") for move in sent]
