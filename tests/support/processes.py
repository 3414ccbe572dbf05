"""Real servers on loopback, started and stopped by the tests and benchmarks that use them."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import Self

import httpx
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.forking import Forked

ROOT = Path(__file__).parents[2]
LONGTABLE = [sys.executable, "-m", "longtable.cli"]

_ports_given: set[int] = set()


def free_port() -> int:
    """Below those that the system hands out, so no connection takes it while its server is down."""
    while True:
        port = 10_000 + secrets.randbelow(22_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            if port not in _ports_given:
                _ports_given.add(port)
                return port


def clean_environment(**extra: str) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith("LONGTABLE_")}
    return kept | extra


def run_longtable(*arguments: object, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    """Runs a command to its end, and gives its status and what it printed."""
    with tempfile.TemporaryDirectory() as folder:
        stdout, stderr = Path(folder, "stdout"), Path(folder, "stderr")
        process = Forked(
            arguments, cwd=cwd or Path.cwd(), env=clean_environment(), stdout=stdout, stderr=stderr
        )
        try:
            status = process.wait()
        finally:
            process.kill()
        printed = (path.read_text(encoding="utf-8") for path in (stdout, stderr))
        return subprocess.CompletedProcess(process.args, status, *printed)


def server_program(kind: str) -> str | None:
    """Where "redis" or "valkey" is installed: by scripts/install, or else on the path."""
    name = f"{kind}-server"
    return shutil.which(name, path=ROOT / ".tools" / kind / "bin") or shutil.which(name)


def deploy_tool(name: str) -> str | None:
    return shutil.which(name) or shutil.which(ROOT / ".tools/deploy/bin" / name)


def is_healthy(url: str) -> bool:
    try:
        return httpx.get(f"{url}/healthz", verify=False).status_code == 200
    except httpx.TransportError:
        return False


class Process(ABC):
    """Keeps its port and its folder across restarts."""

    process: subprocess.Popen[bytes] | Forked

    def __init__(self, folder: Path) -> None:
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()

    @abstractmethod
    def command(self) -> list[str]: ...

    @abstractmethod
    def answers(self) -> bool: ...

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def output(self) -> str:
        return (self.folder / "output.log").read_text()

    def start(self) -> None:
        self.launch()
        self.wait_until_ready()

    def launch(self) -> None:
        with (self.folder / "output.log").open("a") as output:
            self.process = subprocess.Popen(
                self.command(),
                stdout=output,
                stderr=output,
                cwd=self.folder,
                env=clean_environment(),
                # Python ignores SIGXFSZ, and so a limit on file size can stand for a full disk.
                restore_signals=False,
            )

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + 60
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{self.command()} did not start:\n{self.output}")
            time.sleep(0.03)

    def kill(self) -> None:
        """kill -9."""
        self.process.kill()
        self.process.wait()

    def freeze(self) -> None:
        """Its connections stay open, and it answers nothing."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self.process.send_signal(signal.SIGCONT)

    def restart(self) -> None:
        self.kill()
        self.start()


class RedisServer(Process):
    """Set up as the manual advises: every write is synced before it is answered."""

    def __init__(
        self,
        folder: Path,
        *arguments: str,
        program: str = "redis",
        password: str | None = None,
        certificates: Path | None = None,
    ) -> None:
        """`program` may be "valkey". `certificates` has ca.pem and node.pem, and turns TLS on."""
        super().__init__(folder)
        self.arguments = arguments
        self.program = program
        self.password = password
        self.certificates = certificates
        where = f"{f':{password}@' if password else ''}127.0.0.1:{self.port}"
        self.url = f"redis://{where}"
        if certificates:
            self.url = f"rediss://{where}?ssl_ca_certs={certificates / 'ca.pem'}"

    def command(self) -> list[str]:
        settings: dict[str, object] = {
            "bind": "127.0.0.1",
            "port": self.port,
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "repl-diskless-sync-delay": 0,
        }
        if self.password:
            settings |= {"requirepass": self.password, "masterauth": self.password}
        if self.certificates:
            settings |= {
                "port": 0,
                "tls-port": self.port,
                "tls-ca-cert-file": self.certificates / "ca.pem",
                "tls-cert-file": self.certificates / "node.pem",
                "tls-key-file": self.certificates / "node.pem",
                "tls-auth-clients": "optional",
                "tls-cluster": "yes",
                "tls-replication": "yes",
            }
        flags = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
        return [server_program(self.program) or f"{self.program}-server", *flags, *self.arguments]

    def client(self) -> redis.Redis:
        return redis.Redis.from_url(self.url, protocol=2, retry=Retry(NoBackoff(), 0))

    def answers(self) -> bool:
        try:
            with self.client() as client:
                return bool(client.ping())
        except redis.AuthenticationError:
            return True
        except redis.ConnectionError:
            return False


class LongtableServer(Process):
    """`longtable serve` with extra `arguments`, on SQLite unless they name a Redis."""

    forks = False
    """Whether to fork the server instead of starting a new Python. The tests turn this on."""

    def __init__(self, folder: Path, *arguments: object, program: list[str] = LONGTABLE) -> None:
        super().__init__(folder)
        self.arguments = [str(argument) for argument in arguments]
        self.program = program
        self.data = self.folder / "data"
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self) -> list[str]:
        where = ["--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)]
        return [*self.program, "serve", *where, *self.arguments]

    def launch(self) -> None:
        command, log = self.command(), self.folder / "output.log"
        if not self.forks or command[: len(LONGTABLE)] != LONGTABLE:
            super().launch()
            return
        log.touch()
        self.process = Forked(
            command[len(LONGTABLE) :],
            cwd=self.folder,
            env=clean_environment(),
            stdout=log,
            stderr=log,
        )

    def answers(self) -> bool:
        return is_healthy(self.url)
