"""A game in words: each move as its player chose it, and the news that followed."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from longtable.engine import Action, listed
from longtable.engine.results import is_cooperative
from longtable.table.export.fingerprints import fingerprint
from longtable.table.records import Acted, Expired, Record
from longtable.table.state import Rules, Table
from longtable.table.views.builder import seat_in_replay
from longtable.table.views.news import news_since

_CARD_ID = re.compile(r"[a-z]+\.([a-z0-9-]+)")


def transcript(
    rules: Rules, history: Iterable[tuple[Record, Table]], seat: int | None = None
) -> Iterator[str]:
    """Every move and all public news; or, for one `seat`, its own moves and all that it heard."""
    steps = list(history)
    before, last = steps[0][1], steps[-1][1]
    player = None if seat is None else last.players[seat].id
    yield f"{rules.game.title}: {_printable(listed(player.name for player in last.players))}"
    for record, table in steps[1:]:
        viewer = seat_in_replay(table, last, player)
        lines = [_told(item) for item in news_since(table, viewer, before.seq)]
        if isinstance(record, Acted | Expired) and record.action:
            mover = before.require_seat(record.player)
            if seat is None or mover == viewer:
                lines[:0] = _move(before, mover, record.action)
        for place, line in enumerate(lines):
            yield f"{'' if place else record.seq:>5}  {_printable(line)}"
        before = table
    if result := last.result:
        winners = listed(last.players[seat].name for seat in result.winners)
        if len(last.players) == 1 and (rank := result.details.get("rank")):
            yield _printable(f"Rank: {rank}.")
        elif not winners and is_cooperative(result, len(last.players)):
            yield "Everyone lost."
        else:
            yield f"Won by {_printable(winners)}." if winners else "Nobody won."
        yield f"Fingerprint: {fingerprint(last)}"


def _told(item: dict[str, Any]) -> str:
    text: str = item["text"]
    return f"{item['name']} says: “{text}”" if item["type"] == "table.chat" else text


def _move(before: Table, seat: int, action: Action) -> list[str]:
    offers = before.position.offers.get(seat, []) if before.position else []
    for offer in offers:
        if offer["type"] == action["type"]:
            chosen = [
                f"{field}: {_value(value)}"
                for field, value in sorted(action.items())
                if field not in ("type", "prompt")
            ]
            detail = f" ({'; '.join(chosen)})" if chosen else ""
            return [f"> {before.players[seat].name}: {offer['label']}{detail}"]
    return []


def _value(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_value, value)) or "none"
    if isinstance(value, str) and (card := _CARD_ID.fullmatch(value)):
        return card[1].replace("-", " ")
    return f"“{value}”" if isinstance(value, str) and (not value or " " in value) else str(value)


def _printable(text: str) -> str:
    """Blank out control characters in players' text, which a terminal would act on."""
    return "".join(" " if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)
