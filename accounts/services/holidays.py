"""Going on holiday and coming back. Each second for which it stops the clocks comes out of the allowance."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts import signals
from accounts.models import Holiday, User
from accounts.models.holidays import YEAR
from president.core.errors import AppError
from president.core.times import next_whole_second


@transaction.atomic
def go_away(user: User, until: datetime) -> None:
    """Begin a holiday now, or move the end of the present one."""
    now = _lock(user)
    if until <= now:
        raise AppError("invalid.holiday_past", field="until")
    if until > (latest := _latest_end(user, now)):
        days, hours = divmod((latest - now) // timedelta(hours=1), 24)
        raise AppError("invalid.holiday_too_long", field="until", days=days, hours=hours)
    _set_end(user, now, until.astimezone(UTC))


@transaction.atomic
def come_back(user: User) -> None:
    _set_end(user, _lock(user), None)


def away_until(user: User) -> datetime | None:
    """For a new seat. No holiday changes until this transaction ends, so none can overlook that seat."""
    return Holiday.objects.balance(user, _lock(user)).away_until


def merge(guest: User, user: User) -> None:
    """The account has spent what the guest spent, and carries on their holiday as far as it can afford."""
    now, wanted = _lock(user), away_until(guest)
    _set_end(guest, now, None)
    guest.holidays.update(user=user)
    if wanted and (until := min(wanted, _latest_end(user, now))) > (away_until(user) or now):
        _set_end(user, now, until)


def _lock(user: User) -> datetime:
    """Returns the time at which the lock was got."""
    User.objects.lock(user.pk)
    return next_whole_second(timezone.now())


def _latest_end(user: User, now: datetime) -> datetime:
    balance = Holiday.objects.balance(user, now)
    return (balance.away_until or now) + balance.left


def _set_end(user: User, now: datetime, until: datetime | None) -> None:
    present = user.holidays.filter(ends_at__gt=now, cut_short=False)
    if not present.update(ends_at=until or now, cut_short=until is None):
        if until is None:
            return
        user.holidays.filter(ends_at__lte=now - YEAR).delete()
        user.holidays.create(began_at=now, ends_at=until)
    signals.holiday_changed.send(User, user=user, now=now, until=until)
