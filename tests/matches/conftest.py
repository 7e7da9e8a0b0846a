from datetime import timedelta

import pytest
from django.db import connection
from django.db.models.signals import post_save
from django.utils import timezone

from accounts.models import Notice, User
from accounts.notices import sender
from matches import tasks
from matches.models import Heartbeat, Round
from matches.services import lobby
from president.engine import Game
from tests.support.client import Api
from tests.support.tables import ok, play_out, sit_down

NAMES = ["Ana", "Ben", "Cem", "Dana", "Eva", "Finn"]
ACCOUNT = {"email": "ana@example.org", "password": "a long password"}


@pytest.fixture
def deals(monkeypatch):
    """`deals("3C 4C / 5D / 6H")` fixes the next deal, and makes seat 0 the first seat."""
    fixed, shuffle = [], Game.shuffle
    monkeypatch.setattr(Game, "shuffle", lambda game, rng: fixed[0] if fixed else shuffle(game, rng))
    monkeypatch.setattr(lobby, "randbelow", lambda players: 0)

    def used(**_):  # Not at the shuffle, which a move repeats when it finds that it needs the lock.
        del fixed[:1]

    post_save.connect(used, Round)
    yield lambda *rounds: fixed.extend([hand.split() for hand in deal.split("/")] for deal in rounds)
    post_save.disconnect(used, Round)


@pytest.fixture
def people(guest):
    """`people(3)` is three signed-in clients, each with a verified address."""

    def make(count):
        clients = [guest(name) for name in NAMES[:count]]
        for user in (client.user for client in clients):
            user.email, user.email_verified = f"{user.name.lower()}.{user.pk.hex[:6]}@example.org", True
            user.save()
        return clients

    return make


@pytest.fixture
def account(api):
    """A client signed in to the account that `ACCOUNT` logs in to."""
    session = ok(api.post("/auth/register", ACCOUNT | {"name": "Eva"}), 201)
    return Api(User.objects.get(pk=session["user"]["id"]), session["token"])


@pytest.fixture
def table(people, deals):
    """`ana, ben, cem = table("3C 4C / 5D / 6H")` starts a match with these deals, a round each."""

    def start(*rounds, **body):
        deals(*rounds)
        seats = rounds[0].count("/") + 1 if rounds else body.get("players", 3)
        return sit_down(people(seats - len(body.get("bots", []))), **body)

    return start


@pytest.fixture
def wait(time_machine, settings):
    """`wait(hours=3)` lets time pass with the sweeps running, or with `outage=True` without them."""
    settings.EMAIL_WAIT = timedelta()
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)

    def let_pass(outage=False, **duration):
        Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
        time_machine.shift(timedelta(**duration))
        if not outage:
            Heartbeat.objects.update(at=timezone.now())
        tasks.sweep()
        tasks.sweep_bots()
        sender.deliver_due()

    return let_pass


@pytest.fixture
def told(mailoutbox):
    """`told(ana)` is the titles of the notices that Ana has been mailed. Each has a paragraph of its mail."""
    return lambda player: [
        paragraph.splitlines()[0]
        for mail in mailoutbox
        if mail.to == [player.user.email]
        for paragraph in mail.body.split("\n\n")[:-1]
    ]


@pytest.fixture
def finished(table):
    """Ana, Ben and Cem, who have finished a match in that order."""

    def finish(**body):
        players = table("3C / 4C / 5C 6C", **({"options": {"rounds": 1}} | body))
        play_out(*players)
        return players

    return finish


@pytest.fixture
def queued():
    """`queued(ana, "your_turn")` counts the notices of that kind that have been written for Ana."""
    return lambda player, kind: Notice.objects.filter(user=player.user, kind=kind).count()


@pytest.fixture(
    params=[
        "locked",
        pytest.param("lock-free", marks=[pytest.mark.postgres, pytest.mark.django_db(transaction=True)]),
    ]
)
def both_move_paths(request, db):
    """Inside a test's transaction a move takes the lock. In production on Postgres it first tries without."""
    assert connection.in_atomic_block == (request.param == "locked")
