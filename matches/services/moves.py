"""A person's moves and standing orders. The version that each was chosen from makes it safe to retry."""

from collections.abc import Callable
from uuid import UUID

from accounts.models import User
from matches.models import OWN_CAUSES, Cause, Move, Seat, Status
from matches.services import play, seats
from matches.storage import store
from matches.storage.table import Table
from president import engine
from president.core.errors import AppError
from president.engine import planning
from president.engine.plans import Asked


def move(
    user: User,
    uuid: UUID,
    version: int,
    action: str,
    cards: list[str],
    just_read: Table | None = None,
    then: Callable[[Table, Seat], None] | None = None,
) -> Table:
    """`then` is stored together with the move, so a retry repeats neither."""

    def act(table: Table) -> None:
        seat = table.seat_of(user)
        chosen = table.game.rules.read_move(action, cards)
        if not _already_made(table, seat, version, chosen, Cause.PERSON):
            _require_turn(table, seat, version)
            seats.take_back(table, seat)
            play.make(table, seat, chosen, Cause.PERSON, version)
            if then:
                then(table, seat)

    return store.change(uuid, act, just_read)


def _already_made(table: Table, seat: Seat, version: int, chosen: engine.Move, cause: Cause) -> bool:
    if seat.last_moved <= version:
        return False
    earlier = Move.objects.filter(match=table.match, seq__gt=version, seat=seat.number, version=version)
    return any(row.read(table.game.rules) == chosen for row in earlier.filter(cause=cause))


def _require_turn(table: Table, seat: Seat, version: int) -> None:
    table.require_unfinished()
    if version > table.match.version or seat.last_moved > version:
        raise AppError("stale")
    if seat.turn_began is None:
        waiting = table.match.status == Status.WAITING
        raise AppError("not_your_turn.lobby" if waiting else "not_your_turn")
    if seat.turn_began > version:
        raise AppError("stale")


def place_order(user: User, uuid: UUID, version: int, action: str, cards: list[str]) -> Table:
    """Store a move chosen before its turn. `play.py` makes it when the turn comes."""
    with store.locked(uuid) as table:
        seat = table.seat_of(user)
        move = table.game.rules.read_move(action, cards)
        if not _already_made(table, seat, version, move, Cause.STANDING_ORDER):
            _require_trick(table, version)
            require_no_move_since(table, seat, version)
            if action == "play":
                table.game.check_play(seat.number, move)
                planning.check_order(table.game.view(seat.number), move)
            seats.take_back(table, seat)
            seat.order = {"version": version, "action": move.action, "cards": list(move.cards)}
            seat.asked_because = ""
            play.make_automatic_moves(table)
    return table


def revoke_order(user: User, uuid: UUID) -> Table:
    with store.locked(uuid) as table:
        seat = table.seat_of(user)
        seat.order = None
        if seat.asked_because == Asked.CANNOT_PASS:
            seat.asked_because = ""
    return table


def _require_trick(table: Table, version: int) -> None:
    table.require_unfinished()
    if version > table.match.version:
        raise AppError("stale")
    if version < table.match.trick_began:
        raise AppError("stale.trick")
    if not table.play_has_opened:
        raise AppError("wrong_phase.order")


def require_no_move_since(table: Table, seat: Seat, version: int) -> None:
    """Otherwise a late retry would bring back an order or a plan that the player has since replaced."""
    if seat.last_moved <= version:
        return
    since = Move.objects.filter(match=table.match, seq__gt=version, seat=seat.number)
    if since.filter(cause__in=OWN_CAUSES).exists():
        raise AppError("stale")
