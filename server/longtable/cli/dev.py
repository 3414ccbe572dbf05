"""`longtable dev`."""

import signal
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from longtable.catalogue.plugins import require_game
from longtable.cli.failure import Failure
from longtable.cli.flags import expanded
from longtable.cli.listening import listen, urls_of
from longtable.dev.reloading import serve_and_reload
from longtable.dev.server import Job


# Unlike those of `serve`, these flags ignore the environment, which may be set for a public server.
def dev(
    path: Annotated[Path, typer.Argument(help="The game's file or folder.")],
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="0 picks a free one.", min=0, max=65535)] = 8000,
) -> None:
    """Play every seat of a game on one page, which follows your edits."""
    game = expanded(path)
    require_game(game)
    for stopping in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stopping, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        listen(host, port) as listener,
        TemporaryDirectory(prefix="longtable-dev-") as scratch,
    ):
        if not ip_address(listener.getsockname()[0]).is_loopback:
            print(
                "Warning: this is not loopback. Anyone who can reach it can see the game's secrets"
                " and lines of its code, and save tests in its folder.",
                file=sys.stderr,
            )
        url = urls_of(listener)[0]
        print(f"Open {url}/dev\nIt follows each save in {path}. Ctrl-C stops it.", flush=True)
        serve_and_reload(Job(game.resolve(), host, Path(scratch).resolve()), listener)
        raise Failure("The server cannot start. Its own message is above.")
