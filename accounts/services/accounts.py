"""Making, changing and ending an account."""

import secrets
from datetime import time
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import signals, tasks
from accounts.models import Identity, Notice, Revocation, Token, User
from accounts.names import LONGEST_NAME
from accounts.notices.kinds import WAYS, optional_kinds
from accounts.services import devices
from president.core.errors import AppError
from president.core.i18n import N_, Deferred, speaking
from president.core.tasks import enqueue_on_commit

# Translators: Names for people who have chosen none. At most 40 characters, with the four digits.
GUEST, PLAYER = N_("Guest {number}"), N_("Player {number}")


def random_name(pattern: Deferred) -> str:
    return pattern(number=1000 + secrets.randbelow(9000))


@transaction.atomic
def create_guest(name: str | None = None, device_name: str = "") -> tuple[User, str]:
    user = User.objects.create_user(name or random_name(GUEST))
    return user, Token.objects.issue(user, device_name)


@transaction.atomic
def update(user: User, **changes: Any) -> None:
    """Write only these fields, so that a change made meanwhile to another one stands."""
    row = User.objects.filter(pk=user.pk)
    is_renamed = "name" in changes and not row.filter(name=changes["name"]).exists()
    if changes and not row.update(**changes):
        raise AppError("invalid_token.deleted")
    for field, value in changes.items():
        setattr(user, field, value)
    if is_renamed:
        signals.user_renamed.send(User, user=user)


def reset_name(user: User) -> None:
    with speaking(user.language):
        name = random_name(PLAYER)
    update(user, name=name)


def delete(user: User) -> None:
    if transaction.get_autocommit():  # Inside a transaction, every lock would be held to its end anyway.
        signals.user_leaving.send(User, user=user)
    with transaction.atomic():
        signals.user_deleting.send(User, user=user)
        devices.sign_out(user, user.tokens.all())
        unlink(user.identities.all())
        _keep_admin_log(user)
        user.delete()


def _keep_admin_log(user: User) -> None:
    """Django would delete a staff member's entries with them, so they move to a disabled placeholder."""
    if (entries := LogEntry.objects.filter(user=user)).exists():
        name = user.get_username()[:LONGEST_NAME]
        entries.update(user=User.objects.create_user(name, is_guest=False, is_staff=True, is_active=False))


@transaction.atomic
def disable(user: User) -> None:
    """The user's tokens are refused but kept, so that a guest who is enabled again can come back."""
    update(user, is_active=False)
    signals.user_disabled.send(User, user=user)
    devices.sign_out(user, user.tokens.none())  # This only closes their streams.


def unlink(identities: QuerySet[Identity]) -> None:
    """Delete these identities, and have the worker ask Apple to revoke their tokens."""
    for client_id, token in identities.exclude(refresh_token="").values_list("client_id", "refresh_token"):
        Revocation.objects.create(client_id=client_id, refresh_token=token)
        enqueue_on_commit(tasks.deliver)
    identities.delete()


@transaction.atomic
def set_preferences(user: User, **choices: Any) -> None:
    changes: dict[str, Any] = {f"{way}_kinds": _stored_kinds(choices[way]) for way in WAYS if way in choices}
    if "time_zone" in choices:
        changes["time_zone"] = choices["time_zone"]
    if "quiet_hours" in choices:
        hours: dict[str, time] = choices["quiet_hours"] or {}
        changes |= {"quiet_from": hours.get("start"), "quiet_until": hours.get("end")}
    update(user, **changes)
    # Deferred notices are checked again against the new quiet hours.
    user.notices.filter(status=Notice.Status.DEFERRED).update(due_at=timezone.now())


def _stored_kinds(chosen: list[str]) -> list[str] | None:
    """None where all are chosen, so that kinds added later are wanted too."""
    kinds = [kind for kind in optional_kinds() if kind in chosen]
    return None if kinds == optional_kinds() else kinds
