"""Your own account: its settings, its password and its e-mail address."""

from typing import Any

from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import fields
from accounts.api.authentication import SignedIn
from accounts.models import Holiday, User
from accounts.services import accounts, credentials
from president.api.endpoints import Public, answers, operation
from president.api.serializers import SOME_ID, SOME_TIME, Boolean, Choice, Shape, StrictSerializer, example
from president.core import i18n
from president.core.limits import client_address
from president.core.times import next_whole_second

SOME_USER = {
    "id": SOME_ID,
    "name": "Ana",
    "email": "ana@example.org",
    "email_verified": True,
    "pending_email": None,
    "has_password": True,
    "is_guest": False,
    "auto_pass": False,
    "language": "en",
    "away_until": None,
    "away_seconds_left": 30 * 86_400,
    "created_at": SOME_TIME,
}


class Language(Choice):
    """A browser's own name for it will do, such as `es-MX`."""

    def to_internal_value(self, data: Any) -> Any:
        return (isinstance(data, str) and i18n.lookup(data)) or super().to_internal_value(data)


@example({"name": "Ana", "auto_pass": True})
class SettingsSerializer(StrictSerializer):
    name = fields.name(required=False)
    auto_pass = Boolean(required=False)
    language = Language(list(i18n.LANGUAGES), required=False, help_text="That of your notices and mail.")


class EmailOrNull(serializers.EmailField):
    def to_representation(self, value: str) -> Any:
        return value or None


@example(SOME_USER)
class UserSerializer(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()
    email = serializers.EmailField(
        allow_null=True, help_text="Null for a guest, and for some who use Apple or Google."
    )
    email_verified = serializers.BooleanField(help_text="Notices are mailed only to a verified address.")
    pending_email = EmailOrNull(allow_null=True, help_text="A new address whose link has yet to be opened.")
    has_password = serializers.BooleanField(source="has_usable_password")
    is_guest = serializers.BooleanField(help_text="A guest's token is their only way back.")
    auto_pass = serializers.BooleanField(help_text="The default for your new seats.")
    language = serializers.CharField(help_text="That of your notices and mail.")
    away_until = serializers.DateTimeField(allow_null=True, help_text="The end of your present holiday.")
    away_seconds_left = serializers.IntegerField(help_text="What is left of your 30 days, beyond that one.")
    created_at = serializers.DateTimeField()

    def to_representation(self, instance: User) -> dict[str, Any]:
        until, left = Holiday.objects.balance(instance, next_whole_second(timezone.now()))
        vars(instance).update(away_until=until, away_seconds_left=left.total_seconds())
        return super().to_representation(instance)


class Me(SignedIn):
    @operation("get_me", "Your account")
    @answers({200: UserSerializer})
    def get(self, request: Request) -> Response:
        return Response(UserSerializer(request.user).data)

    @operation("update_me", "Change your name or settings", body=SettingsSerializer)
    @answers({200: UserSerializer})
    def patch(self, request: Request) -> Response:
        accounts.update(self.user, **self.body)
        return self.get(request)

    @operation("delete_me", "Delete your account")
    @answers({204: None})
    def delete(self, request: Request) -> Response:
        """Bots take your seats, and the others play on. It cannot be undone."""
        accounts.delete(self.user)
        return Response(status=204)


@example({"password": fields.SOME_LOGIN["password"], "new_password": "the scum deals next"})
class PasswordChangeSerializer(StrictSerializer):
    password = fields.password(help_text="The present one.")
    new_password = fields.new_password()


@example({"email": fields.SOME_LOGIN["email"]})
class PasswordResetSerializer(StrictSerializer):
    email = fields.email()


@example(fields.SOME_LOGIN)
class EmailChangeSerializer(StrictSerializer):
    email = fields.email()
    password = fields.password(required=False, help_text="Required if you have one.")


class Password(SignedIn):
    @operation("change_password", "Change your password", body=PasswordChangeSerializer)
    @answers({204: None}, "wrong_password", "no_password", "rate_limited")
    def post(self, request: Request) -> Response:
        """Signs out your other devices."""
        old, new = self.body["password"], self.body["new_password"]
        credentials.change_password(self.device(), old, new, client_address(request))
        return Response(status=204)


class PasswordReset(Public):
    @operation("request_password_reset", "Mail a link that sets a new password", body=PasswordResetSerializer)
    @answers({204: None}, "rate_limited")
    def post(self, request: Request) -> Response:
        """The answer is the same whether or not the address has an account."""
        credentials.ask_for_reset(self.body["email"], client_address(request))
        return Response(status=204)


class EmailChange(SignedIn):
    @operation("change_email", "Change your e-mail address", body=EmailChangeSerializer)
    @answers({204: None}, "wrong_password", "guest", "rate_limited")
    def post(self, request: Request) -> Response:
        """Mails a link to the new address. The old one stands until that link is used."""
        email, password = self.body["email"], self.body.get("password", "")
        credentials.ask_to_change_email(self.device(), email, password, client_address(request))
        return Response(status=204)


class Verification(SignedIn):
    @operation("resend_verification", "Mail the verification link again")
    @answers({204: None}, "no_email", "already_verified", "rate_limited")
    def post(self, request: Request) -> Response:
        credentials.send_verification(self.user, client_address(request))
        return Response(status=204)
