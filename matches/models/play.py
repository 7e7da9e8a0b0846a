"""The history of a match: its deals and moves. Rows are added and never changed."""

from django.db import models

from matches.models.document import DocumentField
from matches.models.match import Match
from president import engine


class Round(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds", db_index=False)
    number = models.SmallIntegerField()
    seq = models.IntegerField(help_text="The number of its first event.")
    hands = DocumentField(help_text="As dealt, before the swap.")
    dealt_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="round_numbered_once")]

    def __str__(self) -> str:
        return f"round {self.number}"


class Cause(models.IntegerChoices):
    """Who or what made a move. `queries/events.py` says which of these the other players are shown."""

    PERSON = 1
    BOT = 2
    FORCED_PASS = 3
    AUTO_PASS = 4
    STANDING_ORDER = 5
    TIMEOUT = 6
    PLAN = 7
    FORCED_LEAD = 8


# The moves that the person chose one by one, and so was there for.
OWN_CAUSES = (Cause.PERSON, Cause.STANDING_ORDER)
OWN_OR_PLANNED = (*OWN_CAUSES, Cause.PLAN)


class Move(models.Model):
    """Most of what a match stores. It belongs to the round whose `seq` comes last before its own."""

    pk = models.CompositePrimaryKey("match_id", "seq")
    made_at = models.DateTimeField()
    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    seq = models.IntegerField(help_text="The number of its first event.")
    version = models.IntegerField(null=True, help_text="The version that the player chose it from.")
    seat = models.SmallIntegerField()
    cause = models.SmallIntegerField(choices=Cause)
    action = models.CharField(max_length=4)
    cards = models.TextField(help_text="Separated by spaces.")
    plan = models.TextField(default="", help_text="The seat's plan, with the first move that it makes.")

    def __str__(self) -> str:
        return f"seat {self.seat}: {self.action}"

    def read(self, rules: engine.Rules) -> engine.Move:
        return rules.read_move(self.action, self.cards.split())
