"""The bots that play by trained networks. ../training/README.md says how the parts fit together.

The functions import what they need when they are called, so that a process loads NumPy only if it thinks.
"""

import os
from collections.abc import Sequence
from typing import NamedTuple

from president.bots.simple import SeenEvents
from president.engine import Move, View

# The matrices are too small to gain from threads, which would only spin on the cores that serve requests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


class Worth(NamedTuple):
    """What a move leads to in this round, in places."""

    move: Move
    place: float  # The place to expect, from 1.
    error: float  # The standard error of `place`.
    loss: float  # How much worse `place` is than that of the best move appraised.
    loss_error: float  # Smaller than the two errors suggest, as every move is tried in the same deals.


def normal(view: View, events: SeenEvents) -> Move:
    """The policy's choice, with a lean towards playing rather than passing."""
    if len(view.you.legal_moves) == 1:
        return view.you.legal_moves[0]
    from president.bots.learned.decision import Turn

    return Turn(view, events).brisk()


def hard(view: View, events: SeenEvents) -> Move:
    """The policy's first choice, unless the endgame solver or the search finds a better one."""
    if len(view.you.legal_moves) == 1:
        return view.you.legal_moves[0]
    from president.bots.learned.decision import Turn

    return Turn(view, events).best()


def appraise(
    view: View, events: SeenEvents, moves: Sequence[Move] = (), *, likeliest: int = 3, deals: int = 96
) -> list[Worth]:
    """The worth of `moves` and of the policy's `likeliest` few, best first, for a seat that is to move.

    Each is played to the end of the round in the same `deals` guesses at the unseen cards, so the cost is
    about a millisecond for each move and deal at the start of a round of four, and falls from there. The
    errors cover the luck of those guesses, not how far real rivals differ from the simulated ones. The same
    arguments give the same answer. Raises `IllegalMove` if one of `moves` is illegal.
    """
    from president.bots.learned.decision import Turn

    return Turn(view, events).appraise(moves, likeliest, deals)
