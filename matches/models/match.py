from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.names import LONGEST_NAME
from matches.models.document import DocumentField
from president.db.tracked import TrackedModel
from president.engine import Rules


class Status(models.TextChoices):
    WAITING = "waiting"
    ACTIVE = "active"
    FINISHED = "finished"
    CANCELLED = "cancelled"


UNFINISHED = (Status.WAITING, Status.ACTIVE)


class Match(TrackedModel):
    """A table and the present state of its game. Its row is the lock on everything that belongs to it."""

    uuid = models.UUIDField("id", default=uuid4, unique=True, editable=False)
    status = models.CharField(max_length=9, choices=Status, default=Status.WAITING)
    invite_code = models.CharField(max_length=6, unique=True)
    name = models.CharField(max_length=LONGEST_NAME, default="", blank=True)
    is_open = models.BooleanField("open", default=False, help_text="Listed for anyone to join.")
    among_strangers = models.BooleanField(
        default=False, help_text="Open, from quick match, or a rematch of either. Its talk is fixed phrases."
    )
    rated = models.BooleanField(default=False)
    hints = models.BooleanField(default=False, help_text="Everyone may ask for hints, so it is not rated.")
    host = models.SmallIntegerField(default=0, help_text="The host's seat.")

    ruleset = models.CharField(max_length=20)
    options = DocumentField(help_text="Every option, so that a change to a ruleset cannot change a match.")
    players = models.SmallIntegerField()
    first_seat = models.SmallIntegerField()
    previous_places = DocumentField(null=True, help_text="Places carried over from an earlier match.")
    turn_seconds = models.IntegerField(null=True, help_text="Empty when the match has no clock.")

    version = models.IntegerField(default=0, help_text="The number of the last event.")
    revision = models.IntegerField(default=0, help_text="Counts changes of any kind, to put them in order.")
    trick_began = models.IntegerField(default=0, help_text="The version at which this trick began.")
    ranks_since = models.IntegerField(
        null=True, help_text="The version at which play opened, or the order of the ranks last changed."
    )
    last_message = models.IntegerField(default=0, help_text="The number of the last message.")
    recap = DocumentField(null=True, help_text="This round's swap and skips, which views show.")
    snapshot = DocumentField(null=True, help_text="The engine's state, with every hand.")

    invited = DocumentField(
        null=True, help_text="A lobby's invitations as its view shows them, copied so that it needs no query."
    )
    cancel_declined_by = models.SmallIntegerField(null=True, help_text="The seat that last said no to it.")
    rematch = models.UUIDField(null=True, help_text="The id of the match that follows this one.")

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    active_at = models.DateTimeField(
        default=timezone.now, help_text="The last move, arrival, leaving or end."
    )
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True, help_text="When it is cancelled unless play goes on.")

    class Meta:
        verbose_name_plural = "matches"
        permissions = [("view_hands_in_play", "Can see the hands of a match that is still in play")]
        indexes = [
            models.Index(fields=["status", "created_at"], name="match_by_status"),
            models.Index(fields=["ruleset", "created_at"], name="match_by_ruleset"),
            models.Index(fields=["id"], condition=Q(status="waiting", is_open=True), name="match_open"),
            models.Index(fields=["expires_at"], condition=Q(expires_at__isnull=False), name="match_expiring"),
        ]

    def __str__(self) -> str:
        return f"{self.ruleset} match {self.invite_code}"

    @property
    def rules(self) -> Rules:
        return Rules.stored(self.ruleset, self.players, self.options)

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def link(self) -> str:
        return f"{settings.PUBLIC_URL}/matches/{self.uuid}"

    @property
    def invite_link(self) -> str:
        return f"{settings.PUBLIC_URL}/join/{self.invite_code}"


class IdempotencyKey(models.Model):
    """The key that a match was created under, so that a retry finds it again."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=255)
    digest = models.CharField(
        max_length=64, help_text="Tells a retry from another request with the same key."
    )
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="idempotency_key_used_once")]

    def __str__(self) -> str:
        return self.key


class Heartbeat(models.Model):
    """One row: when the sweep last ran. A gap in it is an outage."""

    # The sweep runs every second, so a longer silence than this is an outage.
    OUTAGE = timedelta(seconds=3)

    at = models.DateTimeField()
    resumed_at = models.DateTimeField(null=True, help_text="When the last outage ended.")

    def __str__(self) -> str:
        return f"last swept at {self.at}"
