"""Counts the asks and waits in a round at every table, for the estimates of `GET /match-length`.

Everyone moves as the `normal` bot would. With plans, each leaves the draft when play opens and after each
move by hand. An ask is a move that a person has to send. It is a wait unless they also sent the last one.

    python -m benchmarks.lengths > matches/lengths.csv
"""

from itertools import groupby
from random import Random

from benchmarks.planning import Habit, play
from president.engine import RULESETS, Game, Rules

MATCHES, ROUNDS = 25, 4


def asked_seats(rules: Rules, rng: Random, with_plans: bool) -> list[int]:
    habits = dict.fromkeys(range(rules.players), Habit(edit_draft=dict if with_plans else None))
    return list(play(Game(rules, rng.randrange(rules.players)), rng, habits))


def measure(
    ruleset: str, players: int, with_plans: bool, matches: int = MATCHES
) -> list[tuple[float, float]]:
    """The asks and waits in a round for one person, two, and so on. The other seats count as bots."""
    rules = Rules.of(ruleset, players, {"rounds": ROUNDS})
    played = [asked_seats(rules, Random(seed), with_plans) for seed in range(matches)]
    figures = []
    for people in range(1, players + 1):
        asked = [[seat for seat in match if seat < people] for match in played]
        asks, waits = sum(map(len, asked)), sum(len(list(groupby(match))) - 1 for match in asked)
        figures.append((asks / matches / ROUNDS, waits / matches / ROUNDS))
    return figures


def main() -> None:
    print("ruleset,players,people,asks,waits,asks_with_plans,waits_with_plans")
    for name, ruleset in RULESETS.items():
        for players in range(ruleset.min_players, ruleset.max_players + 1):
            both = zip(measure(name, players, False), measure(name, players, True), strict=True)
            for people, (by_hand, with_plans) in enumerate(both, 1):
                print(name, players, people, *(f"{each:.1f}" for each in by_hand + with_plans), sep=",")


if __name__ == "__main__":
    main()
