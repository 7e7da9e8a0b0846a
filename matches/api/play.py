"""Playing a seat: moves, standing orders, leaving and coming back, and reading what has been played."""

from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from matches.api import examples
from matches.api.base import BusyEndpoint, MatchEndpoint, answers_view
from matches.api.responses import MatchEventSerializer, MatchRecordSerializer
from matches.queries import events, presenters
from matches.services import moves, plans, seats
from president.api.endpoints import answers, operation
from president.api.pagination import next_url
from president.api.serializers import (
    Boolean,
    BoundedList,
    Choice,
    Integer,
    StrictSerializer,
    Text,
    example,
    page_of,
)
from president.core.i18n import N_, _
from president.engine import ACTIONS

MOST_CARDS = 162  # Three decks with their Jokers.
WHICH_CARDS = {"play": N_("Say which cards to play."), "give": N_("Say which cards to give.")}


class ChosenMove(StrictSerializer):
    version = Integer(min_value=0, help_text="The `version` of the view that you chose this move from.")
    action = Choice(ACTIONS)
    cards = BoundedList(child=Text(max_length=40), max_length=MOST_CARDS, required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["action"] == "pass" and attrs.get("cards"):
            raise serializers.ValidationError({"cards": _("A pass has no cards.")})
        if attrs["action"] != "pass" and attrs.get("cards") is None:
            raise serializers.ValidationError({"cards": WHICH_CARDS[attrs["action"]]()})
        return attrs | {"cards": attrs.get("cards") or []}


@example({"version": 57, **examples.KINGS})
class MoveSerializer(ChosenMove):
    leave_draft = Boolean(
        required=False,
        help_text="Then leave the draft as your plan, if you have cards to play in the same round.",
    )


class Moves(BusyEndpoint):
    @operation("make_move", "Play, pass or give", body=MoveSerializer)
    @answers_view(
        "match_over",
        "match_damaged",
        "stale",
        "not_your_turn",
        "cards_not_held",
        "not_a_play",
        "wrong_shape",
        "too_low",
        "must_lead",
        "conseq",
        "suit_locked",
        "wrong_count",
        "wrong_phase",
    )
    def post(self, request: Request, id: UUID) -> Response:
        """The move is stored before the answer is sent. Sending it again, however late, changes nothing."""
        then = plans.leave_draft if self.body.pop("leave_draft", False) else None
        return self.view_of(moves.move(self.user, id, **self.body, just_read=self.just_read, then=then))


class EventsQuery(StrictSerializer):
    after = Integer(min_value=0, default=0, help_text="The `seq` of the last event that you have.")


class Events(MatchEndpoint):
    @operation("list_events", "What has happened, oldest first", query=EventsQuery)
    @answers({200: page_of(MatchEventSerializer)}, "not_found", "match_damaged")
    def get(self, request: Request, id: UUID) -> Response:
        """Events are numbered from 1 without gaps, and a view's `version` is the number of the last."""
        table, seat = self.seated(id)
        page = events.page(table, seat.number, self.query["after"])
        more = page and page[-1]["seq"] < table.match.version
        return Response(
            {"results": page, "next": next_url(request, "after", page[-1]["seq"]) if more else None}
        )


class Record(MatchEndpoint):
    @operation("get_record", "The whole match, with every hand")
    @answers({200: MatchRecordSerializer}, "not_found", "match_not_over", "match_damaged")
    def get(self, request: Request, id: UUID) -> Response:
        """Only once the match is over. `president replay` checks it and tells the play in words."""
        table, _ = self.seated(id)
        return Response(presenters.record(table))


@example({"auto_pass": True})
class SeatSettingsSerializer(StrictSerializer):
    auto_pass = Boolean(
        required=False,
        help_text="Pass at once whenever your hand has no answer. The others can see that it was quick.",
    )


class Seat(MatchEndpoint):
    @operation("update_seat", "Change your seat's settings", body=SeatSettingsSerializer)
    @answers_view()
    def patch(self, request: Request, id: UUID) -> Response:
        return self.view_of(seats.set_auto_pass(self.user, id, self.body.get("auto_pass")))


@example({"version": 57, "action": "pass"})
class OrderSerializer(ChosenMove):
    action = Choice(["play", "pass"])


class Order(MatchEndpoint):
    @operation("place_order", "Leave a standing order for this trick", body=OrderSerializer)
    @answers_view(
        "match_over",
        "stale",
        "cards_not_held",
        "not_a_play",
        "wrong_phase",
        "wrong_shape",
        "too_low",
        "conseq",
        "suit_locked",
        "locked_out",
        "cannot_follow",
    )
    def put(self, request: Request, id: UUID) -> Response:
        """`pass` passes for the rest of the trick, but never on your own play. `play` is made when your turn
        comes, if it is legal then; if not, it is dropped and you are asked. One that can no longer become
        legal in this trick is refused. Nobody else can see the order.
        """
        return self.view_of(moves.place_order(self.user, id, **self.body))

    @operation("revoke_order", "Revoke your standing order")
    @answers_view()
    def delete(self, request: Request, id: UUID) -> Response:
        return self.view_of(moves.revoke_order(self.user, id))


class Leave(MatchEndpoint):
    @operation("leave_match", "Leave a match")
    @answers({204: None}, "not_found", "match_over")
    def post(self, request: Request, id: UUID) -> Response:
        """In a lobby your seat is freed. In play a bot takes it, until you reclaim it."""
        seats.leave(self.user, id)
        return Response(status=204)


class Reclaim(MatchEndpoint):
    @operation("reclaim_seat", "Take your seat back from a bot")
    @answers_view("match_over")
    def post(self, request: Request, id: UUID) -> Response:
        return self.view_of(seats.reclaim(self.user, id))
