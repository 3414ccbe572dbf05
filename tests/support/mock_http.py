"""An HTTP server on loopback that can give any answer, or none."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


@asynccontextmanager
async def mock_http(respond):
    """Gives its URL. `respond(received)` gives a status line, or None to hang, and a body."""

    async def serve(reader, writer):
        with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {name.lower(): value for name, value in (x.split(": ", 1) for x in lines)}
            sent = await reader.readexactly(int(headers["content-length"]))
            status, body = respond(Received(first.split()[1], headers, sent))
            if status:
                ending = f"\r\ncontent-length: {len(body)}\r\nconnection: close\r\n\r\n"
                writer.write(f"HTTP/1.1 {status}{ending}".encode() + body)
            await reader.read()
        writer.close()

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        server.close()
