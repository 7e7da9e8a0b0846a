import uuid

import pytest

from accounts.models import Token, User
from accounts.services import accounts
from tests.support.client import Api
from tests.support.races import race
from tests.support.tables import refusal


def test_a_guest_needs_no_body_and_can_use_their_token(api):
    response = api.post("/auth/guest")
    session = response.json()

    assert response.status_code == 201
    assert uuid.UUID(session["user"]["id"])
    assert session["user"]["name"].startswith("Guest ")
    assert Api(token=session["token"]).get("/me").json() == session["user"]


@pytest.mark.parametrize("name", ["Ana", "李明", "می\u200cخواهم", "👩\u200d💻", "🃏" * 40, "<b>O'Neil</b>"])
def test_a_name_may_be_in_any_script(api, name):
    assert api.post("/auth/guest", {"name": f" {name} "}).json()["user"]["name"] == name


@pytest.mark.parametrize(
    "name", ["", " ", "a" * 41, "a\0b", "a\nb", "a\x85b", "a\u2028b", "a\u202eb", "\u200b", 7]
)
def test_a_bad_name_is_refused_by_field(api, name):
    response = api.post("/auth/guest", {"name": name})

    assert (response.status_code, list(response.json()["errors"])) == (400, ["name"])
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "name",
    [
        *"\u3164\u2800\u115f\u1160\uffa0\u034f\ufe0f\u0301\u17b4\u2065\U000e0100\U0001d159",
        "\u3164 \u200d\u2800",
    ],
    ids=ascii,
)
def test_a_name_that_cannot_be_seen_is_refused(api, name):
    assert "can be seen" in api.post("/auth/guest", {"name": name}).json()["errors"]["name"][0]


def test_an_invisible_character_hides_no_banned_word(api, settings):
    settings.BANNED_WORDS = "toad"

    for name in ("to\u200bad", "toad\u3164", "to\u034fad", "big\u3164toad"):
        assert api.post("/auth/guest", {"name": name}).status_code == 400


@pytest.mark.parametrize("email", ["finn@example", "finn", "finn@example..org"])
def test_a_mistyped_address_is_called_that(api, email):
    errors = api.post("/auth/password-reset", {"email": email}).json()["errors"]

    assert errors == {"email": ["Enter a valid e-mail address."]}


def test_a_repeated_registration_is_a_conflict_even_without_a_name(api, guest, credentials):
    bo = guest()
    assert bo.post("/auth/register", credentials).status_code == 201

    assert {each.post("/auth/register", credentials).json()["code"] for each in (bo, api)} == {"email_taken"}


def test_one_client_can_find_only_a_few_taken_addresses(api, ana, credentials, rate_limits):
    rate_limits(email_taken="2/hour")
    taken, free = credentials | {"name": "Eve"}, credentials | {"name": "Eve", "email": "eve@example.org"}

    statuses = [api.post("/auth/register", body).status_code for body in (taken, taken, taken, free)]
    assert statuses == [409, 409, 429, 429]
    assert api.post("/auth/register", free, REMOTE_ADDR="192.0.2.1").status_code == 201


def test_neither_a_token_nor_a_password_is_stored(ana, credentials):
    stored = str([*Token.objects.values(), *User.objects.values()])

    assert ana.token not in stored
    assert credentials["password"] not in stored


def test_authenticating_takes_one_query(ana, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert ana.get("/me/preferences").status_code == 200


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer nonsense", "Basic YTpi", "Bearer é\0"])
def test_a_missing_or_unknown_token_is_401(api, header):
    response = api.get("/me", headers={"Authorization": header})

    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_an_address_is_read_in_any_case_with_stray_spaces(api, ana, credentials):
    typed = credentials | {"email": " Ana@Example.ORG "}

    assert api.post("/auth/login", typed).json()["user"]["id"] == str(ana.user.pk)
    assert api.post("/auth/register", typed | {"name": "Twin"}).json()["code"] == "email_taken"


@pytest.mark.parametrize(
    "fault", [{"email": "ana"}, {"email": 3}, {"password": "short"}, {"password": "password"}, {"name": None}]
)
def test_registration_names_the_field_at_fault(api, credentials, fault):
    response = api.post("/auth/register", credentials | {"name": "Ana"} | fault)

    assert (response.status_code, list(response.json()["errors"])) == (400, list(fault))


def test_only_a_guest_may_register_without_a_name(api, credentials):
    assert list(api.post("/auth/register", credentials).json()["errors"]) == ["name"]


def test_a_wrong_password_and_an_unknown_address_look_alike(api, ana, credentials):
    wrong = api.post("/auth/login", credentials | {"password": "not this one"})
    unknown = api.post("/auth/login", credentials | {"email": "nobody@example.org"})

    assert wrong.status_code == 401
    assert wrong.json() == unknown.json()


def test_only_the_right_password_learns_that_an_account_is_disabled(api, ana, credentials):
    accounts.disable(ana.user)

    assert refusal(api.post("/auth/login", credentials)) == (401, "account_disabled")
    assert refusal(api.post("/auth/login", credentials | {"password": "a guess"})) == (401, "wrong_password")


def test_registering_as_a_guest_keeps_the_user_and_the_token(guest, credentials):
    bo = guest("Bo")

    session = bo.post("/auth/register", credentials).json()

    assert (session["user"]["id"], session["user"]["name"], session["token"]) == (
        str(bo.user.pk),
        "Bo",
        bo.token,
    )
    assert bo.get("/me").json()["is_guest"] is False


def test_a_guest_who_picks_a_taken_address_stays_a_guest(guest, ana, credentials):
    bo = guest("Bo")

    assert bo.post("/auth/register", credentials).status_code == 409
    assert bo.get("/me").json()["is_guest"] is True


def test_logging_in_as_a_guest_merges_them_and_is_safe_to_retry(guest, ana, credentials, game):
    bo = guest("Bo")

    assert [bo.post("/auth/login", credentials).status_code for _ in range(2)] == [200, 200]
    assert [call[0] for call in game.method_calls] == ["merge", "forget"]
    assert game.merge.call_args.args[1] == ana.user
    assert bo.get("/me").status_code == 401


def test_a_wrong_password_merges_nothing(guest, ana, credentials, game):
    bo = guest("Bo")

    assert bo.post("/auth/login", credentials | {"password": "not this one"}).status_code == 401
    assert bo.get("/me").status_code == 200
    assert not game.method_calls


def test_a_full_account_is_never_merged_into_another(api, ana, credentials, game):
    other = credentials | {"email": "bo@example.org"}
    api.post("/auth/register", other | {"name": "Bo"})

    assert ana.post("/auth/login", other).json()["user"]["name"] == "Bo"
    assert ana.get("/me").json()["name"] == "Ana"
    assert not game.method_calls


def test_logging_out_ends_only_that_device(api, ana, credentials):
    tablet = Api(token=api.post("/auth/login", credentials).json()["token"])

    assert ana.post("/auth/logout").status_code == 204
    assert (ana.get("/me").status_code, tablet.get("/me").status_code) == (401, 200)


def test_settings_change_one_at_a_time(guest):
    bo = guest("Bo")
    assert bo.get("/me").json()["auto_pass"] is False

    bo.patch("/me", {"auto_pass": True})
    bo.patch("/me", {"name": "Bob"})

    assert {"name": "Bob", "auto_pass": True}.items() <= bo.get("/me").json().items()


@pytest.mark.parametrize("change", [{"is_staff": True}, {"email_verified": True}, {"auto_pass": "true"}])
def test_a_bad_setting_changes_nothing(ana, change):
    before = ana.get("/me").json()

    assert ana.patch("/me", change | {"name": "Eve"}).status_code == 400
    assert ana.get("/me").json() == before


def test_deleting_an_account_releases_its_seats_first(ana, game):
    existed = []
    game.forget.side_effect = lambda user: existed.append(User.objects.filter(pk=user.pk).exists())

    assert ana.delete("/me").status_code == 204
    assert existed == [True]
    assert ana.get("/me").status_code == 401
    assert not User.objects.exists()


def test_sign_ups_are_limited_whatever_the_client_forwards(api, credentials, rate_limits):
    rate_limits(sign_up="2/hour")

    statuses = [
        api.post("/auth/guest", headers={"X-Forwarded-For": f"192.0.2.{n}"}).status_code for n in range(3)
    ]
    refused = api.post("/auth/register", credentials | {"name": "Ana"})

    assert statuses == [201, 201, 429]
    assert 0 < int(refused["Retry-After"]) <= 3600


def test_guesses_at_one_account_are_limited_from_any_address(api, ana, credentials, rate_limits):
    rate_limits(password="2/hour")
    guess = credentials | {"password": "a guess"}

    assert [api.post("/auth/login", credentials).status_code for _ in range(3)] == [200, 200, 200]
    assert [api.post("/auth/login", guess, REMOTE_ADDR=f"192.0.2.{n}").status_code for n in range(3)] == [
        401,
        401,
        429,
    ]


def test_one_strangers_guesses_stop_only_that_stranger(api, ana, credentials, rate_limits):
    rate_limits(guess="2/hour", password="3/hour")

    def stranger(password):
        body = credentials | {"password": password}
        return api.post("/auth/login", body, REMOTE_ADDR="192.0.2.1").status_code

    assert [stranger("a guess") for _ in range(4)] == [401, 401, 429, 429]
    assert [api.post("/auth/login", credentials).status_code for _ in range(3)] == [200, 200, 200]
    assert stranger(credentials["password"]) == 429


def test_logins_from_one_address_are_limited(api, rate_limits):
    rate_limits(login="2/hour")
    guesses = [{"email": f"{n}@example.org", "password": "a guess"} for n in range(3)]

    assert [api.post("/auth/login", guess).status_code for guess in guesses] == [401, 401, 429]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_racing_registrations_of_one_address_make_one_account(credentials):
    def register():
        return Api().post("/auth/register", credentials | {"name": "Ana"}).status_code

    assert sorted(race(*[register] * 6)) == [201] + [409] * 5
