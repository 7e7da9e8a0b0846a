"""Who holds a seat: its settings, handing it to a bot, and taking it back."""

from collections.abc import Callable
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import User
from matches.models import Seat, Status
from matches.services import notes, play, schedule
from matches.storage.store import locked
from matches.storage.table import Table
from president.core.errors import AppError

STAND_IN_LEVEL = "normal"


def set_auto_pass(user: User, uuid: UUID, auto_pass: bool | None) -> Table:
    with locked(uuid) as table:
        seat = table.seat_of(user)
        if auto_pass is not None:
            seat.auto_pass = auto_pass
            play.make_automatic_moves(table)
    return table


def leave(user: User, uuid: UUID) -> None:
    with locked(uuid) as table:
        seat = table.seat_of(user)
        table.require_unfinished()
        give_up(table, seat)


def reclaim(user: User, uuid: UUID) -> Table:
    with locked(uuid) as table:
        seat = table.seat_of(user)
        table.require_unfinished()
        take_back(table, seat)
        play.make_automatic_moves(table)
    return table


def at_each(held: QuerySet[Seat], act: Callable[[Table, Seat], None]) -> None:
    """Act on each of these seats under its match's lock, unless its person has left it meanwhile."""
    for uuid, user_id in held.order_by("match").values_list("match__uuid", "user"):
        with locked(uuid) as table:
            if seat := next((seat for seat in table.seats if seat.user_id == user_id), None):
                act(table, seat)


def give_up(table: Table, seat: Seat, why: str | None = None) -> None:
    """Free a seat in a lobby, or hand one in play to a bot."""
    if table.match.status == Status.ACTIVE:
        if not seat.bot:
            seat.bot = STAND_IN_LEVEL
            notes.tell_of_seat(table, seat, "replaced", why)
        seat.drop_instructions()
        seat.wants_to_cancel = False
        schedule.hand_over_clock(table, seat)
        if all(other.wants_to_cancel for other in table.people):
            # The seat can still be reclaimed, so leaving is not agreeing. The others can ask again.
            for other in table.people:
                other.wants_to_cancel = False
    elif table.match.status == Status.WAITING:
        seat.give_to(None)
        if not table.people:
            play.end(table, Status.CANCELLED)
    _keep_a_host(table)


def take_back(table: Table, seat: Seat) -> None:
    if seat.bot:
        if seat.user and not seat.user.is_active:  # Disabled since their token was checked.
            raise AppError("invalid_token")
        seat.bot = ""
        seat.timeouts = 0
        notes.tell_of_seat(table, seat, "returned")
        if seat.deadline is None:
            schedule.start_clock(table, seat)
        _keep_a_host(table)


def _keep_a_host(table: Table) -> None:
    """The host is a person at the table whenever there is one: the next in seat order."""
    match = table.match
    if table.people:
        match.host = min(
            (seat.number for seat in table.people), key=lambda n: (n - match.host) % match.players
        )
