"""What players are told, and whether it is still true when it is about to be sent. No notice names a card.

To add a kind, register it here and call `tell` where it happens.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import prefetch_related_objects
from django.dispatch import receiver

from accounts.models import Notice, User
from accounts.notices.kinds import Kind, finding_waiting_topics, register, unworded
from accounts.notices.outbox import notify, notify_each
from matches.models import Invitation, Seat, Status
from matches.queries import lists
from matches.storage.loading import load_seats
from matches.storage.table import Table
from president.core.i18n import N_


def _of_their_seat(holds: Callable[[Notice, Table, Seat], bool]) -> Callable[[Notice], bool]:
    """For a notice that can hold only while its user has a seat in the match."""

    def check(notice: Notice) -> bool:
        seats = load_seats(UUID(notice.topic), lock=False)
        own = next((seat for seat in seats if seat.user_id == notice.user_id), None)
        return own is not None and holds(notice, Table(own.match, seats), own)

    return check


@_of_their_seat
def _is_seated(notice: Notice, table: Table, seat: Seat) -> bool:
    return True


@_of_their_seat
def _is_in_play(notice: Notice, table: Table, seat: Seat) -> bool:
    return seat.status == Status.ACTIVE


@_of_their_seat
def _bot_plays(notice: Notice, table: Table, seat: Seat) -> bool:
    return seat.status == Status.ACTIVE and bool(seat.bot)


@_of_their_seat
def _turn_is_open(notice: Notice, table: Table, seat: Seat) -> bool:
    return seat.turn_began == notice.stamp and not seat.bot


@_of_their_seat
def _time_is_running(notice: Notice, table: Table, seat: Seat) -> bool:
    return seat.turn_began == notice.stamp and not seat.bot and seat.away_until is None


@_of_their_seat
def _could_plan(notice: Notice, table: Table, seat: Seat) -> bool:
    is_unplanned = seat.status == Status.ACTIVE and not seat.bot and not seat.plan
    return is_unplanned and table.game.round <= notice.params["round"]


@_of_their_seat
def _is_still_asked(notice: Notice, table: Table, seat: Seat) -> bool:
    return table.seats[notice.stamp].wants_to_cancel and not seat.wants_to_cancel and not seat.bot


@_of_their_seat
def _is_still_declined(notice: Notice, table: Table, seat: Seat) -> bool:
    if notice.params["variant"] == "cancel":
        return seat.status == Status.ACTIVE and table.match.cancel_declined_by == notice.stamp
    return Invitation.objects.filter(pk=notice.stamp, state=Invitation.State.DECLINED).exists()


# However often someone asks to cancel, each of the others is told of it once in this long.
ASKED_ONCE_IN = timedelta(hours=1)

TURN = {
    # Translators: In notices, {others} and {winners} are lists of names, and {round} is a number.
    "play": N_("It is your turn to play in round {round} of your match with {others}."),
    "swap": N_("It is your turn to give cards back in round {round} of your match with {others}."),
    "give": N_("It is your turn to choose cards to part with in round {round} of your match with {others}."),
}

register(
    Kind("your_turn", N_("It is your turn"), TURN, _turn_is_open),
    Kind("reminder", N_("Your time is running out"), TURN, _time_is_running),
    Kind(
        "invitation",
        N_("You are invited to play"),
        {
            "match": N_("{sender} invites you to a match of President."),
            "rematch": N_("{sender} invites you to a rematch of President."),
        },
        lambda notice: lists.invitations_of(notice.user).filter(match__uuid=notice.topic).exists(),
    ),
    Kind(
        "declined",
        N_("A player has said no"),
        {
            "match": N_("{name} has declined the invitation to your match."),
            "rematch": N_("{name} has declined the rematch, so that seat is open to anyone with the link."),
            "cancel": N_("{name} does not want to cancel your match with {others}, so play goes on."),
        },
        _is_still_declined,
        stands_apart=True,
    ),
    Kind(
        "removed",
        N_("You were removed from a table"),
        N_("The host has removed you from a match that had not started."),
        lambda notice: not _is_seated(notice),
    ),
    Kind(
        "cancel_asked",
        N_("You are asked to cancel a match"),
        N_(
            "{name} asks to cancel your match with {others}. You can agree or say no. Play goes on meanwhile."
        ),
        _is_still_asked,
        stands_apart=True,
    ),
    Kind(
        "started",
        N_("Your match has started"),
        N_("The cards are dealt in your match with {others}."),
        _is_in_play,
    ),
    Kind(
        "dealt",
        N_("A new round is dealt"),
        N_("Play has opened in round {round} of your match with {others}. You can leave a plan now."),
        _could_plan,
        waits_for_sweep=True,
    ),
    Kind(
        "over",
        N_("Your match is over"),
        {
            "won": N_("You won your match with {others}."),
            "shared": N_("You and {winners} won your match with {others}."),
            # Translators: The form goes by the number of winners. The reader is not among them.
            "lost": N_(
                "{winners} won your match with {others}.",
                "{winners} won your match with {others}.",
                by="winners",
            ),
            "bot_won_for_you": N_(
                "A bot won in your seat in the match with {others}, so it is not your win."
            ),
            "bot_won": N_("A bot playing for {winners} won your match with {others}."),
            "cancelled": N_("Your match with {others} was cancelled."),
            "never_started": N_("Your match was cancelled before it started."),
        },
        _is_seated,
    ),
    Kind(
        "replaced",
        N_("A bot has taken your seat"),
        {
            "timeouts": N_(
                "You missed two turns in a row in your match with {others}, so a bot is playing "
                "for you. You can take your seat again, but cannot win once the bot has moved."
            ),
            "staff": N_(
                "The staff have freed your seat in your match with {others}, so a bot is playing "
                "for you. You can take your seat again, but cannot win once the bot has moved."
            ),
        },
        _bot_plays,
    ),
)


@receiver(finding_waiting_topics)
def _matches_waiting(user: User, **_: Any) -> set[str]:
    return {str(uuid) for uuid in lists.seats_of(user, your_turn=True).values_list("match__uuid", flat=True)}


def tell(table: Table, seat: Seat, kind: str, *, stamp: int | None = None, **params: Any) -> None:
    """Queue a notice for whoever holds the seat. Its sentences may also name the `others`."""
    _tell_each(table, kind, {seat: params}, (seat.turn_began or 0) if stamp is None else stamp)


def _tell_each(table: Table, kind: str, params: dict[Seat, dict[str, Any]], stamp: int = 0) -> None:
    prefetch_related_objects([seat for seat in params if seat.user_id], "user")
    theirs = {seat.user: own | {"others": _others(table, seat)} for seat, own in params.items() if seat.user}
    notify_each(theirs, kind, str(table.match.uuid), table.match.link, stamp=stamp)


def _others(table: Table, seat: Seat) -> list[object]:
    return [_name(other) for other in table.seats if other is not seat and other.name]


def _name(seat: Seat) -> object:
    default = seat.default_name
    return unworded(default, number=seat.number + 1) if default else seat.name


def invite(table: Table, user: User, sender: User, *, rematch: bool) -> None:
    params = {"variant": "rematch" if rematch else "match", "sender": sender.name}
    notify(user, "invitation", str(table.match.uuid), table.match.invite_link, params)


def tell_declined(table: Table, invited: Invitation) -> None:
    variant = "match" if invited.seat is None else "rematch"
    for seat in table.people:
        if seat.user_id == invited.sender_id or seat.number == table.match.host:
            tell(table, seat, "declined", stamp=invited.pk, variant=variant, name=invited.user.name)


def tell_removed(table: Table, seat: Seat) -> None:
    if seat.user:  # The match's own link is closed to them now.
        notify(seat.user, "removed", str(table.match.uuid), f"{settings.PUBLIC_URL}/", {})


def ask_to_cancel(table: Table, asker: Seat) -> None:
    asked = Notice.objects.filter(topic=str(table.match.uuid), kind="cancel_asked", stamp=asker.number)
    lately = asked.filter(created_at__gt=table.now - ASKED_ONCE_IN).exclude(status=Notice.Status.OUTDATED)
    told = set(lately.values_list("user", flat=True))
    for seat in table.people:
        if not seat.wants_to_cancel and seat.user_id not in told:
            tell(table, seat, "cancel_asked", stamp=asker.number, name=asker.name)


def tell_cancel_declined(table: Table, asker: Seat, decliner: Seat) -> None:
    tell(table, asker, "declined", stamp=decliner.number, variant="cancel", name=decliner.name)


def tell_started(table: Table) -> None:
    _tell_each(table, "started", {seat: {} for seat in table.people})


def tell_dealt(table: Table) -> None:
    _tell_each(table, "dealt", {seat: {"round": table.game.round} for seat in table.people})


def tell_turn(table: Table, seat: Seat, kind: str = "your_turn") -> None:
    variant = table.game.phase
    deadline = seat.deadline and seat.deadline.isoformat()
    tell(table, seat, kind, variant=variant, round=table.game.round, deadline=deadline)


def correct_deadline(table: Table, seat: Seat) -> None:
    """In the notices of this turn that have yet to be sent."""
    unsent = Notice.objects.filter(user=seat.user_id, topic=str(table.match.uuid), due_at__isnull=False)
    for notice in unsent.filter(stamp=seat.turn_began or 0, params__has_key="deadline"):
        notice.params["deadline"] = seat.deadline and seat.deadline.isoformat()
        notice.save(update_fields=["params"])


def remind(table: Table, seat: Seat) -> None:
    tell_turn(table, seat, "reminder")


def tell_over(table: Table) -> None:
    _tell_each(table, "over", {seat: _result(table, seat) for seat in table.seats})


def _result(table: Table, seat: Seat) -> dict[str, Any]:
    if table.match.status == Status.CANCELLED:
        return {"variant": "cancelled" if table.match.started_at else "never_started"}
    first = [table.seats[number] for number in table.game.winners]
    winners = [_name(each) for each in first if each is not seat and not each.forfeited]
    if seat in first:
        variant = "bot_won_for_you" if seat.forfeited else "shared" if winners else "won"
        return {"variant": variant, "winners": winners}
    return {"variant": "lost" if winners else "bot_won", "winners": winners or [*map(_name, first)]}
