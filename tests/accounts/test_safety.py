"""Blocks, reports, and a copy of one's own data."""

import uuid
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import call_command
from django.utils import timezone

from accounts.models import Block, Identity, Report, User
from accounts.services import safety
from tests.support.delivery import tell
from tests.support.races import race
from tests.support.tables import ok, refusal

REPORTS = "/admin/accounts/report/"


def report(client, other, **changes):
    return client.post("/reports", {"user_id": str(other.user.pk), "reason": "name"} | changes)


def test_a_block_is_listed_only_to_its_maker_and_can_be_lifted(guest):
    bo, cy = guest("Bo"), guest("Cy")
    path = f"/me/blocks/{cy.user.pk}"

    assert [bo.put(path).status_code for _ in range(2)] == [204, 204]
    ok(cy.delete(f"/me/blocks/{bo.user.pk}"), 204)
    assert [block["name"] for block in ok(bo.get("/me/blocks"))["results"]] == ["Cy"]
    assert (ok(cy.get("/me/blocks"))["results"], Block.objects.around(cy.user)) == ([], {bo.user.pk})
    ok(bo.delete(path), 204)
    assert not Block.objects.exists()


def test_only_another_player_can_be_blocked_or_reported(guest):
    bo = guest()

    assert refusal(bo.put(f"/me/blocks/{bo.user.pk}")) == refusal(report(bo, bo)) == (409, "yourself")
    assert refusal(bo.put(f"/me/blocks/{uuid.uuid4()}")) == (404, "not_found")
    assert refusal(report(bo, bo, user_id=7)) == (400, "invalid")


def test_logging_in_sheds_no_block_and_no_report(guest, ana, credentials, game):
    bo, cy, di = guest(), guest(), guest()
    for one, other in ((cy, bo), (bo, di), (bo, ana)):
        ok(one.put(f"/me/blocks/{other.user.pk}"), 204)
    ok(report(cy, bo), 201)
    ok(bo.post("/auth/login", credentials))

    assert set(Block.objects.values_list("user", "blocked")) == {
        (cy.user.pk, ana.user.pk),
        (ana.user.pk, di.user.pk),
    }
    assert Report.objects.get().reported == ana.user


def test_a_report_is_safe_to_retry_and_limited(guest, rate_limits):
    rate_limits(report="2/day")
    bo, cy = guest(), guest()

    assert ok(report(bo, cy), 201) == ok(report(bo, cy), 201)
    assert refusal(report(bo, cy, reason="other")) == (429, "rate_limited")


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_racing_copies_of_a_report_make_one(guest):
    bo, cy = guest(), guest()
    race(*[lambda: safety.report(bo.user, cy.user.pk, "name")] * 6)

    assert Report.objects.count() == 1


def test_staff_see_a_report_as_text_with_the_name_as_it_was(guest, staff, game):
    bo, cy, match = guest(), guest("Rude"), str(uuid.uuid4())
    made = ok(report(bo, cy, comment="<script>x</script>", match_id=match), 201)
    ok(cy.patch("/me", {"name": "Sweet"}))
    ok(bo.delete("/me"), 204)

    for page in (staff.get(REPORTS, {"q": match}).text, staff.get(f"{REPORTS}{made['id']}/change/").text):
        assert "&lt;script&gt;x" in page
        assert "Rude" in page


@pytest.mark.parametrize(
    ("action", "name", "active"),
    [("resolve", "Rude", True), ("rename", "Player", True), ("disable", "Rude", False)],
)
def test_staff_act_on_a_report_and_that_is_logged(guest, staff, game, action, name, active):
    cy = guest("Rude")
    staff.post(
        REPORTS, {"action": action, "_selected_action": ok(report(guest(), cy), 201)["id"], "post": "yes"}
    )

    user, made = User.objects.get(pk=cy.user.pk), Report.objects.get()
    assert (made.resolved, user.name.split()[0], user.is_active) == (True, name, active)
    assert LogEntry.objects.filter(object_id=made.pk).exists()


def test_a_report_outlives_the_reported_account(guest, staff):
    bo, cy = guest(), guest("Rude")
    made = ok(report(bo, cy), 201)
    ok(cy.delete("/me"), 204)

    assert ok(bo.get("/me/export"))["reports"] == [made]
    assert made["id"] in staff.get(REPORTS, {"q": made["user_id"]}).text
    assert "Rude" in staff.get(f"{REPORTS}{made['id']}/change/").text
    for action in ("rename", "disable", "resolve"):
        staff.post(REPORTS, {"action": action, "_selected_action": made["id"], "post": "yes"})
    assert Report.objects.get().resolved


@pytest.mark.django_db(transaction=True)
def test_a_report_stored_without_the_players_id_gains_it(guest):
    bo, cy = guest(), guest()
    made = ok(report(bo, cy), 201)
    call_command("migrate", "accounts", "0002", verbosity=0)
    call_command("migrate", verbosity=0)
    ok(cy.delete("/me"), 204)

    assert ok(bo.get("/me/export"))["reports"] == [made]


def test_an_export_has_all_that_is_ones_own_and_no_secret(verified_ana, guest, connect):
    ana, bo = verified_ana, guest("Bo")
    hook = connect(ana, "webhook")
    Identity.objects.create(user=ana.user, provider="apple", subject="1", refresh_token="apple's secret")
    ana.put(f"/me/blocks/{bo.user.pk}")
    report(ana, bo), report(bo, ana, comment="Bo's complaint")
    tell(ana)
    ok(ana.put("/me/away", {"until": (timezone.now() + timedelta(days=1)).isoformat()}))

    export = ana.get("/me/export")
    assert all(ok(export).values())
    assert ok(export)["user"] == ok(ana.get("/me"))
    for secret in (hook.secret, ana.token, ana.user.password, "apple's secret", "Bo's complaint"):
        assert secret not in export.text
