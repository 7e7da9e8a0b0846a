import hashlib
import secrets
import uuid
from typing import ClassVar

from django.db import models
from django.utils import timezone

from accounts.models.users import User
from president.db import statements

LONGEST_DEVICE_NAME = 200
LONGEST_ADDRESS = 2048  # In ASCII, that fits in an entry of a Postgres index.


USER = statements.Columns(User, "person")
# The active user, as `person`, who holds the token with a digest.
FROM_HOLDER = """
    FROM accounts_user person JOIN accounts_token token ON token.user_id = person.id
    WHERE token.digest = %s AND person.is_active
"""
HOLDER = f"SELECT {USER.sql} {FROM_HOLDER}"


class TokenManager(models.Manager["Token"]):
    def issue(self, user: User, name: str = "") -> str:
        """A new secret for one device. Only its digest is kept."""
        secret = secrets.token_urlsafe(32)
        self.create(user=user, name=name, digest=digest_of(secret))
        return secret

    def holder(self, secret: str) -> User | None:
        """The active user whom this secret signs in. It is a prepared statement, as every request runs it."""
        db = statements.database()
        found = statements.fetch(db, HOLDER, digest_of(secret))
        return USER.read(db, found[0]) if found else None

    def matching(self, secret: str) -> models.QuerySet["Token"]:
        return self.filter(digest=digest_of(secret))


def digest_of(secret: str) -> str:
    # A secret of 256 random bits cannot be guessed, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()


class Token(models.Model):
    """One signed-in device. It lasts until revoked: a guest has no other way back."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=LONGEST_DEVICE_NAME, blank=True, help_text="Its `User-Agent`.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[TokenManager] = TokenManager()

    def __str__(self) -> str:
        return f"Device signed in on {self.created_at:%Y-%m-%d}"


class Destination(models.Model):
    """Where notices go: a device's push registration, which ends with its token, or a user's webhook."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="destinations")
    device = models.OneToOneField(Token, models.CASCADE, null=True, related_name="push")
    channel = models.CharField(max_length=20)
    address = models.CharField(max_length=LONGEST_ADDRESS, help_text="A device token or a URL.")
    details = models.JSONField(default=dict, help_text="What else the channel needs, such as keys.")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["channel", "address"],
                condition=models.Q(device__isnull=False),
                name="one_user_a_push_address",
            )
        ]

    def __str__(self) -> str:
        return self.channel
