"""What the game does when something happens to an account."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any
from uuid import UUID

import orjson
from django.db import transaction
from django.dispatch import receiver

from accounts import signals
from accounts.models import Block, User
from matches import invite_codes
from matches.models import UNFINISHED, Cause, Match, Review, Seat, Status
from matches.queries import lists, messages, presenters, reviews, story
from matches.services import holidays, hosting, invitations, quick_match, seats
from matches.services.messages import merge as merge_messages
from matches.storage.store import lock_matches, revise
from matches.storage.table import Table
from matches.stream import changes
from president.api.serializers import timestamp
from president.core.errors import AppError
from president.engine.plans import Plan

EXPORTED_OF_A_MOVE = ("match__uuid", "seq", "made_at", "action", "cards", "cause", "plan")
# Matches whose moves one query reads. No other thread runs while its rows become objects.
EXPORTED_AT_ONCE = 50


@receiver(signals.guest_merging)
def merge(guest: User, user: User, give_up_seats: bool, **_: Any) -> None:
    """Move a guest's seats to an account, wherever it could have sat down itself.

    Matches that the guest began add nothing to the account's statistics or rating. Otherwise a player could
    log in only after a win.
    """
    theirs, own = Seat.objects.filter(user=guest), Seat.objects.filter(user=user).values("match")
    lock_matches(theirs | Seat.objects.filter(user=user, status=Status.WAITING))
    movable = theirs
    for barred, why in ((own, "seat_conflict"), (lists.closed_to(user), "seat_conflict.closed")):
        if not give_up_seats and theirs.filter(status__in=UNFINISHED, match__in=barred).exists():
            raise AppError(why)
        movable = movable.exclude(match__in=barred)

    def hand_over(table: Table, seat: Seat) -> None:
        if movable.filter(pk=seat.pk).exists():
            seat.give_to(user)
            holidays.bring_to_seat(table, seat, user)
            seat.counted = table.match.status == Status.WAITING

    quick_match.merge(guest, user)
    _in_each_unfinished_match(guest, hand_over)
    revise(movable.exclude(status__in=UNFINISHED), user=user, counted=False, rating_change=None)
    invitations.merge(guest, user)
    merge_messages(guest, user)
    hosting.separate(user, Block.objects.around(guest) - {user.pk})  # The account inherits these blocks.


@receiver(signals.checking_invitation)
def is_invitation(invite_code: str, **_: Any) -> bool:
    return Match.objects.filter(invite_code=invite_codes.read(invite_code), status=Status.WAITING).exists()


@receiver(signals.player_blocked)
def separate(user: User, blocked: User, **_: Any) -> None:
    hosting.separate(user, {blocked.pk})


@receiver(signals.reporting)
def evidence(
    user: User, reported: User, match_id: UUID | None, message_seq: int | None, **_: Any
) -> list[dict[str, Any]]:
    return [
        messages.as_evidence(each, reported)
        for each in messages.between(user, reported, match_id, message_seq)
    ]


@receiver(signals.user_disabled)
def release(user: User, **_: Any) -> None:
    """Let the others play on without this user."""
    quick_match.withdraw(user)
    invitations.withdraw_all(user)
    _in_each_unfinished_match(user, seats.give_up)


@receiver(signals.user_leaving)
def leave_matches_in_play(user: User, **_: Any) -> None:
    """Each is locked only for its own change, so that its moves do not wait for the whole deletion."""
    seats.at_each(Seat.objects.filter(user=user, status=Status.ACTIVE), _vacate)


@receiver(signals.user_deleting)
def forget(user: User, **_: Any) -> None:
    quick_match.withdraw(user)
    invitations.forget(user)
    held = Seat.objects.filter(user=user)
    Review.objects.filter(seat__in=held).delete()
    while held.exists():  # They may have sat down while this waited for a lock.
        _in_each_unfinished_match(user, _vacate)
        revise(held.exclude(status__in=UNFINISHED), user=None)


def _vacate(table: Table, seat: Seat) -> None:
    seats.give_up(table, seat)
    seat.give_to(None)


@receiver(signals.signed_out)
def signed_out(user_id: UUID, **_: Any) -> None:
    changes.signed_out(user_id)


@receiver(signals.user_renamed)
def renamed(user: User, **_: Any) -> None:
    with invitations.relisting(user):
        revise(Seat.objects.filter(user=user))


@receiver(signals.holiday_changed)
def holiday_changed(user: User, now: datetime, until: datetime | None, **_: Any) -> None:
    holidays.change(user, now, until)


@receiver(signals.exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    keys = list(lists.seats_of(user).order_by("match_id").values_list("match", flat=True))
    views = (
        presenters.view(table, seat) for table in Table.read_all(keys) if (seat := table.find_seat(user))
    )
    batches = (keys[start : start + EXPORTED_AT_ONCE] for start in range(0, len(keys), EXPORTED_AT_ONCE))
    moves = lists.moves_of(user).values_list(*EXPORTED_OF_A_MOVE)
    return {
        "matches": _encoded(views),
        "moves": _encoded(_exported(*move) for batch in batches for move in moves.filter(match__in=batch)),
        "notes": story.notes_of(user),
        "messages": list(map(messages.present, messages.written_by(user))),
        "reviews": reviews.exported(user),
        "statistics": list(map(presenters.statistics, lists.standings_of(user))),
    }


def _encoded(items: Iterable[dict[str, Any]]) -> list[orjson.Fragment]:
    """One at a time. Encoding them all in one call, or collecting their garbage, would stop every thread."""
    return [orjson.Fragment(orjson.dumps(item).decode()) for item in items]


def _exported(
    match: UUID, seq: int, at: datetime, action: str, cards: str, cause: int, plan: str
) -> dict[str, Any]:
    made: dict[str, Any] = {"action": action, "cards": cards.split(), "cause": Cause(cause).name.lower()}
    if begun := Plan.from_text(plan):
        made["plan"] = begun.as_dict()
    return {"match": str(match), "seq": seq, "at": timestamp(at), **made}


@transaction.atomic
def _in_each_unfinished_match(user: User, act: Callable[[Table, Seat], None]) -> None:
    held = Seat.objects.filter(user=user)
    lock_matches(held)  # Those that are over too, so that all are locked in one order.
    seats.at_each(held.filter(status__in=UNFINISHED), act)
