"""The numbers that viewers are given for records.

While a game goes on, they skip its secret answers, as a gap would show that somebody had moved.
Once it is over, they are the log's own. `Table.shown` goes from the log's numbers to these.
"""

from typing import Any

from longtable.table.state import Table


def stored(table: Table, shown: int) -> int:
    """The last record of the log that viewers know as `shown`."""
    return shown if table.ended else _with_unseen(table, shown)


def heard_until(table: Table, since: int) -> int:
    """The last record of the log that a client has news of, given its last `seq`."""
    # A client that missed the game's end still counts as it did during the game.
    return since if table.ended and since >= table.ended else _with_unseen(table, since)


def _with_unseen(table: Table, seq: int) -> int:
    for unseen in table.unseen:
        if unseen > seq + 1:
            break
        seq += 1
    return seq


def renumbered(table: Table, news: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Items of news, with the numbers that `table` gives its viewers."""
    if table.unseen:
        for item in news:
            item["seq"] = table.shown(item["seq"])
            if item["type"] == "table.undone":
                item["to"] = table.shown(item["to"])
    return news
