"""Figures as Markdown, ready for the manual."""

import math
import os
import platform
import re
import subprocess
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median

import psutil

from tests.support.processes import server_program


def percentile(values: Iterable[float], share: float) -> float:
    """By nearest rank. Of no values, it is not a number."""
    ranked = sorted(values)
    return ranked[max(0, math.ceil(len(ranked) * share) - 1)] if ranked else math.nan


def figure(value: float) -> str:
    """Three significant digits, or all of a whole part that has more."""
    if math.isnan(value):
        return ""
    if isinstance(value, int) or not value:
        return f"{value:,.0f}"
    return f"{value:,.{max(0, 2 - math.floor(math.log10(abs(value))))}f}"


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in counts.most_common()) or "none"


def print_header(*columns: str) -> None:
    print()
    print_row(*columns)
    print("|---" * len(columns) + "|", flush=True)


def print_row(*cells: str | float) -> None:
    texts = (cell if isinstance(cell, str) else figure(cell) for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)


def machine() -> str:
    """The hardware and versions, and how busy the machine already was."""
    memory = psutil.virtual_memory().total / 2**30
    parts = [
        f"{os.cpu_count()} cores of {_processor()}",
        f"{memory:.0f} GiB",
        platform.system(),
        f"Python {platform.python_version()}",
    ]
    if redis := server_program("redis"):
        said = subprocess.run([redis, "--version"], capture_output=True, text=True).stdout
        parts += [f"Redis {version}" for version in re.findall(r"v=(\S+)", said)]
    return f"{', '.join(parts)}. Load average at the start: {os.getloadavg()[0]:.1f}."


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    named = listing.exists() and re.search(r"model name\s*: (.+)", listing.read_text())
    return named[1] if named else platform.machine()


def spread(values: Sequence[float]) -> str:
    """The median, and the range."""
    least, most = figure(min(values)), figure(max(values))
    return figure(median(values)) + ("" if least == most else f" ({least}–{most})")
