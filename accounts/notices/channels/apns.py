"""Apple's push service: HTTP/2, with a signed provider token."""

import time
from datetime import timedelta

import jwt
import orjson
from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache

from accounts.notices.channels import KEEP_FOR, Busy, Gone, Payload, Undeliverable, http

# Apple refuses a token that is over an hour old, and a new one sooner than 20 minutes after the last.
_tokens = LocMemCache("apns", {"TIMEOUT": 40 * 60})
WAIT_AFTER_FAULT = timedelta(minutes=15)  # As Apple asks, after a 5xx.
TEMPORARY = {"ExpiredProviderToken", "IdleTimeout", "TooManyProviderTokenUpdates", "TooManyRequests"}

_apple = http.Provider(http2=True)


async def send(payload: Payload) -> None:
    device, topic, key_id = payload.destination, payload.notice.topic, settings.APNS["key_id"]
    token = _tokens.get_or_set(key_id, _sign)
    host = settings.APNS_SANDBOX_URL if device.details["sandbox"] else settings.APNS_URL
    headers = {
        "authorization": f"bearer {token}",
        "apns-topic": settings.APNS["bundle_id"],
        "apns-push-type": "alert",
        "apns-collapse-id": payload.collapse_key,
        "apns-expiration": str(int(time.time() + KEEP_FOR.total_seconds())),
    }
    aps = {"alert": payload.alert, "badge": len(payload.waiting), "sound": "default"}
    body = orjson.dumps({"aps": aps | {"thread-id": topic}} | payload.data)
    response = await _apple.post(f"{host}/3/device/{device.address}", headers=headers, content=body)
    if response.is_server_error:
        raise Busy(f"APNs answered {response.status_code}", WAIT_AFTER_FAULT)
    if not response.is_success:
        reason = response.json()["reason"]
        if reason == "ExpiredProviderToken" and _tokens.get(key_id) == token:
            _tokens.delete(key_id)
        # BadDeviceToken may only mean the wrong environment, so it ends no registration.
        error = Busy if reason in TEMPORARY else Gone if response.status_code == 410 else Undeliverable
        raise error(f"APNs answered {response.status_code} {reason}")


def _sign() -> str:
    key, now = settings.APNS, int(time.time())
    return jwt.encode({"iss": key["team_id"], "iat": now}, key["key"], "ES256", {"kid": key["key_id"]})
