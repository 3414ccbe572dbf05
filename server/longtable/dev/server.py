"""The process that loads the game: an ordinary server for it, with the dev page added."""

import faulthandler
import multiprocessing
import os
import signal
import socket
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from longtable.dev.guard import OwnPagesOnly
from longtable.dev.problems import crash, is_authors
from longtable.dev.routes import dev_routes
from longtable.dev.session import Session
from longtable.live.limits import Limits
from longtable.live.registry import TableRegistry
from longtable.store.opening import open_store
from longtable.watchdog import end_process_if_stuck
from longtable.web.app import build_app
from longtable.web.limits import NO_ADDRESS_LIMITS
from longtable.web.settings import Settings


@dataclass(frozen=True, slots=True)
class Job:
    game: Path
    host: str
    scratch: Path
    """A temporary folder, which lasts as long as the command."""

    @property
    def imports(self) -> Path:
        """Lists the author's files that the game has imported, one to a line."""
        return self.scratch / "imports"


def dev_app(job: Job, session: Session) -> ASGIApp:
    async def open_registry() -> TableRegistry:
        store = await open_store(job.scratch / "data", None)
        return TableRegistry(store, session.catalogue, limits=Limits(rate_limited=False))

    app = build_app(Settings(limits=NO_ADDRESS_LIMITS), open_registry)
    app.router.routes[:0] = dev_routes(session)
    return OwnPagesOnly(app, job.host)


def serve(job: Job, listener: socket.socket, after_crash: bool) -> None:
    """Runs until it is killed."""
    # Ctrl-C at a terminal is for the parent.
    os.setsid()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # Python would take a cached file for current after an edit of the same size in the same second.
    sys.dont_write_bytecode, os.environ["PYTHONDONTWRITEBYTECODE"] = True, "1"
    dump = job.scratch / "stack"
    problem = crash(dump.read_text(errors="replace")) if after_crash else None
    with dump.open("w") as file:
        end_process_if_stuck()
        # However this process ends, the next can say which line it was on.
        faulthandler.enable(file)
        faulthandler.register(signal.SIGPROF, file, chain=True)
        known = set(sys.modules)
        session = Session(job.game, job.scratch / "table.json", problem)
        _note_imports(job, session, known)
        app = dev_app(job, session)
        config = uvicorn.Config(app, log_level="warning", proxy_headers=False, lifespan="on")
        uvicorn.Server(config).run([listener])


def _note_imports(job: Job, session: Session, known: set[str]) -> None:
    files = {getattr(sys.modules[name], "__file__", None) for name in set(sys.modules) - known}
    # A module that fails is not in sys.modules, and is the one that will be saved next.
    files |= {place["file"] for each in session.snapshot["problems"] for place in each["places"]}
    with job.imports.open("a", encoding="utf-8") as listing:
        listing.writelines(
            f"{Path(file).resolve()}\n" for file in files if file and is_authors(file)
        )


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGKILL)
