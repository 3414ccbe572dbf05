"""What `serve` prints: where to point a phone."""

import platform
import sys
from collections.abc import Sequence
from urllib.parse import urlsplit

import segno

from longtable.web.addresses import is_this_machine

# Scanners want dark on light, whatever the terminal's own colours are.
_WHITE_ON_BLACK, _RESET = "\x1b[97;40m", "\x1b[0m"


def print_banner(urls: Sequence[str], kept_in: str) -> None:
    url, *others = urls
    print(f"Longtable is ready at {url}")
    if is_this_machine(urlsplit(url).hostname or ""):
        print("Only this machine can reach that address.")
    else:
        print("Scan this with a phone on the same network:")
        _print_qr(url)
    if others:
        print(f"If that does not open, try {' or '.join(others)}")
    if "microsoft" in platform.release().lower():
        print('Phones need one more step to reach WSL: see "Under WSL" in docs/hosting.md.')
    print(f"Games are kept in {kept_in}. Press Ctrl+C to stop.", flush=True)


def _print_qr(url: str) -> None:
    coloured = sys.stdout.isatty()
    blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    print(_WHITE_ON_BLACK if coloured else "", end="")
    segno.make_qr(url, error="m").terminal(compact=blocks, border=2)
    print(_RESET if coloured else "", end="")
