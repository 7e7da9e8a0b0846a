"""A turn's times: its notice, reminder and deadline. They are stored, so no restart drops one."""

from datetime import datetime, timedelta

from matches.models import Seat
from matches.storage.table import Table
from president.core.times import next_whole_second

# A turn taken this quickly is never announced.
NOTICE_DELAY = timedelta(seconds=3)
REMINDER_SHARE = 0.75
SLOW_TURN_SECONDS = 3600


def is_slow(turn_seconds: int | None) -> bool:
    """Whether quiet hours and holidays count in a match with such turns."""
    return turn_seconds is None or turn_seconds >= SLOW_TURN_SECONDS


def begin_turn(table: Table, seat: Seat) -> None:
    seat.turn_began = table.match.version
    seat.turn_began_at = table.now
    start_clock(table, seat)


def end_turn(seat: Seat) -> None:
    seat.turn_began = seat.turn_began_at = None
    stop_clock(seat)


def start_clock(table: Table, seat: Seat) -> None:
    stop_clock(seat)
    if seat.bot or not seat.is_to_move:
        return
    seat.notice_at = table.now + NOTICE_DELAY
    if table.match.turn_seconds is not None:
        turn = timedelta(seconds=table.match.turn_seconds)
        seat.notice_at = min(seat.notice_at, table.now + turn / 4)
        if is_slow(table.match.turn_seconds) and seat.user_quiet_hours:
            seat.quiet_hours = str(seat.user_quiet_hours)
        clock, began = seat.clock, next_whole_second(table.now)
        seat.remind_at = clock.after(began, turn * REMINDER_SHARE)
        seat.deadline = clock.after(began, turn)


def restart_clock(table: Table, seat: Seat) -> None:
    """A whole turn from now, without a second turn notice."""
    was_notified = seat.notice_at is None
    seat.turn_began_at = table.now
    start_clock(table, seat)
    if was_notified:
        seat.notice_at = None


def set_holiday(seat: Seat, now: datetime, until: datetime | None, *, as_of: datetime) -> None:
    """An open turn keeps the time that it had left `as_of`, and the quiet hours that it began with."""
    now, as_of, before = next_whole_second(now), next_whole_second(as_of), seat.clock
    seat.away_until = until
    seat.remind_at = seat.remind_at and seat.clock.after(now, before.between(as_of, seat.remind_at))
    seat.deadline = seat.deadline and seat.clock.after(now, before.between(as_of, seat.deadline))


def owed_for_outage(seat: Seat, since: datetime, length: timedelta) -> tuple[timedelta, ...]:
    """How much later its reminder and its deadline must be, for its clock to have stood still meanwhile."""
    clock, since = seat.clock, next_whole_second(since)
    return tuple(
        clock.after(since + length, clock.between(since, due)) - due if due else timedelta()
        for due in (seat.remind_at, seat.deadline)
    )


def hand_over_clock(table: Table, seat: Seat) -> None:
    """A turn keeps its times under a bot, so that leaving and coming back gains none. A pause drops them."""
    seat.due_at = None
    if table.is_paused:
        for waiting in table.to_move:
            stop_clock(waiting)


def stop_clock(seat: Seat) -> None:
    seat.notice_at = seat.remind_at = seat.deadline = seat.due_at = None
    seat.quiet_hours = ""
