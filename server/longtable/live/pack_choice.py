"""Which content pack a table plays with: the host's choice, and what a rematch keeps of it."""

from contextlib import suppress
from dataclasses import replace

from typing_extensions import TypedDict

from longtable.catalogue.catalogue import Catalogue, Edition
from longtable.catalogue.runaways import GameCode, require_not_suspended
from longtable.clock import now_ms
from longtable.engine import BadPack, Refusal
from longtable.engine.content.packs import Pack
from longtable.engine.language.phrases import say
from longtable.history.loading import VersionedTable
from longtable.live.table import LiveTable
from longtable.table.controls.pack_choice import (
    STANDARD,
    content_of,
    pack_info,
    pack_of,
    repacking,
    require_chooser,
)
from longtable.table.records import Record, Repacked
from longtable.table.state import Rules, Table


class Pasted(TypedDict):
    lines: list[str]
    """The pasted entries as they were read. Empty if the game cannot write them back."""
    alone: bool


async def choose(
    catalogue: Catalogue, live: LiveTable, player: int, name: str | None, text: str, alone: bool
) -> None:
    """Give a lobby the pack called `name`, with any pasted `text`. No change stores nothing."""
    now = await live.refresh()
    require_chooser(now.table, player)
    require_not_suspended(now.rules.game, clients_pack=True)
    edition = catalogue.edition(now.rules.game.id, name)
    try:
        with GameCode(now.rules.game, now.table, "choice of pack"):
            pack, pasted = _with_pasted(catalogue, edition.rules, text, alone)
            now.rules.game.read_pack(pack.data())
    except BadPack as error:
        message = say("That cannot be played: {reason}.", reason=error.reason)
        raise Refusal("bad_pack", message) from None
    chosen = repacking(now.rules, pack, edition.name, pasted)

    def propose(table: Table) -> Record | None:
        held = pack_info(table)
        if held["name"] == chosen.name and held["hash"] in (chosen.hash, None):
            return None
        return replace(chosen, seq=table.seq + 1, at=now_ms(), player=player)

    await live.commit(propose)


def _with_pasted(catalogue: Catalogue, rules: Rules, text: str, alone: bool) -> tuple[Pack, int]:
    if not text.strip():
        return rules.pack, 0
    if (box := rules.game.paste_box) is None:
        raise Refusal("bad_request", f"Nothing can be pasted into {rules.game.title}.")
    data = rules.pack.data()
    known = {entry["id"]: entry for entry in data[box.into]}
    box = box.adapted(data, catalogue.languages.english_for(box.keywords))
    pasted = {entry["id"]: entry for entry in box.read(text, known)}
    entries = pasted if alone else known | pasted
    return Pack.of(data | {box.into: list(entries.values())}), len(pasted)


def pasted_into(catalogue: Catalogue, now: VersionedTable) -> Pasted:
    """What has been pasted into a table's pack: the entries that the pack of that name lacks."""
    box, played = now.rules.game.paste_box, pack_info(now.table)
    if box is None or box.write is None or not played["pasted"]:
        return {"lines": [], "alone": False}
    is_pinned = played["name"] == (now.table.created.pack_name or STANDARD)
    other = None if is_pinned else catalogue.find_edition(now.rules.game.id, played["name"])
    base = {entry["id"]: entry for entry in (other or now).rules.pack.data()[box.into]}
    with GameCode(now.rules.game, now.table, "pasted list"):
        content_of(now.rules, now.table)  # Refuses a forked lobby's pack that cannot be played.
        data = pack_of(now.rules, now.table).data()
        entries, write = data[box.into], box.adapted(data, {}).write or box.write
        alone = len(entries) == played["pasted"]
        own = [entry for entry in entries if alone or base.get(entry["id"]) != entry]
        return {"lines": [write(entry) for entry in own[-played["pasted"] :]], "alone": alone}


def carried_pack(
    catalogue: Catalogue, finished: VersionedTable, game: str | None
) -> tuple[Edition, Repacked | None]:
    """What a rematch is made with, and any change of pack that must follow.

    A pack that is still offered comes as it is now, with what was pasted into it. Failing that,
    a pack comes exactly as it was played, if today's rules can read it.
    """
    table = finished.table
    if game is not None and game != table.created.game:
        return catalogue.edition(game), None
    played = pack_info(table)
    offered = catalogue.find_edition(table.created.game, played["name"])
    edition = offered or catalogue.edition(table.created.game)
    if offered and not played["pasted"]:
        return edition, None
    require_not_suspended(edition.rules.game, clients_pack=True)
    pasted = pasted_into(catalogue, finished)
    if offered and pasted["lines"]:
        with suppress(BadPack), GameCode(offered.rules.game, table, "choice of pack"):
            pack, count = _with_pasted(
                catalogue, offered.rules, "\n".join(pasted["lines"]), pasted["alone"]
            )
            offered.rules.game.read_pack(pack.data())
            return offered, repacking(offered.rules, pack, offered.name, count)
    pack = pack_of(finished.rules, table)
    try:
        with GameCode(edition.rules.game, table, "choice of pack"):
            edition.rules.game.read_pack(pack.data())
    except Exception:
        return edition, None
    return edition, repacking(edition.rules, pack, played["name"], played["pasted"])
