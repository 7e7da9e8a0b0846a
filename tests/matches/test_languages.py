"""Each person is told of a match in their own language, whoever made the move."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connections

from accounts.models import Notice
from accounts.notices.channels import APNS, Payload
from matches.queries import messages
from matches.stream import bus, reads
from matches.stream.listener import HEARTBEAT, Listener
from president.core.i18n import PSEUDO, speaking
from tests.support.pseudo import ASK, english_in
from tests.support.tables import ok

DEAL = "3C 9C / 4C 7C / 5C 10C"
NAMES = ("Ana", "Ben", "Cem")


def test_each_language_has_its_own_etag(table):
    ana, _ = table(DEAL, bots=["easy"])
    english = ana.api.get(ana.path)
    other = ana.api.get(ana.path, headers=ASK | {"If-None-Match": english["ETag"]})
    assert (ok(english)["seats"][2]["name"], ok(other)["seats"][2]["name"]) == ("Bot 3", "⟦Ɓóţ 3⟧")

    unchanged = ana.api.get(ana.path, headers=ASK | {"If-None-Match": other["ETag"]})
    assert (unchanged.status_code, unchanged["Vary"]) == (304, "Accept-Language")


def test_a_refusal_has_the_values_of_its_sentence(table):
    ana, _, _ = table(DEAL)
    refused = ok(ana.api.post(f"{ana.path}/moves", ana.body("play", "4C"), headers=ASK), 422)
    assert (refused["code"], english_in(refused["detail"])) == ("cards_not_held", [])
    assert refused["params"] == {"cards": ["4C"], "hand": ["3C", "9C"]}


def test_the_rules_follow_each_request_s_language(table):
    ana, *_ = table(players=4, ruleset="spanish")

    def words(language):
        paths = ("/rulesets", f"{ana.path}/rules")
        form, rules = (ok(ana.api.get(path, headers={"Accept-Language": language})) for path in paths)
        assert (form["results"][0]["name"], rules["options"]["opening_card"]) == ("classic", "2O")
        return [
            form["results"][0]["label"],
            form["options"][0]["meaning"],
            form["decks"][1]["card_names"]["10O"],
            rules["label"],
            rules["title_names"]["scum"],
            rules["rules"][0]["text"],
        ]

    english = words("en")
    assert english[2:5] == ["sota of oros", "Spanish", "Scum"]
    assert [text for text in words(PSEUDO) if not text.startswith("⟦")] == []
    assert words("en") == english


def test_a_notice_is_worded_when_it_is_sent_in_its_readers_language(wait, table, mailoutbox):
    ana, ben = table(DEAL, bots=["easy"])
    ok(ana.api.post(f"{ana.path}/moves", ana.body("play", "3C"), headers={"Accept-Language": "ja"}))
    ok(ben.api.patch("/me", {"language": PSEUDO}))
    wait(minutes=5)

    mail = [mail for mail in mailoutbox if mail.to == [ben.user.email]][-1]
    assert "Ana και ⟦Ɓóţ 3⟧" in mail.body
    assert english_in(f"{mail.subject} {mail.body}", *NAMES) == []
    notice = Notice.objects.filter(user=ben.user, kind="your_turn").last()
    assert "with Ana and Bot 3." in notice.body  # As the admin shows it.
    notice.channel = APNS
    assert english_in(" ".join(Payload([notice], {"another"}).alert.values()), *NAMES) == []


@pytest.mark.django_db(transaction=True)
def test_each_stream_has_its_own_language(table, monkeypatch):
    threads, published, rereads, latest = ThreadPoolExecutor(1), [], [], reads.latest
    monkeypatch.setattr(reads, "_threads", threads)
    monkeypatch.setattr(reads, "latest", lambda *args: rereads.append(args) or latest(*args))
    monkeypatch.setattr(bus, "publish", published.append)
    ana, ben = table(DEAL, bots=["easy"])
    listeners = []
    for code in ("en", PSEUDO):
        with speaking(code):
            listeners.append(Listener(ben.user, None))
    streams = [listener.frames() for listener in listeners]

    async def heard(frames):
        found = []
        while (frame := await anext(frames)) != HEARTBEAT:
            found.append(json.loads(frame.partition(b"data: ")[2]))
        return [each["view"]["seats"][2]["name"] if "view" in each else each["text"] for each in found]

    with asyncio.Runner() as runner:
        assert [runner.run(heard(each)) for each in streams] == [["Bot 3"], ["⟦Ɓóţ 3⟧"]]
        ok(ana.api.post(f"{ana.path}/moves", ana.body("play", "3C"), headers={"Accept-Language": "ja"}))
        change = published[-1][str(ben.user.pk)]
        ok(ana.post("messages", {"phrase": "oops"}), 201)
        for listener in listeners:
            listener.put(change)
            listener.hear(messages.said_within([ben.user.pk], timedelta(minutes=1))[ben.user.pk])
            listener.put(HEARTBEAT)
        assert [runner.run(heard(each)) for each in streams] == [["Bot 3", "Oops!"], ["⟦Ɓóţ 3⟧", "⟦Óóþš!⟧"]]
    threads.submit(connections.close_all).result()
    assert len(rereads) == 1  # The newest stream's change came ready.
