"""Sign in with Apple: its ID token, the refresh token that is revoked on deletion, and its notifications."""

import json
import logging
import time
from datetime import UTC, datetime
from functools import partial

import httpx
import jwt
from django.conf import settings

from accounts.notices.channels import http
from accounts.providers import APPLE, AppleEvent, Proof, id_tokens
from president.core.errors import AppError

logger = logging.getLogger(__name__)

ISSUER = "https://appleid.apple.com"
SECRET_SECONDS = 300


def prove(id_token: str, nonce: str, authorization_code: str, redirect_uri: str = "") -> Proof:
    claims = id_tokens.verified(id_token, nonce, _keys_url(), [ISSUER], settings.APPLE_CLIENT_IDS)
    form = {"grant_type": "authorization_code", "code": authorization_code}
    form |= _client(claims["aud"]) | ({"redirect_uri": redirect_uri} if redirect_uri else {})
    redeem = partial(_redeem, form, claims["sub"])
    return Proof(APPLE, claims["sub"], claims["aud"], id_tokens.verified_email(claims), redeem_code=redeem)


def _redeem(form: dict[str, str], subject: str) -> str:
    try:
        response = httpx.post(
            f"{settings.APPLE_URL}/auth/token", data=form, timeout=id_tokens.TIMEOUT_SECONDS
        )
        answer: dict[str, str] = response.json()
    except (httpx.HTTPError, ValueError):
        raise id_tokens.unavailable() from None
    if answer.get("error") == "invalid_grant":
        return ""  # A client that missed our first answer sends a spent code.
    if not response.is_success:
        logger.error("Apple would not exchange a code: %s %s", response.status_code, answer.get("error"))
        raise id_tokens.unavailable()
    # This token came straight from Apple, so it needs no signature.
    if jwt.decode(answer["id_token"], options={"verify_signature": False})["sub"] != subject:
        raise AppError("invalid_id_token.code_of_another")
    return answer["refresh_token"]


async def revoke(client_id: str, refresh_token: str) -> None:
    form = _client(client_id) | {"token": refresh_token, "token_type_hint": "refresh_token"}
    (await http.provider.post(f"{settings.APPLE_URL}/auth/revoke", data=form)).raise_for_status()


def read_notification(payload: str) -> AppleEvent:
    """`events` is documented as an object timed in seconds, and seen as JSON text timed in milliseconds."""
    claims = id_tokens.decode(payload, _keys_url(), [ISSUER], settings.APPLE_CLIENT_IDS, "events")
    try:
        event = json.loads(claims["events"]) if isinstance(claims["events"], str) else claims["events"]
        seconds = event["event_time"] / 1000 if event["event_time"] > 10**11 else event["event_time"]
        return AppleEvent(
            event["sub"],
            datetime.fromtimestamp(seconds, UTC),
            consent_revoked=event["type"] == "consent-revoked",
            account_deleted=event["type"] in ("account-deleted", "account-delete"),
        )
    except (KeyError, TypeError, ValueError):
        raise AppError("invalid_id_token.notification") from None


def _keys_url() -> str:
    return f"{settings.APPLE_URL}/auth/keys"


def _client(client_id: str) -> dict[str, str]:
    key, now = settings.APPLE_SIGN_IN, int(time.time())
    claims = {"iss": key["team_id"], "sub": client_id, "aud": ISSUER, "iat": now, "exp": now + SECRET_SECONDS}
    secret = jwt.encode(claims, key["key"], "ES256", {"kid": key["key_id"]})
    return {"client_id": client_id, "client_secret": secret}
