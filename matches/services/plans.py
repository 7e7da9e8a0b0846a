"""Leaving and revoking a plan. `play.py` follows it."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any
from uuid import UUID

from accounts.models import User
from matches.models import Seat
from matches.queries import events
from matches.services import moves, play, revisions, seats
from matches.storage import store
from matches.storage.table import Table
from president.core.errors import AppError
from president.engine import planning
from president.engine.plans import Answer, Asked, Cards, Plan, weakest_rank

REVOKE = "revoke"


def draft(table: Table, seat: Seat) -> dict[str, Any]:
    _require_play(table)
    plan = planning.draft(table.game.view(seat.number))
    return {"version": table.match.version, "revision": table.revision_of(seat), **plan.as_dict()}


def place(
    user: User,
    uuid: UUID,
    version: int,
    answers: list[dict[str, Any]],
    leads: list[list[str]],
    otherwise: str,
    wake_at: int,
    revision: int | None = None,
    just_read: Table | None = None,
) -> Table:
    def act(table: Table) -> None:
        seat, game = table.seat_of(user), table.game

        def read(cards: list[str]) -> Cards:
            return game.rules.read_move("play", cards).cards

        marked = tuple(Answer(read(answer["cards"]), answer["ask"]) for answer in answers)
        plan = Plan(weakest_rank(game), marked, tuple(map(read, leads)), otherwise, wake_at)
        request = f"{version} {plan.as_dict()}"
        if _is_repeat(table, seat, revision, request):
            return
        _require_play(table)
        _require_fresh(table, seat, version)
        for cards in (*(answer.cards for answer in plan.answers), *plan.leads):
            game.check_play(seat.number, game.rules.read_move("play", cards))
        with _noted(table, seat, revision, request):
            seats.take_back(table, seat)
            _leave(table, seat, plan)

    return store.change(uuid, act, just_read)


def leave_draft(table: Table, seat: Seat) -> None:
    """As part of the seat's own move, if it then has cards to play in the same round."""
    is_same_round = all(event.type != "round_ended" for event in table.new_events)
    if is_same_round and table.play_has_opened and table.game.hand(seat.number):
        seat.plan_revision, seat.plan_request = table.revision_of(seat), ""
        _leave(table, seat, planning.draft(table.game.view(seat.number)))


def _leave(table: Table, seat: Seat, plan: Plan) -> None:
    seat.plan, seat.plan_is_recorded, seat.asked_because = plan.as_text(), False, ""
    play.make_automatic_moves(table)


def revoke(user: User, uuid: UUID, revision: int | None) -> Table:
    with store.locked(uuid) as table:
        seat = table.seat_of(user)
        if not _is_repeat(table, seat, revision, REVOKE):
            with _noted(table, seat, revision, REVOKE):
                if seat.plan and seat.asked_because != Asked.ORDER_DROPPED:
                    seat.asked_because = ""
                seat.plan = ""
                # Else another seat's order or plan would be what updates the reason, and so would show.
                play.make_automatic_moves(table)
    return table


def _is_repeat(table: Table, seat: Seat, revision: int | None, request: str) -> bool:
    """Raises `stale` for any other request that was made without seeing the plan's last change."""
    if revision is None or seat.plan_revision <= revision <= table.revision_of(seat):
        return False
    if _digest(revision, request) != seat.plan_request:
        raise AppError("stale.plan" if revision < seat.plan_revision else "stale")
    return True


@contextmanager
def _noted(table: Table, seat: Seat, revision: int | None, request: str) -> Iterator[None]:
    """Remember the request that the block carries out, and which revisions are from before it."""
    before = table.revision_of(seat)
    yield
    seat.plan_revision = before + revisions.view_has_changed(table, seat)
    seat.plan_request = _digest(revision, request)


def _digest(revision: int | None, request: str) -> str:
    return blake2b(f"{revision} {request}".encode(), digest_size=8).hexdigest()


def _require_play(table: Table) -> None:
    table.require_unfinished()
    table.require_undamaged()
    if not table.play_has_opened:
        raise AppError("wrong_phase.plan")


def _require_fresh(table: Table, seat: Seat, version: int) -> None:
    match = table.match
    if match.ranks_since is None:
        match.ranks_since = _replayed_ranks_since(table)
    if not match.ranks_since <= version <= match.version:
        raise AppError("stale")
    moves.require_no_move_since(table, seat, version)


def _replayed_ranks_since(table: Table) -> int:
    """For a round that was already in play when the server was upgraded from 0.1.0."""
    since, before = 0, None
    for step in events.steps(table, after=table.match.version):
        order = step.game.phase != "swap" and weakest_rank(step.game)
        if order != before:
            since, before = step.version, order
    return since
