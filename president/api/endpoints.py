"""What every endpoint is made of. Each method says once what it takes and what it answers:

    class Invite(SignedIn):
        @operation("invite_player", "Invite someone you have played with", body=InviteSerializer)
        @answers({204: None}, "not_found", "match_over")
        def post(self, request: Request, id: UUID) -> Response:
            invitations.invite(self.user, id, self.body["user_id"])
            return Response(status=204)

A method's docstring is shown to clients. Add a `route` to the app's `api/urls.py`, and run `make openapi`.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, path, register_converter
from django.urls.converters import UUIDConverter
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from president.api.problems import InvalidFields
from president.api.serializers import Shape, StrictSerializer, validated
from president.core.i18n import _

LONGEST_KEY = 255

Handler = TypeVar("Handler", bound=Callable[..., Any])


def operation(
    name: str,
    summary: str,
    body: type[Shape] | None = None,
    query: type[Shape] = StrictSerializer,
    headers: Sequence[OpenApiParameter] = (),
) -> Callable[[Handler], Handler]:
    """Names a call in OpenAPI, and the serializers that read it. Whatever they do not know is refused."""

    def decorate(handler: Handler) -> Handler:
        vars(handler).update(query=query, body=body or StrictSerializer)
        parameters: list[Any] = [query, *headers] if query().fields else [*headers]
        return extend_schema(name, parameters, request=body, summary=summary)(handler)

    return decorate


def answers(successes: dict[Any, Any], *errors: str) -> Callable[[Handler], Handler]:
    """Documents a call's serializer for each status, and its error codes beyond those of any call."""

    def decorate(handler: Handler) -> Handler:
        vars(handler).update(successes=successes, errors=errors)
        return handler

    return decorate


def header(name: str, description: str) -> OpenApiParameter:
    return OpenApiParameter(name, location=OpenApiParameter.HEADER, description=description)


IDEMPOTENCY_KEY = header("Idempotency-Key", "Send the same key with a retry, and nothing is made twice.")


def idempotency_key(request: Request) -> str:
    key = request.headers.get("Idempotency-Key", "").strip()
    if len(key) > LONGEST_KEY or not key.isprintable():
        raise InvalidFields(
            {"Idempotency-Key": _("Use at most {most} printable characters.", most=LONGEST_KEY)}
        )
    return key


class Endpoint(APIView):
    """Validates `query` and `body` as the method's `operation` says, before the method runs."""

    tag = ""
    query: dict[str, Any]
    body: dict[str, Any]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        # DRF's view, request and response refer to one another. Parted, they are freed at once with all that
        # they hold, and not much later by the garbage collector.
        if isinstance(response, Response):
            response.render()
            response.renderer_context.clear()  # type: ignore[attr-defined]
        self.request.parser_context.clear()
        vars(self).clear()
        return response

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        handler: Any = getattr(self, str(request.method).lower(), None)
        if not hasattr(handler, "query"):
            return  # It gets a 405, whatever it has sent.
        has_query = handler.query is not StrictSerializer or request.META.get("QUERY_STRING")
        self.query = validated(handler.query, request.query_params) if has_query else {}
        if request.method not in ("GET", "HEAD"):
            self.body = validated(handler.body, request.data)


class Public(Endpoint):
    permission_classes = (AllowAny,)


class AnyCaseUuid(UUIDConverter):
    """Django's own takes lower case alone, and Swift writes a UUID in capitals."""

    regex = UUIDConverter.regex.replace("a-f", "a-fA-F")


register_converter(AnyCaseUuid, "id")


def route(pattern: str, endpoint: type[Endpoint], tag: str) -> URLPattern:
    """In the pattern, `<id:name>` is a UUID. The tag is the heading that OpenAPI lists it under."""
    return path(pattern, endpoint.as_view(tag=tag))
