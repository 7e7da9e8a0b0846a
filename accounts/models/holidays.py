from datetime import datetime, timedelta
from typing import ClassVar, NamedTuple

from django.db import models

from accounts.models.users import User

ALLOWANCE = timedelta(days=30)
YEAR = timedelta(days=365)


class Balance(NamedTuple):
    away_until: datetime | None
    left: timedelta
    """What remains of the allowance once the present holiday has run its course."""


class HolidayManager(models.Manager["Holiday"]):
    def balance(self, user: User, now: datetime) -> Balance:
        """The year is the last 365 days, so that no date renews the allowance in the middle of a holiday."""
        recent = list(self.filter(user=user, ends_at__gt=now - YEAR))
        spent = sum((each.ends_at - max(each.began_at, now - YEAR) for each in recent), timedelta())
        ends = [each.ends_at for each in recent if each.ends_at > now and not each.cut_short]
        return Balance(max(ends, default=None), max(ALLOWANCE - spent, timedelta()))


class Holiday(models.Model):
    """A time for which a player's clock stops in every slow match. Coming back early shortens it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="holidays")
    began_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    # So that it stays over if the server's clock is stepped back to before its end.
    cut_short = models.BooleanField(default=False)

    objects: ClassVar[HolidayManager] = HolidayManager()

    def __str__(self) -> str:
        return f"Holiday until {self.ends_at:%Y-%m-%d}"
