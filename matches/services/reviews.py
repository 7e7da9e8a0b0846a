"""Working out reviews, a move at a time, in a child process that gives way to all other work.

Each pass judges one move for each user who is waiting, so asking for a hundred reviews delays only oneself.
"""

import logging
import time
from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from matches.models import OWN_OR_PLANNED, Move, Review, Seat
from matches.queries import events
from matches.storage.table import Table
from president.bots.coach import Sight
from president.core import tasks
from president.core.child import CallFailed, Child, ChildDied
from president.core.errors import AppError
from president.core.limits import limit

logger = logging.getLogger(__name__)

MOST_MOVES = 200
SECONDS_A_TASK = 5
# How long other workers leave a claimed review alone, and so how long one waits if its worker is killed.
LEASE = timedelta(seconds=20)

thinker = Child(niceness=10)


def ask_for(table: Table, seat: Seat) -> Review:
    """The first to ask starts it."""
    if not table.match.is_over:
        raise AppError("match_not_over.review")
    table.require_undamaged()
    review = Review.objects.filter(seat=seat).first() or _start(table, seat)
    if review.is_damaged:
        raise AppError("match_damaged.history")
    return review


def _start(table: Table, seat: Seat) -> Review:
    limit("review", seat.user_id)
    own = Move.objects.filter(match=table.match, seat=seat.number, cause__in=OWN_OR_PLANNED)
    moves = sorted(own.order_by("-seq").values_list("seq", flat=True)[:MOST_MOVES])
    fields = {"moves": moves, "left_out": own.count() - len(moves), "verdicts": []}
    due_at = timezone.now() if moves else None
    return Review.objects.get_or_create(seat=seat, defaults=fields | {"due_at": due_at})[0]


def work() -> None:
    stop = time.monotonic() + SECONDS_A_TASK
    while time.monotonic() < stop and (keys := _one_of_each_user()):
        for key in keys:
            if tasks.stopping.is_set():
                return
            _advance(key)


def _due() -> QuerySet[Review]:
    return Review.objects.filter(due_at__lte=timezone.now())


def _one_of_each_user() -> list[int]:
    ranked = _due().annotate(rank=Window(RowNumber(), partition_by="seat__user", order_by=F("pk").desc()))
    return list(ranked.filter(rank=1).order_by("due_at").values_list("pk", flat=True))


def _advance(key: int) -> None:
    claimed = _due().filter(pk=key).update(due_at=timezone.now() + LEASE)
    review = claimed and Review.objects.select_related("seat__match").filter(pk=key).first()
    if not review:
        return
    # Another worker may take over a lease that runs out. Only the first to finish the move stores it.
    unchanged, match = Review.objects.filter(pk=key, done=review.done), review.seat.match
    try:
        verdicts = review.verdicts + _judged(Table.of(match), review.seat.number, review.moves[review.done])
    except AppError:
        unchanged.update(is_damaged=True, due_at=None)
    except ChildDied:
        logger.warning("The process that was reviewing match %s has ended, so it will be retried", match.uuid)
    else:
        done = review.done + 1
        unchanged.update(done=done, verdicts=verdicts, due_at=timezone.now() if review.moves[done:] else None)


def _judged(table: Table, seat: int, seq: int) -> list[dict[str, Any]]:
    """The verdict on the move that made event `seq`, if it was a choice."""
    seen: list[dict[str, Any]] = []
    for step in events.steps(table, after=seq - 1):
        seen += events.numbered(step.events, step.seq, seat)
        if step.version + 1 == seq:
            move = Move.objects.get(match=table.match, seq=seq)
            made = move.read(step.game.rules)
            try:
                verdict = thinker.call(Sight.of(step.game, seat, seen).judge, made.action, list(made.cards))
            except CallFailed as error:
                logger.error("Event %s of match %s could not be judged: %s", seq, table.match.uuid, error)
                return []
            where = {"seq": seq, "round": step.game.round, "cause": events.cause_shown(move, seat)}
            return [where | {"move": made.as_dict(), **verdict._asdict()}] if verdict else []
    raise AppError("match_damaged.history")
