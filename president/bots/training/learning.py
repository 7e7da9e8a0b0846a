"""Proximal policy optimisation, with the gradients written out so that NumPy is enough."""

from collections.abc import Iterator
from copy import deepcopy
from random import Random

import numpy as np

from president.bots.learned import networks
from president.bots.learned.effects import WIDTHS
from president.bots.learned.features import Features
from president.bots.learned.networks import Array, Choices, Layers, Networks, Weights, starts
from president.bots.learned.observation import CLUES, RANKS
from president.bots.learned.position import Decision
from president.bots.training import selfplay
from president.bots.training.selfplay import Choosing, Examples
from president.engine import Rules

CLIP = 0.25
BATCH = 3072
EPOCHS = 2
LEARNING_RATE = 0.008
ENTROPY_BONUS = 0.01
MOMENTUM = 0.9
WEIGHT_DECAY = 0.02


class Learner:
    def __init__(self, start: Networks, rng: Random) -> None:
        self.networks, self._earlier = start, deepcopy(start.policy)
        self._rng, self._noise = rng, np.random.default_rng(rng.getrandbits(64))
        self._reader, self._policy, self._critic = map(Optimiser, start)

    def learn(self, rounds: int, left: float) -> float:
        """Play some rounds and update the weights. The learning rate falls with `left`, from 1 to 0."""
        reader, policy, critic = self.networks
        lesson = selfplay.play(self.networks, self._earlier, self._rng, rounds)
        rate, bonus = LEARNING_RATE * left, ENTROPY_BONUS * (0.2 + 0.8 * left)
        for _ in range(EPOCHS):
            for picks in self._batches(len(lesson.policy.chosen)):
                self._policy.step(policy_gradients(policy, minibatch(lesson.policy, picks), bonus), rate)
        for picks in self._batches(len(lesson.critic.targets)):
            examples = Examples(*[each[picks] for each in lesson.critic])
            self._critic.step(critic_gradients(critic, examples), LEARNING_RATE * (0.1 + 0.9 * left))
        for picks in self._batches(len(lesson.reader.targets)):
            self._reader.step(
                reader_gradients(reader, Examples(*[each[picks] for each in lesson.reader])), rate
            )
        return lesson.error

    def _batches(self, examples: int) -> Iterator[Array]:
        yield from np.array_split(self._noise.permutation(examples), 1 + examples // BATCH)


class Optimiser:
    """Gradient ascent with momentum and orthogonalised updates, as in the Muon optimiser."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._velocity = {name: np.zeros_like(values) for name, values in weights.items()}

    def step(self, gradients: Weights, rate: float) -> None:
        for name, gradient in gradients.items():
            velocity = self._velocity[name] = MOMENTUM * self._velocity[name] + gradient
            update = gradient + MOMENTUM * velocity
            update /= np.linalg.norm(update) + 1e-12
            self.weights[name] *= 1 - rate * WEIGHT_DECAY
            self.weights[name] += rate * (_orthogonalised(update) if update.ndim > 1 else update)


def _orthogonalised(matrix: Array) -> Array:
    """Newton-Schulz steps, which bring each singular value near to 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix


def untrained(rng: np.random.Generator) -> Networks:
    """Random weights, with as many inputs as a decision turns out to have."""
    position = selfplay.deal(Rules.of("classic", 4), Random(0))
    seat = position.game.to_move[0]
    decision = Decision(position, seat, position.choices(seat))
    reader = _random_weights(rng, {"inputs": CLUES}, 96, 64, 1 + WIDTHS * RANKS)
    features = Features(reader, [decision])
    decisions, moves, _ = features.choices
    seen = features.for_critic(features.hands(), features.simple_rivals([0]))
    return Networks(
        reader,
        _random_weights(rng, {"inputs": decisions.shape[1], "move": moves.shape[1]}, 256, 96),
        _random_weights(rng, {"inputs": seen.shape[1]}, 256, 64),
    )


def _random_weights(
    rng: np.random.Generator, inputs: dict[str, int], first: int, second: int, *out: int
) -> Weights:
    weights = {
        name: rng.normal(0, sum(inputs.values()) ** -0.5, (size, first)) for name, size in inputs.items()
    }
    weights |= {
        "bias": np.zeros(first),
        "hidden": rng.normal(0, (2 / first) ** 0.5, (first, second)),
        "hidden_bias": np.zeros(second),
        "out": rng.normal(0, 0.05, (second, *out)),
    }
    return {name: values.astype(np.float32) for name, values in weights.items()}


def minibatch(examples: Choosing, picks: Array) -> Choosing:
    decisions, moves, counts = examples.choices
    sizes = counts[picks]
    rows = np.repeat(starts(counts)[picks] - starts(sizes), sizes) + np.arange(sizes.sum())
    return Choosing(Choices(decisions[picks], moves[rows], sizes), *[each[picks] for each in examples[1:]])


def policy_gradients(policy: Weights, examples: Choosing, entropy_bonus: float) -> Weights:
    """The gradient of PPO's clipped objective, plus an entropy bonus."""
    decisions, moves, counts = examples.choices
    layers = networks.run_policy(policy, examples.choices)
    logs = networks.log_softmax(layers.out, counts)
    chances, chosen = np.exp(logs), starts(counts) + examples.chosen
    ratio = np.exp(logs[chosen] - examples.log_prob)
    clipped = np.where(examples.advantage > 0, ratio > 1 + CLIP, ratio < 1 - CLIP)
    pull = np.minimum(ratio, 3) * examples.advantage * ~clipped
    entropy = -np.add.reduceat(chances * logs, starts(counts))
    gradient = -chances * (np.repeat(pull, counts) + entropy_bonus * (logs + np.repeat(entropy, counts)))
    gradient[chosen] += pull
    gradients, back = _backpropagate(policy, layers, gradient * np.repeat(examples.weight, counts))
    return gradients | {"move": moves.T @ back, "inputs": np.repeat(decisions, counts, axis=0).T @ back}


def critic_gradients(critic: Weights, examples: Examples) -> Weights:
    layers = networks.run(critic, examples.inputs)
    gradients, back = _backpropagate(critic, layers, examples.targets - layers.out)
    return gradients | {"inputs": examples.inputs.T @ back}


def reader_gradients(reader: Weights, examples: Examples) -> Weights:
    gradients, back = _backpropagate(reader, networks.run(reader, examples.inputs), examples.targets)
    return gradients | {"inputs": examples.inputs.T @ back}


def _backpropagate(weights: Weights, layers: Layers, gradient: Array) -> tuple[Weights, Array]:
    first, second, _ = layers
    at_second = gradient @ weights["out"].T if gradient.ndim > 1 else gradient[:, None] * weights["out"]
    at_second *= second > 0
    at_first = at_second @ weights["hidden"].T
    at_first *= first > 0
    ones = np.ones(len(gradient), gradient.dtype)
    gradients = {
        "out": second.T @ gradient,
        "hidden": first.T @ at_second,
        "hidden_bias": ones @ at_second,
        "bias": ones @ at_first,
    }
    return gradients, at_first
