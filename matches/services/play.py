"""Moving a match on: a move, and all that follows from it until someone has to be asked."""

from secrets import SystemRandom
from typing import NamedTuple

from matches.models import OWN_CAUSES, Cause, Invitation, Move, Round, Seat, Status
from matches.services import notes, notices, ratings, schedule
from matches.storage import recap
from matches.storage.table import Table
from president import engine
from president.engine import plans
from president.engine.plans import Asked

PLAN_ENDINGS = (Asked.GIVEN_CARDS, Asked.TIMED_OUT)


class Choice(NamedTuple):
    move: engine.Move
    cause: Cause
    version: int | None = None


def start(table: Table) -> None:
    match = table.match
    table.set_status(Status.ACTIVE)
    match.started_at = table.now
    _close_invitations(table)
    for seat in table.people:
        seat.dealt_to_person = True
    match.rated = match.rated and len(table.people) == match.players
    if len(table.people) == 1:
        match.turn_seconds = None  # Nobody is kept waiting.
    _deal(table)
    notices.tell_started(table)
    make_automatic_moves(table)


def make(table: Table, seat: Seat, move: engine.Move, cause: Cause, version: int | None = None) -> None:
    """Make a move that someone chose, and then every move that needs no choosing."""
    _apply(table, seat, Choice(move, cause, version))
    make_automatic_moves(table)


def make_automatic_moves(table: Table) -> None:
    """Make automatic moves until a person or a bot has to choose, and start that turn."""
    game = table.game
    while table.match.status == Status.ACTIVE and game.to_move:
        seat = table.seats[game.to_move[0]]
        choice = None if table.is_paused else _automatic_choice(table, seat)
        if choice is None:
            _begin_turns(table)
            return
        _apply(table, seat, choice)


def _automatic_choice(table: Table, seat: Seat) -> Choice | None:
    """The move to make now for the seat that is due, or None when it has to be asked."""
    order, left = seat.order, _instructions(table, seat)
    decision = plans.decide(table.game, left)
    if left.order and left.order.cards and table.game.phase == "play":
        seat.order = None  # A play is tried once. A pass lasts until the trick ends.
        if not table.game.allows(seat.number, left.order):
            notes.tell(table, seat, "order_dropped", why="illegal", cards=order["cards"])
    if not isinstance(decision, plans.Automatic):
        seat.asked_because = decision or seat.asked_because
        return None
    cause = Cause[decision.by.upper()]
    return Choice(decision.move, cause, order["version"] if cause == Cause.STANDING_ORDER else None)


def _instructions(table: Table, seat: Seat) -> plans.Instructions:
    """A bot gets no help but what is forced: an instant pass would tell the others about its hand."""
    if seat.bot:
        return plans.Instructions()
    order = seat.order and table.game.rules.read_move(seat.order["action"], seat.order["cards"])
    dropped = seat.asked_because == Asked.ORDER_DROPPED
    return plans.Instructions(order, seat.auto_pass, plans.Plan.from_text(seat.plan), dropped)


def end(table: Table, status: Status, why: str | None = None) -> None:
    """`why` says why it is cancelled, for the note that the players get."""
    table.set_status(status)
    table.match.ended_at = table.now
    table.match.expires_at = None
    for seat in table.seats:
        schedule.end_turn(seat)
        seat.drop_instructions()
        seat.ended_at, seat.wants_to_cancel = table.now, False
    if status == Status.FINISHED:
        ratings.count(table)
    else:
        notes.tell_all(table, "cancelled", **({"why": why} if why else {}))
    _close_invitations(table)
    notices.tell_over(table)


def _close_invitations(table: Table) -> None:
    """Removals are kept, so that a removed player cannot take over a guest's seat later."""
    table.match.invitations.exclude(state=Invitation.State.REMOVED).delete()
    table.match.invited = None


def _apply(table: Table, seat: Seat, choice: Choice) -> None:
    game, match = table.game, table.match
    trick_number, was_open, weakest = game.trick_number, table.play_has_opened, plans.weakest_rank(game)
    events: list[engine.Event] = []
    game.apply(seat.number, choice.move, events)

    seat.last_moved = match.version + 1
    table.new_moves.append(_row(table, seat, choice))
    _add_events(table, events)
    schedule.end_turn(seat)
    _update_plans(table, seat, choice.cause, events)
    if choice.cause in OWN_CAUSES:
        seat.timeouts = 0
    elif choice.cause == Cause.BOT and seat.dealt_to_person:
        seat.forfeited = True

    if game.is_over:
        end(table, Status.FINISHED)
    elif game.needs_deal:
        _deal(table)
    elif not was_open:
        _open_play(table)
    else:
        if plans.weakest_rank(game) != weakest:
            match.ranks_since = match.version
        if game.trick_number != trick_number:
            _begin_trick(table)


def _update_plans(table: Table, mover: Seat, cause: Cause, events: list[engine.Event]) -> None:
    """End the plans that this move ends. Their players are told why when they are next asked."""
    if cause not in (Cause.FORCED_PASS, Cause.AUTO_PASS) or mover.asked_because not in PLAN_ENDINGS:
        mover.asked_because = ""
    if cause == Cause.PLAN:
        mover.plan_is_recorded = True
    elif cause == Cause.TIMEOUT:
        _end_plan(mover, Asked.TIMED_OUT)
    for event in events:
        if event.type == "gave":
            _end_plan(table.seats[event.in_full()["to"]], Asked.GIVEN_CARDS)


def _end_plan(seat: Seat, why: Asked) -> None:
    if seat.plan:
        seat.plan, seat.asked_because = "", why


def _row(table: Table, seat: Seat, choice: Choice) -> Move:
    return Move(
        match_id=table.match.pk,
        seq=seat.last_moved,
        seat=seat.number,
        action=choice.move.action,
        cards=" ".join(choice.move.cards),
        cause=choice.cause,
        # A null would make the row eight bytes longer in Postgres.
        version=table.match.version if choice.version is None else choice.version,
        made_at=table.now,
        plan=seat.plan if choice.cause == Cause.PLAN and not seat.plan_is_recorded else "",
    )


def _deal(table: Table) -> None:
    game, match = table.game, table.match
    hands = game.shuffle(SystemRandom())
    events: list[engine.Event] = []
    game.deal(hands, events)
    Round.objects.create(
        match=match, number=game.round, seq=match.version + 1, hands=hands, dealt_at=table.now
    )
    _add_events(table, events)
    _begin_trick(table)
    for seat in table.seats:
        seat.drop_instructions()
    _open_play(table)


def _open_play(table: Table) -> None:
    """Unless the swap still holds it up."""
    if not table.play_has_opened:
        return
    match = table.match
    match.ranks_since = match.version
    is_starting = table.status_at_first == Status.WAITING  # The `started` notice says as much.
    if match.turn_seconds and schedule.is_slow(match.turn_seconds) and not is_starting:
        notices.tell_dealt(table)


def _add_events(table: Table, events: list[engine.Event]) -> None:
    table.new_events += events
    table.match.version += len(events)
    table.match.recap = recap.after(recap.read(table.match.recap), events)


def _begin_trick(table: Table) -> None:
    table.match.trick_began = table.match.version
    for seat in table.seats:
        if seat.order and seat.order["cards"]:
            notes.tell(table, seat, "order_dropped", why="trick_over", cards=seat.order["cards"])
            if seat.number in table.game.to_move:
                seat.asked_because = Asked.ORDER_ENDED
        seat.order = None


def _begin_turns(table: Table) -> None:
    for number in table.game.to_move:
        if not table.seats[number].is_to_move:
            schedule.begin_turn(table, table.seats[number])
