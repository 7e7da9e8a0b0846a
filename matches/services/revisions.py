"""`you.revision`: the match's `version`, plus the changes to one seat's view that came with no event.

A move therefore costs nothing here. Any other change is judged by drawing the view before and after it.
"""

from typing import Any

from django.dispatch import receiver

from matches.models import Seat, Status
from matches.queries.presenters import Views
from matches.storage.store import table_storing
from matches.storage.table import Table

# No other seat's view depends on these columns.
PRIVATE = {"auto_pass", "order", "plan", "plan_is_recorded", "plan_revision", "plan_request", "asked_because"}


@receiver(table_storing)
def count_changes(table: Table, **_: Any) -> None:
    if not table.new_events and (seats := _seats_concerned(table)):
        for seat in _with_new_views(table, seats):
            seat.revision += 1
    if table.status_at_first == Status.WAITING:
        _carry_across_seats(table)


def view_has_changed(table: Table, seat: Seat) -> bool:
    """Since the table was read."""
    return bool(table.new_events or _with_new_views(table, [seat]))


def _with_new_views(table: Table, seats: list[Seat]) -> list[Seat]:
    as_read = table.as_read()
    before, after = Views(as_read), Views(table)
    return [seat for seat in seats if before.of(as_read.seats[seat.number]) != after.of(seat)]


def _seats_concerned(table: Table) -> list[Seat]:
    changed = {seat: columns for seat in table.seats if (columns := seat.changes.keys())}
    is_private = not table.match.changes and all(columns <= PRIVATE for columns in changed.values())
    return [seat for seat in (changed if is_private else table.seats) if seat.user_id]


def _carry_across_seats(table: Table) -> None:
    """Someone who leaves a lobby may come back to another seat, and their revision must not fall.

    The empty seats keep the highest for them. A taken seat's would tell of its player's private changes.
    """
    empty = [seat for seat in table.seats if seat.is_empty]
    highest = max((seat.revision for seat in empty), default=0)
    for seat in empty:
        seat.revision = highest
    for seat in table.seats:
        if seat.user_id and seat.user_id not in table.users_at_first:
            seat.revision = max(seat.revision, highest) + 1
