"""Work that was timed by a clock that ran ahead, and would else wait for as long as that clock was wrong.

The sweep in `clock.py` makes up for a step that it sees. It sees none if only a web process's clock was
wrong, or if the step came and went while no worker was running.
"""

from datetime import timedelta

from django.db.models import DurationField, ExpressionWrapper, F, Q, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Notice
from matches.models import Inbox, Review, Seat, Ticket
from matches.services import messages, reviews
from matches.services.clock import CLOCK_SKEW, RETRY_AFTER_FAILURE
from matches.storage.store import revise


def sweep() -> None:
    """Make due whatever is dated in the future, or is due later than it could have been put off to."""
    now = timezone.now()
    future = now + CLOCK_SKEW
    latest_retry = future + RETRY_AFTER_FAILURE
    wait = ExpressionWrapper(F("wait_seconds") * timedelta(seconds=1), DurationField())

    turns = Q(turn_began_at__gt=future) | (~Q(bot="") & Q(due_at__gt=latest_retry))
    revise(Seat.objects.filter(turns, due_at__gt=future), due_at=now)
    Ticket.objects.filter(match=None, fill_at__gt=Value(latest_retry) + wait).update(fill_at=now)
    Review.objects.filter(due_at__gt=future + reviews.LEASE).update(due_at=now)
    inboxes = Inbox.objects.filter(notice_at__gt=future + messages.TOLD_AGAIN_AFTER)
    inboxes.update(notice_at=now, notified_at=None)
    notices = Notice.objects.filter(status=Notice.Status.PENDING, due_at__gt=future)
    notices.alias(dated=Coalesce("tried_at", "created_at")).filter(dated__gt=future).update(due_at=now)
