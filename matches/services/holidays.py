"""A player's holiday at their seats. Each has a copy of its end, which changes under its match's lock."""

from datetime import datetime
from functools import partial

from django.db import transaction

from accounts.models import Holiday, User
from accounts.services import holidays
from matches.models import UNFINISHED, Heartbeat, Seat
from matches.services import notices, schedule, seats
from matches.storage.store import lock_matches, revise
from matches.storage.table import Table


@transaction.atomic
def change(user: User, now: datetime, until: datetime | None) -> None:
    held = Seat.objects.filter(user=user, status__in=UNFINISHED)
    lock_matches(held)
    seats.at_each(held, partial(_change_at, now=now, until=until))


def bring_to_seat(table: Table, seat: Seat, user: User) -> None:
    """For someone who has just been given the seat."""
    _change_at(table, seat, table.now, holidays.away_until(user))


def _change_at(table: Table, seat: Seat, now: datetime, until: datetime | None) -> None:
    if schedule.is_slow(table.match.turn_seconds) and seat.away_until != until:
        schedule.set_holiday(seat, now, until, as_of=_clock_ran_until(seat, now))
        if seat.deadline:
            notices.correct_deadline(table, seat)


def _clock_ran_until(seat: Seat, now: datetime) -> datetime:
    """No turn runs in an outage, and once this one is stopped the sweep will not make up for that."""
    stopped = Heartbeat.objects.filter(at__lt=now - Heartbeat.OUTAGE).first() if seat.deadline else None
    return max(stopped.at, seat.turn_began_at or stopped.at) if stopped else now


def end_overdue(now: datetime) -> None:
    """Deadlines already allow for these holidays. A player who was reminded before one is reminded again."""
    back = Seat.objects.filter(away_until__lte=now)
    if back.exists():
        with transaction.atomic():
            lock_matches(back)
            revise(back.filter(bot="", deadline__isnull=False, remind_at=None), remind_at=now, due_at=now)
            revise(back, away_until=None)


def resume(now: datetime, latest: datetime) -> None:
    """After the server's clock was stepped back from `latest`, at which it may have ended some too soon."""
    Holiday.objects.filter(began_at__gt=now).update(began_at=now)
    Holiday.objects.filter(ends_at__gt=now, cut_short=True).update(ends_at=now)
    for holiday in Holiday.objects.filter(ends_at__gt=now, ends_at__lte=latest).select_related("user"):
        change(holiday.user, now, holiday.ends_at)
