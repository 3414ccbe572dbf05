"""The program that a worker process runs."""

import ctypes
import os
import pickle
import select
import signal
import sys
import time
import traceback
from contextlib import suppress

from longtable.engine import Game
from longtable.live.workers.messages import (
    LENGTH,
    JobFailed,
    JobOverdue,
    Load,
    Pin,
    Run,
    framed,
    load_job,
)
from longtable.table.controls.pack_choice import read_changes
from longtable.table.state import Rules
from longtable.watchdog import Overdue, TimeLimit, end_process_if_stuck

LOAD_SECONDS = 10
_LEAST_THINK_SECONDS = 0.05
"""Even a hurried search gets this long, so that its move is better than a random one."""
_PR_SET_PDEATHSIG = 1


def main() -> None:
    # The game's own code may print, or read its input.
    requests, replies = os.dup(0), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    os.nice(5)
    # Elsewhere, a worker without a server ends when its job returns or reaches its time limit.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    end_process_if_stuck()
    held: dict[Pin, Rules] = {}
    reply = framed(None)
    with suppress(EOFError, BrokenPipeError), replies:
        while True:
            replies.write(reply)
            replies.flush()
            reply = _answer(_next_request(requests), held, requests)


def _next_request(pipe: int) -> bytes:
    # An empty message here is a request to hurry a job that has already been answered.
    while not (length := LENGTH.unpack(_read(pipe, LENGTH.size))[0]):
        pass
    return _read(pipe, length)


def _read(pipe: int, length: int) -> bytes:
    """Unbuffered, so that a request to hurry stays in the pipe, where `select` finds it."""
    data = bytearray()
    while len(data) < length:
        if not (more := os.read(pipe, length - len(data))):
            raise EOFError
        data += more
    return bytes(data)


def _answer(message: bytes, held: dict[Pin, Rules], pipe: int) -> bytes:
    try:
        request: Load | Run = pickle.loads(message)
        if isinstance(request, Run):
            with TimeLimit(request.seconds):
                return framed(_run(request, held[request.pin], pipe))
        with TimeLimit(LOAD_SECONDS):
            held[request.pin] = _load(request)
        if request.forget:
            del held[request.forget]
        return framed(None)
    except Overdue:
        return framed(JobOverdue(traceback.format_exc(-20)))
    except BaseException:
        return framed(JobFailed(traceback.format_exc(-20)))


def _load(request: Load) -> Rules:
    if request.path:
        # Imported here, as it brings the readers of every format of pack.
        from longtable.catalogue.plugins import games_at

        games_at(request.path)
    kind: type[Game[object]] = pickle.loads(request.kind)
    _, version, packs = request.pin
    game = kind().under_rules(version)
    assert game is not None
    return Rules(game, game.read_pack(request.pack.data()), packs, request.pack)


def _run(request: Run, rules: Rules, pipe: int) -> object:
    content = read_changes(rules, request.changes)[1] if request.changes else rules.content
    function, table = load_job(request.job, content)
    if request.think_seconds is None:
        return function(rules, table)
    began, most = time.monotonic(), request.think_seconds

    def should_stop() -> bool:
        seconds = time.monotonic() - began
        is_hurried = seconds > _LEAST_THINK_SECONDS and select.select([pipe], [], [], 0)[0]
        return seconds > most or bool(is_hurried)

    return function(rules, table, should_stop=should_stop)
