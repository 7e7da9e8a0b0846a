import uuid
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone

from accounts.names import LONGEST_NAME, canonical_email, folded, isolated, validate_name
from accounts.notices.kinds import optional_kinds
from accounts.quiet_hours import QuietHours
from president.core import i18n

SHORT_ID_LENGTH = 8


class UserQuerySet(models.QuerySet["User"]):
    def update(self, **fields: Any) -> int:
        if "name" in fields:
            fields["folded_name"] = folded(fields["name"])
        return super().update(**fields)


class UserManager(BaseUserManager["User"]):
    def get_queryset(self) -> UserQuerySet:
        return UserQuerySet(self.model, using=self._db)

    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "User":
        return self.create(name=name, password=make_password(password), **fields)

    def create_superuser(self, email: str, password: str | None = None, name: str = "Admin") -> "User":
        return self.create_user(name, password, email=email, is_staff=True, is_superuser=True)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=canonical_email(username or ""))

    def lock(self, pk: uuid.UUID, **conditions: Any) -> "User | None":
        """Lock the user's row until the transaction ends, and read it afresh, if it meets the conditions."""
        # Without `no_key` the lock would also hold up rows that only refer to the user.
        return self.select_for_update(no_key=True).filter(pk=pk, **conditions).first()


class User(AbstractBaseUser, PermissionsMixin):
    """A player. A guest has no e-mail address and no Apple or Google identity, only a token."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=LONGEST_NAME, validators=[validate_name])
    # For the admin's search. The databases' own case folding knows only some alphabets.
    folded_name = models.TextField(default="", editable=False)
    # Null when there is none, as the unique index would allow only one empty string.
    email = models.EmailField("e-mail address", unique=True, null=True)  # noqa: DJ001
    email_verified = models.BooleanField("e-mail verified", default=False)
    pending_email = models.EmailField("next e-mail address", blank=True, help_text="Not yet confirmed.")
    is_guest = models.BooleanField("guest", default=True, editable=False)
    auto_pass = models.BooleanField(default=False, help_text="The default for this player's new seats.")
    is_active = models.BooleanField("active", default=True, help_text="A disabled user's seats go to bots.")
    is_staff = models.BooleanField("staff", default=False, help_text="Staff can log in to this site.")
    created_at = models.DateTimeField(default=timezone.now, editable=False, db_index=True)

    # The kinds of notice wanted in each way. Null is all of them, those added later too.
    push_kinds = models.JSONField(null=True, editable=False)
    email_kinds = models.JSONField(null=True, editable=False)
    webhook_kinds = models.JSONField(null=True, editable=False)
    time_zone = models.CharField(max_length=64, default="UTC", editable=False)
    # Of notices and mail. It starts as that of the request that makes the user.
    language = models.CharField(max_length=16, default=i18n.language, editable=False)
    quiet_from = models.TimeField(null=True, editable=False)
    quiet_until = models.TimeField(null=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"

    class Meta:
        indexes = [
            models.Index(fields=["folded_name"], name="user_by_folded_name"),
            # For the admin's filters, where they pick a few from among many guests.
            models.Index(fields=["created_at"], condition=models.Q(is_staff=True), name="user_staff"),
            models.Index(fields=["created_at"], condition=models.Q(is_active=False), name="user_disabled"),
            models.Index(fields=["created_at"], condition=models.Q(is_guest=False), name="user_registered"),
            models.Index(
                fields=["created_at"], condition=models.Q(email_verified=True), name="user_verified"
            ),
        ]

    def __str__(self) -> str:
        """For staff, as many players can have one name."""
        return f"{isolated(self.name)} #{self.short_id}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.clean()
        self.folded_name = folded(self.name)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        # Storing one spelling is what makes the unique index blind to case.
        self.email = canonical_email(self.email or "") or None
        self.is_guest = self.is_guest and self.email is None

    @property
    def short_id(self) -> str:
        return self.pk.hex[:SHORT_ID_LENGTH]

    def get_username(self) -> str:
        """What the admin's history calls this user."""
        return self.email or self.name

    def get_short_name(self) -> str:
        return self.name

    @property
    def quiet_hours(self) -> QuietHours | None:
        return QuietHours.of(self.quiet_from, self.quiet_until, self.time_zone)

    def wanted(self, way: str) -> list[str]:
        """The kinds of notice that this user wants by `push`, `email` or `webhook`."""
        kinds: list[str] | None = getattr(self, f"{way}_kinds")
        return optional_kinds() if kinds is None else kinds


class Identity(models.Model):
    """An Apple or Google account that signs a user in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="identities")
    provider = models.CharField(max_length=10)
    subject = models.CharField(max_length=255)
    email = models.EmailField(blank=True, help_text="The address that the provider vouched for.")
    client_id = models.CharField(max_length=255)
    refresh_token = models.TextField(blank=True, help_text="Apple's, kept only so that it can be revoked.")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name_plural = "identities"
        constraints = [models.UniqueConstraint(fields=["provider", "subject"], name="one_user_an_identity")]

    def __str__(self) -> str:
        return self.provider.title()


class Revocation(models.Model):
    """A token of Apple's that has outlived its identity, kept until Apple has revoked it."""

    client_id = models.CharField(max_length=255)
    refresh_token = models.TextField()
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Revocation for {self.client_id}"
