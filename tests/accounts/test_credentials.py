"""Changing and resetting a password, and changing an address."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from accounts.api.authentication import SignedIn
from accounts.models import Destination, Identity, Notice, User
from accounts.services import credentials as service
from tests.support.client import Api
from tests.support.delivery import deliver, later
from tests.support.tables import ok, refusal

NEW = "the scum deals next"


@pytest.fixture
def mailed(last_link):
    """`mailed(response)` is the link that a call caused to be mailed."""
    return lambda response: (ok(response, 204), deliver(), last_link())[-1]


def ask_for_reset(email="ana@example.org"):
    return Api().post("/auth/password-reset", {"email": email})


def logs_in(credentials, **changes):
    return Api().post("/auth/login", credentials | changes).status_code == 200


def test_changing_the_password_needs_the_old_one_and_signs_out_the_other_devices(ana, api, credentials, game):
    tablet = Api(token=ok(api.post("/auth/login", credentials))["token"])
    change = {"password": credentials["password"], "new_password": NEW}
    assert refusal(ana.post("/me/password", change | {"password": "a guess"})) == (401, "wrong_password")
    assert refusal(ana.post("/me/password", change | {"new_password": "password"})) == (400, "invalid")

    ok(ana.post("/me/password", change), 204)
    assert (ana.get("/me").status_code, tablet.get("/me").status_code) == (200, 401)
    assert (logs_in(credentials), logs_in(credentials, password=NEW)) == (False, True)


def test_a_token_is_no_way_round_the_limit_on_guesses(ana, rate_limits):
    rate_limits(password="2/hour")
    guess = {"password": "a guess", "new_password": NEW}

    assert [ana.post("/me/password", guess).status_code for _ in range(3)] == [401, 401, 429]


def test_asking_for_a_reset_does_not_tell_who_has_an_account(verified_ana, rate_limits, mailoutbox):
    rate_limits(reset="1/hour")
    known, unknown = (
        [ask_for_reset(email).status_code for _ in range(2)]
        for email in (" ANA@example.org", "bo@example.org")
    )
    deliver()

    assert known == unknown == [204, 429]
    assert [mail.to for mail in mailoutbox] == [["ana@example.org"]]


def test_a_reset_link_works_once_and_not_after_an_hour(verified_ana, client, mailed, credentials, game):
    link = mailed(ask_for_reset())
    with later(timedelta(hours=1)):
        assert client.get(link).status_code == 400
    assert 'type="password"' in client.get(link).text
    assert "too common" in client.post(link, {"password": "password"}).text

    assert "is changed" in client.post(link, {"password": NEW}).text
    assert "does not work" in client.post(link, {"password": "yet another one"}).text
    assert (logs_in(credentials), logs_in(credentials, password=NEW)) == (False, True)


def test_a_reset_leaves_whoever_held_the_account_no_way_in(ana, client, mailed, credentials, game):
    ok(ana.post("/me/webhooks", {"url": "https://hook.test/"}), 201)
    Identity.objects.create(user=ana.user, provider="google", subject="1", email="eve@example.org")
    change = mailed(ana.post("/me/email", credentials | {"email": "eve@example.org"}))

    client.post(mailed(ask_for_reset()), {"password": NEW})

    assert (ana.get("/me").status_code, client.post(change).status_code) == (401, 400)
    assert (Destination.objects.count(), Identity.objects.count()) == (0, 0)
    assert User.objects.get().email_verified


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/me/password", {"password": "three of clubs leads", "new_password": "the thief's own"}),
        ("/me/email", {"password": "three of clubs leads", "email": "eve@example.org"}),
        ("/me/webhooks", {"url": "https://hook.test/"}),
    ],
)
def test_a_request_that_a_reset_overtakes_leaves_no_way_in(ana, credentials, monkeypatch, path, body):
    read_device = SignedIn.device

    def overtaken(view):
        device = read_device(view)
        service.reset_password(User.objects.get(pk=device.user.pk), NEW, "192.0.2.1")
        return device

    monkeypatch.setattr(SignedIn, "device", overtaken)

    assert refusal(ana.post(path, body)) == (401, "invalid_token")
    assert (User.objects.get().pending_email, Destination.objects.count()) == ("", 0)
    assert logs_in(credentials, password=NEW)


def test_a_link_is_good_only_on_its_own_page(ana, client, last_link):
    deliver()

    assert client.get(last_link().replace("verify-email", "reset-password")).status_code == 400


def test_the_forgotten_password_page_mails_a_link(verified_ana, client, mailoutbox, rate_limits):
    rate_limits(reset="1/hour")
    known, unknown, again = (
        client.post("/forgot-password", {"email": f"{name}@example.org"}) for name in ("Ana", "bo", "bo")
    )
    deliver()

    assert known.text == unknown.text
    assert (len(mailoutbox), again.status_code) == (1, 429)


def test_the_forgotten_password_page_says_when_no_mail_can_be_sent(verified_ana, client, settings):
    settings.EMAIL_WITHHELD = True
    for page in (
        client.get("/forgot-password"),
        client.post("/forgot-password", {"email": "ana@example.org"}),
    ):
        assert [words in page.text for words in ("cannot send mail", "mailed", "<form")] == [
            True,
            False,
            False,
        ]
    assert not verified_ana.user.notices.filter(kind="reset_password").exists()


def test_an_address_changes_only_when_its_owner_agrees(verified_ana, mailed, credentials, mailoutbox):
    ana, new, browser = verified_ana, "new@example.org", Client(enforce_csrf_checks=True)
    assert refusal(ana.post("/me/email", {"email": new})) == (401, "wrong_password")
    link = mailed(ana.post("/me/email", credentials | {"email": new}))
    assert new in browser.get(link).text
    assert {"email": credentials["email"], "pending_email": new}.items() <= ok(ana.get("/me")).items()

    assert [browser.post(link).status_code for _ in range(2)] == [200, 200]  # A double tap.
    deliver()
    assert (logs_in(credentials), logs_in(credentials, email=new)) == (False, True)
    assert [mail.to for mail in mailoutbox] == [[new], [credentials["email"]]]


@pytest.mark.parametrize(("verified", "status"), [(True, 409), (False, 200)])
def test_an_address_is_taken_only_from_an_account_that_never_proved_it(
    verified_ana, client, mailed, credentials, verified, status
):
    other = User.objects.create_user("Bo", email="bo@example.org", email_verified=verified)
    link = mailed(verified_ana.post("/me/email", credentials | {"email": other.email}))

    assert client.post(link).status_code == status
    assert User.objects.get(email=other.email) == (other if verified else verified_ana.user)


def test_a_guest_has_neither_a_password_nor_an_address_to_change(guest):
    bo = guest()

    assert refusal(bo.post("/me/password", {"password": "x", "new_password": NEW})) == (409, "no_password")
    assert refusal(bo.post("/me/email", {"email": "bo@example.org"})) == (409, "guest")


def test_pages_need_nothing_inline_and_show_a_name_as_text(verified_ana, client, mailed, credentials):
    ok(verified_ana.patch("/me", {"name": "<script>x</script>"}))
    change = mailed(verified_ana.post("/me/email", credentials | {"email": "new@example.org"}))

    for link in (change, mailed(ask_for_reset()), "/forgot-password", "/unsubscribe"):
        page = client.get(link)
        assert "default-src 'none'" in page["Content-Security-Policy"]
        assert not re.search(r"<script|<style|style=", page.text)


def test_asking_to_move_to_an_address_does_not_stop_its_owner(
    verified_ana, api, credentials, rate_limits, mailoutbox
):
    rate_limits(verification="5/hour")
    finn = credentials | {"email": "finn@example.org"}
    assert [verified_ana.post("/me/email", finn).status_code for _ in range(6)] == [204] * 5 + [429]

    owner = Api(token=ok(api.post("/auth/register", finn | {"name": "Finn"}), 201)["token"])
    ok(owner.post("/me/verification"), 204)
    deliver()
    assert sum("/verify-email" in mail.body for mail in mailoutbox) == 2


def test_registering_an_address_over_and_over_neither_floods_it_nor_stops_its_owner(
    api, credentials, rate_limits
):
    rate_limits(verification="2/hour")
    mails = []
    for client in ["192.0.2.1"] * 3 + ["192.0.2.2"]:
        session = ok(api.post("/auth/register", credentials | {"name": "Ana"}, REMOTE_ADDR=client), 201)
        mails.append(Notice.objects.count())
        ok(Api(token=session["token"]).delete("/me"), 204)

    assert mails == [1, 1, 0, 1]


def test_strangers_cannot_use_up_a_reset_or_flood_its_address(
    verified_ana, api, client, rate_limits, mailoutbox, last_link
):
    rate_limits(reset="2/hour", mail="3/hour")

    def ask(number):
        body = {"email": "ana@example.org"}
        return api.post("/auth/password-reset", body, REMOTE_ADDR=f"192.0.2.{number}").status_code

    assert [ask(number) for number in (1, 1, 1, 2, 3, 4)] == [204, 204, 429, 204, 204, 204]
    deliver()
    assert len(mailoutbox) == 3
    assert "is changed" in client.post(last_link(), {"password": NEW}).text
    ask(4), deliver()
    assert client.get(last_link()).status_code == 200


def test_a_strangers_guesses_stop_no_change_of_password_and_end_with_a_reset(
    verified_ana, client, credentials, mailed, rate_limits
):
    rate_limits(guess="1/hour", password="1/hour")
    for known_to_strangers in (credentials["email"], str(verified_ana.user.pk)):
        assert not logs_in(credentials, email=known_to_strangers, password="a guess")

    ok(verified_ana.post("/me/password", {"password": credentials["password"], "new_password": NEW}), 204)
    client.post(mailed(ask_for_reset()), {"password": credentials["password"]})
    assert logs_in(credentials)


def test_a_double_tap_on_a_new_password_is_told_that_it_worked(
    verified_ana, client, mailed, credentials, game, rate_limits
):
    link = mailed(ask_for_reset())
    for _ in range(2):
        assert "Your password is changed" in client.post(link, {"password": NEW}).text

    rate_limits(password="2/hour")
    guesses = [client.post(link, {"password": each}) for each in ("one wrong guess", "and another one", NEW)]
    assert [answer.status_code for answer in guesses] == [400, 400, 400]


def test_a_double_tap_on_a_new_address_is_told_that_it_worked(verified_ana, client, mailed, credentials):
    def ask(email):
        return mailed(verified_ana.post("/me/email", {"email": email, "password": credentials["password"]}))

    replaced, link = ask("typo@example.org"), ask("new@example.org")
    assert [client.post(each).status_code for each in (link, link, replaced)] == [200, 200, 400]
