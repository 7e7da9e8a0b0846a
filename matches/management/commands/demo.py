"""Made-up matches, played through the real services on a made-up clock.

The players are guests with no token, so nobody can sign in as one and no notice has anywhere to go. Every
table has a bot, so none is rated. Each is stored only once it is over, so a running server never sees a turn.
"""

import time
from datetime import datetime, timedelta
from random import Random
from typing import Any
from uuid import UUID, uuid5

from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from matches.models import Cause, Match, Seat
from matches.services import lobby, play
from matches.services.lobby import Setup
from matches.storage.store import locked
from matches.storage.table import Table
from president import bots

NAMES = ("Ana", "Ben", "Cem", "Dana", "Eva", "Finn", "Gus", "Hana")
NAMESPACE = UUID("5d0c1f0e-7a53-4c0b-9d43-6f2f5b1e8a27")
TURN_SECONDS = 3600
# A match holds SQLite's write lock while it is played. So no bot is `hard`, which thinks for long,
# and a running server is given a moment to write before each.
SECONDS_BETWEEN_MATCHES = 0.2
SETUPS = (
    Setup("scum", 10, {"rounds": 2}, ["easy", "normal"], TURN_SECONDS),
    Setup("spanish", 3, {"rounds": 3}, ["normal"], TURN_SECONDS),
    Setup("daifugo", 5, {"rounds": 3}, ["easy", "normal"], TURN_SECONDS),
    Setup("classic", 4, {}, ["normal"], TURN_SECONDS),
)
TIMEOUT_CHANCE = 0.01
ORDER_CHANCE = 0.3


class Command(BaseCommand):
    help = "Migrate, then add a few finished matches to review in the admin."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        tables = fill()
        for table in tables:
            self.stdout.write(f"Played {table.match}: {', '.join(str(seat.name) for seat in table.seats)}")
        if not tables:
            self.stdout.write("The demo matches are already here.")
        self.stdout.write("To watch them: `president createsuperuser`, `president serve`, and open /admin/.")


def fill() -> list[Table]:
    """Play those that are not here yet."""
    users, now = list(map(_player, NAMES)), timezone.now()
    played = set(Match.objects.filter(seats__user=users[0]).values_list("ruleset", flat=True))
    tables = []
    for index, setup in enumerate(SETUPS):
        if setup.ruleset not in played:
            time.sleep(SECONDS_BETWEEN_MATCHES)
            tables.append(play_through(setup, users, now - timedelta(days=len(SETUPS) + 1 - index)))
    return tables


def _player(name: str) -> User:
    key = uuid5(NAMESPACE, name)
    found = User.objects.filter(pk=key).first()
    return found or User.objects.create_user(name, id=key, auto_pass=name == "Ben")


@transaction.atomic
def play_through(setup: Setup, users: list[User], start: datetime) -> Table:
    rng = Random(setup.ruleset)
    with locked(lobby.create_match(setup).uuid) as table:
        table.now = table.match.created_at = start
        for seat, user in zip([seat for seat in table.seats if seat.is_empty], users, strict=False):
            lobby.sit(table, seat, user)
        while table.to_move:
            _take_turn(table, table.to_move[0], rng)
    return table


def _take_turn(table: Table, seat: Seat, rng: Random) -> None:
    view, version = table.game.view(seat.number), table.match.version
    if seat.deadline and view.phase == "play" and rng.random() < TIMEOUT_CHANCE:
        table.now = seat.deadline
        play.make(table, seat, bots.modest_move(view), Cause.TIMEOUT)
        return
    dealt = max(index for index, event in enumerate(table.new_events) if event.type == "dealt")
    seen = [event.seen_by(seat.number) for event in table.new_events[dealt:]]
    move = bots.choose(seat.bot or "normal", view, seen)
    if seat.bot:
        table.now += timedelta(seconds=rng.uniform(0.05, 0.3))
        play.make(table, seat, move, Cause.BOT)
        return
    table.now += timedelta(seconds=rng.uniform(2, 90))
    if move.action == "pass" and rng.random() < ORDER_CHANCE:
        seat.order = {"version": version, "action": "pass", "cards": []}
    play.make(table, seat, move, Cause.PERSON, version)
