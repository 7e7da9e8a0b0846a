"""A push about messages shares its topic with the match's other pushes, and must not displace them."""

from datetime import timedelta

import pytest

from accounts.notices.outbox import notify
from tests.support.delivery import LINK, MATCH, deliver, fates, later, tell


def tell_of_messages(client):
    notify(client.user, "message", MATCH, LINK, {"senders": ["Cy"]})
    deliver()


@pytest.mark.parametrize("channel", ["apns", "fcm", "web_push"])
def test_it_replaces_only_its_own_kind(guest, connect, channel):
    phone = connect(bo := guest(), channel)
    tell(bo), tell_of_messages(bo), tell_of_messages(bo)
    turn, first, second = phone.received
    assert turn["collapse"] != first["collapse"] == second["collapse"]
    assert first["topic"] == MATCH
    # These two providers keep one push for a phone that is offline.
    assert first["body"].endswith("That match is waiting for you.") == (channel != "web_push")


def test_a_turn_notice_that_is_retried_after_it_is_still_sent(guest, connect):
    connect(bo := guest(), "web_push").fail(500)
    tell(bo), tell_of_messages(bo)
    with later(timedelta(minutes=1)):
        deliver()
    assert fates() == ["sent", "sent"]


def test_a_browser_is_told_which_notification_to_replace(guest, connect):
    browser = connect(bo := guest(), "web_push")
    tell(bo), tell_of_messages(bo)
    assert [message["tag"] for message in browser.received] == [MATCH, f"{MATCH}/message"]
