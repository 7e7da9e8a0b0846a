"""Running a table: starting and naming it, removing a player, calling the last round and cancelling."""

from uuid import UUID

from accounts.models import User
from matches.models import Invitation, Seat, Status
from matches.services import lobby, notices, play, seats
from matches.storage.store import lock_matches, locked
from matches.storage.table import Table
from president.core.errors import AppError


def start_early(user: User, uuid: UUID, bot: str) -> Table:
    with locked(uuid) as table:
        table.require_host(user)
        table.require_unfinished()
        if table.match.status == Status.WAITING:
            for seat in table.seats:
                if seat.is_empty:
                    seat.bot = bot
            table.match.previous_places = None  # Titles carry only among the same players.
            play.start(table)
    return table


def remove(user: User, uuid: UUID, user_id: UUID) -> Table:
    with locked(uuid) as table:
        table.require_host(user)
        table.require_lobby()
        if user_id == user.pk:
            raise AppError("is_host")
        _remove(table, user_id)
    return table


def separate(user: User, blocked: set[UUID]) -> None:
    """In each lobby that the user shares with these players, the user leaves, or as its host removes them."""

    def part(table: Table, own: Seat) -> None:
        if own.number != table.match.host:
            seats.give_up(table, own)
            return
        for seat in table.people:
            if seat.user_id in blocked:
                _remove(table, seat.user_id)

    waiting = Seat.objects.filter(status=Status.WAITING)
    # Locked first, so that a join which has not seen the block is finished before the search.
    lock_matches(waiting.filter(user__in={user.pk, *blocked}))
    seats.at_each(waiting.filter(user=user, match__in=waiting.filter(user__in=blocked).values("match")), part)


def _remove(table: Table, user_id: UUID) -> None:
    """Everyone is shown the same whether or not a block is the cause."""
    invitation = table.match.invitations.filter(user=user_id)
    if seat := next((seat for seat in table.seats if seat.user_id == user_id), None):
        removed = {"state": Invitation.State.REMOVED, "is_news": True, "created_at": table.now}
        invitation.update_or_create(match=table.match, user_id=user_id, defaults=removed)
        notices.tell_removed(table, seat)
        seats.give_up(table, seat)
    else:  # They have only been invited. This frees a seat that is kept for them.
        invitation.filter(state=Invitation.State.PENDING).update(state=Invitation.State.REMOVED)
    lobby.list_invited(table)


def rename(user: User, uuid: UUID, name: str | None) -> Table:
    with locked(uuid) as table:
        table.require_host(user)
        table.require_unfinished()
        if name is not None:
            table.match.name = name
    return table


def call_last_round(user: User, uuid: UUID) -> Table:
    with locked(uuid) as table:
        table.require_host(user)
        table.require_unfinished()
        if table.match.status == Status.WAITING:
            raise AppError("not_started")
        if rounds := table.game.rules.options.rounds:
            raise AppError("not_endless", rounds=rounds)
        table.game.last_round = table.game.round
    return table


def cancel(user: User, uuid: UUID) -> Table:
    """The host may cancel a lobby. Once a match has started, every person at the table must ask."""
    with locked(uuid) as table:
        seat = table.seat_of(user)
        if table.match.status == Status.CANCELLED:
            return table
        table.require_unfinished()
        if table.is_damaged:  # It cannot go on, so nobody else has to agree.
            play.end(table, Status.CANCELLED)
        elif table.match.status == Status.WAITING:
            table.require_host(user)
            play.end(table, Status.CANCELLED)
            seat.seen = seat.last_step  # It is no news to them.
        elif seat.bot:
            raise AppError("seat_held_by_bot")
        else:
            is_new, seat.wants_to_cancel = not seat.wants_to_cancel, True
            table.match.cancel_declined_by = None
            if all(other.wants_to_cancel for other in table.people):
                play.end(table, Status.CANCELLED, "agreed")
            elif is_new:
                notices.ask_to_cancel(table, seat)
    return table


def decline_cancel(user: User, uuid: UUID) -> Table:
    """It takes everyone to cancel, so one no ends every request. Anyone may ask again."""
    with locked(uuid) as table:
        seat = table.seat_of(user)
        table.require_unfinished()
        if seat.bot:
            raise AppError("seat_held_by_bot")
        seat.wants_to_cancel = False
        for asker in table.seats:
            if asker.wants_to_cancel:
                asker.wants_to_cancel = False
                table.match.cancel_declined_by = seat.number
                notices.tell_cancel_declined(table, asker, seat)
    return table


def withdraw_cancel(user: User, uuid: UUID) -> Table:
    with locked(uuid) as table:
        table.seat_of(user).wants_to_cancel = False
    return table
