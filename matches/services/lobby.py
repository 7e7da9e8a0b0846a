"""Creating a match and filling its seats."""

import hashlib
from dataclasses import dataclass, field
from datetime import timedelta
from secrets import randbelow
from typing import Any

import orjson
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import User
from matches import invite_codes
from matches.models import UNFINISHED, IdempotencyKey, Invitation, Match, Seat
from matches.queries import lists
from matches.services import holidays, play
from matches.storage.store import locked
from matches.storage.table import Table
from president.core.errors import AppError
from president.engine import Rules

DEFAULT_TURN_SECONDS = 86_400
LOBBY_LIFETIME = timedelta(days=7)
# A stream opens with every unfinished match of its user, so their number needs a bound.
MOST_UNFINISHED = 5000


@dataclass(frozen=True)
class Setup:
    """What the creator of a match asks for."""

    ruleset: str
    players: int
    options: dict[str, Any] = field(default_factory=dict)
    bots: list[str] = field(default_factory=list)
    turn_seconds: int = DEFAULT_TURN_SECONDS
    open: bool = False
    name: str = ""
    hints: bool = False

    @property
    def digest(self) -> str:
        # Without a name or hints it is as 0.1.0 stored it.
        asked = {key: value for key, value in vars(self).items() if value or key not in ("name", "hints")}
        return hashlib.sha256(orjson.dumps(asked, option=orjson.OPT_SORT_KEYS)).hexdigest()


@transaction.atomic(savepoint=False)
def create(users: list[User], setup: Setup, *, among_strangers: bool = False) -> Table:
    with locked(create_match(setup).uuid) as table:
        table.match.among_strangers = among_strangers or setup.open
        for seat, user in zip(table.seats, users, strict=False):
            sit(table, seat, user)
    return table


@transaction.atomic
def host(user: User, setup: Setup) -> Table:
    require_may_play(user)
    return create([user], setup)


def create_once(user: User, setup: Setup, key: str) -> Table:
    """Create a match, or find the one that this key already made."""
    used_keys = IdempotencyKey.objects.filter(user=user, key=key).select_related("match")
    used = used_keys.first()
    if used is None:
        try:
            with transaction.atomic():
                table = host(user, setup)
                IdempotencyKey.objects.create(user=user, key=key, digest=setup.digest, match=table.match)
                return table
        except IntegrityError:  # The same request was sent twice at once, and the other came first.
            used = used_keys.first()
            if used is None:
                raise
    if used.digest != setup.digest:
        raise AppError("idempotency_key_reused")
    return Table.read(used.match.uuid)


def join(user: User, invite_code: str) -> Table:
    with locked(lists.by_invite_code(invite_code)) as table:
        admit(table, user)
    return table


def admit(table: Table, user: User) -> None:
    """Give the user a seat, unless they already have one."""
    if table.find_seat(user):
        return
    seat = seat_for(table, user)
    require_may_play(user)
    if own := table.match.invitations.filter(user=user).first():
        own.state = Invitation.State.ACCEPTED
        own.save()
        list_invited(table)
    if own is None or own.seat != seat.number:
        table.match.previous_places = None  # Titles carry only among the same players.
    sit(table, seat, user)


def seat_for(table: Table, user: User) -> Seat:
    """The seat that a newcomer would get: their own in a rematch, or else one that is kept for nobody."""
    if table.match.started_at:
        raise AppError("match_full")
    table.require_unfinished()
    if Match.objects.filter(pk=table.match.pk, pk__in=lists.closed_to(user)).exists():
        raise AppError("cannot_join")
    old_seats = {each.seat: each for each in table.match.invitations.all()}
    empty = [(seat, old_seats.get(seat.number)) for seat in table.seats if seat.is_empty]
    own = [seat for seat, invited in empty if invited and invited.user_id == user.pk]
    free = [seat for seat, invited in empty if not invited or invited.state != Invitation.State.PENDING]
    if not own and not free:
        raise AppError("match_full.kept")
    return (own or free)[0]


def list_invited(table: Table) -> None:
    """Call this after any change to a lobby's invitations, so that its views show it."""
    absent = table.match.invitations.exclude(state=Invitation.State.ACCEPTED).select_related("user")
    table.match.invited = [
        {"user_id": str(each.user_id), "name": each.user.name, "seat": each.seat, "state": each.state}
        for each in absent.order_by("pk")
    ]


def require_may_play(user: User) -> None:
    """Every way to a table asks this. The lock keeps the answer true until the transaction ends."""
    if not User.objects.lock(user.pk, is_active=True):  # Disabled or deleted since their token was checked.
        raise AppError("invalid_token")
    if Seat.objects.filter(user=user, status__in=UNFINISHED).count() >= MOST_UNFINISHED:
        raise AppError("too_many_matches", most=MOST_UNFINISHED)


def create_match(setup: Setup) -> Match:
    """Store a match with bots in the last seats and the other seats empty."""
    rules = Rules.of(setup.ruleset, setup.players, setup.options)
    people = people_beside(len(setup.bots), setup.players)
    return insert_match(
        rules,
        [""] * people + setup.bots,
        first_seat=randbelow(setup.players),
        turn_seconds=setup.turn_seconds,
        is_open=setup.open,
        name=setup.name,
        hints=setup.hints,
    )


def people_beside(bots: int, players: int) -> int:
    if bots >= players:
        raise AppError("invalid.bots", field="bots", players=players, room=players - 1)
    return players - bots


def insert_match(rules: Rules, bots: list[str], **fields: Any) -> Match:
    """`bots` has a level for each seat, or an empty string where a person is to sit."""
    fields |= {
        "ruleset": rules.ruleset,
        "options": rules.options.as_dict(),
        "players": rules.players,
        "rated": not any(bots) and not fields.get("hints") and _can_be_rated(rules),
        "expires_at": timezone.now() + LOBBY_LIFETIME,
    }
    is_new = False
    while not is_new:
        match, is_new = Match.objects.get_or_create(invite_code=invite_codes.draw(), defaults=fields)
    Seat.objects.bulk_create(Seat(match=match, number=number, bot=bot) for number, bot in enumerate(bots))
    return match


def _can_be_rated(rules: Rules) -> bool:
    """Any number of rounds will do, but not an endless match, whose host could end it while ahead."""
    rounds = rules.options.rounds
    return rounds is not None and rules == Rules.of(rules.ruleset, rules.players, {"rounds": rounds})


def sit(table: Table, seat: Seat, user: User) -> None:
    seat.give_to(user)
    holidays.bring_to_seat(table, seat, user)
    seat.auto_pass = user.auto_pass
    if not any(other.is_empty for other in table.seats):
        play.start(table)
