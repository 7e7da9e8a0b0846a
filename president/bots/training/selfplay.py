"""Plays many rounds side by side, and records what each network is to learn from them."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

import numpy as np

from president.bots.learned import networks
from president.bots.learned.effects import WIDTHS
from president.bots.learned.features import Features
from president.bots.learned.memory import Memory
from president.bots.learned.networks import Array, Choices, Networks, Weights, starts
from president.bots.learned.observation import count
from president.bots.learned.playout import Playout
from president.bots.learned.position import OPTION_FLAGS, Position
from president.bots.styles import draw_style
from president.engine import RULESETS, Event, Game, OptionsError, Rules

# Percent of rounds, and the share of them at which the rivals have simple styles. `classic` is played most,
# and `spanish` has the shortest and noisiest rounds.
NAMED = {"classic": (42, 0.35), "spanish": (28, 0.12), "scum": (10, 0.12), "daifugo": (11, 0.12)}
OTHERS = (9, 0.3)
EARLIER_TABLES = 0.1  # The share of the remaining tables at which two seats play as the starting policy did.
FIRST_ROUNDS = 0.3  # More than their share: with no swap, play decides more.
LAMBDA = 0.75  # Of generalised advantage estimation.

# A choice that the policy was sure of teaches it little, so only a few are kept, and weigh more. Moves that
# it would all but never make are left out too. Together these save about half the work of learning.
SURE = np.log(0.97)
SURE_KEPT = 0.15
NEGLIGIBLE = np.log(3e-4)
READINGS_KEPT = 0.15


class Choosing(NamedTuple):
    """The policy's examples."""

    choices: Choices
    chosen: Array
    log_prob: Array
    weight: Array
    advantage: Array


class Examples(NamedTuple):
    inputs: Array
    targets: Array


class Lesson(NamedTuple):
    reader: Examples  # Its targets are the log likelihood's gradients at its outputs.
    policy: Choosing
    critic: Examples
    error: float  # The spread of the advantages.


class Table(Playout):
    def __init__(self, rules: Rules, simple: bool, rng: Random) -> None:
        seats = rng.sample(range(rules.players), rules.players)
        rivals, alike = seats[rng.choice((1, 1, 1, 2)) :] if simple else [], rng.random() < 0.5
        style = draw_style(rng) if simple else None
        super().__init__(
            deal(rules, rng), {s: style if style and alike else draw_style(rng) for s in rivals}, rng
        )
        self.earlier = seats[:2] if not simple and rng.random() < EARLIER_TABLES else []
        self.made: dict[int, list[int]] = {seat: [] for seat in seats}


def play(learning: Networks, earlier: Weights, rng: Random, rounds: int) -> Lesson:
    noise = np.random.default_rng(rng.getrandbits(64))
    playing = everyone = [
        Table(rules, rng.random() < simple, rng) for rules, simple in draw_rules(rng, rounds)
    ]
    readings, choosings, seen, expected, made = [], [], [], [], 0
    while due := [(table, decision) for table in playing if (decision := table.next_decision())]:
        playing, decisions = [table for table, _ in due], [decision for _, decision in due]
        features = Features(learning.reader, decisions)
        hands, simple = features.hands(), features.simple_rivals([table.simple for table in playing])
        seen.append(np.ascontiguousarray(features.for_critic(hands, simple)))
        expected.append(networks.run(learning.critic, seen[-1]).out)
        readings.append(_readings(features, hands, simple, noise))
        by_earlier = np.array([decision.seat in table.earlier for table, decision in due])
        chosen, logs = _choose(learning.policy, earlier, by_earlier, features.choices, noise)
        choosings.append(_worth_learning(features.choices, chosen, logs, ~by_earlier, made, noise))
        for (table, (position, seat, moves)), pick in zip(due, chosen.tolist(), strict=True):
            position.apply(seat, moves[pick])
            table.made[seat].append(made)
            made += 1
    values = np.concatenate(expected)
    advantages = _advantages(everyone, values.tolist())
    *inputs, chosen, logs, weights, numbers = map(np.concatenate, zip(*choosings, strict=True))
    return Lesson(
        Examples(*map(np.concatenate, zip(*readings, strict=True))),
        Choosing(Choices(*inputs), chosen, logs, weights, advantages[numbers]),
        Examples(np.concatenate(seen), values + advantages),
        float(advantages.std()),
    )


def _choose(
    policy: Weights, earlier: Weights, by_earlier: Array, choices: Choices, noise: np.random.Generator
) -> tuple[Array, Array]:
    """A move drawn for each decision, and every move's log probability."""
    scores = networks.run_policy(policy, choices).out
    theirs = np.repeat(by_earlier, choices.counts)
    some = Choices(choices.decisions[by_earlier], choices.moves[theirs], choices.counts[by_earlier])
    scores[theirs] = networks.run_policy(earlier, some).out
    logs = networks.log_softmax(scores, choices.counts)
    return networks.best(logs + noise.gumbel(size=len(logs)), choices.counts), logs


def _worth_learning(
    choices: Choices, chosen: Array, logs: Array, own: Array, first: int, noise: np.random.Generator
) -> tuple[Array, ...]:
    """The fields of `Choosing`, with each decision's number in place of its advantage."""
    rows = starts(choices.counts) + chosen
    likely, sure = logs > NEGLIGIBLE, logs[rows] > SURE
    likely[rows] = True
    counts = np.add.reduceat(likely, starts(choices.counts), dtype=np.intp)
    kept = own & (counts > 1) & (~sure | (noise.random(len(sure)) < SURE_KEPT))
    likely &= np.repeat(kept, choices.counts)
    picks = np.cumsum(likely)[rows[kept]] - 1 - starts(counts[kept])
    weights = np.where(sure[kept], np.float32(1 / SURE_KEPT), np.float32(1))
    inputs = choices.decisions[kept], choices.moves[likely], counts[kept]
    return *inputs, picks, logs[rows[kept]], weights, first + np.flatnonzero(kept)


def _readings(features: Features, hands: Array, simple: Array, noise: np.random.Generator) -> Examples:
    """For each of the reader's log odds, the gradient is what happened less what was expected."""
    obs = features.obs
    kept = (obs.cards_left > 0) & (noise.random(obs.cards_left.shape) < READINGS_KEPT)
    rival, decision = np.nonzero(kept)
    held, holds = count(hands[1 + rival, :, decision]), obs.holds[:, rival, :, decision].swapaxes(0, 1)
    expected = obs.known[rival, :, decision] + obs.shares[rival, :, decision] * obs.free[:, decision].T
    surprise = networks.over(held, *range(WIDTHS - 1)) - holds[:-1]
    surprise[:-1] -= surprise[1:].copy()
    style = simple[kept] - 1 / (1 + np.exp(-obs.simple[kept]))
    return Examples(
        obs.clues[kept.ravel()], np.column_stack([style, held - expected, *surprise]).astype("f4")
    )


def draw_rules(rng: Random, tables: int) -> list[tuple[Rules, float]]:
    """Only a few unusual tables at a time, so that the engine's caches stay warm."""
    unusual = [(_unusual(rng), OTHERS[1]) for _ in range(2)]
    kinds = [*[(Rules.of(name, 4), simple) for name, (_, simple) in NAMED.items()], *unusual]
    weights = [*[share for share, _ in NAMED.values()], *[OTHERS[0] / len(unusual)] * len(unusual)]
    return rng.choices(kinds, weights, k=tables)


def _unusual(rng: Random) -> Rules:
    """A ruleset at any size of table, with whichever of some changes to its options do not clash."""
    ruleset = RULESETS[rng.choice([*RULESETS, "classic", "classic"])]
    players = rng.choice((3, 3, 4, 4, 4, 4, 5, 5, 6, rng.randint(3, ruleset.max_players)))
    rules = Rules.of(ruleset.name, players)
    changes: dict[str, object] = {}
    flags = [flag for flag in OPTION_FLAGS.values() if flag[0] not in ("deck", "decks") or rng.random() < 0.3]
    for name, value in rng.sample(flags, rng.choice((1, 3, 6, 12, 24))):
        with suppress(OptionsError):
            rules = Rules.of(ruleset.name, players, changes | {name: value})
            changes[name] = value
    return rules


def deal(rules: Rules, rng: Random) -> Position:
    places = None if rng.random() < FIRST_ROUNDS else rng.sample(range(rules.players), rules.players)
    game = Game(rules, rng.randrange(rules.players), places)
    events: list[Event] = []
    game.deal(game.shuffle(rng), events)
    return Position(game, Memory.of(rules, [event.in_full() for event in events]))


def _outcomes(played: list[Table]) -> Iterator[tuple[list[int], float]]:
    for table in played:
        for seat, made in table.made.items():
            yield made, table.worth(seat)


def _advantages(played: list[Table], expected: list[float]) -> Array:
    advantages = [0.0] * len(expected)
    for made, outcome in _outcomes(played):
        for choice in reversed(made):
            advantages[choice] = outcome - expected[choice]
            outcome = LAMBDA * outcome + (1 - LAMBDA) * expected[choice]
    return np.array(advantages, np.float32)
