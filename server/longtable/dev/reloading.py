"""Replacing the server's process at each save.

A new process has no stale module or cache, and one that is stuck can always be killed. This one
never runs the game's code. It holds the port, so a request made between two servers only waits.
"""

import multiprocessing
import socket
from multiprocessing.process import BaseProcess

from longtable.dev import server
from longtable.dev.server import Job
from longtable.dev.watching import saves


def serve_and_reload(job: Job, listener: socket.socket) -> None:
    """Returns only if a server fails even without the game."""
    # Each server is forked from a process that has already imported Longtable.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["longtable.cli"])

    def start(after_crash: bool) -> BaseProcess:
        process = context.Process(target=server.serve, args=(job, listener, after_crash))
        process.start()
        return process

    job.imports.touch()
    ticks = saves(job)
    next(ticks)  # Watching has begun, so no save can fall between the first load and the watch.
    process, has_crashed = start(False), False
    try:
        for saved in ticks:
            if saved or not process.is_alive():
                if has_crashed and not saved:
                    return
                process.kill()
                process.join()
                has_crashed = not saved
                process = start(has_crashed)
    finally:
        process.kill()
        process.join()
