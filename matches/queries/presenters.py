"""What clients are shown. A field added here is also described in `matches/api/responses.py`."""

from bisect import bisect
from collections import defaultdict
from typing import Any

from matches.models import Invitation, Match, Seat, Standing, Status
from matches.queries.reasons import asked_because
from matches.storage import history, recap
from matches.storage.table import Table
from president.api.serializers import timestamp
from president.core.errors import AppError
from president.core.i18n import language
from president.engine import Move, Record, RoundRecord
from president.engine.plans import Plan
from president.engine.view import View


def view(table: Table, seat: Seat) -> dict[str, Any]:
    """All that one seat may know: the engine's view of the game, and who sits at the table."""
    views: Views = table.views or Views(table)
    return views.of(seat)


class Views:
    """The seats' views of a table that is not changing. What they share is drawn once for each language."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._drawn: dict[str, tuple[View, dict[str, Any]]] = {}

    def of(self, seat: Seat) -> dict[str, Any]:
        table = self._table
        if drawn := self._drawn.get(language()):
            seen, public = drawn[0]._replace(you=table.game.you(seat.number)), drawn[1]
        else:
            seen = table.game.view(seat.number)
            public = _public_fields(table, seen)
            self._drawn[language()] = seen, public
        return public | _own_fields(table, seat, seen)


def _public_fields(table: Table, seen: View) -> dict[str, Any]:
    match, game = table.match, seen.public_fields()
    if match.status != Status.ACTIVE:
        game |= {"phase": None, "to_move": [], "giving": []}
    return {
        **_common_fields(table),
        "options": table.game.rules.options.as_dict(),
        "first_seat": match.first_seat,
        "turn_seconds": match.turn_seconds,
        "last_round": table.game.last_round,
        "wanting_to_cancel": [other.number for other in table.seats if other.wants_to_cancel],
        "cancel_declined_by": match.cancel_declined_by,
        "invited": match.invited or [],
        "rematch": str(match.rematch) if match.rematch else None,
        **game,
        "skipped": recap.read(match.recap)["skipped"],
        "seats": [_player(other) | played for other, played in zip(table.seats, game["seats"], strict=True)],
    }


def _own_fields(table: Table, seat: Seat, seen: View) -> dict[str, Any]:
    own, plan = seen.own_fields(), Plan.from_text(seat.plan)
    own["you"] |= {
        "swap": recap.swap_of(recap.read(table.match.recap), seat.number),
        "auto_pass": seat.auto_pass,
        "may_ask_for_hints": table.allows_hints,
        "order": _order(seat),
        "locked_out": seat.number in seen.locked_out,
        "plan": plan.standing(seen.you.hand).as_dict() if plan else None,
        "plan_outdated": plan is not None and plan.weakest_rank != seen.ranks[0],
        "asked_because": asked_because(seat),
        "revision": table.revision_of(seat),
        "rating_change": seat.rating_change,
    }
    if table.match.status != Status.ACTIVE:
        own["on_top"] = False
        own["you"] |= {"legal_moves": [], "must_give": 0}
    return _turn_fields(table, seat) | own


def summary(table: Table, seat: Seat) -> dict[str, Any]:
    game, scores = table.game, table.game.scores
    return {
        **_common_fields(table),
        **_turn_fields(table, seat),
        "round": game.round,
        "to_move": [other.number for other in table.to_move],
        "seat": seat.number,
        "seats": [_player(other) | {"score": scores[other.number]} for other in table.seats],
        "winners": list(game.winners),
    }


def lobby_previews(matches: list[Match]) -> list[dict[str, Any]]:
    return list(map(lobby_preview, Table.read_all(match.pk for match in matches)))


def lobby_preview(table: Table) -> dict[str, Any]:
    """What someone who might join is shown."""
    match = table.match
    return {
        "id": str(match.uuid),
        "name": match.name or None,
        "invite_code": match.invite_code,
        "ruleset": match.ruleset,
        "options": table.game.rules.options.as_dict(),
        "players": match.players,
        "turn_seconds": match.turn_seconds,
        "rated": match.rated,
        "hints": match.hints,
        "host": match.host,
        "seats": [_occupant(seat) for seat in table.seats],
        "kept": [each for each in match.invited or [] if _has_a_seat_kept(table, each)],
    }


def _has_a_seat_kept(table: Table, invited: dict[str, Any]) -> bool:
    is_pending = invited["state"] == Invitation.State.PENDING
    return is_pending and invited["seat"] is not None and table.seats[invited["seat"]].is_empty


def removal(removed: Invitation) -> dict[str, Any]:
    match, at = removed.match, timestamp(removed.created_at)
    return {"id": str(match.uuid), "name": match.name or None, "ruleset": match.ruleset, "at": at}


def invitation(invited: Invitation) -> dict[str, Any]:
    return {
        "id": str(invited.match.uuid),
        "topic": str(invited.match.uuid),
        "sender": invited.sender.name if invited.sender else None,
        "is_rematch": invited.seat is not None,
        "created_at": timestamp(invited.created_at),
        "table": lobby_preview(Table.of(invited.match)),
    }


def statistics(standing: Standing) -> dict[str, Any]:
    totals = ("matches", "wins", "rounds", "rounds_as_president", "rounds_as_scum")
    return {name: getattr(standing, name) for name in ("ruleset", *totals, "rated_matches", "rating")}


def leader(standing: Standing) -> dict[str, Any]:
    return {
        "user_id": standing.user_id,
        "name": standing.user.name,
        "rating": standing.rating,
        "rated_matches": standing.rated_matches,
    }


def _turn_fields(table: Table, seat: Seat) -> dict[str, Any]:
    deadline = seat.shown_deadline or min(
        filter(None, (other.shown_deadline for other in table.seats)), default=None
    )
    return {"your_turn": seat.awaits_person, "deadline": timestamp(deadline)}


def _common_fields(table: Table) -> dict[str, Any]:
    match = table.match
    return {
        "id": str(match.uuid),
        "name": match.name or None,
        "status": match.status,
        "version": match.version,
        "invite_code": match.invite_code if match.status == Status.WAITING else None,
        "invite_link": match.invite_link if match.status == Status.WAITING else None,
        "open": match.is_open,
        "rated": match.rated,
        "hints": match.hints,
        "ruleset": match.ruleset,
        "players": match.players,
        "host": match.host,
        "paused": table.is_paused,
        "damaged": table.is_damaged,
        "created_at": timestamp(match.created_at),
        "expires_at": timestamp(match.expires_at),
    }


def _occupant(seat: Seat) -> dict[str, Any]:
    user_id = str(seat.user_id) if seat.user_id else None
    return {"seat": seat.number, "name": seat.name, "user_id": user_id, "bot": seat.bot or None}


def _player(seat: Seat) -> dict[str, Any]:
    return _occupant(seat) | {"away_until": timestamp(seat.away_until), "forfeited": seat.forfeited}


def _order(seat: Seat) -> dict[str, Any] | None:
    return seat.order and {"action": seat.order["action"], "cards": seat.order["cards"]}


@history.damage_refused()
def record(table: Table) -> dict[str, Any]:
    """A match that is over, as one portable document."""
    match, game = table.match, table.game
    if not match.is_over:
        raise AppError("match_not_over")
    table.require_undamaged()
    deals = list(match.rounds.order_by("number"))
    starts = [deal.seq for deal in deals]
    moves: defaultdict[int, list[tuple[int, Move]]] = defaultdict(list)
    for move in match.moves.order_by("seq").iterator():
        moves[bisect(starts, move.seq)].append((move.seat, move.read(game.rules)))
    rounds = [RoundRecord(deal.hands, moves[deal.number]) for deal in deals]
    return Record(game.rules, rounds, match.first_seat, match.previous_places, game.last_round).as_dict()
