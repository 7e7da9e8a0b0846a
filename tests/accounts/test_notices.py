import email
import email.policy
import re
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller

from accounts import tasks
from accounts.models import Notice, User
from accounts.notices import sender
from tests.support.delivery import BODY, LINK, TITLE, deliver, later, queue_for
from tests.support.races import race
from tests.support.servers import free_port


class MailServer:
    def __init__(self):
        self.mails = []
        self.refusal = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def smtp(settings):
    controller = Controller(MailServer(), "127.0.0.1", free_port(), server_hostname="localhost")
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = controller.hostname, controller.port
    controller.start()
    yield controller.handler
    controller.stop()


@pytest.fixture
def user(db, game):
    return User.objects.create_user("Ana", email="ana@example.org", email_verified=True)


def test_a_notice_is_mailed_once_with_its_link(user, smtp):
    queue_for(user)
    deliver()
    with later(timedelta(days=1)):
        deliver()

    [mail] = smtp.mails
    assert (mail["To"], mail["Subject"]) == ("ana@example.org", TITLE)
    assert mail.get_content().splitlines()[:3] == [TITLE, BODY, LINK]
    assert Notice.objects.get().status == "sent"


@pytest.mark.parametrize("state", [{"email_verified": False}, {"is_active": False}])
def test_someone_out_of_reach_gets_nothing_queued_or_sent(user, state, mailoutbox):
    queue_for(user)
    User.objects.update(**state)
    queue_for(User.objects.get())
    deliver()

    assert (Notice.objects.get().status, mailoutbox) == ("outdated", [])


def test_a_notice_that_no_longer_holds_is_not_sent(user, game, mailoutbox):
    game.still_holds.return_value = False
    queue_for(user)
    deliver()

    assert (Notice.objects.get().status, mailoutbox) == ("outdated", [])


def test_a_name_stays_text_and_reaches_no_header(user, smtp):
    queue_for(user, rival="李 {round} =?utf-8?q?x?=\r\nBcc: eve@example.org")
    deliver()

    [mail] = smtp.mails
    assert (mail["Bcc"], mail["Subject"]) == (None, TITLE)
    assert "李 {round} =?utf-8?q?x?=" in mail.get_content()


def test_a_passing_refusal_is_tried_again_after_a_wait(user, smtp):
    smtp.refusal = "451 Try later"
    queue_for(user)
    deliver()
    assert "Try later" in Notice.objects.get().error

    smtp.refusal = None
    deliver()
    assert not smtp.mails
    with later(sender.RETRY_WAITS[0] * 1.1):
        deliver()
    assert len(smtp.mails) == 1


def test_a_permanent_refusal_is_not_tried_again(user, smtp):
    smtp.refusal = "550 No such user"
    queue_for(user)
    deliver()

    assert Notice.objects.values_list("status", "due_at").get() == ("failed", None)


def test_a_notice_is_given_up_after_its_last_retry(user, smtp):
    smtp.refusal = "451 Try later"
    queue_for(user)
    for day in range(12):
        with later(timedelta(days=day)):
            deliver()

    assert Notice.objects.values_list("status", "attempts").get() == ("failed", 8)


def test_a_notice_whose_worker_died_is_sent_when_its_lease_ends(user, game, mailoutbox):
    queue_for(user)
    game.still_holds.side_effect = [SystemExit, True]
    with pytest.raises(SystemExit):
        sender.deliver_due()

    deliver()
    assert not mailoutbox
    with later(sender.LEASE):
        deliver()
    assert len(mailoutbox) == 1


@pytest.mark.parametrize(("days", "kept"), [(29, True), (30, False)])
def test_notices_are_kept_for_thirty_days(user, days, kept):
    queue_for(user)
    with later(timedelta(days=days)):
        tasks.sweep_old()

    assert Notice.objects.exists() is kept


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_workers_that_race_send_each_notice_once(user, mailoutbox):
    for number in range(20):
        queue_for(user, rival=f"{number:02}")

    race(*[deliver] * 4)

    names = [name for mail in mailoutbox for name in re.findall(r"match with (\d+)", mail.body)]
    assert sorted(names) == [f"{number:02}" for number in range(20)]
