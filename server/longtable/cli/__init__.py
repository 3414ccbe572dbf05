"""The `longtable` command."""

import io
import sys

import typer

from longtable.catalogue.plugins import BadGame
from longtable.cli.backups import backup, restore
from longtable.cli.check import check
from longtable.cli.copy_pack import copy_pack
from longtable.cli.dev import dev
from longtable.cli.doctor import doctor
from longtable.cli.exports import replay, verify
from longtable.cli.failure import Failure
from longtable.cli.new_game import new_game
from longtable.cli.serve import serve
from longtable.cli.simulate import simulate
from longtable.cli.translate import translate
from longtable.engine import Refusal
from longtable.store import StoreUnavailable

app = typer.Typer(
    help="Board games on everyone's phones, with the rules enforced and no move lost.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve)
app.command()(new_game)
app.command()(dev)
app.command()(check)
app.command()(copy_pack)
app.command()(translate)
app.command()(simulate)
app.command()(verify)
app.command()(replay)
app.command()(doctor)
app.command()(backup)
app.command()(restore)


def main() -> None:
    # Names and quotation marks must not stop a command where the terminal has only ASCII.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="longtable")
    except (Failure, BadGame, Refusal, StoreUnavailable) as error:
        sys.exit(str(error))
    except MemoryError:
        sys.exit("There is not enough memory to finish. Free some, and run this again.")
