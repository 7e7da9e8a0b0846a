"""Putting notices in the outbox, which is the `Notice` table. `sender` takes them out."""

import logging
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import tasks
from accounts.models import Destination, Notice, User
from accounts.notices.channels import ACCOUNT, CHANNELS, EMAIL
from accounts.notices.emails import AccountEmail
from accounts.notices.kinds import KINDS
from president.core.tasks import enqueue_on_commit

logger = logging.getLogger(__name__)


def notify(user: User, kind: str, topic: str, link: str, params: dict[str, Any], *, stamp: int = 0) -> None:
    """Queue a notice, in the caller's transaction, for everywhere that the user wants it."""
    notify_each({user: params}, kind, topic, link, stamp=stamp)


def notify_each(params: dict[User, dict[str, Any]], kind: str, topic: str, link: str, *, stamp: int) -> None:
    """The same for several users at once, each with their own params."""
    now, users = timezone.now(), {user.pk: user for user in params if user.is_active}

    def new(user: User, **where: Any) -> Notice:
        return Notice(user=user, kind=kind, topic=topic, link=link, params=params[user], stamp=stamp, **where)

    destinations = Destination.objects.filter(user__in=users).values_list("user", "pk", "channel")
    notices = [
        new(users[user], channel=name, destination_id=pk, due_at=now) for user, pk, name in destinations
    ]
    mail_at = now + settings.EMAIL_WAIT
    notices += [new(user, channel=EMAIL, due_at=mail_at) for user in users.values() if user.email_verified]
    wanted = [notice for notice in notices if CHANNELS[notice.channel].is_wanted(notice)]
    Notice.objects.bulk_create(wanted)
    if not KINDS[kind].waits_for_sweep and any(notice.due_at == now for notice in wanted):
        enqueue_on_commit(tasks.deliver)


def queue_email(user: User, email: AccountEmail) -> None:
    """Queue a mail about the account. It is due at once, and no preference stops it."""
    Notice.objects.create(user=user, channel=ACCOUNT, kind=email.name, topic=getattr(user, email.to), stamp=0)
    enqueue_on_commit(tasks.deliver)


@transaction.atomic
def retry(notices: QuerySet[Notice], by: User) -> list[Notice]:
    """Queue the failed ones among these again, and return them. Each is checked again before it is sent."""
    failed = list(notices.filter(status=Notice.Status.FAILED))
    keys = [notice.pk for notice in failed]
    Notice.objects.filter(pk__in=keys, status=Notice.Status.FAILED).update(
        status=Notice.Status.PENDING, attempts=0, due_at=timezone.now()
    )
    logger.info("User %s queued failed notices again: %s", by.pk, keys)
    enqueue_on_commit(tasks.deliver)
    return failed
