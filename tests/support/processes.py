"""Real servers on loopback, started and stopped by the tests and benchmarks that use them."""

import os
import shutil
import socket
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Self

import httpx
import redis

ROOT = Path(__file__).parents[2]
LONGTABLE = [sys.executable, "-m", "longtable.cli"]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def clean_environment(**extra: str) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith("LONGTABLE_")}
    return kept | extra


class Process(ABC):
    """Keeps its port and its folder across restarts."""

    process: subprocess.Popen[bytes]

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
        with (self.folder / "output.log").open("a") as output:
            self.process = subprocess.Popen(
                self.command(),
                stdout=output,
                stderr=output,
                cwd=self.folder,
                env=clean_environment(),
            )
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

    def restart(self) -> None:
        self.kill()
        self.start()


class RedisServer(Process):
    """Set up as the manual advises: every write is synced before it is answered."""

    def __init__(self, folder: Path, *arguments: str) -> None:
        super().__init__(folder)
        self.arguments = arguments
        self.url = f"redis://127.0.0.1:{self.port}"

    def command(self) -> list[str]:
        program = shutil.which("redis-server") or str(ROOT / ".tools/redis/bin/redis-server")
        where = ["--bind", "127.0.0.1", "--port", str(self.port)]
        durable = ["--appendonly", "yes", "--appendfsync", "always", "--save", ""]
        return [program, *where, *durable, *self.arguments]

    def client(self) -> redis.Redis:
        return redis.Redis(port=self.port, host="127.0.0.1")

    def answers(self) -> bool:
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=1) as connection:
                connection.sendall(b"PING\r\n")
                return connection.recv(64).startswith((b"+PONG", b"-NOAUTH"))
        except OSError:
            return False


class LongtableServer(Process):
    """`longtable serve` with extra `arguments`, on SQLite unless they name a Redis."""

    def __init__(self, folder: Path, *arguments: object, program: list[str] = LONGTABLE) -> None:
        super().__init__(folder)
        self.arguments = [str(argument) for argument in arguments]
        self.program = program
        self.data = self.folder / "data"
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self) -> list[str]:
        where = ["--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)]
        return [*self.program, "serve", *where, *self.arguments]

    def answers(self) -> bool:
        try:
            return httpx.get(f"{self.url}/healthz", verify=False).status_code == 200
        except httpx.TransportError:
            return False
