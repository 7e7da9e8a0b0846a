"""A match from its making to its end: creating, joining, looking, starting, cancelling, playing again."""

import hashlib
from typing import Any
from uuid import UUID

import orjson
from django.db.models import F
from django.http import HttpResponse, HttpResponseNotModified
from django.utils.http import parse_etags
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import fields
from matches.api import examples
from matches.api.base import (
    LONGEST_TURN,
    SHORTEST_TURN,
    BusyEndpoint,
    MatchEndpoint,
    answers_view,
    bot_field,
    turn_seconds_field,
)
from matches.api.responses import HouseRulesSerializer, MatchSummarySerializer, MatchViewSerializer
from matches.models import UNFINISHED, Status
from matches.queries import lists, presenters, summaries
from matches.services import hosting, invitations, lobby
from president.api.endpoints import IDEMPOTENCY_KEY, answers, header, idempotency_key, operation
from president.api.pagination import PageQuery, paginate_together
from president.api.serializers import (
    Boolean,
    BoundedList,
    Choice,
    Choices,
    Integer,
    Shape,
    StrictSerializer,
    Text,
    example,
    page_of,
)
from president.bots import LEVELS
from president.core.i18n import _, language
from president.core.limits import client_address, limit
from president.engine import RULESETS, describe_options

MOST_SEATS = 10
NULLABLE = [option["name"] for option in describe_options() if option["nullable"]]
UNCHANGED = OpenApiResponse(description="Your view has not changed.")
IF_NONE_MATCH = header("If-None-Match", "The `ETag` of the view that you have.")
ETAG = OpenApiParameter(
    "ETag", location="header", required=True, description="Identifies this view.", response=[200, 304]
)


@extend_schema_field(HouseRulesSerializer)
class HouseRules(serializers.DictField):
    """Passed on as it is, because the engine validates options."""


def name_field(**options: Any) -> Text:
    return fields.name(
        allow_blank=True, help_text="By the rules for a player's name. Empty is none.", **options
    )


@example({"ruleset": "classic", "players": 3, "bots": ["normal"], "options": {"rounds": 1}})
class NewMatchSerializer(StrictSerializer):
    ruleset = Choice(list(RULESETS))
    players = Integer(help_text="The number of seats, with yours and the bots'.")
    options = HouseRules(required=False, help_text="House rules. `GET /rulesets` lists them.")
    null_options = BoundedList(
        child=Choice(NULLABLE),
        max_length=len(NULLABLE),
        required=False,
        help_text="Options to set to null, for a client that leaves nulls out of its JSON.",
    )
    bots = BoundedList(
        child=Choice(list(LEVELS)),
        max_length=MOST_SEATS,
        required=False,
        help_text="A level for each.",
    )
    turn_seconds = turn_seconds_field()
    open = Boolean(default=False, help_text="List it at `GET /tables` for anyone to join.")
    hints = Boolean(default=False, help_text="Let everyone ask for hints. The match is then not rated.")
    name = name_field(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        for name in attrs.pop("null_options", []):
            if attrs.setdefault("options", {}).setdefault(name) is not None:
                raise serializers.ValidationError(
                    {"null_options": _("`options` gives {name} a value.", name=name)}
                )
        return attrs


class MatchesQuery(PageQuery):
    status = Choices(Status.values, required=False, help_text="Repeat it, or put commas between several.")
    order = Choice(["newest", "activity"], default="newest", help_text="`activity` is by `active_at`.")
    your_turn = Boolean(required=False)


class Matches(MatchEndpoint):
    @operation("list_matches", "Your matches, newest first", query=MatchesQuery)
    @answers({200: page_of(MatchSummarySerializer)})
    def get(self, request: Request) -> Response:
        statuses, order = self.query.get("status", ()), ["-match_id"]
        seats = lists.seats_of(self.user, statuses, self.query.get("your_turn"))
        if self.query["order"] == "activity":
            # The two are the same for a match that is over, and the seat's own has an index.
            are_over = statuses and set(statuses).isdisjoint(UNFINISHED)
            seats = seats.annotate(active_at=F("ended_at" if are_over else "match__active_at"))
            seats, order = seats.filter(active_at__isnull=False), ["-active_at", *order]
        return Response(paginate_together(self, seats, order, summaries.of))

    @operation("create_match", "Create a match", body=NewMatchSerializer, headers=[IDEMPOTENCY_KEY])
    @answers({201: MatchViewSerializer}, "too_many_matches", "idempotency_key_reused", "rate_limited")
    def post(self, request: Request) -> Response:
        """You take seat 0. The match starts when its last seat fills."""
        setup = lobby.Setup(**self.body)
        key = idempotency_key(request)
        limit("create_match", client_address(request))
        table = lobby.create_once(self.user, setup, key) if key else lobby.host(self.user, setup)
        return self.view_of(table, 201)


@example({"invite_code": examples.INVITE_CODE})
class JoinSerializer(StrictSerializer):
    invite_code = Text(max_length=2000, help_text="The code, or the whole invitation link.")


class Join(MatchEndpoint):
    @operation("join_match", "Join by invite code", body=JoinSerializer)
    @answers_view("cannot_join", "match_full", "match_over", "too_many_matches", "rate_limited")
    def post(self, request: Request) -> Response:
        """Joining again gives you the same seat."""
        limit("join", client_address(request))
        return self.view_of(lobby.join(self.user, self.body["invite_code"]))


@example({"name": "Friday night"})
class MatchChangesSerializer(StrictSerializer):
    name = name_field(required=False)


class Match(BusyEndpoint):
    @operation("get_match", "Your view of a match", headers=[IF_NONE_MATCH, ETAG])
    @answers({200: MatchViewSerializer, 304: UNCHANGED}, "not_found")
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """The `ETag` changes exactly when your view does. Each language has its own."""
        body = orjson.dumps(presenters.view(*self.seated(id)))
        etag = f'"{hashlib.blake2b(body, digest_size=12, person=language().encode()).hexdigest()}"'
        headers = {"ETag": etag, "Cache-Control": "private, no-cache"}
        # A proxy that compresses the body marks its tag as weak.
        if {"*", etag, f"W/{etag}"} & set(parse_etags(request.META.get("HTTP_IF_NONE_MATCH", ""))):
            return HttpResponseNotModified(headers=headers)
        return HttpResponse(body, "application/json", headers=headers)

    @operation("update_match", "Name a match", body=MatchChangesSerializer)
    @answers_view("not_host", "match_over")
    def patch(self, request: Request, id: UUID) -> Response:
        """For the host."""
        return self.view_of(hosting.rename(self.user, id, self.body.get("name")))


@example({"bot": "normal"})
class StartSerializer(StrictSerializer):
    bot = bot_field()


class Start(MatchEndpoint):
    @operation("start_match", "Start now, with bots in the empty seats", body=StartSerializer)
    @answers_view("not_host", "match_over")
    def post(self, request: Request, id: UUID) -> Response:
        """For the host."""
        return self.view_of(hosting.start_early(self.user, id, self.body["bot"]))


class Player(MatchEndpoint):
    @operation("remove_player", "Remove someone from a lobby")
    @answers_view("not_host", "already_started", "match_over", "is_host")
    def delete(self, request: Request, id: UUID, user_id: UUID) -> Response:
        """For the host. They cannot join it again. For someone who is only invited, it frees their seat."""
        return self.view_of(hosting.remove(self.user, id, user_id))


class LastRound(MatchEndpoint):
    @operation("call_last_round", "Make this round the last of an endless match")
    @answers_view("not_host", "match_over", "not_started", "not_endless")
    def post(self, request: Request, id: UUID) -> Response:
        """For the host."""
        return self.view_of(hosting.call_last_round(self.user, id))


class Cancel(MatchEndpoint):
    @operation("cancel_match", "Cancel, or ask to")
    @answers_view("not_host", "match_over", "seat_held_by_bot")
    def post(self, request: Request, id: UUID) -> Response:
        """The host can cancel a lobby. A started match is cancelled once every person at it has asked."""
        return self.view_of(hosting.cancel(self.user, id))

    @operation("withdraw_cancel", "Stop asking to cancel")
    @answers_view()
    def delete(self, request: Request, id: UUID) -> Response:
        return self.view_of(hosting.withdraw_cancel(self.user, id))


class DeclineCancel(MatchEndpoint):
    @operation("decline_cancel", "Say no to cancelling")
    @answers_view("match_over", "seat_held_by_bot")
    def post(self, request: Request, id: UUID) -> Response:
        """It ends everyone's request, and they are told."""
        return self.view_of(hosting.decline_cancel(self.user, id))


@example({"turn_seconds": 3600})
class RematchSerializer(StrictSerializer):
    turn_seconds = Integer(
        min_value=SHORTEST_TURN,
        max_value=LONGEST_TURN,
        required=False,
        help_text="A new clock. Only the first to ask chooses it, and by default it stays as it was.",
    )


@example({"id": examples.MATCH_ID, "status": "waiting", "you": "may_join"})
class RematchStateSerializer(Shape):
    id = serializers.UUIDField(allow_null=True, help_text="Null if there is none, or it was cancelled.")
    status = serializers.CharField(allow_null=True, help_text="The rematch's.")
    you = serializers.CharField(help_text="`may_ask`, `may_join`, `seated` or `may_not`.")


class Rematch(MatchEndpoint):
    @operation("get_rematch", "Whether there is a rematch, and a seat in it for you")
    @answers({200: RematchStateSerializer}, "not_found")
    def get(self, request: Request, id: UUID) -> Response:
        table, _ = self.seated(id)
        return Response(invitations.rematch_for(self.user, table.match))

    @operation("ask_for_rematch", "Ask for a rematch, or accept one", body=RematchSerializer)
    @answers_view(
        "cannot_join", "match_not_over", "match_full", "match_over", "too_many_matches", "rate_limited"
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Everyone who asks gets the view of the same new match, in their old seat. The first is its host."""
        limit("create_match", client_address(request))
        return self.view_of(invitations.rematch(self.user, id, **self.body))
