"""What goes on the bus. A change holds each person's own view, and never the table's whole state."""

from typing import Any, TypedDict
from uuid import UUID

import orjson
from django.db import transaction
from django.dispatch import receiver

from matches.models import Seat, Status
from matches.queries.events import just_made
from matches.queries.presenters import Views
from matches.services.messages import message_stored
from matches.storage.store import table_stored
from matches.storage.table import Table
from matches.stream import bus
from president.core.i18n import language, speaking


class Change(TypedDict):
    """One match as one user now sees it. `view` is empty when they no longer have a seat.

    `view` and `events` are JSON already, so that no process that passes them on has to parse them.
    """

    match: str
    revision: int
    version: int
    version_before_events: int
    is_unfinished: bool
    language: str
    view: str
    events: str


def change(
    table: Table, seat: Seat | None, events: list[dict[str, Any]], views: Views | None = None
) -> Change:
    match, views = table.match, views or Views(table)
    return {
        "match": str(match.uuid),
        "revision": match.revision,
        "version": match.version,
        "version_before_events": match.version - len(events),
        "is_unfinished": seat is not None and not match.is_over,
        "language": language(),
        "view": orjson.dumps(views.of(seat)).decode() if seat else "",
        "events": orjson.dumps(events).decode(),
    }


@receiver(table_stored)
def announce(table: Table, **_: Any) -> None:
    """Once the change is committed, tell those who are listening, and anyone who has lost their seat."""
    gone = table.users_at_first - {None, *(seat.user_id for seat in table.seats)}
    seats = dict.fromkeys(gone) | {seat.user_id: seat for seat in table.seats if seat.is_listening(table.now)}

    def publish() -> None:
        views = table.views = Views(table)
        bus.publish({str(user): _just_made(table, seat, views) for user, seat in seats.items()})

    if seats:
        transaction.on_commit(publish, robust=True)


@receiver(message_stored)
def announce_message(table: Table, **_: Any) -> None:
    """The bus carries no text: each stream reads from the database what its user may see."""
    users = {str(seat.user_id): None for seat in table.seats if seat.user_id}
    transaction.on_commit(lambda: bus.publish(users), robust=True)


@receiver(table_stored)
def announce_invitations(table: Table, **_: Any) -> None:
    """Have the streams of those whom a lobby lists, or did until now, check their invitations."""
    if table.status_at_first == Status.WAITING:
        listed = (table.match.as_read().invited or []) + (table.match.invited or [])
        if users := {each["user_id"]: None for each in listed}:
            transaction.on_commit(lambda: bus.publish(users), robust=True)


def signed_out(user_id: UUID) -> None:
    """Have this user's streams check that their tokens are still valid."""
    bus.publish({str(user_id): None})


def _just_made(table: Table, seat: Seat | None, views: Views) -> Change:
    if seat is None:
        return change(table, None, [])
    with speaking(seat.stream_language):
        return change(table, seat, just_made(table, seat.number), views)
