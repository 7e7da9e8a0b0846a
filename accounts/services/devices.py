"""Signed-in devices, their push registrations, and webhooks."""

import secrets
from base64 import b64encode
from functools import partial
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from accounts import signals
from accounts.models import Destination, Token, User
from accounts.notices.channels import CHANNELS, WEBHOOK
from president.core.errors import AppError

MOST_WEBHOOKS = 5


@transaction.atomic
def sign_out(user: User, tokens: QuerySet[Token]) -> None:
    """Delete these tokens with their push registrations, and close the streams that lost access."""
    tokens.delete()
    transaction.on_commit(partial(signals.signed_out.send, User, user_id=user.pk), robust=True)


def lock_holder(device: Token) -> None:
    """Lock the device's user, and refuse if a password reset has signed it out since its request began."""
    User.objects.lock(device.user_id)
    if not Token.objects.filter(pk=device.pk).exists():
        raise AppError("invalid_token")


def register_push(device: Token, channel: str, address: str, **details: Any) -> None:
    """A push address belongs to one device, so any earlier registration of it is removed."""
    if not CHANNELS[channel].is_set_up:
        raise AppError("channel_unavailable", channel=channel)
    fields = {"user_id": device.user_id, "channel": channel, "address": address, "details": details}
    try:
        with transaction.atomic():
            Destination.objects.filter(
                ~Q(device=device), device__isnull=False, channel=channel, address=address
            ).delete()
            Destination.objects.update_or_create(device=device, defaults=fields)
    except IntegrityError:
        raise AppError("device_changed") from None


def webhooks(user: User) -> QuerySet[Destination]:
    return user.destinations.filter(channel=WEBHOOK)


@transaction.atomic
def add_webhook(device: Token, url: str) -> Destination:
    """The same URL again gives the same webhook, so a retry is safe."""
    lock_holder(device)
    user = device.user
    if hook := webhooks(user).filter(address=url).first():
        return hook
    if webhooks(user).count() >= MOST_WEBHOOKS:
        raise AppError("too_many_webhooks", most=MOST_WEBHOOKS)
    secret = f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"
    return user.destinations.create(channel=WEBHOOK, address=url, details={"secret": secret})
