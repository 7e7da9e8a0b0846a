"""One turn: the policy ranks the moves, and the endgame solver or the search may overrule it."""

import time
from collections.abc import Sequence
from math import inf

import numpy as np

from president.bots.learned import Worth, networks
from president.bots.learned.endgame import sure_move
from president.bots.learned.features import Features
from president.bots.learned.memory import Memory
from president.bots.learned.networks import Array, trained
from president.bots.learned.position import Decision, Position
from president.bots.learned.sampling import Guesser, Unseen
from president.bots.learned.search import MATCH, PLACE, WORTH, Goal, Search
from president.bots.simple import SeenEvents
from president.engine import Game, Move, View
from president.engine.demand import after

# The budgets count moves, so that the same view always gives the same choice. The clock is only a guard.
SOLVER_MOVES = 4000
SEARCH_MOVES = 6000
MAX_SECONDS = 1.0

# Holding answers back draws a round out, so `normal` does it only if the policy's log odds are above this.
SURE_PASS = 4

MAX_HAND = 20  # With larger hands, or more plays in one, even the first few playouts would take too long.
MAX_PLAYS = 80
SEARCH_FROM_CARDS = 44  # With more still held, the search costs most and gains next to nothing.
FOR_MATCH_FROM_CARDS = 32  # Earlier, playing the last round out is too long and too much a matter of luck.
FIRST_DEALS = 32
MAX_DEALS = 256
MAX_MOVES = 4
MIN_PROBABILITY = 0.01
PRIOR_WEIGHT = 0.007  # Of the policy's log probability, which is added to a move's score in the search.
MIN_GAIN = 0.008  # A move is dropped once more deals are unlikely to show it this much ahead.


class Turn:
    def __init__(self, view: View, events: SeenEvents) -> None:
        self._stop = time.monotonic() + MAX_SECONDS
        self._view, self._seat = view, view.you.seat
        self._memory = Memory.of(view.rules, events)
        self._unseen = Unseen(view, self._memory)
        # Any deal will do: neither the policy nor the solver looks at who holds the unseen cards.
        self._position = Position(Game.from_view(view, self._unseen.any_deal()), self._memory)
        self.moves, self._logs = self._ranked()

    def _ranked(self) -> tuple[list[Move], Array]:
        """The moves, best first, and the policy's log probability for each."""
        reader, policy, _ = trained()
        moves = self._position.choices(self._seat)
        choices = Features(reader, [Decision(self._position, self._seat, moves)]).choices
        scores = networks.run_policy(policy, choices).out
        scores += [1000 * self._going_out(move) for move in moves]  # What that is worth needs no guessing.
        logs = networks.log_softmax(scores, choices.counts)
        order = np.argsort(-logs, kind="stable")
        return [moves[at] for at in order], logs[order]

    def _going_out(self, move: Move) -> int:
        """1 if the move empties the hand, with any cards passed or discarded; -1 if into last place."""
        demand, left = self._position.round.demand, len(self._view.you.hand) - len(move.cards)
        if not left:
            return -1 if self._view.rules.demotes(move, demand.reversed) else 1
        return move.play is not None and left <= sum([ask.cards for ask in after(demand, move.play).asks])

    def brisk(self) -> Move:
        """The policy's first choice, unless that is a pass of which it is not sure."""
        holds_back = self.moves[0].action == "pass" and not self._view.on_top
        return self.moves[1 if holds_back and self._logs[0] - self._logs[1] < SURE_PASS else 0]

    def best(self) -> Move:
        view, moves = self._view, self.moves
        if view.phase != "swap" and (sure := sure_move(self._position.game, moves, SOLVER_MOVES)):
            return sure
        close = self._logs[:MAX_MOVES][self._logs[:MAX_MOVES] > np.log(MIN_PROBABILITY)]
        held = sum(self._position.cards_left)
        if len(close) < 2 or held > SEARCH_FROM_CARDS or self._is_too_wide():
            return moves[0]
        last_round = view.round == (view.rules.options.rounds or view.last_round)
        search = self._search(MATCH if last_round and held <= FOR_MATCH_FROM_CARDS else WORTH, self._stop)
        try:
            return moves[_best_by_search(search, moves, close)]
        except TimeoutError:
            return moves[0]

    def _is_too_wide(self) -> bool:
        round_ = self._position.round
        plays = round_.demand.cleared.moves(round_.hands[self._seat])
        return max(self._position.cards_left) > MAX_HAND or len(plays) > MAX_PLAYS

    def appraise(self, moves: Sequence[Move], likeliest: int, deals: int) -> list[Worth]:
        if deals < 2:
            raise ValueError("A standard error takes at least two deals.")
        read = self._view.rules.read_move
        tried: dict[object, Move] = {}
        for move in [*[read(move.action, move.cards) for move in moves], *self.moves[:likeliest]]:
            self._position.game.copy().apply(self._seat, move)
            tried.setdefault(self._kind(move), move)
        heights = self._search(PLACE, inf).outcomes(list(tried.values()), deals)
        places = 1 + (1 - heights) * (self._view.rules.players - 1) / 2
        losses = places - places[places.mean(1).argmin()]
        figures = np.array([places.mean(1), _error(places), losses.mean(1), _error(losses)]).T.tolist()
        worths = [Worth(move, *each) for move, each in zip(tried.values(), figures, strict=True)]
        return sorted(worths, key=lambda worth: worth.place)

    def _kind(self, move: Move) -> object:
        """The same for moves that differ only in suits that do not matter."""
        rules = self._view.rules
        cards = [rules.deck.cards[card] for card in move.cards]
        return move if rules.suits_matter else tuple([(card.rank, card.declared) for card in cards])

    def _search(self, goal: Goal, stop: float) -> Search:
        guesser = Guesser(self._unseen, self._position, self._seat)
        return Search(self._view, self._memory, guesser, goal, stop)


def _best_by_search(search: Search, moves: list[Move], logs: Array) -> int:
    """Which of the first moves is best. They are tried in more deals until one is clearly ahead."""
    candidates, scores = np.arange(len(logs)), np.empty((len(logs), 0))
    deals, playouts = FIRST_DEALS, 0
    while len(candidates) > 1 and deals >= FIRST_DEALS // 2:
        outcomes = search.outcomes([moves[at] for at in candidates], deals)
        scores = np.hstack([scores, outcomes + PRIOR_WEIGHT * logs[candidates, None]])
        kept = _contenders(scores)
        candidates, scores, playouts = candidates[kept], scores[kept], playouts + outcomes.size
        affordable = (SEARCH_MOVES - search.work) * playouts // (search.work + playouts) // len(candidates)
        deals = min(3 * scores.shape[1], MAX_DEALS - scores.shape[1], affordable)
    return int(candidates[0])


def _contenders(scores: Array) -> list[int]:
    """The leading move, and then those within about a standard error of it."""
    leader, *others = np.argsort(-scores.mean(1), kind="stable").tolist()
    gaps = scores - scores[leader]
    upper_bounds = gaps.mean(1) + _error(gaps)
    return [leader, *[other for other in others if upper_bounds[other] > MIN_GAIN]]


def _error(samples: Array) -> Array:
    """The standard error of each row's mean."""
    return samples.std(1, ddof=1) / np.sqrt(samples.shape[1])  # type: ignore[no-any-return]
