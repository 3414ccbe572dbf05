"""Checking an export: its packs, its seed, every move against the rules, and its result."""

from collections.abc import Callable, Iterator, Sequence

from longtable.engine import Refusal
from longtable.engine.chance import hash_seed
from longtable.engine.content.packs import Pack
from longtable.engine.language.phrases import say
from longtable.memory import raise_if_out_of_memory
from longtable.table.export.exports import BadExport, Closing, Header, Line, closing_of, read_lines
from longtable.table.limits import fault_in
from longtable.table.options import complete_options, later_options
from longtable.table.outcomes import DifferentOutcome, ending_of, replay
from longtable.table.records import (
    Created,
    Forked,
    Record,
    portable,
)
from longtable.table.reducer import new_table
from longtable.table.state import Rules, Table

FindRules = Callable[[Created, Sequence[Pack]], Rules]

_MOST_FIELDS, _MOST_FIELD_BYTES = 2000, 32 * 1024


class Audit:
    """Iterate to replay the export, a record at a time. It raises `BadExport` at the first fault.

    The export is verified only once the iteration has ended.
    """

    rules: Rules
    table: Table
    packs: list[Pack]

    def __init__(self, export: bytes, find_rules: FindRules) -> None:
        self._lines = read_lines(export)
        self._find_rules = find_rules
        self._number = 0
        self._fields = self._field_bytes = 0

    def __iter__(self) -> Iterator[tuple[Record, Table]]:
        header = self._next()
        header_number = self._number
        if not isinstance(header, Header) or header.format < 1:
            raise self._fault(say("an export begins with its header"))
        self._read_packs(header)
        created = self._next()
        if not isinstance(created, Created):
            raise self._fault("the record that made the table is missing")
        self._open(header, created)
        yield created, self.table
        # The header has the hash of the latest seed, so a later fork may resolve a mismatch.
        wrong_seed = self._wrong_seed(header, header_number)
        while not isinstance(line := self._next(), Closing):
            try:
                record = self._apply(line)
            except BadExport as fault:
                # Report a wrong seed first: it changes the deal, which makes moves illegal.
                raise wrong_seed if wrong_seed and not self._may_fork_later() else fault from None
            yield record, self.table
            if isinstance(record, Forked):
                wrong_seed = self._wrong_seed(header, header_number)
        if wrong_seed:
            raise wrong_seed
        self._close(line)

    def _next(self) -> Line:
        found = next(self._lines, None)
        self._number, line = found or (self._number + 1, None)
        if line is None:
            raise self._fault(say("the file ends too soon: it is empty, or was cut short"))
        return line

    def _fault(self, cause: str) -> BadExport:
        return BadExport(self._number, cause)

    def _read_packs(self, header: Header) -> None:
        self.packs = [Pack.of(data) for data in header.packs.values()]
        if [pack.hash for pack in self.packs] != list(header.packs):
            raise self._fault(say("a content pack does not match its hash"))

    def _open(self, header: Header, created: Created) -> None:
        self._check_form(created, None)
        self._check_additions(created, created.format)
        if (created.seq, created.format, created.game) != (1, header.format, header.game):
            raise self._fault("this record disagrees with the header")
        held = {pack.hash: pack for pack in self.packs}
        if held.keys() != set(created.packs):
            raise self._fault("the header does not hold the packs that this game was played with")
        try:
            self.rules = self._find_rules(created, [held[hash] for hash in created.packs])
            game, given = self.rules.game, created.options.keys()
            if complete_options(game, created.options).keys() != given | later_options(game).keys():
                raise Refusal("bad_option", "an option is missing")
        except Refusal as refusal:
            raise self._fault(refusal.message) from None
        self.table = new_table(created)

    def _wrong_seed(self, header: Header, header_number: int) -> BadExport | None:
        if hash_seed(self.table.seed) == header.seed_hash:
            return None
        return self._fault(f"the seed does not match the hash published on line {header_number}")

    def _may_fork_later(self) -> bool:
        try:
            return any(isinstance(line, Forked) for _, line in self._lines)
        except BadExport:
            return True

    def _apply(self, line: Header | Record) -> Record:
        if isinstance(line, Header | Created) or line.seq != self.table.seq + 1:
            raise self._fault(f"record {self.table.seq + 1} should be here")
        if self.table.status == "finished":
            raise self._fault("the game is over, so the closing line should be here")
        self._check_form(line, self.table)
        self._check_additions(line, self.table.created.format)
        try:
            self.table = replay(self.rules, self.table, line)
        except DifferentOutcome:
            raise self._fault(
                f"under the installed rules of {self.rules.game.title}, this record does not lead"
                " to its “outcome”. The rules have changed, or the file has"
            ) from None
        except Refusal as refusal:
            raise self._fault(f"the rules refuse this move. {refusal.message}") from None
        except Exception as error:
            raise_if_out_of_memory(error)
            raise self._fault(f"the rules cannot play this move ({type(error).__name__})") from None
        if line.ending != (ending_of(self.table) if line.outcome else None):
            raise self._fault("“ending” is not the result and the seats that the moves give")
        return line

    def _check_additions(self, record: Record, format: int) -> None:
        """Check the fields that format 2 added, as far as a replay does not."""
        if isinstance(record, Created | Forked):
            version = record.table_rules
            if (version is not None) if format == 1 else (version is None or version < 1):
                raise self._fault("“table_rules” is not a version that this format can have")
        if isinstance(record, Created) and (record.outcome, record.ending) != (None, None):
            raise self._fault("this record can have no outcome")
        if record.fields is not None:
            self._fields += len(record.fields)
            self._field_bytes += sum(len(name.encode()) for name in record.fields)
            if record.outcome is None:
                raise self._fault("“fields” belongs only beside an outcome")
            if self._fields > _MOST_FIELDS or self._field_bytes > _MOST_FIELD_BYTES:
                raise self._fault("“fields” names more than a game's state can have")

    def _check_form(self, record: Record, before: Table | None) -> None:
        """Repeat the checks that a live table makes before it writes a record."""
        if record != portable(record):
            raise self._fault("an export holds no tokens")
        if fault := fault_in(record, before):
            raise self._fault(fault)

    def _close(self, closing: Closing) -> None:
        if self.table.status != "finished":
            raise self._fault("the game is not over by this closing line")
        actual = closing_of(self.table)
        if closing.records != actual.records:
            raise self._fault(f"there are {actual.records} records, not {closing.records}")
        if closing.result != actual.result:
            raise self._fault(say("this is not the result that the moves give"))
        if closing.fingerprint != actual.fingerprint:
            raise self._fault(say("the fingerprint does not match the records, so one was changed"))
        for number, _ in self._lines:
            raise BadExport(number, say("nothing may follow the closing line"))
