"""Reading the settings, and what those for apps, providers and other sites' pages bring about."""

import json
import re
import runpy
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from president.server import data, environment
from tests.support.servers import ROOT

FINGERPRINT = ":".join(["ab"] * 32)
VISIT = """
import json, sys, django
django.setup()
from django.test import Client
from president.server import asgi, views
import accounts.tasks, matches.tasks
client, app = Client(), {"Origin": "https://app.example.org"}
asking = {"Access-Control-Request-Method": "PUT"}
print(json.dumps({
    "apple": client.get("/.well-known/apple-app-site-association").json(),
    "android": client.get("/.well-known/assetlinks.json").json(),
    "preflight": dict(client.options("/api/v1/me", headers=app | asking).headers),
    "refusal": dict(client.get("/api/v1/me", headers=app).headers),
    "stranger": dict(client.get("/api/v1/me", headers={"Origin": "https://example.org"}).headers),
    "page": dict(client.get("/forgot-password", headers=app).headers),
    "loaded": sorted({"httpx", "jwt", "cryptography.hazmat", "h2"} & set(sys.modules)),
}))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """What a site that is set up for apps answers."""
    settings = {
        "DJANGO_SETTINGS_MODULE": "president.server.settings",
        "PRESIDENT_DATA_DIR": str(tmp_path_factory.mktemp("data")),
        "PRESIDENT_CORS_ORIGINS": "https://App.example.org/, capacitor://localhost",
        "PRESIDENT_APPLE_TEAM_ID": "TEAM123456",
        "PRESIDENT_APPLE_BUNDLE_ID": "org.example.cards",
        "PRESIDENT_ANDROID_PACKAGE": "org.example.cards",
        "PRESIDENT_ANDROID_FINGERPRINTS": FINGERPRINT,
    }
    return json.loads(subprocess.check_output([sys.executable, "-c", VISIT], env=settings))


def test_by_default_no_other_site_may_call_and_no_app_is_named(db):
    response = Client().get("/api/v1/server", headers={"Origin": "https://app.example.org"})

    assert "Access-Control-Allow-Origin" not in response
    for name in ("apple-app-site-association", "assetlinks.json"):
        assert Client().get(f"/.well-known/{name}").status_code == 404


def test_a_site_that_is_set_up_serves_its_apps_and_loads_no_providers_library_yet(site):
    [ios], [android] = site["apple"]["applinks"]["details"], site["android"]
    assert ios["appIDs"] == ["TEAM123456.org.example.cards"]
    assert {"/": "/join/*"} in ios["components"]
    assert android["target"]["sha256_cert_fingerprints"] == [FINGERPRINT.upper()]

    assert {"authorization", "idempotency-key"} < set(
        site["preflight"]["access-control-allow-headers"].split(", ")
    )
    assert site["refusal"]["access-control-allow-origin"] == "https://app.example.org"
    assert site["refusal"]["access-control-expose-headers"] == "Date, ETag, Retry-After, X-Request-ID"
    assert "access-control-allow-origin" not in site["stranger"] | site["page"]
    assert site["loaded"] == []


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"X_KEY_ID": "KEY"}, "Set X_KEY_FILE"),
        (
            {"X_KEY_ID": "KEY", "X_KEY_FILE": __file__, "PRESIDENT_APPLE_TEAM_ID": ""},
            "Set PRESIDENT_APPLE_TEAM_ID",
        ),
        ({"X_KEY_ID": "KEY", "X_KEY_FILE": "missing.p8"}, "Cannot read missing.p8"),
        ({"X_KEY_ID": "KEY", "X_KEY_FILE": __file__}, "X_KEY_FILE must name the .p8"),
        ({"X_FILE": __file__}, "X_FILE must name the JSON key"),
    ],
)
def test_credentials_that_are_incomplete_stop_the_start_and_are_named(monkeypatch, given, named):
    for name, value in ({"PRESIDENT_APPLE_TEAM_ID": "T", "PRESIDENT_APPLE_BUNDLE_ID": "b"} | given).items():
        monkeypatch.setenv(name, value)

    with pytest.raises(ImproperlyConfigured, match=named):
        environment.apple_key("X") or environment.service_account("X_FILE")


def test_the_vapid_key_is_made_once_and_kept_private(tmp_path):
    assert data.key(tmp_path, "vapid_key", 32) == data.key(tmp_path, "vapid_key", 32)
    assert len(environment.private_key("KEY", data.key(tmp_path, "vapid_key", 32))) == 32
    assert (tmp_path / "vapid_key").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "value", "wanted"),
    [
        ("DATABASE_URL", "postgres://ana:secret/1@host/name", "percent-encoded"),
        ("DATABASE_URL", "mysql://ana:secret@host/name", "postgres://"),
        ("EMAIL_URL", "smtp+tls://ana:secret#1@host:587", "percent-encoded"),
        ("EMAIL_URL", "smtp+tls://ana:1/secret@host:587", "percent-encoded"),
        ("EMAIL_URL", "smtp://ana:secret@host:587?use_tls=true", "smtp+tls://"),
        ("EMAIL_URL", "mail.example.org", "smtp+tls://"),
        ("PRESIDENT_PUBLIC_URL", "cards.example.org", "https://"),
        ("PRESIDENT_PUBLIC_URL", "http://[::1", "https://"),
        ("PRESIDENT_PRIVACY_URL", "https://example.org:port", "https://"),
        ("PRESIDENT_DOMAIN", "example.org/cards", "a domain name"),
        ("PRESIDENT_ALLOWED_NETWORKS", "10.2.0.1/16", "10.2.0.0/16"),
        ("PRESIDENT_CORS_ORIGINS", "example.org", "https://"),
        ("PRESIDENT_RATE_LIMITS", "false", "on or off"),
        ("PRESIDENT_RATE_JOIN", "lots", "20/hour"),
        ("PRESIDENT_TRUSTED_PROXIES", "-1", "a whole number"),
        ("PRESIDENT_METRICS_PORT", "65536", "65535"),
        ("PRESIDENT_LOG_LEVEL", "loud", "warning"),
        ("PRESIDENT_LOG_FORMAT", "xml", "json or text"),
    ],
)
def test_a_bad_setting_is_named_with_what_it_must_be_and_no_password(monkeypatch, name, value, wanted):
    monkeypatch.setenv(name, value)

    with pytest.raises(ImproperlyConfigured, match=f"^{name} must be .*{re.escape(wanted)}") as refusal:
        runpy.run_path(str(ROOT / "president/server/settings.py"))

    assert "secret" not in str(refusal.value)
