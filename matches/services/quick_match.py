"""Quick match: a ticket waits in the database until enough people want the same table, or its wait ends."""

import logging
import time
from dataclasses import asdict, dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Block, User
from matches.models import Ticket
from matches.services import lobby
from matches.services.clock import RETRY_AFTER_FAILURE
from president.engine import Rules

logger = logging.getLogger(__name__)

FILLED_A_SWEEP = 100
# The clock's sweep waits meanwhile, and would take a longer silence for an outage.
SECONDS_A_SWEEP = 1


@dataclass(frozen=True)
class Wish:
    ruleset: str
    players: int
    turn_seconds: int
    wait_seconds: int
    bot: str


def enter(user: User, wish: Wish, key: str) -> Ticket:
    """Replace the user's ticket, unless this is a retry of the request that made it."""
    Rules.of(wish.ruleset, wish.players)
    with transaction.atomic():
        User.objects.lock(user.pk)  # One request at a time.
        ticket = Ticket.objects.filter(user=user, idempotency_key=key).first() if key else None
        if ticket is None:
            lobby.require_may_play(user)
            withdraw(user)
            fill_at = timezone.now() + timedelta(seconds=wish.wait_seconds)
            ticket = Ticket.objects.create(user=user, fill_at=fill_at, idempotency_key=key, **asdict(wish))
    # After the commit, so that of two players who enter at once, at least one sees the other.
    _try_to_seat(ticket)
    return ticket


def withdraw(user: User) -> None:
    Ticket.objects.filter(user=user).delete()


def merge(guest: User, user: User) -> None:
    """A user has one ticket: the account's if it is still waiting, and otherwise the guest's."""
    theirs = Ticket.objects.filter(user=guest)
    if theirs.exists() and not Ticket.objects.filter(user=user, match=None).exists():
        withdraw(user)
        theirs.update(user=user)


def fill_overdue_tables() -> None:
    stop = time.monotonic() + SECONDS_A_SWEEP
    overdue = Ticket.objects.filter(match=None, fill_at__lte=timezone.now())
    for ticket in overdue.order_by("fill_at")[:FILLED_A_SWEEP]:
        try:
            _try_to_seat(ticket)
        except Exception:
            logger.exception("The sweep could not seat ticket %s", ticket.pk)
            overdue.filter(pk=ticket.pk).update(fill_at=timezone.now() + RETRY_AFTER_FAILURE)
        if time.monotonic() > stop:
            return


def _try_to_seat(ticket: Ticket) -> None:
    alike = Ticket.objects.filter(
        match=None, ruleset=ticket.ruleset, players=ticket.players, turn_seconds=ticket.turn_seconds
    )
    while alike.filter(pk=ticket.pk).exists():  # It goes round again if another table took one of the party.
        party = _party(ticket, alike)
        if len(party) < ticket.players:
            if ticket.fill_at > timezone.now():
                return
            # Whoever chose to wait longer for people goes on waiting.
            party = _party(ticket, alike.filter(wait_seconds__lte=ticket.wait_seconds))
        with transaction.atomic():
            tickets = alike.filter(pk__in=[each.pk for each in party])
            if len(tickets.select_for_update().order_by("pk")) == len(party):
                bots = [ticket.bot] * (ticket.players - len(party))
                setup = lobby.Setup(
                    ticket.ruleset, ticket.players, bots=bots, turn_seconds=ticket.turn_seconds
                )
                ticket.match = lobby.create([each.user for each in party], setup, among_strangers=True).match
                tickets.update(match=ticket.match)
                return


def _party(ticket: Ticket, waiting: QuerySet[Ticket]) -> list[Ticket]:
    """The ticket with those that have waited longest, and no block among them."""
    party = [ticket]
    while len(party) < ticket.players:
        users = [each.user_id for each in party]
        blocked = Block.objects.filter(user__in=users).values("blocked")
        blocking = Block.objects.filter(blocked__in=users).values("user")
        welcome = waiting.exclude(Q(user__in=users) | Q(user__in=blocked) | Q(user__in=blocking))
        if (other := welcome.select_related("user").order_by("pk").first()) is None:
            break
        party.append(other)
    return party
