"""Which notices you get, in which way, and when. Webhooks belong to the user, and so outlast a logout."""

from datetime import time
from functools import cache
from typing import Any
from uuid import UUID
from zoneinfo import available_timezones

from django.core.validators import RegexValidator
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import fields
from accounts.api.authentication import SignedIn
from accounts.models import User
from accounts.notices.kinds import WAYS, optional_kinds
from accounts.services import accounts, devices
from president.api.endpoints import answers, operation
from president.api.pagination import PageQuery, paginate
from president.api.serializers import (
    OTHER_ID,
    SOME_TIME,
    Choice,
    Shape,
    StrictSerializer,
    Text,
    example,
    page_of,
)
from president.core.i18n import N_, _

SOME_PREFERENCES = {
    "push": ["your_turn", "reminder", "invitation", "over"],
    "email": ["reminder"],
    "webhook": [],
    "time_zone": "Europe/Lisbon",
    "quiet_hours": {"start": "22:30", "end": "07:00"},
}


def _clock() -> Text:
    return Text(
        validators=[RegexValidator("^([01]?[0-9]|2[0-3]):[0-5][0-9]$", N_("Give a time such as 22:30."))]
    )


def _kinds(way: str) -> serializers.ListField:
    return serializers.ListField(
        child=Choice(optional_kinds()),
        max_length=50,
        help_text=f"The notices sent {way}. Empty is none.",
    )


@cache
def _time_zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime"}}


class QuietHoursSerializer(StrictSerializer):
    """Pushes and mail wait until these hours end. They may span midnight.

    In a match with turns of an hour or more, their first ten hours also stop your clock.
    """

    start = _clock()
    end = _clock()

    def validate(self, attrs: dict[str, str]) -> dict[str, time]:
        hours = {name: time.fromisoformat(text.zfill(5)) for name, text in attrs.items()}
        if hours["start"] == hours["end"]:
            raise serializers.ValidationError(_("The start and the end must differ."))
        return hours


@example(SOME_PREFERENCES)
class PreferencesSerializer(StrictSerializer):
    push = _kinds("to your devices")
    email = _kinds("by e-mail")
    webhook = _kinds("to your webhooks")
    time_zone = Text(max_length=64, help_text="An IANA name, for quiet hours and the times in notices.")
    quiet_hours = QuietHoursSerializer(allow_null=True)

    def validate_time_zone(self, name: str) -> str:
        if known := _time_zones().get(name.lower()):
            return known
        raise serializers.ValidationError(_("Give a time zone's IANA name, such as Europe/Lisbon."))


@example(
    {"email": ["reminder"], "time_zone": "Europe/Lisbon", "quiet_hours": SOME_PREFERENCES["quiet_hours"]}
)
class PreferenceChangesSerializer(PreferencesSerializer):
    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for field in fields.values():
            field.required = False
        return fields


def preferences_of(user: User) -> dict[str, Any]:
    hours = None
    if user.quiet_from is not None:
        hours = {"start": f"{user.quiet_from:%H:%M}", "end": f"{user.quiet_until:%H:%M}"}
    return {way: user.wanted(way) for way in WAYS} | {"time_zone": user.time_zone, "quiet_hours": hours}


class Preferences(SignedIn):
    @operation("get_preferences", "Your preferences for notices")
    @answers({200: PreferencesSerializer})
    def get(self, request: Request) -> Response:
        return Response(preferences_of(self.user))

    @operation("update_preferences", "Change your preferences for notices", body=PreferenceChangesSerializer)
    @answers({200: PreferencesSerializer})
    def patch(self, request: Request) -> Response:
        """What you leave out stays as it is."""
        accounts.set_preferences(self.user, **self.body)
        return self.get(request)


class QuietHours(SignedIn):
    @operation("end_quiet_hours", "Turn quiet hours off")
    @answers({200: PreferencesSerializer})
    def delete(self, request: Request) -> Response:
        """The same as setting `quiet_hours` to null, for a client that leaves nulls out of its JSON."""
        accounts.set_preferences(self.user, quiet_hours=None)
        return Response(preferences_of(self.user))


SOME_URL = "https://example.org/president"
SOME_WEBHOOK = {"id": OTHER_ID, "url": SOME_URL, "created_at": SOME_TIME}


@example({"url": SOME_URL})
class NewWebhookSerializer(StrictSerializer):
    url = fields.url_to_post_to()


@example(SOME_WEBHOOK)
class WebhookSerializer(Shape):
    id = serializers.UUIDField()
    url = serializers.CharField(source="address")
    created_at = serializers.DateTimeField()


@example(SOME_WEBHOOK | {"secret": "whsec_YW4gZXhhbXBsZSwgbm90IGEgc2VjcmV0"})
class WebhookWithSecretSerializer(WebhookSerializer):
    secret = serializers.CharField(source="details.secret", help_text="For any Standard Webhooks library.")


class Webhooks(SignedIn):
    @operation("list_webhooks", "Your webhooks", query=PageQuery)
    @answers({200: page_of(WebhookSerializer)})
    def get(self, request: Request) -> Response:
        hooks = devices.webhooks(self.user)
        return Response(paginate(self, hooks, ["created_at", "id"], WebhookSerializer().to_representation))

    @operation("create_webhook", "Have your notices posted to a URL", body=NewWebhookSerializer)
    @answers({201: WebhookWithSecretSerializer}, "too_many_webhooks")
    def post(self, request: Request) -> Response:
        """The same URL again gives the same webhook and secret."""
        hook = devices.add_webhook(self.device(), self.body["url"])
        return Response(WebhookWithSecretSerializer(hook).data, 201, headers={"Cache-Control": "no-store"})


class Webhook(SignedIn):
    @operation("delete_webhook", "Remove a webhook")
    @answers({204: None}, "not_found")
    def delete(self, request: Request, id: UUID) -> Response:
        get_object_or_404(devices.webhooks(self.user), pk=id).delete()
        return Response(status=204)
