"""How much a client may send, each set well above what a real game needs.

The limits on what goes into a log are in `table.limits`.
"""

from dataclasses import dataclass, fields
from math import inf
from typing import Any, cast

LARGEST_FRAME_READ = 1024 * 1024
"""Past this a frame is not even read: the socket closes with code 1009."""

HELLO_SECONDS = 10
LONGEST_INVITATION = 400
LONGEST_ENDPOINT = 2048
SILENCE_SECONDS = 8
"""How long a request's body may stall."""

STORE_SECONDS = 10
"""How long a request waits for the store before it is answered with 503."""

COPY_SECONDS = 300
"""The limit for a request that works through a whole game."""

HINT_SECONDS = 30
MOST_JOBS_BEFORE_A_HINT = 64
"""With this many jobs waiting for a worker, a hint is refused rather than queued."""

COMMANDS_IN_FLIGHT = 32
"""Once a table has this many unanswered commands, a socket is read no further until answered.

Of the commands that are held for a batch, only the socket's own count.
"""

MOST_SOCKETS = 50_000

MOST_REVIEWS = 32
"""Unfinished reviews at one server, running or waiting."""

CLOSING_SECONDS = 2
"""How long a closing socket, or a request or push on a server that is stopping, may take."""

LARGEST_BACKLOG = 1024 * 1024
"""Bytes. Past this a slow reader is dropped, and starts again from a fresh view."""

DEEPEST_JSON = 16
"""Objects and lists inside one another, in a frame or a request body."""

SLOWEST_BODY = 16 * 1024
"""Bytes a second, on average, once a body has had `SILENCE_SECONDS`."""

LARGEST_HEAD = 32 * 1024
HEAD_SECONDS = 15
"""From a connection's opening, or its last reply, to the end of a request's headers."""

UNREAD_REPLY_SECONDS = 30
PIPELINED_REQUESTS = 16

PING_SECONDS, PONG_SECONDS = 5.0, 4.5
"""Their sum is how long a dead socket can stay open."""


@dataclass(frozen=True, slots=True)
class Rate:
    at_once: float
    a_minute: float


@dataclass(frozen=True, slots=True)
class AddressLimits:
    """What one address may ask of one server. A whole school may be behind it."""

    connections: float = 4000
    sockets: float = 2000
    requests: Rate = Rate(10_000, 12_000)
    tables: Rate = Rate(600, 60)
    """New tables and rematches. A rematch counts once more for each 64 KiB that it stores."""
    copies: Rate = Rate(120, 4)
    """Forks and imports. Each counts once more for each MiB."""
    claims: Rate = Rate(60, 20)
    wrong_codes: Rate = Rate(60, 30)
    wrong_passwords: Rate = Rate(30, 6)
    profiles: Rate = Rate(600, 60)
    wrong_secrets: Rate = Rate(30, 6)
    """Profiles' tokens, recovery phrases, device links and clubs' invitations."""
    club_changes: Rate = Rate(300, 20)
    work_seconds: Rate = Rate(120, 15)
    """Processor time that passes during its requests that read through a log."""
    heavy_requests: float = 64
    """Requests that read through a log, running or waiting their turn."""
    hints: Rate = Rate(600, 300)
    seat_hints: Rate = Rate(60, 30)
    """Counted for each seat, whatever its address."""
    reviews: float = 4
    """Reviews that it started and that are unfinished."""
    review_seconds: Rate = Rate(300, 15)
    """Processor time spent on those. It is apart, so that reviews never use up replays."""


NO_ADDRESS_LIMITS = AddressLimits(
    **{
        limit.name: cast(Any, Rate(inf, inf) if isinstance(limit.default, Rate) else inf)
        for limit in fields(AddressLimits)
    }
)
