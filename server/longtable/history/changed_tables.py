"""Tables whose rules have changed: remembering them, and reading what their logs alone say."""

from dataclasses import dataclass, replace

from longtable.engine import Result
from longtable.engine.position import Position
from longtable.history import loading
from longtable.history.loading import RulesChanged, VersionedTable
from longtable.store import EMPTY, Store
from longtable.table.export.fingerprints import digest_after
from longtable.table.records import Created, Forked, Record
from longtable.table.reducer import new_table
from longtable.table.state import Fork, Player, Table
from longtable.table_log import table_logger

logger = table_logger(__name__)

_MOST_REMEMBERED = 10_000


@dataclass(slots=True)
class _Changed:
    refusal: RulesChanged
    recorded: VersionedTable | None = None
    """As far as the log has been read without the rules."""


class ChangedTables:
    """A server's code cannot change while it runs, so each such table is replayed only once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._tables: dict[str, _Changed] = {}

    def note(self, refusal: RulesChanged) -> None:
        if refusal.table_code in self._tables:
            return
        logger.error("Table %s %s", refusal.table_code, refusal.report)
        self._tables[refusal.table_code] = _Changed(refusal.copy())
        if len(self._tables) > _MOST_REMEMBERED:
            del self._tables[next(iter(self._tables))]

    def forget(self, code: str) -> None:
        self._tables.pop(code, None)

    async def refuse_if_known(self, code: str) -> None:
        if known := self._tables.get(code):
            # The table may have been deleted at another server, or replaced from a backup.
            head = known.refusal.head
            if [entry.head for entry in await self._store.log.read(code, head.seq, 1)] == [head]:
                raise known.refusal.copy()
            self.forget(code)

    async def finished_game(self, refusal: RulesChanged) -> VersionedTable:
        """The table as its log says that it ended. Raises `refusal` if the log holds no ending.

        It has a result, seats and a fingerprint, but no game state: no view can be made of it.
        """
        code = refusal.table_code
        known = self._tables.get(code) or _Changed(refusal)
        read = known.recorded
        if read is None or not read.table.ended:
            records = loading.records_after(self._store, code, read.head if read else EMPTY)
            async for record, head in records:
                if isinstance(record, Created):
                    read = VersionedTable(refusal.rules, new_table(record), head)
                elif read:
                    read = VersionedTable(refusal.rules, _without_rules(read.table, record), head)
                if record.ending:
                    break
            known.recorded = read
        if read is None or not read.table.ended:
            raise refusal
        return read


def _without_rules(table: Table, record: Record) -> Table:
    table = replace(table, seq=record.seq, at=record.at, digest=digest_after(table.digest, record))
    if isinstance(record, Forked):
        return replace(table, fork=Fork(record.parent, record.seq - 1, record.seed, (), True))
    if not record.ending:
        return table
    details = record.ending["result"]
    position = Position(None, (), (), 0, "", 0, Result(tuple(details["winners"]), details))
    players = tuple(Player(0, **seat) for seat in record.ending["seats"])
    return replace(table, position=position, players=players, ended=record.seq)
