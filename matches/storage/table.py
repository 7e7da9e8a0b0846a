"""A match with its seats and its game, as services and queries work on it."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import Any, NoReturn, Self
from uuid import UUID

from django.utils import timezone

from accounts.models import User
from matches.models import Match, Move, Note, Seat, Status
from matches.storage import history
from matches.storage.loading import load_seats, load_seats_of_many
from president.core.errors import AppError
from president.engine import RULESETS, Event, Game, Rules

logger = logging.getLogger(__name__)

BATCH = 200


@dataclass
class Table:
    match: Match
    seats: list[Seat]
    now: datetime = field(default_factory=timezone.now)
    new_events: list[Event] = field(default_factory=list)
    new_moves: list[Move] = field(default_factory=list)
    new_notes: list[Note] = field(default_factory=list)
    # The `Views` that streams were sent once its change was stored, for the answer to draw on too.
    views: Any = None

    def __post_init__(self) -> None:
        self.users_at_first = {seat.user_id for seat in self.seats}
        self.status_at_first = self.match.status

    @classmethod
    def read(cls, uuid: UUID, *, lock: bool = False) -> Self:
        seats = load_seats(uuid, lock=lock)
        if not seats:
            raise AppError("not_found.match")
        return cls(seats[0].match, seats)

    @classmethod
    def read_all(cls, keys: Iterable[int]) -> Iterator[Self]:
        """The matches with these primary keys, in that order."""
        remaining = iter(keys)
        while batch := list(islice(remaining, BATCH)):
            found = load_seats_of_many(batch)
            yield from (cls(found[key][0].match, found[key]) for key in batch)

    @classmethod
    def of(cls, match: Match) -> Self:
        """For a match whose seats were fetched after it. Play may have moved on between the two."""
        return cls(match, list(match.seats.all()))

    def as_read(self) -> "Table":
        """The table as it was before any change that has not been stored yet."""
        return Table(self.match.as_read(), [seat.as_read() for seat in self.seats], self.now)

    def revision_of(self, seat: Seat) -> int:
        return self.match.version + seat.revision

    @cached_property
    def game(self) -> Game:
        """From the snapshot, or else from the deals and moves, or else a blank that cannot be played."""
        match = self.match
        with suppress(*history.UNREADABLE):
            return _restore(match)
        with suppress(*history.UNREADABLE):
            if isinstance(match.options, dict):
                game = history.rebuild(match)
                logger.warning("The snapshot of match %s is damaged, so its moves were replayed", match.uuid)
                return game
        logger.error("Match %s is damaged, and cannot be rebuilt from its moves", match.uuid)
        return _LostGame.of(match)

    @property
    def is_damaged(self) -> bool:
        return isinstance(self.game, _LostGame)

    def require_undamaged(self) -> None:
        if self.is_damaged:
            raise AppError("match_damaged")

    def require_unfinished(self) -> None:
        if self.match.is_over:
            raise AppError("match_over")

    def require_lobby(self) -> None:
        self.require_unfinished()
        if self.match.status != Status.WAITING:
            raise AppError("already_started")

    def require_host(self, user: User) -> None:
        if self.seat_of(user).number != self.match.host:
            raise AppError("not_host")

    def update_snapshot(self) -> None:
        """A game that was never loaded cannot have changed. A damaged one's rows stay, for a repair."""
        if "game" in self.__dict__ and self.match.version and not self.is_damaged:
            self.match.snapshot = self.game.snapshot()

    def find_seat(self, user: User) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user.pk), None)

    def seat_of(self, user: User) -> Seat:
        seat = self.find_seat(user)
        if seat is None:
            raise AppError("not_found.match")
        return seat

    @property
    def people(self) -> list[Seat]:
        """The seats that a person holds now."""
        return [seat for seat in self.seats if seat.held_by_person]

    @property
    def to_move(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_to_move]

    @property
    def is_paused(self) -> bool:
        return self.match.status == Status.ACTIVE and not self.people

    @property
    def allows_hints(self) -> bool:
        """A person whose seat a bot has taken still counts, as they can come back."""
        return self.match.hints or sum(seat.dealt_to_person for seat in self.seats) == 1

    @property
    def play_has_opened(self) -> bool:
        return self.game.phase not in (None, "swap")

    def all_back_at(self, now: datetime) -> datetime:
        """When the last holiday at this table ends, or `now` if there is none."""
        return max([now, *(seat.away_until for seat in self.seats if seat.away_until)])

    def set_status(self, status: Status) -> None:
        self.match.status = status
        for seat in self.seats:
            seat.status = status


def _restore(match: Match) -> Game:
    """Raises one of `UNREADABLE` for a snapshot that does not open, or that does not fit its table."""
    rules, seats = Rules.stored(match.ruleset, match.players, {**match.options}), set(range(match.players))
    if not match.version:
        return Game(rules, match.first_seat, match.previous_places)
    game = Game.restore(rules, match.snapshot)
    round_ = game.in_play
    fits = (
        len(round_.hands) == len(round_.places) == match.players
        and seats.issuperset((game.first_seat, *game.to_move, *round_.waiting))
        and seats.issuperset(debt.to for debt in round_.debts if debt.to is not None)
        and seats.issuperset(seat for seat, _ in round_.trick + round_.last_trick)
        and all(set(places) == seats for places in (game.previous_places or seats, *game.results))
        and isinstance(game.trick_number, int)
        and isinstance(game.last_round, int | None)
        and not game.needs_deal
    )
    if not fits:
        raise ValueError("The snapshot does not fit its match.")
    return game


class _LostGame(Game):
    """Stands in for a game that is damaged beyond repair, so that its match can be listed and cancelled."""

    @classmethod
    def of(cls, match: Match) -> Self:
        with suppress(*history.UNREADABLE):
            return cls(match.rules)
        any_that_fits = next(name for name, each in RULESETS.items() if each.max_players >= match.players)
        return cls(Rules.of(match.ruleset if match.ruleset in RULESETS else any_that_fits, match.players))

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise AppError("match_damaged")

    apply = deal = _refuse
