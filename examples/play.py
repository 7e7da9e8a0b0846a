"""Play a whole match of President over HTTP, with only the standard library.

    python3 examples/play.py --ruleset spanish --people 2 --bots easy normal --plans

Each person is a guest who makes the first move on offer. The client knows no rules:
the view says whose turn it is and what may be played. With --plans, each also leaves
the server's draft of a plan after every move, and so is asked far less often.
"""

import argparse
import json
import time
from collections.abc import Sequence
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

Json = dict[str, Any]


class Person:
    def __init__(self, server: str, name: str) -> None:
        self.api = f"{server.rstrip('/')}/api/v1"
        self.headers = {"Content-Type": "application/json"}
        token = self.call("/auth/guest", {"name": name})["token"]
        self.headers["Authorization"] = f"Bearer {token}"

    def call(self, path: str, body: Json | None = None) -> Any:
        """GET the path, or POST to it when there is a body."""
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(self.api + path, data, self.headers), timeout=30) as response:
            return json.load(response)


def choose(view: Json) -> Json:
    """Give the lowest cards when some are owed; otherwise play if there is a play, and pass if not."""
    you = view["you"]
    if you["must_give"]:
        return {"action": "give", "cards": you["hand"][: you["must_give"]]}
    move: Json = min(you["legal_moves"], key=lambda move: move["action"] == "pass")
    return move


def tell(event: Json, names: Sequence[str]) -> None:
    match event:
        case {"type": "dealt", "round": number}:
            print(f"\nRound {number}")
        case {"type": "gave", "seat": seat, "to": to, "count": count}:
            print(f"  {names[seat]} gives {count} to {names[to]}")
        case {"type": "played", "seat": seat, "cards": cards}:
            print(f"  {names[seat]} plays {' '.join(cards)}")
        case {"type": "passed", "seat": seat}:
            print(f"  {names[seat]} passes")
        case {"type": "went_out", "seat": seat}:
            print(f"  {names[seat]} goes out")


def seat_everyone(people: Sequence[Person], table: Json) -> tuple[str, dict[int, Person]]:
    """The first person opens the table and the others join by its code."""
    host, *friends = people
    view = host.call("/matches", table)
    seats = {view["you"]["seat"]: host}
    for friend in friends:
        joined = friend.call("/matches/join", {"invite_code": view["invite_code"]})
        seats[joined["you"]["seat"]] = friend
    return f"/matches/{view['id']}", seats


def play(match: str, seats: dict[int, Person], by_plans: bool) -> Json:
    """Move for each person in turn, telling the play as the host sees it. Returns the last view."""
    host = next(iter(seats.values()))
    told = asked = 0
    while True:
        view: Json = host.call(match)
        while told < view["version"]:
            for event in host.call(f"{match}/events?after={told}")["results"]:
                tell(event, [seat["name"] for seat in view["seats"]])
                told = event["seq"]
        if view["status"] != "active":
            print(f"\nThe people were asked {asked} times.")
            return view
        to_move = [seats[seat] for seat in view["to_move"] if seat in seats]
        for person in to_move:
            own = person.call(match)
            person.call(f"{match}/moves", {"version": own["version"], "leave_draft": by_plans, **choose(own)})
            asked += 1
        if not to_move:
            time.sleep(0.05)  # A bot is thinking.


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a whole match of President over HTTP.")
    add, default = parser.add_argument, "(default: %(default)s)"
    add("--server", default="http://127.0.0.1:8000", help=f"the site's address {default}")
    add("--ruleset", default="classic", help=f"classic, spanish, scum or daifugo {default}")
    add("--people", type=int, default=2, choices=range(1, 11), metavar="N", help=f"guests {default}")
    add("--bots", nargs="*", default=["easy", "normal"], metavar="LEVEL", help="each easy, normal or hard")
    add("--plans", action="store_true", help="leave a plan after each move")
    args = parser.parse_args()

    people = [Person(args.server, f"Guest {number + 1}") for number in range(args.people)]
    table = {"ruleset": args.ruleset, "players": args.people + len(args.bots), "bots": args.bots}
    view = play(*seat_everyone(people, table), args.plans)

    print("\nFinal score")
    for seat in sorted(view["seats"], key=lambda seat: -seat["score"]):
        print(f"{seat['score']:4}  {seat['name']}{' wins' if seat['seat'] in view['winners'] else ''}")


if __name__ == "__main__":
    try:
        main()
    except HTTPError as refusal:
        is_problem = refusal.headers.get_content_type() == "application/problem+json"
        reason = json.load(refusal)["detail"] if is_problem else refusal
        raise SystemExit(f"The server said: {reason}") from None
    except URLError as failure:
        raise SystemExit(f"Cannot reach the server ({failure.reason}). Start it with `make run`.") from None
