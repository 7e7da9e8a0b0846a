"""Catching up on a match: what has happened since you last looked."""

from typing import Any
from uuid import UUID

from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, DateTimeField, IntegerField, ListField, URLField
from rest_framework.utils.urls import remove_query_param

from matches.api import examples
from matches.api.base import MatchEndpoint
from matches.api.responses import (
    MatchEventSerializer,
    MatchViewSerializer,
    SeatSerializer,
    SentencePartSerializer,
    strings,
)
from matches.queries import positions, presenters, story
from matches.services import notes
from president.api.endpoints import answers, operation
from president.api.pagination import next_url
from president.api.problems import InvalidFields
from president.api.serializers import Integer, Shape, StrictSerializer, example
from president.core.i18n import ngettext

PAGE = 200


class StepNoteSerializer(Shape):
    """Something that is not play, and so no event. Its step's sentence says it all."""

    kind = CharField(help_text="`warned`, `replaced`, `returned`, `order_dropped` or `cancelled`.")
    why = CharField(required=False)
    seat = IntegerField(required=False, help_text="Whom it is about.")
    cards = strings(required=False)


class StepSeatSerializer(Shape):
    def get_fields(self) -> dict[str, Any]:
        of_a_view = SeatSerializer().get_fields()
        return {name: of_a_view[name] for name in positions.DRAWN_OF_A_SEAT}


class StepTableSerializer(Shape):
    """The table just after a step. Its fields mean what they do in a view."""

    seats = StepSeatSerializer(many=True)
    hand = strings(help_text="Yours.")
    hands = ListField(child=strings(), allow_null=True, help_text="Every seat's, once the match is over.")

    def get_fields(self) -> dict[str, Any]:
        of_a_view = MatchViewSerializer().get_fields()
        return {name: of_a_view[name] for name in (*positions.DRAWN, "skipped")} | super().get_fields()


class StepSerializer(Shape):
    """It has either an `event` or a `note`."""

    step = IntegerField(help_text="Your seat's steps are numbered from 1 without gaps. This is not a `seq`.")
    at = DateTimeField()
    text = CharField(help_text="What happened, told to you.")
    parts = SentencePartSerializer(many=True, help_text="The same text in pieces.")
    event = MatchEventSerializer(allow_null=True)
    note = StepNoteSerializer(allow_null=True)
    table = StepTableSerializer(allow_null=True, help_text="Null before the first deal.")


_VIEW: dict[str, Any] = examples.VIEW
_STEP = {
    "step": 58,
    "at": examples.EVENT["at"],
    "text": "You take your seat back from the bot.",
    "parts": [{"text": "You take your seat back from the bot."}],
    "event": None,
    "note": {"kind": "returned", "seat": _VIEW["you"]["seat"]},
    "table": {name: _VIEW[name] for name in (*positions.DRAWN, "skipped")}
    | {
        "seats": [{name: seat[name] for name in positions.DRAWN_OF_A_SEAT} for seat in _VIEW["seats"]],
        "hand": _VIEW["you"]["hand"],
        "hands": None,
    },
}


@example({"results": [_STEP], "next": None, "seen": 57, "last": 58, "view": examples.VIEW})
class CatchUpSerializer(Shape):
    results = StepSerializer(many=True)
    next = URLField(allow_null=True)
    seen = IntegerField(help_text="The last step that you have marked as seen.")
    last = IntegerField(help_text="The last step that there is.")
    view = MatchViewSerializer(help_text="As it stands after step `last`.")


class StepsQuery(StrictSerializer):
    after = Integer(min_value=0, required=False, help_text="The last step that you have. By default, `seen`.")
    recent = Integer(
        min_value=0, max_value=PAGE, default=0, help_text="Start earlier if need be, to give this many steps."
    )
    limit = Integer(min_value=1, max_value=PAGE, default=PAGE, help_text="The most steps on one page.")


# Each step has the whole table, so a page is large and mostly repeats, and a proxy may not compress it.
@method_decorator(gzip_page, "dispatch")
class Steps(MatchEndpoint):
    @operation("catch_up", "What has happened since you last looked", query=StepsQuery)
    @answers({200: CatchUpSerializer}, "not_found", "match_damaged")
    def get(self, request: Request, id: UUID) -> Response:
        """Oldest first. Show each step's sentence and table in turn, then the view, and mark them as seen."""
        table, seat = self.seated(id)
        after = min(self.query.get("after", seat.seen), max(seat.last_step - self.query["recent"], 0))
        steps = story.page(table, seat, after, self.query["limit"])
        following = None
        if steps and steps[-1]["step"] < seat.last_step:
            following = remove_query_param(next_url(request, "after", steps[-1]["step"]), "recent")
        present = {"seen": seat.seen, "last": seat.last_step, "view": presenters.view(table, seat)}
        return Response({"results": steps, "next": following, **present})


@example({"step": 58})
class SeenSerializer(StrictSerializer):
    step = Integer(min_value=0, help_text="The last step that the player has been shown.")


class Seen(MatchEndpoint):
    @operation("mark_seen", "Say how far you have followed a match", body=SeenSerializer)
    @answers({204: None}, "not_found")
    def put(self, request: Request, id: UUID) -> Response:
        """The mark never goes back, so it is safe to send twice or late. It changes no view."""
        _, seat = self.seated(id)
        if self.body["step"] > seat.last_step:
            problem = ngettext(
                "This match has only {count} step so far.",
                "This match has only {count} steps so far.",
                seat.last_step,
            )
            raise InvalidFields({"step": problem})
        notes.mark_seen(seat, self.body["step"])
        return Response(status=204)
