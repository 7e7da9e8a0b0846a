"""The delivery loop: claim a due notice, check that it still holds, send it, and record the result.

A user has one send at a time on each channel, and each channel has its own ceiling. So a slow provider or
webhook delays only its own notices.
"""

import logging
import random
from collections.abc import Callable
from contextlib import closing, nullcontext
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import Destination, Notice
from accounts.models.devices import USER
from accounts.notices import emails
from accounts.notices.channels import ACCOUNT, CHANNELS, EMAIL, Busy, Gone, Payload, Undeliverable
from accounts.notices.in_flight import InFlight
from accounts.notices.kinds import KINDS, finding_waiting_topics, kinds_that_replace
from accounts.providers import revocations
from president.core import metrics
from president.db import statements

logger = logging.getLogger(__name__)

Status = Notice.Status

# Longer than any send can take. If the worker dies, the notice falls due again after this.
LEASE = timedelta(minutes=2)
RETRY_WAITS = [timedelta(seconds=seconds) for seconds in (10, 60, 300, 1800, 7200, 21600, 43200)]
JITTER = 0.1
BATCH = 100

_UNSENT = Notice.objects.filter(user=OuterRef("user"), channel=OuterRef("channel"), due_at__isnull=False)
_IS_FAILING = Exists(_UNSENT.exclude(error=""))

NOTICE, DESTINATION = statements.Columns(Notice, "notice"), statements.Columns(Destination, "destination")
THEIRS = f"""
    SELECT {NOTICE.sql}, {USER.sql}, {DESTINATION.sql} FROM accounts_notice notice
    JOIN accounts_user person ON person.id = notice.user_id
    LEFT JOIN accounts_destination destination ON destination.id = notice.destination_id
    WHERE notice.user_id = %s AND notice.channel = %s
"""
OLDEST = f"{THEIRS} AND notice.due_at <= %s ORDER BY notice.id LIMIT 1"
NEXT_BY_WAY = {
    "push": f"{THEIRS} AND notice.due_at <= %s ORDER BY notice.id DESC LIMIT 1",
    # One mail also carries the notices that are not due yet.
    "email": f"""{THEIRS} AND notice.due_at IS NOT NULL AND (notice.due_at <= %s OR notice.attempts = 0)
        ORDER BY notice.id LIMIT {BATCH}""",
}
LATER = "SELECT kind, status FROM accounts_notice WHERE topic = %s AND destination_id = %s AND id > %s"


def deliver_due(may_claim: Callable[[], bool] = lambda: True) -> None:
    """Return once nothing is due and every send is recorded. What falls due meanwhile is sent at once."""
    with closing(InFlight()) as in_flight:
        while True:
            found = may_claim() and _start_due(in_flight)
            if not in_flight.record_finished() and not found:
                return


def _start_due(in_flight: InFlight) -> bool:
    """Start the sends that there is room for, longest waiting first, and say whether any were due."""
    revocations.start_due(in_flight)
    due = Notice.objects.filter(due_at__lte=timezone.now()).annotate(failing=_IS_FAILING)
    for name, channel in CHANNELS.items():
        busy = in_flight.recipients(name)
        if not channel.has_room(len(busy), failing=False):
            due = due.exclude(channel=name)
        elif not channel.has_room(len(busy), failing=True):
            due = due.exclude(channel=name, failing=True)
        if busy:
            due = due.exclude(channel=name, user__in=busy)
    found = dict.fromkeys(due.order_by("due_at").values_list("channel", "user", "failing")[:BATCH])
    for name, user_id, failing in found:
        if CHANNELS[name].has_room(len(in_flight.recipients(name)), failing=failing):
            _start(_claim(name, user_id), in_flight)
    return bool(found)


def _claim(name: str, user_id: UUID) -> list[Notice]:
    """Lease what goes next to this user by this channel, or defer it if these are their quiet hours."""
    now, channel = timezone.now(), CHANNELS[name]
    notices = _next_notices(name, user_id, now)
    if not any(notice.due_at and notice.due_at <= now for notice in notices):
        return []  # Another worker has just leased it.
    quiet_hours = notices[0].user.quiet_hours if channel.way in ("push", "email") else None
    if quiet_hours and (until := quiet_hours.until(now)):
        due = Notice.objects.filter(user=user_id, channel=name, due_at__lte=now)
        due.update(status=Status.DEFERRED, due_at=until)
        return []
    with transaction.atomic() if notices[1:] else nullcontext():
        return [notice for notice in notices if _lease(notice, now)]


def _next_notices(name: str, user_id: UUID, now: datetime) -> list[Notice]:
    db, sql = statements.database(), NEXT_BY_WAY.get(CHANNELS[name].way, OLDEST)
    notices = []
    for row in statements.fetch(db, sql, user_id.hex, name, db.ops.adapt_datetimefield_value(now)):
        notice, destination = NOTICE.read(db, row), row[-len(DESTINATION.names) :]
        notice.user = USER.read(db, row[len(NOTICE.names) :])
        notice.destination = DESTINATION.read(db, destination) if destination[0] else None
        notices.append(notice)
    return notices


def _lease(notice: Notice, now: datetime) -> bool:
    """False if another worker has leased this attempt first."""
    notice.attempts += 1
    leased = {"status": Status.PENDING, "attempts": notice.attempts, "tried_at": now, "due_at": now + LEASE}
    return statements.update_if(notice, leased, "attempts = %s", notice.attempts - 1)


def _start(notices: list[Notice], in_flight: InFlight) -> None:
    try:
        if notices := [notice for notice in notices if not _drop_if_outdated(notice)]:
            name, user = notices[0].channel, notices[0].user
            answers = finding_waiting_topics.send(None, user=user) if notices[0].destination else []
            payload = Payload(notices, waiting={topic for _, topics in answers for topic in topics or ()})
            in_flight.start(name, user.pk, CHANNELS[name].send(payload), partial(_record, notices))
    except Exception as error:
        _record(notices, error)


def _drop_if_outdated(notice: Notice) -> bool:
    if reason := _why_outdated(notice):
        _mark(notice, Status.OUTDATED, f"{reason} Last error: {notice.error}" if notice.error else reason)
    return bool(reason)


def _why_outdated(notice: Notice) -> str:
    channel = CHANNELS[notice.channel]
    if not notice.user.is_active:
        return "The user is disabled."
    if not _is_still_their_address(notice):
        return "The device, webhook or address is no longer the user's."
    if not channel.is_wanted(notice):
        return "The user has turned it off."
    if channel.way == "push" and _was_replaced(notice):
        return "A later notice took its place."
    return "" if KINDS[notice.kind].holds(notice) else "It was no longer true."


def _was_replaced(notice: Notice) -> bool:
    assert notice.destination_id is not None
    later = statements.fetch(statements.database(), LATER, notice.topic, notice.destination_id.hex, notice.pk)
    return any(status == Status.SENT and kind in kinds_that_replace(notice.kind) for kind, status in later)


def _is_still_their_address(notice: Notice) -> bool:
    if notice.channel == ACCOUNT:
        email = emails.BY_KIND[notice.kind]
        return email.link is None or getattr(notice.user, email.to) == notice.topic
    if notice.channel == EMAIL:
        return notice.user.email is not None and notice.user.email_verified
    return notice.destination is not None and notice.destination.user_id == notice.user_id


def _record(notices: list[Notice], error: BaseException | None) -> None:
    first = notices[0]
    if error is None:
        for notice in notices:
            _mark(notice, Status.SENT if CHANNELS[first.channel].is_set_up else Status.PRINTED)
        return
    # The error's text may hold the user's address, so it goes to the admin and not to the log.
    logger.warning("Notice %s failed by %s: %s", first.pk, first.channel, type(error).__name__)
    reason = f"{type(error).__name__}: {error}".removesuffix(": ").replace("\0", "")
    jitter = 1 + JITTER * random.random()  # Spreads the retries of notices that failed together.
    for notice in notices:
        if isinstance(error, Undeliverable) or notice.attempts > len(RETRY_WAITS):
            _mark(notice, Status.FAILED, reason)
        else:
            asked = error.wait if isinstance(error, Busy) else timedelta()
            _mark(notice, Status.PENDING, reason, max(RETRY_WAITS[notice.attempts - 1] * jitter, asked))
    if isinstance(error, Gone) and first.destination:
        Destination.objects.filter(pk=first.destination.pk, address=first.destination.address).delete()


def _mark(notice: Notice, status: Status, error: str = "", wait: timedelta | None = None) -> None:
    metrics.notices.labels(notice.channel, "retry" if wait else status.value).inc()
    now = timezone.now()
    result = {"status": status, "error": error, "tried_at": now, "due_at": now + wait if wait else None}
    statements.update_if(notice, result, "attempts = %s AND due_at IS NOT NULL", notice.attempts)
