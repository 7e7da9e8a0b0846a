from html.parser import HTMLParser

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Notice, Report, User
from accounts.services import accounts, safety
from tests.support.client import Api
from tests.support.staff import Staff
from tests.support.tables import ok

USERS = "/admin/accounts/user/"
REPORTS = "/admin/accounts/report/"
NOTICES = "/admin/accounts/notice/"
PASSWORD = "the scum deals next"


def log_in(client, password, email="root@example.org"):
    return client.post("/admin/login/?next=/admin/", {"username": email, "password": password}).status_code


def test_createsuperuser_needs_only_an_address_and_a_password(db, client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", email="Root@Example.org", verbosity=0)

    assert log_in(client, PASSWORD, " ROOT@example.org") == 302
    assert client.get(USERS).status_code == 200


def test_createsuperuser_insists_on_an_address(db):
    with pytest.raises(CommandError, match="blank"):
        call_command("createsuperuser", "--noinput", email="")


def test_a_player_cannot_enter(ana, client, credentials):
    assert log_in(client, credentials["password"], credentials["email"]) == 200
    assert client.get(USERS).status_code == 302


def test_the_login_needs_a_csrf_token(staff):
    assert log_in(Client(enforce_csrf_checks=True), PASSWORD) == 403


def test_only_wrong_passwords_use_up_the_login_limit(staff, rate_limits):
    rate_limits(password="2/hour")

    assert [log_in(Client(), PASSWORD) for _ in range(3)] == [302, 302, 302]
    assert [log_in(Client(), "a guess") for _ in range(3)] == [200, 200, 429]


def test_users_are_found_by_name_address_or_id(staff, ana, guest):
    guest("Bo")

    for words in ("ana", "ANA@example.org", str(ana.user.pk)):
        assert list(staff.get(USERS, {"q": words}).context["cl"].result_list) == [ana.user]


def test_a_name_is_shown_as_text(staff, guest):
    eve = guest("<script>x</script>")

    for path in (USERS, f"{USERS}{eve.user.pk}/change/", f"{USERS}{eve.user.pk}/delete/"):
        page = staff.get(path).text
        assert "&lt;script&gt;x" in page
        assert "<script>x" not in page


def test_staff_can_add_a_user(staff, api):
    form = {"name": "Bo", "email": "Bo@example.org", "password1": PASSWORD, "password2": PASSWORD}
    staff.post(f"{USERS}add/", form)

    assert api.post("/auth/login", {"email": "bo@example.org", "password": PASSWORD}).status_code == 200


def edit(staff, user, **fields):
    no_devices = {"tokens-TOTAL_FORMS": 0, "tokens-INITIAL_FORMS": 0}
    return staff.post(f"{USERS}{user.pk}/change/", {"name": user.name, **no_devices, **fields})


def test_a_changed_address_is_no_longer_verified(staff, ana):
    User.objects.update(email_verified=True)
    edit(staff, ana.user, email="new@example.org", email_verified="on", is_active="on")

    assert {"email": "new@example.org", "email_verified": False}.items() <= ana.get("/me").json().items()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("way", ["form", "disable", "delete", "delete_selected"])
def test_disabling_or_deleting_a_user_releases_their_seats(staff, guest, game, way):
    bo = guest("Bo")
    if way == "form":
        edit(staff, bo.user)
    elif way == "delete":
        staff.post(f"{USERS}{bo.user.pk}/delete/", {"post": "yes"})
    else:
        staff.post(USERS, {"action": way, "_selected_action": bo.user.pk, "post": "yes"})

    assert (game.forget if "delete" in way else game.release).call_count == 1
    assert game.leave.called == ("delete" in way), "a deletion leaves its matches outside any transaction"
    assert bo.get("/me").status_code == 401


def test_a_failed_notice_shows_why_and_can_be_tried_again(staff, ana):
    Notice.objects.update(status="failed", due_at=None, error="550 No such user")
    notice = Notice.objects.get()
    assert (
        "550 No such user"
        in staff.get(NOTICES, {"status__exact": "failed", "channel": "account", "q": notice.topic}).text
    )
    assert staff.post(f"{NOTICES}{notice.pk}/change/", {"title": "Other"}).status_code == 403

    staff.post(NOTICES, {"action": "retry", "_selected_action": notice.pk})

    assert Notice.objects.filter(status="pending", due_at__isnull=False).exists()
    assert LogEntry.objects.get().object_id == str(notice.pk)


class Form(HTMLParser):
    """A page's fields as a browser would send them. Setting one to None unticks it."""

    def __init__(self, client, path, page=None):
        super().__init__()
        self.client, self.path, self.values, self.open = client, path, {}, None
        self.feed((page or client.get(path)).text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in ("select", "textarea"):
            self.open = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.values.setdefault(self.open, []).append(attrs["value"])
        elif tag == "input" and "checked" in attrs:
            self.values[attrs["name"]] = attrs.get("value", "on")
        elif tag == "input" and "name" in attrs and attrs["type"] not in ("submit", "checkbox"):
            self.values.setdefault(attrs["name"], []).append(attrs.get("value", ""))

    def submit(self, **changes):
        values = self.values | changes
        return self.client.post(self.path, {name: each for name, each in values.items() if each is not None})


def form_of(client, user):
    return Form(client, f"{USERS}{user.pk}/change/")


def act(client, path, action, *rows):
    """Choose an action, and answer its question if it has one."""
    page = client.post(path, {"action": action, "index": 0, "_selected_action": [row.pk for row in rows]})
    return Form(client, path, page).submit() if page.status_code == 200 else page


def stored(user):
    return User.objects.filter(pk=user.pk).values().first()


def test_a_stale_form_changes_only_what_was_edited_in_it(staff, ana):
    User.objects.filter(pk=ana.user.pk).update(is_staff=True)
    form, group = form_of(staff, ana.user), Group.objects.create(name="Readers")
    accounts.disable(ana.user)
    accounts.update(ana.user, email="new@example.org", email_verified=True, is_staff=False)
    ana.user.groups.add(group)
    before = stored(ana.user)

    assert form.submit(name="Anna").status_code == 302
    assert (stored(ana.user), list(ana.user.groups.all())) == (
        before | {"name": "Anna", "folded_name": "anna"},
        [group],
    )


def test_an_edit_outlives_a_mistake_in_another_field(staff, ana):
    group = Group.objects.create(name="Readers")
    form = form_of(staff, ana.user)
    again = Form(staff, form.path, form.submit(name="", groups=group.pk, is_active=None))

    again.submit(name="Ana")
    assert (list(ana.user.groups.all()), stored(ana.user)["is_active"]) == ([group], False)


def test_a_stale_form_reopens_no_report(staff, guest):
    report = safety.report(guest().user, guest().user.pk, "name")
    form = Form(staff, f"{REPORTS}{report.pk}/change/")
    act(staff, REPORTS, "resolve", report)

    form.submit(staff_note="Seen.")
    assert Report.objects.values_list("resolved", "staff_note").get() == (True, "Seen.")


def test_staff_cannot_lock_a_guest_out(staff, guest):
    bo = guest()
    assert "/password/" not in staff.get(f"{USERS}{bo.user.pk}/change/").text

    staff.post(f"{USERS}{bo.user.pk}/password/", {"password1": PASSWORD, "password2": PASSWORD})
    form_of(staff, bo.user).submit(**{"tokens-0-DELETE": "on"})
    assert not ok(bo.get("/me"))["has_password"]


def test_a_superuser_can_set_a_password_or_sign_a_device_out(staff, ana, api, credentials):
    staff.post(f"{USERS}{ana.user.pk}/password/", {"password1": PASSWORD, "password2": PASSWORD})
    phone = Api(token=ok(api.post("/auth/login", credentials | {"password": PASSWORD}))["token"])
    form_of(staff, ana.user).submit(**{"tokens-0-DELETE": "on"})

    assert (ana.get("/me").status_code, phone.get("/me").status_code) == (401, 401)


@pytest.mark.parametrize(
    ("path", "action"), [(USERS, "disable"), (REPORTS, "disable"), (REPORTS, "rename"), (REPORTS, "resolve")]
)
def test_an_action_asks_first(staff, guest, path, action):
    user = guest("<i>Rude</i>").user
    report = safety.report(guest().user, user.pk, "name")
    before = stored(user), Report.objects.get().resolved

    page = staff.post(path, {"action": action, "_selected_action": (user if path == USERS else report).pk})
    assert "&lt;i&gt;Rude" in page.text
    assert (stored(user), Report.objects.get().resolved) == before
    Form(staff, path, page).submit()
    assert (stored(user), Report.objects.get().resolved) != before


def test_a_moderator_can_rename_and_disable_a_player_and_no_more(ana):
    moderator, group, before = Staff("change_user"), Group.objects.create(name="All"), stored(ana.user)
    more = {"is_staff": "on", "is_superuser": "on", "email": "eve@example.org", "email_verified": "on"}

    form_of(moderator, ana.user).submit(name="Anna", is_active=None, groups=group.pk, **more)
    password = moderator.post(
        f"{USERS}{ana.user.pk}/password/", {"password1": PASSWORD, "password2": PASSWORD}
    )

    assert (password.status_code, ana.user.groups.count()) == (403, 0)
    assert stored(ana.user) == before | {"name": "Anna", "folded_name": "anna", "is_active": False}


@pytest.mark.parametrize("who", ["themselves", "staff", "superuser"])
def test_only_a_superuser_can_touch_staff(guest, who):
    moderator = Staff("change_user", "add_user", "delete_user", "change_report", "delete_notice")
    target = {"themselves": moderator, "staff": Staff("view_match"), "superuser": Staff()}[who].user
    report, before = safety.report(guest().user, target.pk, "other"), stored(target)

    form_of(moderator, target).submit(name="Other", is_superuser="on")
    moderator.post(f"{USERS}{target.pk}/password/", {"password1": PASSWORD, "password2": PASSWORD})
    assert moderator.post(f"{USERS}{target.pk}/delete/", {"post": "yes"}).status_code == 403
    for path, action in (
        (USERS, "disable"),
        (USERS, "delete_selected"),
        (REPORTS, "rename"),
        (REPORTS, "disable"),
    ):
        chosen = target if path == USERS else report
        moderator.post(path, {"action": action, "_selected_action": chosen.pk, "post": "yes"})

    assert (stored(target), Report.objects.get().resolved) == (before, False)


def test_a_superuser_cannot_lock_themselves_out(db):
    root = Staff()
    form_of(root, root.user).submit(is_active=None, is_staff=None, is_superuser=None)
    act(root, USERS, "disable", root.user)

    assert root.get(USERS).status_code == 200


def test_staff_cannot_reach_a_report_about_themselves(guest):
    moderator = Staff("change_report", "delete_report")
    report = safety.report(guest().user, moderator.user.pk, "cheating")

    act(moderator, REPORTS, "resolve", report)
    moderator.post(f"{REPORTS}{report.pk}/delete/", {"post": "yes"})
    assert not Report.objects.get().resolved


@pytest.mark.parametrize("way", ["api", "admin"])
def test_what_staff_did_outlives_their_account(staff, ana, guest, way):
    bo = guest().user
    act(Staff("change_user", user=ana.user), USERS, "disable", bo)
    if way == "api":
        ok(ana.delete("/me"), 204)
    else:
        act(staff, USERS, "delete_selected", ana.user)

    history = staff.get(f"{USERS}{bo.pk}/history/").text
    assert ("Disabled." in history, "ana@example.org" in history, stored(ana.user)) == (True, True, None)


def test_a_moderator_cannot_rewrite_whom_the_history_names(ana, guest):
    act(Staff("change_user", user=ana.user), USERS, "disable", guest().user)
    ok(ana.delete("/me"), 204)

    form_of(Staff("change_user"), LogEntry.objects.get().user).submit(name="Someone else")
    assert LogEntry.objects.earliest("pk").user.name == "ana@example.org"


def test_only_a_superuser_can_change_what_a_group_may_do(staff):
    member, group = Staff("change_group"), Group.objects.create(name="Moderators")
    path, form = (
        f"/admin/auth/group/{group.pk}/change/",
        {"name": "Moderators", "permissions": Permission.objects.first().pk},
    )

    assert (member.post(path, form).status_code, group.permissions.count()) == (403, 0)
    assert (staff.post(path, form).status_code, group.permissions.count()) == (302, 1)


def test_a_form_still_saves_after_one_of_its_devices_has_signed_out(staff, ana):
    form = form_of(staff, ana.user)
    ok(ana.post("/auth/logout"), 204)

    assert (form.submit(is_active=None).status_code, stored(ana.user)["is_active"]) == (302, False)
