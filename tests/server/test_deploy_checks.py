import pytest
from django.core import checks

from president.server import environment

READY = {
    "SESSION_COOKIE_SECURE": True,
    "TRUSTED_PROXIES": 1,
    "DEFAULT_FROM_EMAIL": "President <cards@example.org>",
    "EMAIL_HOST": "mail.example.org",
    "EMAIL_USE_TLS": True,
    "RATE_LIMITS_ON": True,
    "OPERATOR_PAGES": {"privacy_url": "https://example.org/privacy"},
}


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({}, None),
        ({"SESSION_COOKIE_SECURE": False}, "PRESIDENT_DOMAIN"),
        ({"TRUSTED_PROXIES": 0}, "PRESIDENT_TRUSTED_PROXIES"),
        ({"DEFAULT_FROM_EMAIL": "President <president@localhost>"}, "PRESIDENT_EMAIL_FROM"),
        ({"EMAIL_USE_TLS": False}, "EMAIL_URL"),
        ({"EMAIL_USE_TLS": False, "EMAIL_HOST": "localhost"}, None),
        ({"RATE_LIMITS_ON": False}, "PRESIDENT_RATE_LIMITS"),
        ({"OPERATOR_PAGES": {"privacy_url": None}}, "PRESIDENT_PRIVACY_URL"),
        ({"OPERATOR_PAGES": {"privacy_url": None}, "INVITE_ONLY": True}, None),
    ],
)
def test_each_lack_is_named_with_the_variable_that_mends_it(settings, change, named):
    for name, value in (READY | change).items():
        setattr(settings, name, value)

    found = checks.run_checks(tags=[checks.Tags.security], include_deployment_checks=True)

    assert [named in each.hint for each in found if each.id.startswith("president.")] == [True] * bool(named)


@pytest.mark.parametrize("typed", ["cards.example.org", "https://Cards.Example.org/"])
def test_a_domain_may_be_typed_as_an_address(typed):
    assert environment.https_site(typed) == "https://cards.example.org"


@pytest.mark.parametrize("typed", ["http://example.org", "example.org/cards", "a.org, b.org"])
def test_what_caddy_would_serve_otherwise_is_no_domain(typed):
    with pytest.raises(ValueError, match="a domain name"):
        environment.https_site(typed)
