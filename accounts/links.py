"""Signed links in mails. Each names a user, and works only while some of their fields stay as they were."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.core import signing
from django.urls import reverse
from django.utils.crypto import salted_hmac

from accounts.models import User


@dataclass(frozen=True, slots=True)
class Link:
    page: str
    tied_to: tuple[str, ...]
    valid_for: timedelta | None

    def url(self, user: User) -> str:
        # The token goes in the query, which the logs leave out.
        token = self._signer().sign(f"{user.pk.hex}.{self._fingerprint(user)}")
        return f"{settings.PUBLIC_URL}{reverse(self.page)}?token={token}"

    def addressee(self, token: str) -> User | None:
        """The link's user, unless it is forged or expired. The row is locked, so it `fits` only once."""
        try:
            pk, _ = self._signer().unsign(token.strip(), max_age=self.valid_for).split(".")
        except signing.BadSignature:
            return None
        return User.objects.lock(UUID(pk), is_active=True)

    def fits(self, token: str, user: User) -> bool:
        """Whether a token that is known to be genuine was made from these values of the user's fields."""
        return token.split(".")[1] == self._fingerprint(user)

    def _signer(self) -> signing.TimestampSigner:
        return signing.TimestampSigner(salt=self.page, sep=".")

    def _fingerprint(self, user: User) -> str:
        state = repr([getattr(user, field) for field in self.tied_to])
        return salted_hmac(self.page, state, algorithm="sha256").hexdigest()[:16]


VERIFY = Link("verify-email", ("email",), timedelta(days=7))
RESET = Link("reset-password", ("email", "password"), timedelta(hours=1))
CHANGE = Link("change-email", ("pending_email", "password"), timedelta(days=1))
UNSUBSCRIBE = Link("unsubscribe", ("email",), None)
