"""Sites that mount Longtable at /games, under stock uvicorn."""

import asyncio
import runpy
import socket
from contextlib import asynccontextmanager
from types import SimpleNamespace

import uvicorn

from tests.support.tutorial import SITE_RECIPE, written_out
from tests.support.waiting import eventually


def recipes_site(folder, monkeypatch):
    """The names that the manual's club.py defines."""
    written_out(SITE_RECIPE, folder)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("SESSION_SECRET", "for a test")
    return SimpleNamespace(**runpy.run_path("club.py"))


@asynccontextmanager
async def hosting(app):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None))
        running = asyncio.create_task(server.serve([listener]))
        port = listener.getsockname()[1]
        try:
            await eventually(lambda: server.started or running.done())
            yield SimpleNamespace(port=port, url=f"http://127.0.0.1:{port}")
        finally:
            server.should_exit = True
            await running
