"""Running sends side by side on an event loop, so that a slow answer holds up no other."""

import asyncio
import threading
from collections.abc import Callable, Coroutine, Hashable
from concurrent.futures import Future, wait
from functools import cache
from typing import Any

TIME_LIMIT_SECONDS = 100  # Less than a notice's lease. Channels have shorter limits of their own.
POLL_SECONDS = 0.1

Send = Coroutine[Any, Any, None]
Record = Callable[[BaseException | None], None]


class InFlight:
    """One task's unfinished sends. Results are recorded on the task's thread, which may use the database."""

    def __init__(self) -> None:
        self._sends: dict[Future[None], tuple[str, Hashable, Record]] = {}

    def start(self, channel: str, recipient: Hashable, send: Send, record: Record) -> None:
        future = asyncio.run_coroutine_threadsafe(asyncio.wait_for(send, TIME_LIMIT_SECONDS), _event_loop())
        self._sends[future] = channel, recipient, record

    def recipients(self, channel: str) -> list[Any]:
        return [recipient for name, recipient, _ in self._sends.values() if name == channel]

    def record_finished(self) -> bool:
        """Wait briefly for all to finish, and record those that have. False if none was in flight."""
        if not self._sends:
            return False
        for future in wait(self._sends, POLL_SECONDS).done:
            *_, record = self._sends.pop(future)
            record(future.exception())
        return True

    def close(self) -> None:
        for future in self._sends:
            future.cancel()


@cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """It lasts as long as the process, because providers ask that connections to them be kept open."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="sends", daemon=True).start()
    return loop
