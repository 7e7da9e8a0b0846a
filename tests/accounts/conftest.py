import re
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from ipaddress import ip_network
from unittest.mock import Mock

import pytest
from django.test import Client

from accounts import signals
from accounts.models import Notice, User
from accounts.notices import kinds
from accounts.notices.channels import web_push
from tests.support.client import Api
from tests.support.delivery import MATCH
from tests.support.fakes.apns import Apns
from tests.support.fakes.fcm import Fcm
from tests.support.fakes.sign_in import Apple, Google
from tests.support.fakes.web_push import WebPush
from tests.support.fakes.webhook import Webhook
from tests.support.tables import ok

SIGNALS = {
    "merge": signals.guest_merging,
    "release": signals.user_disabled,
    "leave": signals.user_leaving,
    "forget": signals.user_deleting,
    "signed_out": signals.signed_out,
}


@pytest.fixture
def game(monkeypatch):
    """A game that records what accounts ask of it. Every notice holds, and its match waits for the user."""
    recorder = Mock()
    recorder.still_holds.return_value = True
    recorder.waiting.return_value = {MATCH}
    for name in kinds.optional_kinds():
        monkeypatch.setitem(kinds.KINDS, name, replace(kinds.KINDS[name], holds=recorder.still_holds))
    monkeypatch.setattr(kinds.finding_waiting_topics, "send", lambda _, user: [(None, recorder.waiting())])
    for name, signal in SIGNALS.items():
        heard = Mock(return_value={"matches": []})
        recorder.attach_mock(heard, name)
        monkeypatch.setattr(
            signal, "send", lambda _, heard=heard, **values: [(None, heard(*values.values()))]
        )
    return recorder


@pytest.fixture(autouse=True)
def _mail_waits_for_nothing(settings):
    settings.EMAIL_WAIT = timedelta()


@pytest.fixture
def staff(db):
    client = Client()
    client.force_login(User.objects.create_superuser("root@example.org", "the scum deals next"))
    return client


@pytest.fixture
def credentials():
    return {"email": "ana@example.org", "password": "three of clubs leads"}


@pytest.fixture
def ana(api, credentials):
    """A client that has just registered."""
    session = api.post("/auth/register", credentials | {"name": "Ana"}).json()
    return Api(User.objects.get(pk=session["user"]["id"]), session["token"])


@pytest.fixture
def last_link(mailoutbox):
    return lambda: re.search(r"http\S+", mailoutbox[-1].body)[0]


@pytest.fixture
def verified_ana(ana, mailoutbox):
    User.objects.update(email_verified=True)
    Notice.objects.all().delete()
    ana.user.refresh_from_db()
    return ana


@pytest.fixture
def serve():
    """`serve(Fcm)` starts a fake for the length of the test."""
    with ExitStack() as stack:
        yield lambda fake: stack.enter_context(fake())


@pytest.fixture
def connect(serve, settings, game):
    """`connect(ana, "apns")` sets the server up for a new fake of that channel, and registers Ana with it."""
    settings.ALLOWED_NETWORKS = [ip_network("127.0.0.1")]

    def register(client, channel):
        fake = serve({"apns": Apns, "fcm": Fcm, "web_push": WebPush, "webhook": Webhook}[channel])
        web_push._tokens.clear()  # An earlier fake may have had the same port.
        if channel == "webhook":
            fake.secret = ok(client.post("/me/webhooks", {"url": fake.url}), 201)["secret"]
            return fake
        if channel == "apns":
            settings.APNS, settings.APNS_URL = fake.key.setting, fake.url
        if channel == "fcm":
            settings.FCM, settings.FCM_URL = fake.account, fake.url
        key = [ok(client.get("/server"))["vapid_public_key"]] if channel == "web_push" else []
        fake.registration = fake.install(*key)
        ok(client.put(*fake.registration), 204)
        return fake

    return register


@pytest.fixture
def google(serve, settings):
    fake = serve(Google)
    settings.GOOGLE_CLIENT_IDS, settings.GOOGLE_KEYS_URL = ["ios.apps.example.org", fake.client], fake.url
    return fake


@pytest.fixture
def apple(serve, settings):
    fake = serve(Apple)
    settings.APPLE_SIGN_IN, settings.APPLE_URL = fake.key.setting, fake.url
    settings.APPLE_CLIENT_IDS = [fake.client]
    return fake
