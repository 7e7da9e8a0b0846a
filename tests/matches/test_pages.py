import re
import uuid

import pytest

from accounts.models import Token, User
from matches.pages import STATIC

MATCH = f"/matches/{uuid.UUID(int=1)}"


@pytest.mark.parametrize(
    "path", ["/", "/new", "/account", "/standings", "/join/AB2C3D", MATCH, f"{MATCH}/watch"]
)
def test_every_screen_is_the_same_page_and_reads_no_database(client, path):
    page = client.get(path)
    assert page.status_code == 200
    assert page.content == client.get("/").content
    assert not page.cookies


@pytest.mark.parametrize("ending", ["/", ".", "/.", "?fbclid=IwAR0", "/?fbclid=IwAR0"])
def test_an_invitation_link_opens_whatever_was_added_to_it(client, ending):
    page = client.get(f"/join/AB2C3D{ending}")
    assert (page.status_code, page.content) == (200, client.get("/").content)


def test_the_policy_allows_nothing_inline_and_nothing_from_elsewhere(client):
    policy = dict(
        part.strip().split(" ", 1) for part in client.get("/")["Content-Security-Policy"].split(";")
    )
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert {sources for name, sources in policy.items() if name.endswith("-src")} == {"'self'", "'none'"}
    assert policy["require-trusted-types-for"] == "'script'"


def test_every_file_that_the_page_names_or_imports_is_there(client):
    named = {STATIC / name for name in re.findall(r'"/static/([^"]+)"', client.get("/").text)}
    assert all(file.is_file() for file in named)
    scripts = {file for file in named if file.suffix == ".js"}
    imported = {
        (script.parent / name).resolve()
        for script in scripts
        for name in re.findall(r'from "([^"]+)";', script.read_text())
    }
    assert {script.resolve() for script in scripts if script.name != "app.js"} == imported


def test_the_service_worker_is_a_script_at_the_root(client):
    worker = client.get("/service-worker.js")
    assert worker["Content-Type"] == "text/javascript"
    assert worker["Cache-Control"] == "no-cache"


def test_the_page_cannot_be_posted_to(client):
    assert client.post("/").status_code == 405


@pytest.fixture
def token(db):
    return Token.objects.issue(User.objects.create(name="Ana"))


def save(client, token, **headers):
    return client.put("/session", headers={"Authorization": f"Bearer {token}", **headers})


def test_the_token_comes_back_from_a_lasting_cookie_that_scripts_cannot_touch(client, token, settings):
    settings.SESSION_COOKIE_SECURE = True
    save(client, token)
    answer = client.put("/session")
    cookie = answer.cookies["__Host-president"]
    assert answer.json() == {"token": token}
    assert "no-store" in answer["Cache-Control"]
    assert (cookie["httponly"], cookie["secure"], cookie["max-age"]) == (True, True, 400 * 24 * 3600)


def test_a_revoked_token_is_not_given_back_and_its_cookie_is_deleted(client, token):
    save(client, token)
    Token.objects.all().delete()
    answer = client.put("/session")
    assert answer.json() == {"token": None}
    assert answer.cookies["president"]["max-age"] == 0


@pytest.mark.parametrize("site", ["cross-site", "same-site"])
def test_another_site_can_neither_read_nor_set_the_cookie(client, token, site):
    answer = save(client, token, **{"Sec-Fetch-Site": site})
    assert (answer.status_code, answer.cookies) == (403, {})
    save(client, token)
    assert client.put("/session", headers={"Sec-Fetch-Site": site}).status_code == 403
    assert {client.generic(method, "/session").status_code for method in ("GET", "POST", "OPTIONS")} == {405}


def test_the_page_and_its_manifest_are_in_the_browsers_language(client):
    pseudo = {"Accept-Language": "en-XA"}
    assert '<html lang="en-XA">' in client.get("/", headers=pseudo).text
    assert client.get("/manifest.json", headers=pseudo).json()["name"] == "⟦Þŕéšíðéñţ⟧"
    assert client.get("/manifest.json").json()["name"] == "President"
