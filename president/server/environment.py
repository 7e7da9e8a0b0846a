"""Reading settings from the environment, so that a bad one stops the start and is named.

django-environ parses only the URLs: its reader names no variable in errors, and expands a leading `$`.
"""

import json
import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.utils.http import urlsafe_base64_decode
from limits import parse_many

Value = TypeVar("Value")

SQLITE, POSTGRES = "django.db.backends.sqlite3", "django.db.backends.postgresql"
SERVICE_ACCOUNT_FIELDS = ("project_id", "client_email", "private_key", "private_key_id", "token_uri")


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, which is how Compose passes on one that is."""
    return os.environ.get(name, "").strip() or default


def read(name: str, default: str, kind: Callable[[str], Value]) -> Value:
    """The refusal does not repeat the value, which may hold a password."""
    try:
        return kind(text(name, default))
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must be {error}.") from None


@contextmanager
def _must_be(wanted: str) -> Iterator[None]:
    """Decorates a kind of value, so that any failure to read one says what was wanted."""
    try:
        yield
    except (ImproperlyConfigured, KeyError, ValueError):
        raise ValueError(wanted) from None


@_must_be("a whole number")
def count(value: str) -> int:
    if not value.isdecimal():
        raise ValueError
    return int(value)


@_must_be("a port, up to 65535")
def port(value: str) -> int:
    if count(value) > 65535:
        raise ValueError
    return int(value)


def one_of(**choices: Value) -> Callable[[str], Value]:
    return _must_be(" or ".join(choices))(lambda value: choices[value.lower()])


switch = one_of(on=True, off=False)
log_format = one_of(json="json", text="text")
log_level = one_of(**{name.lower(): level for name, level in logging.getLevelNamesMapping().items()})


@_must_be("one rate or several, such as 20/hour;100/day")
def rate(value: str) -> str:
    parse_many(value)
    return value


def words(value: str) -> list[str]:
    return value.replace(",", " ").split()


@_must_be("a list of networks such as 10.2.0.0/16")
def networks(value: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(word) for word in words(value)]


@_must_be("an address such as https://cards.example.org")
def web_address(value: str) -> str:
    """Or nothing, for none."""
    parts = urlsplit(value)
    # Reading the port refuses one that is no number.
    if value and (parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0):
        raise ValueError
    return value.rstrip("/")


@_must_be("a domain name such as cards.example.org")
def https_site(value: str) -> str:
    """The address of a domain name, or nothing for none."""
    name = value.lower().removeprefix("https://").removesuffix("/")
    if value and not re.fullmatch(r"[\w.-]+(:\d+)?", name):
        raise ValueError
    return name and f"https://{name}"


@_must_be("a list of origins such as https://app.example.org")
def origins(value: str) -> list[str]:
    """Any scheme will do, as apps in a web view have origins such as capacitor://localhost."""
    found = [word.rstrip("/").lower() for word in words(value)]
    if not all(parts.scheme and parts.netloc and not parts.path for parts in map(urlsplit, found)):
        raise ValueError
    return found


@_must_be("an address such as postgres://user:password@host/name, with the password percent-encoded")
def database(value: str) -> dict[str, Any]:
    """Django's settings for it, or none for no address."""
    found: dict[str, Any] = environ.Env.db_url_config(value) if value else {}
    if value and found.get("ENGINE") not in (SQLITE, POSTGRES):
        raise ValueError
    return found


@_must_be("an address such as smtp+tls://user:password@host:587, with the password percent-encoded")
def mail_server(value: str) -> dict[str, Any]:
    """Django's settings for it."""
    parts = urlsplit(value)
    found: dict[str, Any] = environ.Env.email_url_config(value)
    # Django would ignore an option such as use_tls, and a slash in a password cuts the host off.
    if found.get("OPTIONS") or "@" in parts.path:
        raise ValueError
    if parts.port == 465 or (parts.scheme == "smtps" and not parts.port):
        # That port speaks TLS from the first byte (RFC 8314), but django-environ reads smtps as STARTTLS.
        found |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return found


def together(*names: str) -> list[str]:
    """The values of variables that are set all or not at all."""
    missing = [name for name in names if not text(name)]
    if 0 < len(missing) < len(names):
        raise ImproperlyConfigured(f"Set {' and '.join(missing)} too: {', '.join(names)} go together.")
    return [] if missing else [text(name) for name in names]


def private_key(name: str, value: str) -> bytes:
    with suppress(ValueError):
        if len(key := urlsafe_base64_decode(value)) == 32:
            return key
    raise ImproperlyConfigured(f"{name} must be 32 bytes in base64url.")


def apple_key(prefix: str) -> dict[str, str]:
    """A signing key from Apple's developer site, with the names that go with it; empty if there is none."""
    file, key_id = f"{prefix}_KEY_FILE", f"{prefix}_KEY_ID"
    if not together(file, key_id):
        return {}
    *_, team_id, bundle_id = together(key_id, "PRESIDENT_APPLE_TEAM_ID", "PRESIDENT_APPLE_BUNDLE_ID")
    if "PRIVATE KEY-----" not in (key := _contents(file)):
        raise ImproperlyConfigured(f"{file} must name the .p8 file that Apple gave you.")
    return {"key": key, "key_id": text(key_id), "team_id": team_id, "bundle_id": bundle_id}


def service_account(name: str) -> dict[str, str]:
    if not text(name):
        return {}
    try:
        account = json.loads(_contents(name))
        return {field: account[field] for field in SERVICE_ACCOUNT_FIELDS}
    except (KeyError, TypeError, ValueError):
        raise ImproperlyConfigured(f"{name} must name the JSON key of a Google service account.") from None


def _contents(name: str) -> str:
    try:
        return Path(text(name)).expanduser().read_text("utf-8-sig", errors="replace")
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot read {text(name)}, which {name} names: {error.strerror}."
        ) from None
