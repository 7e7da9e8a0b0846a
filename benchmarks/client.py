"""A bare HTTP client: the driver shares the server's cores, and a full client costs as much as the server."""

import asyncio

import orjson


class Connection:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    @classmethod
    async def open(cls, port):
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    def close(self):
        self.writer.close()

    async def call(self, path, token="", body=None, method=None):
        content = await self.send(path, token, body, method)
        return orjson.loads(content) if content else None

    async def send(self, path, token, body, method):
        head = await self._start(method or ("GET" if body is None else "POST"), path, token, body)
        length = int(head.lower().partition(b"content-length:")[2].partition(b"\r")[0] or 0)
        content = await self.reader.readexactly(length)
        if head[9:10] != b"2":
            raise RuntimeError(f"{path} answered {head[9:12].decode()}: {content.decode()}")
        return content

    async def stream(self, token):
        """The data of each event of a player's stream, and None for each heartbeat."""
        await self._start("GET", "/me/stream", token, None)
        while True:
            # The server never splits an event between chunks, so a chunk's length can be passed over.
            frame = await self.reader.readuntil(b"\n\n")
            _, has_data, data = frame.partition(b"data:")
            yield orjson.loads(data) if has_data else None

    async def _start(self, method, path, token, body):
        content = b"" if body is None else orjson.dumps(body)
        self.writer.write(
            f"{method} /api/v1{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n".encode()
            + content
        )
        return await self.reader.readuntil(b"\r\n\r\n")


def lowest(view):
    """The peer's policy: all the cards of the lowest rank that is legal, and a pass only when it must."""
    you = view["you"]
    if you["must_give"]:
        return {"version": view["version"], "action": "give", "cards": you["hand"][: you["must_give"]]}
    plays = [move for move in you["legal_moves"] if "cards" in move]
    hand = you["hand"]
    move = min(
        plays,
        key=lambda play: (hand.index(play["cards"][0]), -len(play["cards"])),
        default={"action": "pass"},
    )
    return {"version": view["version"], **move}
