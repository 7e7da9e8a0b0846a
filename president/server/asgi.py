"""What uvicorn serves. Django runs as WSGI on threads, which is far cheaper than its own ASGI mode."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.conf import settings

from president.server import wsgi

# isort: split
from matches.stream import asgi as stream  # It loads models, so `wsgi` must have set Django up.

ALL_BUT_BOUNDARY = re.compile(rb";(?!\s*boundary=)[^;]*")

Headers = list[tuple[bytes, bytes]]

# Views, moves and plans have threads of their own, so no login or admin page holds them up. The pools are
# small, as more threads only contend for the GIL. Each thread keeps one database connection.
PLAY = re.compile(r"/api/v1/matches/[^/]{36}(/moves|/plan|/plan/draft)?")
play_threads = ThreadPoolExecutor(3, thread_name_prefix="play")
# A hint waits for its child process, so a crowd of them must not take the threads of other calls.
HINT = re.compile(r"/api/v1/matches/[^/]{36}/hint")
hint_thread = ThreadPoolExecutor(1, thread_name_prefix="hint")
other_threads = ThreadPoolExecutor(5, thread_name_prefix="django")


async def application(scope: Any, receive: Any, send: Any) -> None:
    """Whole bodies go in and out, so a slow client holds no thread, and a request changes thread once."""
    # The parser has bounded its value but not its leading zeros, and `int` refuses thousands of digits.
    length = int(dict(scope["headers"]).get(b"content-length", b"").strip().lstrip(b"0") or 0)
    body = b"" if length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE else await _read_body(receive)
    if body is None:
        return
    scope = scope | {"headers": _for_django(scope["headers"], length or len(body))}
    environ: Any = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
    path = scope["path"]
    threads = play_threads if PLAY.fullmatch(path) else hint_thread if HINT.fullmatch(path) else other_threads
    start, content = await asyncio.get_running_loop().run_in_executor(threads, _answer, environ)
    transport = scope["state"]["transport"]
    if listener := environ.get(stream.ENVIRON_KEY):
        await send(start)
        await stream.send_frames(listener, receive, send, transport.abort)
    else:
        with transport:
            await send(start)
            await send({"type": "http.response.body", "body": content})


def _answer(environ: Any) -> tuple[dict[str, Any], bytes]:
    start: dict[str, Any] = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]]) -> None:
        start["status"] = int(status[:3])
        start["headers"] = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]

    chunks = wsgi.application(environ, start_response)
    try:
        return start, b"".join(chunks)
    finally:
        if hasattr(chunks, "close"):
            chunks.close()


async def _read_body(receive: Any) -> bytes | None:
    """The body, or enough of it for Django to refuse it as too large; None if the client has gone."""
    body = bytearray()
    while len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return bytes(body)


def _for_django(headers: Headers, length: int) -> Headers:
    kept = [(b"content-length", b"%d" % length)]
    for name, value in headers:
        if name == b"content-type":
            # Everything is UTF-8, and a strange charset crashes Django before it can answer with a problem.
            kept.append((name, ALL_BUT_BOUNDARY.sub(b"", value)))
        # WSGI spells X_Forwarded_For as it does X-Forwarded-For, so one could be passed off as the other.
        elif b"_" not in name and name not in (b"content-length", b"transfer-encoding"):
            kept.append((name, value))
    return kept
