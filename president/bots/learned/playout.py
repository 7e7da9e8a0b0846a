"""A simulated round, in which some seats play in simple styles and the policy decides for the rest."""

from collections.abc import Mapping
from functools import cache
from random import Random

import numpy as np

from president.bots.learned.position import Decision, Position
from president.bots.styles import Style

# Of four places, from last to first. The swap tends to keep each half of the table where it is, so in
# simulated five-round matches third place wins hardly more often than last. Other tables interpolate.
WORTHS = (-1, -0.8, 0.06, 1)


class Playout:
    def __init__(self, position: Position, styles: Mapping[int, Style], rng: Random) -> None:
        self.position, self._styles, self._rng = position, styles, rng
        self.simple = sum([1 << seat for seat in styles])
        self.work = 0  # One for each move made, and more where there were many to list.

    def next_decision(self, while_in: int | None = None) -> Decision | None:
        """Play on until the policy has a choice. None once the round ends, or the seat `while_in` is out."""
        position, styles = self.position, self._styles
        game, cards_left = position.game, position.cards_left
        while game.to_move and (while_in is None or cards_left[while_in]):
            seat = game.to_move[0]
            moves = position.choices(seat)
            self.work += 1 + len(moves) // 8
            if len(moves) == 1 or (seat in styles and position.round.debts):
                position.apply(seat, moves[0])
            elif seat in styles:
                position.apply(seat, styles[seat](position.situation(seat, moves), self._rng))
            else:
                return Decision(position, seat, moves)
        return None

    def height(self, seat: int) -> float:
        """The place that a seat has taken, from -1 for last to 1 for first."""
        places = self.position.round.places
        return 1 - 2 * places.index(seat) / (len(places) - 1)

    def worth(self, seat: int) -> float:
        """What that place does for the seat's chance of winning the match. The critic estimates this."""
        return _worth(self.height(seat))


@cache
def _worth(height: float) -> float:
    return float(np.interp(height, np.linspace(-1, 1, len(WORTHS)), WORTHS))
