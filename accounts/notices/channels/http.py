"""What the channels that speak HTTP share."""

import asyncio
from collections.abc import Set
from contextlib import suppress
from datetime import timedelta
from functools import cache
from typing import Any

import httpx
from django.utils import timezone
from django.utils.http import parse_http_date_safe
from ssrfguard import Policy, SSRFGuardError
from ssrfguard.httpx import AsyncSafeTransport

from accounts.notices import outbound
from accounts.notices.channels import Busy, Gone, Undeliverable

LONGEST_WAIT_SECONDS = 24 * 3600
USER_URL_SECONDS = 20  # For the whole call, so that an answer that trickles in cannot go on for ever.


class Provider:
    """Posts to addresses that the operator chose. Each call has a client to itself, which the next reuses.

    A shared client would look over all its connections at every call. It would also deadlock when Apple,
    on refusing a token, lowers a connection's stream limit to 1 with two requests in flight.
    """

    def __init__(self, *, http2: bool = False) -> None:
        self._options: dict[str, Any] = {"http1": not http2, "http2": http2, "timeout": 10}
        self._idle: list[httpx.AsyncClient] = []

    async def post(self, url: str, **request: Any) -> httpx.Response:
        client = self._idle.pop() if self._idle else self._new_client()
        try:
            response = await client.post(url, **request)
        except BaseException:
            await client.aclose()  # An abandoned stream would still count against the limit.
            raise
        self._idle.append(client)
        return response

    def _new_client(self) -> httpx.AsyncClient:
        if "verify" not in self._options:  # Loading the certificates takes far longer than a call.
            self._options["verify"] = httpx.create_ssl_context()
        return httpx.AsyncClient(limits=httpx.Limits(keepalive_expiry=300), **self._options)


provider = Provider()


async def post_to_user(
    url: str, headers: dict[str, str], body: bytes, *, gone: Set[int], final: Set[int]
) -> None:
    """Post to an address that a user chose, reading no body. Refusals not `gone` or `final` are retried."""
    # A bare transport follows no redirect, keeps no cookie and uses no proxy.
    request = httpx.Request("POST", url, headers={"User-Agent": "President"} | headers, content=body)
    try:
        async with asyncio.timeout(USER_URL_SECONDS):
            response = await _guarded(outbound.policy()).handle_async_request(request)
    except SSRFGuardError as error:
        raise Undeliverable(error) from error
    await response.aclose()
    if not response.is_success:
        text = f"The server answered {response.status_code}"
        if response.status_code in gone:
            raise Gone(text)
        raise Undeliverable(text) if response.status_code in final else Busy(text, retry_after(response))


@cache
def _guarded(policy: Policy) -> AsyncSafeTransport:
    """It checks each address that a name resolves to, and connects to the very one that it checked."""
    return AsyncSafeTransport(policy=policy, limits=httpx.Limits(max_connections=1000))


def retry_after(response: httpx.Response) -> timedelta:
    value, seconds = response.headers.get("Retry-After", ""), 0.0
    if date := parse_http_date_safe(value):
        seconds = date - timezone.now().timestamp()
    with suppress(ValueError):
        seconds = int(value)
    return timedelta(seconds=min(max(seconds, 0), LONGEST_WAIT_SECONDS))
