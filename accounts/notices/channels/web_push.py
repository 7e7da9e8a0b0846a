"""Web Push (RFC 8030), encrypted for the browser (RFC 8291) and signed with VAPID (RFC 8292)."""

import re
import time
from email.utils import parseaddr
from functools import partial
from hashlib import sha256
from urllib.parse import urlsplit

import http_ece
import httpx
import jwt
import orjson
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.utils.http import urlsafe_base64_decode

from accounts.notices import vapid
from accounts.notices.channels import KEEP_FOR, Payload, http

TOKEN_SECONDS = 12 * 3600  # A day is the most allowed. Apple wants each one reused for at least an hour.
PUBLIC_DOMAIN = re.compile(r"(?i)\.(?!(localhost|local|internal|invalid|lan|test)$)[a-z][a-z0-9-]+$")
FINAL = set(range(300, 500)) - {429}

_tokens = LocMemCache("vapid", {"TIMEOUT": TOKEN_SECONDS // 2})


async def send(payload: Payload) -> None:
    subscription = payload.destination
    body = http_ece.encrypt(
        orjson.dumps(payload.alert | payload.data | {"tag": payload.collapse_key}),
        private_key=ec.generate_private_key(vapid.CURVE),
        dh=urlsafe_base64_decode(subscription.details["p256dh"]),
        auth_secret=urlsafe_base64_decode(subscription.details["auth"]),
    )
    headers = {
        "Authorization": _authorization(httpx.URL(subscription.address)),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": f"{KEEP_FOR.total_seconds():.0f}",
        "Urgency": "high",  # A dozing Android holds back anything less.
        "Topic": sha256(payload.collapse_key.encode()).hexdigest()[:32],
    }
    await http.post_to_user(subscription.address, headers, body, gone={404, 410}, final=FINAL)


def _authorization(endpoint: httpx.URL) -> str:
    audience = f"{endpoint.scheme}://{endpoint.netloc.decode()}"
    claims = {"aud": audience, "exp": int(time.time()) + TOKEN_SECONDS, "sub": _contact()}
    sign = partial(jwt.encode, claims, vapid.private_key(), "ES256")
    return f"vapid t={_tokens.get_or_set(audience, sign)}, k={vapid.public_key()}"


def _contact() -> str:
    """For a push service to write to. Apple refuses localhost, so with no domain it is a placeholder."""
    host, sender = urlsplit(settings.PUBLIC_URL).hostname or "", parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    if PUBLIC_DOMAIN.search(host):
        return f"https://{host}"
    return f"mailto:{sender if PUBLIC_DOMAIN.search(sender) else 'president@example.com'}"
