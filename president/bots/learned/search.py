"""Monte Carlo search: tries each move in the same guessed deals, and plays on from there."""

import time
from collections.abc import Callable, Sequence
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np

from president.bots.learned import networks
from president.bots.learned.features import Features
from president.bots.learned.memory import Memory
from president.bots.learned.networks import Array, trained
from president.bots.learned.playout import Playout
from president.bots.learned.position import Decision, Position
from president.bots.learned.sampling import Guesser
from president.bots.styles import Style, draw_style, greedy_style
from president.engine import Game, Move, View

# When the match is at stake, a place is worth only this much of a win.
PLACE_BESIDE_MATCH = 0.25


class Goal(NamedTuple):
    """What a playout is scored by, from -1 for the worst end to 1 for the best."""

    reward: Callable[[Playout, int], float]
    horizon: float = inf  # At this many of the seat's choices from now, the critic judges the playout.
    whole_round: bool = False  # Otherwise the playout ends once the seat is out.


def _match_reward(playout: Playout, seat: int) -> float:
    winners = playout.position.game.winners
    won = 1 / len(winners) if seat in winners else 0
    return PLACE_BESIDE_MATCH * playout.height(seat) + (1 - PLACE_BESIDE_MATCH) * (2 * won - 1)


PLACE = Goal(Playout.height)
WORTH = Goal(Playout.worth, horizon=4)
MATCH = Goal(_match_reward, whole_round=True)


class Search:
    def __init__(self, view: View, memory: Memory, guesser: Guesser, goal: Goal, stop: float) -> None:
        self._view, self._memory, self._guesser, self._seat = view, memory, guesser, view.you.seat
        self._goal, self._stop = goal, stop
        hand = view.rules.deck.pack(view.you.hand)
        self._noise = np.random.default_rng([view.played_bits, hand, len(view.trick)])
        self._rng = Random(int(self._noise.integers(1 << 62)))
        self.work = 0  # What the playouts have cost so far, in moves.

    def outcomes(self, moves: Sequence[Move], deals: int) -> Array:
        """By move and deal. Raises `TimeoutError` at `stop`."""
        games = [Game.from_view(self._view, hands) for hands in self._guesser.deals(deals, self._noise)]
        tables = [(game, self._styles(game), self._rng.getrandbits(32)) for game in games]
        playouts = [
            Playout(self._after(game, move), styles, Random(luck))
            for move in moves
            for game, styles, luck in tables
        ]
        judged = self._play_out(playouts)
        rewards = [
            judged[each] if each in judged else self._goal.reward(each, self._seat) for each in playouts
        ]
        self.work += sum([playout.work for playout in playouts])
        return np.reshape(rewards, (len(moves), deals))

    def _styles(self, game: Game) -> dict[int, Style]:
        """The longer that no rival has held an answer back in this deal, the likelier that none does."""
        rng, simple, hands = self._rng, self._guesser.simple, game.in_play.hands
        draw, played = rng.random(), self._memory.played / len(game.rules.cards)
        seats = [seat for seat, chance in simple.items() if draw < chance]
        if rng.random() < 2 * played and not any(self._memory.holds_back(at, hands[at]) for at in simple):
            return dict.fromkeys(seats, greedy_style)
        return {seat: draw_style(rng) for seat in seats}

    def _after(self, game: Game, move: Move) -> Position:
        position = Position(game.copy(), self._memory.copy())
        position.apply(self._seat, move)
        return position

    def _play_out(self, playouts: list[Playout]) -> dict[Playout, float]:
        """Returns the critic's verdict on those that reached the horizon."""
        judged: dict[Playout, Decision] = {}
        choices, while_in = dict.fromkeys(playouts, 0), None if self._goal.whole_round else self._seat
        step = 0
        while playouts:
            if time.monotonic() > self._stop:
                raise TimeoutError
            due: dict[Playout, Decision] = {}
            for playout in playouts:
                if decision := playout.next_decision(while_in):
                    own = decision.seat == self._seat
                    choices[playout] += own
                    (judged if own and self._is_far(choices[playout], step) else due)[playout] = decision
            if playouts := list(due):
                decisions = list(due.values())
                for (position, seat, moves), pick in zip(decisions, self._picks(decisions), strict=True):
                    position.apply(seat, moves[pick])
            step += 1
        return _verdicts(judged) if judged else {}

    def _picks(self, decisions: list[Decision]) -> list[int]:
        """Rivals' moves are drawn by the policy's odds, or the search would count on its every quirk."""
        reader, policy, _ = trained()
        inputs = Features(reader, decisions).choices
        of_rivals = np.repeat([decision.seat != self._seat for decision in decisions], inputs.counts)
        scores = networks.run_policy(policy, inputs).out + of_rivals * self._noise.gumbel(size=len(of_rivals))
        return networks.best(scores, inputs.counts).tolist()  # type: ignore[no-any-return]

    def _is_far(self, choices: int, step: int) -> bool:
        """A step costs nearly as much for a few playouts as for many, so stragglers are judged sooner."""
        return choices >= self._goal.horizon or step > 3 * self._goal.horizon


def _verdicts(judged: dict[Playout, Decision]) -> dict[Playout, float]:
    reader, _, critic = trained()
    features = Features(reader, list(judged.values()))
    seen = features.for_critic(features.hands(), features.simple_rivals([each.simple for each in judged]))
    return dict(zip(judged, np.clip(networks.run(critic, seen).out, -1, 1).tolist(), strict=True))
