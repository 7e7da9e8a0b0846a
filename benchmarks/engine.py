"""The engine's speed through its public interface: `python -m benchmarks.engine`.

Figures are medians of CPU time, after one run to warm the caches. Random play includes shuffling and dealing.
"""

import json
from collections.abc import Callable
from random import Random
from statistics import median
from time import process_time
from typing import Any

from president import bots
from president.engine import RULESETS, Event, Game, Rules

RUNS = 5
MOVES_A_RUN = 60_000
TARGETS = dict.fromkeys(RULESETS, 60_000) | {"classic": 300_000}
# Two wild Jokers in wide runs give a hand the most plays, and three players the largest hands.
WORST = {"decks": 2, "jokers": 1, "joker_role": "wild", "runs": "any_suit", "wide_runs": True}


def random_play(rules: Rules, rng: Random) -> float:
    """Seconds a move, listing the legal moves and applying one."""
    moves, start = 0, process_time()
    while moves < MOVES_A_RUN:
        game = Game(rules)
        while game.needs_deal:
            game.deal(game.shuffle(rng))
            while game.phase == "swap":
                seat = game.to_move[0]
                you = game.view(seat).you
                game.apply(seat, rules.read_move("give", you.hand[: you.must_give]))
                moves += 1
            while game.to_move:
                game.apply(game.to_move[0], rng.choice(game.legal_moves()))
                moves += 1
    return (process_time() - start) / moves


def requests(rules: Rules, rng: Random, round_number: int = 1) -> float:
    """Seconds for the engine's part of a request: rules, restore, read, apply, snapshot and view."""
    results = [rng.sample(range(rules.players), rules.players) for _ in range(round_number - 1)]
    stored: list[tuple[Any, int, str, tuple[str, ...]]] = []
    while len(stored) < 1000:
        game = Game(rules, results=results)
        game.deal(game.shuffle(rng))
        while game.to_move:
            seat, move = game.to_move[0], rng.choice(game.legal_moves())
            stored.append((json.loads(json.dumps(game.snapshot())), seat, move.action, move.cards))
            game.apply(seat, move)
    options, start = rules.options.as_dict(), process_time()
    for snapshot, seat, action, cards in stored:
        game = Game.restore(Rules.of(rules.ruleset, rules.players, options), snapshot)
        game.apply(seat, game.rules.read_move(action, cards), [])
        game.snapshot()
        game.view(seat).as_dict()
    return (process_time() - start) / len(stored)


def worst_deal(rules: Rules) -> list[list[str]]:
    """Seat 0 has both Jokers and two or three cards of every rank."""
    *plain, _, _ = rules.cards
    hands = [plain[seat::3] for seat in range(3)]
    hands[1].append(hands[0].pop(0))
    hands[0] += ["JK", "JK"]
    return hands


def worst_table() -> None:
    rules = Rules.of("classic", 3, WORST | {"seven_pass": True, "ten_discard": True})
    game, start = Game(rules), process_time()
    game.deal(worst_deal(rules))
    view = game.view(0)
    length = len(json.dumps(view.as_dict()))
    print(
        f"worst table: {len(view.you.legal_moves):,} plays in a view of {length // 1000} kB, "
        f"{(process_time() - start) * 1e3:.0f} ms with cold caches"
    )
    for level in bots.LEVELS:
        print(f"  {level}'s slowest move in that round: {slowest_move(rules, level) * 1e3:.0f} ms")


def slowest_move(rules: Rules, level: str) -> float:
    game, events, slowest = Game(rules), list[Event](), 0.0
    game.deal(worst_deal(rules), events)
    while game.to_move:
        seat, start = game.to_move[0], process_time()
        move = bots.choose(level, game.view(seat), [event.seen_by(seat) for event in events])
        slowest = max(slowest, process_time() - start)
        game.apply(seat, move, events)
    return slowest


def typical(run: Callable[..., float], rules: Rules, *args: int) -> float:
    return median([run(rules, Random(seed), *args) for seed in range(RUNS + 1)][1:])


def main() -> None:
    print("| Ruleset | Moves a second | Target |\n|---|---|---|")
    for ruleset, target in TARGETS.items():
        print(
            f"| `{ruleset}` | {round(1 / typical(random_play, Rules.of(ruleset, 4)), -3):,.0f} | {target:,} |"
        )
    print(f"\nclassic for four: {typical(requests, Rules.of('classic', 4)) * 1e6:.0f} µs a request")
    long_match = Rules.of("scum", 10, {"rounds": 50, "swap": "worst"})
    first, last = (typical(requests, long_match, number) * 1e6 for number in (1, 50))
    print(f"scum for ten: {first:.0f} µs a request in round 1, {last:.0f} in round 50")
    worst_table()


if __name__ == "__main__":
    main()
