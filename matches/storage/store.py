"""How a match is changed: read it, change it, and store everything at once or not at all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any, NoReturn
from uuid import UUID

from celery import signature
from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal

from matches.models import Cause, Match, Seat, Status
from matches.storage.table import Table
from president.core import metrics
from president.core.tasks import enqueue_on_commit
from president.core.times import next_whole_second
from president.db import statements

# A bot's turn is taken at once, and counts as overdue after this long.
BOT_GRACE = timedelta(seconds=2)
PAUSE_LIFETIME = timedelta(days=14)
BATCH = 500

# Sent with `table` just before a change is written. A receiver may add to the change.
table_storing = Signal()
# Sent with `table` once a change is written, which may be before its transaction commits.
table_stored = Signal()


@contextmanager
def locked(uuid: UUID) -> Iterator[Table]:
    """Nothing is stored if the block raises, so a refusal changes nothing."""
    with transaction.atomic():
        table = Table.read(uuid, lock=True)
        yield table
        _store(table)


def change(uuid: UUID, act: Callable[[Table], None], just_read: Table | None = None) -> Table:
    """Does what `locked` does, but first tries without the lock, which saves Postgres two round trips.

    That try stands if `act` asks nothing more of the database and nobody else changes the match meanwhile.
    """
    db = statements.database()
    if db.vendor == "postgresql" and not db.in_atomic_block:
        with suppress(_NeedsTheLock):
            table = just_read or Table.read(uuid)
            with db.execute_wrapper(_refuse_statement):
                act(table)
            _store(table)
            return table
    with locked(uuid) as table:
        act(table)
    return table


class _NeedsTheLock(Exception):
    """The change asks more of the database, or the match has changed since it was read."""


def _refuse_statement(*_: Any) -> NoReturn:
    raise _NeedsTheLock


def _store(table: Table) -> None:
    if _has_activity(table):
        table.match.active_at = table.now
    bot_has_work = _set_due_times(table)
    if _write(table):
        table_stored.send(Table, table=table)
    if bot_has_work:
        enqueue_on_commit(signature("matches.tasks.play_bots"), str(table.match.uuid))
    for move in table.new_moves:
        metrics.moves.labels(Cause(move.cause).name.lower()).inc()


def _has_activity(table: Table) -> bool:
    """Only what every seat can see counts, or the time would give away an order or a plan."""
    if table.new_events or table.match.status != table.status_at_first:
        return True
    return table.match.status == Status.WAITING and table.users_at_first != {s.user_id for s in table.seats}


def _set_due_times(table: Table) -> bool:
    """Update the columns by which the sweeps find work, and say whether a bot has newly got some."""
    match, paused, bot_woken = table.match, table.is_paused, False
    if match.status == Status.ACTIVE:
        match.expires_at = (match.expires_at or table.now + PAUSE_LIFETIME) if paused else None
    _allow_for_holidays(table)
    for seat in table.to_move:
        if not seat.bot:
            seat.due_at = min(filter(None, (seat.notice_at, seat.remind_at, seat.deadline)), default=None)
        elif paused:
            seat.due_at = None
        elif seat.due_at is None:
            seat.due_at = table.now + BOT_GRACE
            bot_woken = True
    return bot_woken


def _allow_for_holidays(table: Table) -> None:
    """A lobby or a paused match does not age while anyone at it is away."""
    match = table.match
    for seat in table.seats:
        if seat.away_until and (match.is_over or seat.user_id is None):
            seat.away_until = None
    if match.expires_at:
        before, now = table.as_read(), next_whole_second(table.now)
        allowed_for = before.all_back_at(now) if before.match.expires_at else now
        match.expires_at += table.all_back_at(now) - allowed_for


def _write(table: Table) -> bool:
    """Say whether there was anything to write."""
    db, match = statements.database(), table.match
    table.update_snapshot()
    table_storing.send(Table, table=table)
    changes = match.changes
    seats = {seat: changed for seat in table.seats if (changed := seat.changes)}
    writes = [
        *statements.update_children(db, seats, "match_id"),
        *statements.insert(db, table.new_moves),
        *statements.insert(db, table.new_notes),
    ]
    if not writes and not changes:
        return False
    # The match goes first, as it does under the lock, so that the two ways cannot deadlock.
    if not statements.write_revision(db, match, changes, writes):
        raise _NeedsTheLock
    match.revision += 1
    return True


def lock_matches(seats: QuerySet[Seat]) -> list[int]:
    """Always in one order, so that two callers cannot each wait for the other's lock."""
    matches = Match.objects.filter(pk__in=seats.values("match")).order_by("pk")
    return list(matches.select_for_update(no_key=True).values_list("pk", flat=True))


@transaction.atomic
def revise(seats: QuerySet[Seat], **changes: Any) -> None:
    """Update these seats in bulk. Streams find their matches' new revisions at their next check.

    With no changes, it notes that something else which their tables show, such as a name, has changed.
    """
    ids = lock_matches(seats)
    for start in range(0, len(ids), BATCH):
        batch = ids[start : start + BATCH]
        Match.objects.filter(pk__in=batch).update(revision=F("revision") + 1)
        shown = _shown_to_all(seats.filter(match__in=batch), set(changes))
        Seat.objects.filter(match__in=shown.values("match")).update(revision=F("revision") + 1)
        if changes:
            seats.filter(match__in=batch).update(**changes)


def _shown_to_all(seats: QuerySet[Seat], columns: set[str]) -> QuerySet[Seat]:
    """Those of the seats in which a change to these columns changes every view of the table."""
    if not columns or columns - {"notice_at", "remind_at", "due_at", "deadline"}:
        return seats
    return seats.filter(bot="") if "deadline" in columns else seats.none()
