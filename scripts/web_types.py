"""Write the web client's message and view types from the server's models.

With --check, write nothing, and fail if a committed file is out of date.
"""

import argparse
import importlib
import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from longtable.dev.shapes import Snapshot
from longtable.history.replays import MoveList, Stretch
from longtable.live.fanout.frames import ServerFrame
from longtable.live.pack_choice import Pasted
from longtable.table.export.timeline import Timeline
from longtable.table.hints import Hint
from longtable.table.review.shapes import Review
from longtable.web import models
from longtable.web.routes import packs, seats
from longtable.web.routes.people import club_games, clubs, my_tables, profiles
from longtable.web.sockets import frames as client_frames

ROOT = Path(__file__).resolve().parents[1]
WEB = ROOT / "clients/web"
COMPILER = WEB / "node_modules/.bin/json2ts"
BANNER = "// Written by scripts/web_types.py from the server's models. Do not edit."

MESSAGES = (
    ServerFrame,
    client_frames.Hello,
    client_frames.Act,
    client_frames.Details,
    client_frames.Ping,
    models.NewTable,
    models.NewSeat,
    models.GamesReply,
    models.TableReply,
    models.SeatReply,
    models.ViewReply,
    models.InviteReply,
    models.WatchLinkReply,
    packs.NewPack,
    Pasted,
    profiles.ProfilesReply,
    profiles.ProfileReply,
    profiles.SignedInReply,
    profiles.DeviceLinkReply,
    profiles.RecoveryReply,
    my_tables.MyTablesReply,
    my_tables.MySeatReply,
    clubs.ClubReply,
    clubs.InvitationReply,
    clubs.InvitedReply,
    club_games.TableClubReply,
    club_games.MyClubsReply,
    club_games.OpenTablesReply,
    club_games.ArchiveReply,
    club_games.StandingsReply,
    seats.NewClaim,
    seats.ClaimReply,
    seats.LostSeatReply,
    client_frames.Say,
    client_frames.React,
    client_frames.Vote,
    models.NewFork,
    models.CodeReply,
    models.ImportReply,
    models.ListedReply,
    models.SummaryReply,
    Stretch,
    Timeline,
    Hint,
    MoveList,
    Review,
    models.ForkReply,
)


class _ForTypeScript(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        """The compiler would make a named type of every titled field."""
        return False

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        """The compiler reads tuples in their older spelling."""
        written = super().tuple_schema(schema)
        if "prefixItems" in written:
            written["items"] = written.pop("prefixItems")
        return written


def typescript(union_name: str, shapes: Sequence[Any]) -> str:
    """A declaration for each shape and all that it refers to, and their union."""
    members, definitions = TypeAdapter.json_schemas(
        [(place, "validation", TypeAdapter(shape)) for place, shape in enumerate(shapes)],
        schema_generator=_ForTypeScript,
    )
    schema = {"title": union_name, "anyOf": list(members.values()), **definitions}
    flags = ["--no-additionalProperties", "--bannerComment", BANNER, "--style.printWidth", "100"]
    return subprocess.run(
        [COMPILER, *flags],
        input=json.dumps(schema),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout


def generated_files() -> Iterator[tuple[Path, str]]:
    yield WEB / "src/protocol/messages.generated.ts", typescript("Message", MESSAGES)
    yield WEB / "src/dev/shapes.generated.ts", typescript("DevMessage", [Snapshot])
    for source in sorted((ROOT / "server/longtable/games").glob("*/__init__.py")):
        package = source.parent.name
        view = importlib.import_module(f"longtable.games.{package}.view")
        target = WEB / "src/games" / package.replace("_", "-") / "view.generated.ts"
        others = [getattr(view, name) for name in ("SeatDetails", "Faces") if hasattr(view, name)]
        yield target, typescript("ViewPart", (view.PublicView, view.SeatView, *others))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    if not COMPILER.exists():
        sys.exit("The web client's tools are missing. Run `npm ci` in clients/web.")
    for path, text in generated_files():
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if check:
            sys.exit(f"{path.relative_to(ROOT)} is out of date. Run scripts/web_types.py.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
