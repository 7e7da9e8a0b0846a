"""The listening socket, and uvicorn on it."""

import asyncio
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
from multiprocessing.process import BaseProcess
from typing import Any

import uvicorn
from django.core.exceptions import ImproperlyConfigured
from uvicorn.importer import import_from_string
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.supervisors import Multiprocess

GRACE_SECONDS = 3
# Longer than the minute for which proxies commonly keep a connection, so that they close it first.
KEEP_ALIVE_SECONDS = 75
REQUEST_SECONDS = 30


class GatheringTransport:
    """What is written inside a `with` block goes out in one piece, and so wakes the client once."""

    __slots__ = ("_gathered", "_transport")

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._gathered: list[bytes] | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def __enter__(self) -> None:
        self._gathered = []

    def __exit__(self, *_: object) -> None:
        if self._gathered:
            self._transport.writelines(self._gathered)
        self._gathered = None

    def write(self, data: bytes) -> None:
        if self._gathered is None:
            self._transport.write(data)
        else:
            self._gathered.append(data)

    def close(self) -> None:
        self.__exit__()
        self._transport.close()


class TimedProtocol(HttpToolsProtocol):
    """Hangs up unless a request arrives whole within REQUEST_SECONDS. uvicorn times only the gaps between."""

    timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        transport = GatheringTransport(transport)
        super().connection_made(transport)
        self.app_state = {"transport": transport}  # The application gets it as `scope["state"]`.
        self.start_timer()

    def data_received(self, data: bytes) -> None:
        self.start_timer()
        super().data_received(data)

    def on_message_complete(self) -> None:
        if not self.cycle.response_complete:  # Else it was refused early, and uvicorn's timer is off too.
            self.stop_timer()
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop_timer()
        super().connection_lost(exc)

    def start_timer(self) -> None:
        self.timer = self.timer or self.loop.call_later(REQUEST_SECONDS, self.transport.abort)

    def stop_timer(self) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = None


def bind(host: str, port: int) -> socket.socket:
    """Done before anything else, so that a second server stops before it touches the first one's data."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listening = socket.create_server((host, port), family=family)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise ImproperlyConfigured(
            f"Cannot listen on {host} port {port}: {reason}. Choose another with --port or --host."
        ) from None
    # Else a body would wait for its headers to be acknowledged. Connections inherit the option.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":  # End a connection whose client has stopped reading.
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * KEEP_ALIVE_SECONDS)
    # For the settings, which are read after this, here and in each web process.
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    name = f"[{host}]" if ":" in host else host
    os.environ["PRESIDENT_SERVED_AT"] = f"http://{name}:{listening.getsockname()[1]}"
    return listening


def serve(listening: socket.socket, workers: int) -> None:
    """Answer requests until Ctrl-C or SIGTERM."""
    config = uvicorn.Config(
        f"{__name__}:load",
        factory=True,
        workers=workers,
        http=TimedProtocol,
        lifespan="off",
        ws="none",
        # By default uvicorn believes X-Forwarded-For from loopback. `client_address` decides instead.
        proxy_headers=False,
        server_header=False,
        log_config=None,
        access_log=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=GRACE_SECONDS,
        # A process that is silent for this long is replaced, even as it starts, which on a busy machine
        # can take longer than the default of 5 seconds every time.
        timeout_worker_healthcheck=60,
    )
    if workers > 1:
        Multiprocess(config, sockets=[listening]).run()
        return
    server = uvicorn.Server(config)
    # Once stopped, uvicorn raises the signal again, which by default would cut our own stop short.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    server.run([listening])


def load() -> Any:
    """Runs in each web process. One that outlived a killed parent would keep the port from its successor."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    application = import_from_string("president.server.asgi:application")
    # Spare the garbage collector Django's long-lived objects, and run it less often.
    gc.freeze()
    gc.set_threshold(10_000)
    # A move gives up the GIL several times, and would wait 5 ms for it each time beside an export.
    sys.setswitchinterval(0.001)
    return application


def _end_with(parent: BaseProcess) -> None:
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
