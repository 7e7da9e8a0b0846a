"""The language of answers that are about no match."""

import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from accounts import links
from accounts.models import User
from president.core.i18n import PSEUDO
from president.server.views import openapi
from tests.support.client import Api
from tests.support.delivery import deliver
from tests.support.pseudo import ASK, english_in
from tests.support.staff import Staff
from tests.support.tables import ok

ACCOUNT = {"email": "ana@example.org", "password": "three of clubs leads", "name": "Ana"}
SOME_ID = "5f0c8f0e-7a41-4c1b-9a53-2d6e1b7c9f10"
ODD_VALUES = [None, "", "x", "\0", "x" * 5000, -1, 10**12, 2**60, 0.5, True, [], [None] * 500, {}, {"x": 1}]


@pytest.mark.parametrize("path", ["/api/v1/me", "/api/v1/nowhere", "/api/v1/rulesets", "/", "/sentences"])
def test_an_answer_names_its_language_and_varies_by_it(db, client, path):
    for header, code in [("", "en"), ("ja-JP,en;q=0.5", "ja"), ("fr", "en")]:
        response = client.get(path, headers={"Accept-Language": header})
        assert (response["Content-Language"], response["Vary"]) == (code, "Accept-Language")


def test_a_problem_keeps_its_code_and_params_in_any_language(guest):
    body = {"ruleset": "classic", "players": 3, "bots": ["easy"] * 3}
    ana = guest()
    other, english = (ok(ana.post("/matches", body, headers=headers), 400) for headers in (ASK, {}))

    assert english["detail"] == "bots: A table of 3 has room for you and 2 bots."
    assert english_in(other["detail"]) == ["bots"]
    assert english["params"] == other["params"] == {"field": "bots", "players": 3, "room": 2}
    assert (other["code"], list(other["errors"])) == ("invalid", ["bots"])


def test_a_field_error_does_not_keep_the_first_language_that_it_was_said_in(guest):
    ana = guest()
    said = [
        ana.patch("/me", {"name": "x" * 41}, headers=each).json()["errors"]["name"] for each in (ASK, {}, ASK)
    ]
    assert said[0] == said[2] != said[1] == ["Ensure this field has no more than 40 characters."]


def fields_of(schema):
    name = schema.get("$ref", "").rpartition("/")[2]
    return list(openapi()["components"]["schemas"].get(name, {}).get("properties", ()))


def test_every_field_of_every_call_refuses_in_the_readers_language(guest):
    ana, said = guest(), set()
    for template, operations in openapi()["paths"].items():
        path = re.sub(r"{\w+}", SOME_ID, template).removeprefix("/api/v1")
        for method, operation in operations.items():
            content = operation.get("requestBody", {}).get("content", {})
            names = fields_of(content["application/json"]["schema"]) if content else []
            query = [each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"]
            calls = [(path, dict.fromkeys(names, value)) for value in ODD_VALUES if names]
            calls += [(path, {}), (path, {"nmae": 1})] if names else []
            calls += [(f"{path}?{name}={value}", None) for name in query for value in ("x", -1, "9" * 1001)]
            for url, body in calls:
                response = ana.request(method.upper(), url, body, ASK)
                if response.status_code == 400:
                    said.update(*response.json().get("errors", {}).values())
    assert len(said) > 30
    assert [sentence for sentence in said if not sentence.startswith("⟦")] == []


def test_a_weak_password_is_refused_in_the_readers_language(api):
    refused = ok(api.post("/auth/register", ACCOUNT | {"password": "123456"}, headers=ASK), 400)
    assert [english_in(sentence) for sentence in refused["errors"]["password"]] == [[], []]


@pytest.mark.parametrize(("path", "body"), [("/auth/guest", {}), ("/auth/register", ACCOUNT)])
def test_a_new_user_has_the_language_of_their_first_request(api, path, body):
    token = api.post(path, body, headers={"Accept-Language": "es-AR"}).json()["token"]
    assert ok(Api(token=token).get("/me", headers={"Accept-Language": "ja"}))["language"] == "es"


def test_a_guest_is_named_in_their_language(api):
    assert english_in(api.post("/auth/guest", headers=ASK).json()["user"]["name"]) == []


def test_a_user_chooses_their_language(guest):
    ana = guest()
    assert ok(ana.patch("/me", {"language": " JA-jp"}))["language"] == "ja"
    for wrong in ("fr", "", None, 1):
        assert list(ok(ana.patch("/me", {"language": wrong}), 400)["errors"]) == ["language"]
    assert ok(ana.get("/me"))["language"] == "ja"


def test_mail_is_in_its_users_language_whoever_asks_for_it(api, mailoutbox):
    api.post("/auth/register", ACCOUNT, headers=ASK)
    api.post("/auth/password-reset", {"email": ACCOUNT["email"]})
    deliver()
    assert [english_in(f"{mail.subject} {mail.body}") for mail in mailoutbox] == [[], []]
    assert mailoutbox[0].message()["Content-Language"] == PSEUDO


def test_the_pages_that_mail_opens_follow_the_browser(db, client):
    user = User.objects.create_user("<i>Ana", email="ana@example.org", pending_email="next@example.org")
    urls = [link.url(user) for link in (links.VERIFY, links.RESET, links.UNSUBSCRIBE, links.CHANGE)]
    urls += [urls[1] + "x", urls[0] + "x", "/nowhere", "/forgot-password"]
    wrong = [{"password": text, "email": text} for text in ("", "123456", "x" * 2000, "\0")]
    pages = [client.get(url, headers=ASK) for url in urls]
    pages += [client.post(url, form, headers=ASK) for url in (urls[1], urls[-1]) for form in wrong]
    pages += [client.post(url, ACCOUNT, headers=ASK) for url in (urls[-1], *urls[1:3])]
    pages.append(Client(enforce_csrf_checks=True).post(urls[-1], headers=ASK))
    for page in pages:
        assert f'<html lang="{PSEUDO}">' in page.text
        assert "<i>" not in page.text
        assert english_in(strip_tags(page.text), "Ana") == []


def test_the_admin_and_the_reference_stay_english(db, client):
    page = Staff().post("/admin/password_change/", {"new_password1": "1", "new_password2": "1"}, headers=ASK)
    assert "This password is too short." in page.text
    openapi.cache_clear()
    assert "⟦" not in client.get("/api/v1/openapi.json", headers=ASK).text
