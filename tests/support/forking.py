"""Runs the `longtable` command in a real process that is forked with Longtable already imported.

Importing takes most of a second, and the tests start hundreds of servers and commands. A fork
shares its parent's hash seed and memory pages, so benchmarks start a new Python instead.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.support.preloaded"])


class Forked:
    """Has the methods of `subprocess.Popen` that the tests use. Output is added to the files."""

    def __init__(
        self,
        arguments: Sequence[object],
        *,
        cwd: Path,
        env: Mapping[str, str],
        stdout: Path,
        stderr: Path,
    ) -> None:
        self.args = [str(argument) for argument in arguments]
        self._process = _CONTEXT.Process(target=_run, args=(self.args, cwd, env, stdout, stderr))
        self._process.start()
        assert self._process.pid is not None
        self.pid = self._process.pid
        # The exit status can be read only once, and a test may wait on another thread.
        self._reading_status = threading.Lock()

    def poll(self) -> int | None:
        with self._reading_status:
            return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout: float = 300) -> int:
        deadline = time.monotonic() + timeout
        while (status := self.poll()) is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired(self.args, timeout)
            time.sleep(0.005)
        return status

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self) -> None:
        self.send_signal(signal.SIGTERM)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)


def _run(arguments: list[str], cwd: Path, env: dict[str, str], stdout: Path, stderr: Path) -> None:
    from longtable.cli import main
    from tests.support.short_reviews import shorten_reviews
    from tests.support.thread_worker import use_threads

    for descriptor, path in ((1, stdout), (2, stderr)):
        with path.open("a") as file:
            os.dup2(file.fileno(), descriptor)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["longtable", *arguments]
    use_threads()
    shorten_reviews()
    main()
