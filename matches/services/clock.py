"""The sweep, which runs every second: timeouts (`_time_out`), notices, holidays and expiry."""

import logging
import time
from collections import defaultdict
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import DurationField, Exists, ExpressionWrapper, F, OuterRef, Q, QuerySet, Value
from django.utils import timezone

from accounts.models import Notice
from matches.models import Cause, Heartbeat, Inbox, Match, Move, Seat, Status, Ticket
from matches.services import holidays, notes, notices, play, schedule, seats
from matches.storage.store import lock_matches, locked, revise
from matches.storage.table import Table
from president import bots

logger = logging.getLogger(__name__)

TIMEOUTS_BEFORE_A_BOT = 2
ONLINE_NOTICE_DELAY = timedelta(seconds=30)
# A player counts as online for this long after a move, which is looked for among this many events.
ONLINE_AFTER_A_MOVE = timedelta(minutes=1)
RECENT_EVENTS = 200
BEAT = timedelta(seconds=1)
# Machines' clocks may differ by this much. More than that means that a clock was stepped.
CLOCK_SKEW = timedelta(seconds=10)
BATCH = 50
KEYS_AT_ONCE = 500
SECONDS_A_SWEEP = 5
# A match that cannot be served steps out of the queue for this long, so that it holds up no other.
RETRY_AFTER_FAILURE = timedelta(minutes=1)
# The seats whose clock has neither quiet hours nor a holiday.
NEVER_STOPS = Q(quiet_hours="", away_until=None)


def sweep() -> None:
    stop = time.monotonic() + SECONDS_A_SWEEP
    while time.monotonic() < stop:
        now = _beat()
        holidays.end_overdue(now)
        turns = Seat.objects.filter(due_at__lte=now, bot="").order_by("due_at")
        expired = Match.objects.filter(expires_at__lte=now).order_by("expires_at")
        due = {
            *turns.values_list("match__uuid", flat=True)[:BATCH],
            *expired.values_list("uuid", flat=True)[:BATCH],
        }
        if not due:
            return
        for uuid in due:
            _serve(uuid, now)
            if abs(timezone.now() - now) >= BEAT:  # A long batch is no outage.
                now = _beat()


@transaction.atomic
def _beat() -> datetime:
    """Make up for an outage or a step of the clock. The heartbeat's lock sees that this is done once."""
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": timezone.now})
    now = timezone.now()
    gap = now - heartbeat.at
    if gap > Heartbeat.OUTAGE:  # A clock that was stepped forward looks the same.
        _extend_turns(heartbeat.at, timedelta(seconds=round(gap.total_seconds())))
        heartbeat.resumed_at = now
        heartbeat.at = timezone.now()  # Afresh, or a slow extension would count as the next outage.
    elif gap < -CLOCK_SKEW:
        _bring_work_forward(now, gap)
        heartbeat.at = now
    else:  # Never backwards, or a worker whose clock is ahead would see an outage after each of ours.
        heartbeat.at = max(heartbeat.at, now)
    heartbeat.save()
    return now


def _extend_turns(since: datetime, outage: timedelta) -> None:
    open_turns = Seat.objects.filter(due_at__isnull=False, deadline__isnull=False)
    lock_matches(open_turns)
    # In a swap one giver may be owed time and the other none. `revise` would count a change in every view.
    other_turn = open_turns.filter(match=OuterRef("match")).exclude(pk=OuterRef("pk"))
    uneven = dict(open_turns.filter(~NEVER_STOPS, Exists(other_turn)).values_list("match", "match__uuid"))
    for uuid in uneven.values():
        with locked(uuid) as table:
            for seat in table.to_move:
                to_reminder, to_deadline = schedule.owed_for_outage(seat, since, outage)
                seat.remind_at = seat.remind_at and seat.remind_at + to_reminder
                seat.deadline = seat.deadline and seat.deadline + to_deadline
    _extend_in_bulk(open_turns.exclude(match__in=uneven), since, outage)


def _extend_in_bulk(turns: QuerySet[Seat], since: datetime, outage: timedelta) -> None:
    revise(turns.filter(NEVER_STOPS), deadline=F("deadline") + outage, remind_at=F("remind_at") + outage)
    owed = defaultdict(list)  # Most are owed the whole outage or nothing, so there are few updates.
    for seat in turns.exclude(NEVER_STOPS).iterator():
        if any(extensions := schedule.owed_for_outage(seat, since, outage)):
            owed[extensions].append(seat.pk)
    for (to_reminder, to_deadline), keys in owed.items():
        for start in range(0, len(keys), KEYS_AT_ONCE):
            some = Seat.objects.filter(pk__in=keys[start : start + KEYS_AT_ONCE])
            revise(some, deadline=F("deadline") + to_deadline, remind_at=F("remind_at") + to_reminder)


def _bring_work_forward(now: datetime, step: timedelta) -> None:
    """After the clock was stepped back. `_serve_turn` then restarts the turns that are now too long."""
    holidays.resume(now, now - step)
    turn = ExpressionWrapper(F("match__turn_seconds") * timedelta(seconds=1), DurationField())
    too_late = ~Q(bot="") | Q(turn_began_at__gt=now) | Q(deadline__gt=Value(now) + turn)
    revise(Seat.objects.filter(too_late, due_at__gt=now), due_at=now)
    Ticket.objects.filter(match=None).update(fill_at=F("fill_at") + step)
    Notice.objects.filter(due_at__gt=now).update(due_at=F("due_at") + step)
    Inbox.objects.filter(notice_at__gt=now).update(notice_at=F("notice_at") + step)


def _serve(uuid: UUID, now: datetime) -> None:
    try:
        with locked(uuid) as table:
            now = min(now, table.now)  # The clock may have been stepped back since the beat.
            if table.match.expires_at and table.match.expires_at <= now:
                play.end(table, Status.CANCELLED, "expired")
            for seat in table.to_move:
                if seat.awaits_person:
                    table.require_undamaged()
                    _serve_turn(table, seat, now)
    except Exception:
        logger.exception("The sweep could not serve match %s", uuid)
        later = now + RETRY_AFTER_FAILURE
        Seat.objects.filter(match__uuid=uuid, due_at__lte=now).update(due_at=later)
        if Match.objects.filter(uuid=uuid, expires_at__lte=now).update(expires_at=later):
            revise(Seat.objects.filter(match__uuid=uuid))


def _serve_turn(table: Table, seat: Seat, now: datetime) -> None:
    """Do only the latest thing that is due: a reminder makes an unsent turn notice pointless."""
    if _is_timed_by_a_later_clock(table, seat) or _missed_an_extension(seat, now):
        schedule.restart_clock(table, seat)
    elif seat.deadline and seat.deadline <= now:
        _time_out(table, seat)
    elif seat.remind_at and seat.remind_at <= now:
        seat.notice_at = seat.remind_at = None
        notices.remind(table, seat)
    elif seat.notice_at and seat.notice_at <= now:
        _announce(table, seat, now)


def _is_timed_by_a_later_clock(table: Table, seat: Seat) -> bool:
    longest = timedelta(seconds=table.match.turn_seconds or 0) + CLOCK_SKEW
    if seat.deadline and seat.clock.between(table.now, seat.deadline) > longest:
        return True
    return seat.turn_began_at is not None and seat.turn_began_at > table.now + CLOCK_SKEW


def _missed_an_extension(seat: Seat, now: datetime) -> bool:
    """Its turn was timed before the clock was stepped forward, and stored after the others were extended."""
    if seat.deadline is None or seat.deadline + CLOCK_SKEW > now:
        return False
    return Heartbeat.objects.filter(resumed_at__range=(seat.deadline + CLOCK_SKEW, now + CLOCK_SKEW)).exists()


def _announce(table: Table, seat: Seat, now: datetime) -> None:
    """A player who is online is notified later, if they have still not moved by then."""
    delay = ONLINE_NOTICE_DELAY
    if table.match.turn_seconds is not None:  # It has to come before the reminder.
        delay = min(delay, timedelta(seconds=table.match.turn_seconds / 2))
    later = (seat.turn_began_at or now) + delay
    if now < later and _is_online(table, seat):
        seat.notice_at = later
    else:
        seat.notice_at = None
        notices.tell_turn(table, seat)


def _is_online(table: Table, seat: Seat) -> bool:
    recent = Move.objects.filter(match=table.match, seq__gt=table.match.version - RECENT_EVENTS)
    moved = recent.filter(seat=seat.number, cause=Cause.PERSON, made_at__gt=table.now - ONLINE_AFTER_A_MOVE)
    return seat.is_listening(table.now) or moved.exists()


def _time_out(table: Table, seat: Seat) -> None:
    seat.timeouts += 1
    play.make(table, seat, bots.modest_move(table.game.view(seat.number)), Cause.TIMEOUT)
    if seat.timeouts >= TIMEOUTS_BEFORE_A_BOT and not table.match.is_over:
        notices.tell(table, seat, "replaced", variant="timeouts")
        seats.give_up(table, seat, "timeouts")
    elif seat.timeouts == TIMEOUTS_BEFORE_A_BOT - 1 and not table.match.is_over:
        notes.tell(table, seat, "warned")
