"""Removing what nobody can reach any more. A guest's token never expires, so age alone removes no match."""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, Model, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Report, User
from matches.models import IdempotencyKey, Match, Seat

KEPT_FOR = timedelta(days=7)
# Rows of each table that one sweep looks at, so that it stays short however large the table is.
BATCH = 200

# Only a bookmark: after a restart, or in a second worker, some rows are looked at again, which does no harm.
_looked_up_to: dict[type[Model], Any] = {}


def sweep() -> None:
    cutoff = timezone.now() - KEPT_FOR
    # A guest with no token has no way back in. One whom a report names stays as evidence.
    gone = User.objects.filter(
        is_guest=True, is_staff=False, created_at__lt=cutoff, tokens=None, reports=None, reports_against=None
    )
    within_reach = Seat.objects.filter(
        ~Exists(gone.filter(pk=OuterRef("user"))), match=OuterRef("pk"), user__isnull=False
    )
    reported = Report.objects.filter(match_id=OuterRef("uuid"))
    _delete_some(Match.objects.filter(~Exists(within_reach), ~Exists(reported), created_at__lt=cutoff))
    _delete_some(gone.filter(seats=None))
    _delete_some(IdempotencyKey.objects.filter(match__created_at__lt=cutoff))


def _delete_some(rows: QuerySet[Any]) -> None:
    """Delete those among the table's next `BATCH` rows. After its last, start again from its first."""
    keys = rows.model.objects.order_by("pk").values_list("pk", flat=True)
    after = _looked_up_to.get(rows.model)
    batch = list((keys if after is None else keys.filter(pk__gt=after))[:BATCH])
    _looked_up_to[rows.model] = batch[-1] if len(batch) == BATCH else None
    doomed = rows.filter(pk__in=batch)
    if doomed.exists():  # Reading first spares SQLite a write lock when there is nothing to do.
        doomed.delete()
