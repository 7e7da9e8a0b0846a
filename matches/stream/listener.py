"""One open stream: what it has sent, and what it is to send next."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from typing import Any, NamedTuple
from uuid import UUID

import orjson
from django.utils import timezone

from accounts.models import User
from matches.models import Message
from matches.queries import messages
from matches.stream import invitations, reads
from matches.stream.changes import Change
from president.core.i18n import language, speaking

HEARTBEAT = b": heartbeat\n\n"
# A client this far behind is cut off, and catches up by connecting again.
MOST_BEHIND = 500
# Matches in one read of the opening. Other users' reads come between two, and a hang-up stops the rest.
OPENING_BATCH = 25


class Sent(NamedTuple):
    revision: int
    version: int
    view_hash: int
    is_unfinished: bool


class Listener:
    def __init__(self, user: User, token: UUID) -> None:
        self.user = user
        self.token = token
        self.language = language()
        self.sent: dict[str, Sent] = {}
        self._inbox: deque[Change | bytes] = deque()
        self._outdated: set[str] = set()
        self._began_at = timezone.now()
        self._last_message: dict[int, int] = {}
        self.invitations = invitations.SentInvitations()
        self._has_opened = False
        self._wake = asyncio.Event()
        self.closed = asyncio.Event()
        # The hub gives all of a user's streams one lock, so that they make one read at a time.
        self.read_lock = asyncio.Lock()

    def put(self, item: Change | bytes) -> None:
        """Queue a change, or a frame that is ready."""
        self._inbox.append(item)
        if len(self._inbox) > MOST_BEHIND:
            self.close()
        self._wake.set()

    def close(self) -> None:
        self.closed.set()

    def compare(self, revisions: dict[str, int]) -> None:
        """Queue a fresh read of each match that the database shows to have changed."""
        if not self._has_opened:
            return
        gone = [uuid for uuid, sent in self.sent.items() if sent.is_unfinished and uuid not in revisions]
        changed = [uuid for uuid, revision in revisions.items() if self._is_news(uuid, revision)]
        self._outdated.update(gone, changed)
        self._wake.set()

    def hear(self, said: list[Message]) -> None:
        """Queue each message once. SSE calls an unnamed event `message`, so these need another name."""
        for message in said:
            is_new = message.seq > self._last_message.get(message.match_id, 0)
            if is_new and message.created_at >= self._began_at:
                self._last_message[message.match_id] = message.seq
                with speaking(self.language):
                    self.put(b"event: talk\ndata: %b\n\n" % orjson.dumps(messages.present(message)))

    async def frames(self) -> AsyncIterator[bytes]:
        async for frame in self._opening():
            yield frame
        while not self.closed.is_set():
            if self._outdated:
                if frame := self._frame(await self._latest(self._outdated.pop())):
                    yield frame
            elif self.invitations.are_outdated:
                if frame := await self._invitation_frames():
                    yield frame
            elif not self._inbox:
                self._wake.clear()
                await self._wake.wait()
            elif frame := await self._take(self._inbox.popleft()):
                yield frame

    async def _opening(self) -> AsyncIterator[bytes]:
        """Apart from `frames`, so that what it reads is freed once it is sent."""
        keys = await self._read(reads.opening)
        for start in range(0, len(keys), OPENING_BATCH):
            changes = await self._read(reads.views, keys[start : start + OPENING_BATCH])
            yield b"".join(map(self._frame, changes))
        if frames := await self._invitation_frames():
            yield frames
        self._has_opened = True
        yield HEARTBEAT

    async def _read(self, read: Callable[..., reads.Result], *args: Any) -> reads.Result:
        async with self.read_lock:
            return await reads.in_thread(speaking(self.language)(read), self.user, *args)

    async def _invitation_frames(self) -> bytes:
        self.invitations.are_outdated = False
        return self.invitations.frames(await self._read(invitations.pending))

    async def _take(self, item: Change | bytes) -> bytes:
        if isinstance(item, bytes):
            return item
        must_read = self._leaves_a_gap(item) or self._is_foreign(item)
        return self._frame(await self._latest(item["match"]) if must_read else item)

    async def _latest(self, uuid: str) -> Change:
        after = self.sent[uuid].version if uuid in self.sent else None
        return await self._read(reads.latest, uuid, after)

    def _leaves_a_gap(self, change: Change) -> bool:
        sent = self.sent.get(change["match"])
        return sent is not None and change["version_before_events"] > sent.version

    def _is_foreign(self, change: Change) -> bool:
        """A change is drawn once, for its user's newest stream. One in another language reads its own."""
        is_news = self._is_news(change["match"], change["revision"])
        return is_news and bool(change["view"]) and change["language"] != self.language

    def _is_news(self, uuid: str, revision: int) -> bool:
        return uuid not in self.sent or revision > self.sent[uuid].revision

    def _frame(self, change: Change) -> bytes:
        uuid, view = change["match"], change["view"]
        if not self._is_news(uuid, change["revision"]):
            return b""
        before = self.sent.get(uuid)
        self.sent[uuid] = Sent(change["revision"], change["version"], hash(view), change["is_unfinished"])
        # A frame with nothing new in it would give away that someone changed a private setting.
        if before and before.view_hash == hash(view):
            return b""
        if not view:
            return f'event: gone\ndata: {{"id":"{uuid}"}}\n\n'.encode()
        return f'data: {{"view":{view},"events":{change["events"]}}}\n\n'.encode()
