"""Firebase Cloud Messaging's v1 API, with an OAuth token for a service account."""

import asyncio
import time
from datetime import timedelta

import httpx
import jwt
from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache

from accounts.notices.channels import KEEP_FOR, Busy, Gone, Payload, Undeliverable, http

SCOPE = "https://www.googleapis.com/auth/firebase.messaging"
GRANT = "urn:ietf:params:oauth:grant-type:jwt-bearer"
SPARE_SECONDS = 300
WAIT_OVER_QUOTA = timedelta(minutes=1)

_tokens = LocMemCache("fcm", {})
_renewing = asyncio.Lock()


async def send(payload: Payload) -> None:
    message = {
        "token": payload.destination.address,
        "notification": payload.alert,
        "data": {name: str(value) for name, value in payload.data.items()},
        "android": {
            "priority": "HIGH",
            "ttl": f"{KEEP_FOR.total_seconds():.0f}s",
            # The tag replaces what is on show for this match. A launcher adds up the counts.
            "notification": {"tag": payload.collapse_key, "notification_count": 1},
        },
        # For an iOS app that receives through Firebase.
        "apns": {
            "headers": {"apns-collapse-id": payload.collapse_key},
            "payload": {"aps": {"badge": len(payload.waiting), "sound": "default"}},
        },
    }
    response = await http.provider.post(
        f"{settings.FCM_URL}/v1/projects/{settings.FCM['project_id']}/messages:send",
        headers={"Authorization": f"Bearer {await _access_token()}"},
        json={"message": message},
    )
    if not response.is_success:
        raise _refusal(response)


def _refusal(response: httpx.Response) -> Exception:
    status, wait = response.status_code, http.retry_after(response)
    if status == 401:
        _tokens.clear()
    if status in (401, 429) or response.is_server_error:
        return Busy(f"FCM answered {status}", max(wait, WAIT_OVER_QUOTA) if status == 429 else wait)
    error = response.json()["error"]
    text = f"FCM answered {status}: {error['message']}"
    # A bare 404 may be a wrong project, and a 400 our own fault.
    unregistered = any(detail.get("errorCode") == "UNREGISTERED" for detail in error.get("details", []))
    return Gone(text) if unregistered else Undeliverable(text)


async def _access_token() -> str:
    account, now = settings.FCM, int(time.time())
    url, email, key_id = account["token_uri"], account["client_email"], account["private_key_id"]
    async with _renewing:
        if not (token := _tokens.get(key_id)):
            claims = {"iss": email, "scope": SCOPE, "aud": url, "iat": now, "exp": now + 3600}
            assertion = jwt.encode(claims, account["private_key"], "RS256", {"kid": key_id})
            response = await http.provider.post(url, data={"grant_type": GRANT, "assertion": assertion})
            grant = response.raise_for_status().json()
            _tokens.set(key_id, token := grant["access_token"], grant["expires_in"] - SPARE_SECONDS)
    return str(token)
