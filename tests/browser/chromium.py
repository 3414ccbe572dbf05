"""Finds and starts Chromium, which can reach nothing but loopback."""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Browser, async_playwright

from tests.support.processes import ROOT

HOST = "longtable.test"
"""Under this name a page is not a secure context, as on a real phone. Under localhost it is."""

_BUILT_PAGE = ROOT / "server/longtable/web/static/index.html"
_WHOLE = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--num-raster-threads=1",
    # No page lives long enough to repay the optimising compilers.
    "--js-flags=--max-opt=1 --single-threaded-gc",
]


@asynccontextmanager
async def chromium(*, whole: bool = False) -> AsyncIterator[Browser]:
    """The headless shell is the same engine for much less work, but has no notifications."""
    assert _BUILT_PAGE.is_file(), "Build the web client first."
    names = _WHOLE if whole else ("chromium-headless-shell", *_WHOLE)
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    async with async_playwright() as playwright:
        # With no path, Playwright uses its own, and the channel chooses the whole browser.
        channel = "chromium" if whole and not path else None
        browser = await playwright.chromium.launch(
            executable_path=path, channel=channel, args=_FLAGS
        )
        yield browser
        await browser.close()
