"""Caddy, with the supplied Caddyfile, in front of some nodes."""

from collections.abc import Sequence
from pathlib import Path

from tests.support.processes import ROOT, Process, deploy_tool, is_healthy

CADDYFILE = (ROOT / "deploy/Caddyfile").read_text()


class Caddy(Process):
    arguments: Sequence[str] = ("run", "--config", "Caddyfile")

    def __init__(self, folder: Path, nodes: Sequence[Process], caddyfile: str = CADDYFILE) -> None:
        super().__init__(folder)
        self.nodes = nodes
        self.url = f"http://127.0.0.1:{self.port}"
        (folder / "Caddyfile").write_text(caddyfile)

    def answers(self) -> bool:
        return is_healthy(self.url)

    def command(self) -> list[str]:
        caddy = deploy_tool("caddy")
        assert caddy, "Caddy is needed. Run scripts/install --dev."
        homes = (f"{name}={self.folder}" for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"))
        nodes = " ".join(f"127.0.0.1:{node.port}" for node in self.nodes)
        where = [f"SITE=:{self.port}", "LISTEN=127.0.0.1", f"NODES={nodes}"]
        return ["env", *homes, *where, caddy, *self.arguments]
