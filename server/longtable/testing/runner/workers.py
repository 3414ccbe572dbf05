"""Running a game in a subprocess with a fixed hash seed, so a hang or crash can be reported."""

import os
import pickle
import re
import resource
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from longtable.catalogue.catalogue import rules_named
from longtable.catalogue.plugins import BadGame
from longtable.engine import Refusal
from longtable.table.state import Rules
from longtable.testing.fault import Fault
from longtable.watchdog import Overdue, TimeLimit, end_process_if_stuck

P = ParamSpec("P")
T = TypeVar("T")

_MOST_MEMORY = 2 << 30
_SECONDS_TO_LOAD = 15
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import work; work()"


class Worker:
    """Holds the `number`th game that `game` names. What that game prints is dropped."""

    def __init__(self, game: str, number: int, hash_seed: int) -> None:
        self.game, self.number = game, number
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env={**os.environ, "PYTHONHASHSEED": str(hash_seed)},
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        with suppress(BrokenPipeError), self._process, self._errors:
            pass

    def ask(self, job: Callable[Concatenate[Rules, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `job(rules, ...)` in the subprocess, and return its result."""
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump((self.game, self.number, job, args, kwargs), self._process.stdin)
            self._process.stdin.flush()
            answer: T | Exception = pickle.load(self._process.stdout)
        except (EOFError, BrokenPipeError):
            raise self._cause_of_death() from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _cause_of_death(self) -> Fault:
        status = self._process.wait()
        self._errors.seek(0)
        said = self._errors.read().decode(errors="replace")
        # The main thread's traceback is the last.
        stuck = re.search(r'.*call first\):\s+File "(.*?)", line (\d+) in (\S+)', said, re.S)
        if status != -signal.SIGPROF or not stuck:
            return Fault("crash", f"Python ended with status {status}. {said[-2000:]}".strip())
        fault = Fault("stall", "the game's code does not return, and cannot be stopped", stuck[3])
        fault.places = (f"{Path(stuck[1]).name}:{stuck[2]} in {stuck[3]}",)
        return fault


def work() -> None:
    jobs, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    end_process_if_stuck()
    rules = None
    with suppress(EOFError):
        while True:
            game, number, job, args, kwargs = pickle.load(jobs)
            answer: Any
            try:
                with TimeLimit(_SECONDS_TO_LOAD):
                    rules = rules or rules_named(game)[number]
                answer = job(rules, *args, **kwargs)
            except (BadGame, Fault, Refusal) as error:
                answer = error
            except Overdue:
                answer = Fault("stall", "the game's code does not return while it is being loaded")
            pickle.dump(answer, answers)
            answers.flush()
