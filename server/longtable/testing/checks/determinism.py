"""The same seed and moves must always give the same game, or no log could be replayed."""

import datetime
import random
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from types import FrameType
from typing import Any

from longtable.catalogue.plugins import code_of
from longtable.engine import Refusal
from longtable.table.records import Created, Record, decode_record, encode_record
from longtable.table.reducer import apply, new_table
from longtable.table.snapshots import dump_table, load_table
from longtable.table.state import Rules, Table
from longtable.testing.checks.comparing import difference, observe, plain
from longtable.testing.fault import Fault, place_of

ADVICE = "Draw from flow.chance, read no clock, and keep all that changes in the state."

_SHARED_RANDOM = random.random.__self__  # type: ignore[attr-defined]
_CALENDARS = (datetime.date, datetime.datetime)


def replayed(rules: Rules, log: Sequence[Record]) -> Table:
    created, *records = (decode_record(encode_record(record)) for record in log)
    assert isinstance(created, Created)
    table = new_table(created)
    try:
        for record in records:
            table = apply(rules, table, record)
    except Refusal as refusal:
        message = f"replaying the log was refused: {refusal}"
        raise Fault("nondeterminism", message, advice=ADVICE) from None
    return table


def check_replay(rules: Rules, log: Sequence[Record], table: Table) -> None:
    copies = {
        # Outcomes are not checked here, as the comparison below names the field that differs.
        "replaying the log": replace(replayed(rules, log), known_fields=table.known_fields),
        "a snapshot": load_table(rules, dump_table(table)),
    }
    for source, copy in copies.items():
        require_same(rules, table, copy, f"{source} gave another game")
        if copy != table:
            field, how = difference(plain(table), plain(copy), "table") or ("table", "")
            raise Fault("nondeterminism", f"{source} gave another table: {how}", field, ADVICE)


def require_same(
    rules: Rules, first: Table, second: Table, complaint: str, advice: str = ADVICE
) -> None:
    if (first.position, _latest_news(first)) != (second.position, _latest_news(second)):
        found = difference(observe(rules, first), observe(rules, second))
        field, how = found or ("state", "two parts that look alike do not compare as equal")
        raise Fault("nondeterminism", f"{complaint}: {how}", field, advice)
    if first.dealt.offers != second.dealt.offers:
        offers = plain(first.dealt.offers), plain(second.dealt.offers)
        field, how = difference(*offers, "offers") or ("offers", "")
        raise Fault("nondeterminism", f"{complaint}: {how}", field, advice)


def _latest_news(table: Table) -> Any:
    return [report.news for report in table.reports[-50:] if report.seq == table.seq]


@contextmanager
def purity(rules: Rules) -> Iterator[None]:
    """Fail a game that reads the clock or unseeded randomness, even if the result is the same."""
    own = {str(file) for file in code_of(type(rules.game))}
    calls: list[tuple[str, str]] = []

    def watch(frame: FrameType, event: str, builtin: Any) -> None:
        caller = frame if event == "c_call" else frame.f_back if event == "call" else None
        if caller is None or caller.f_code.co_filename not in own or calls:
            return
        if name := _impure_builtin(builtin) if event == "c_call" else _impure_function(frame):
            calls.append((name, place_of(traceback.extract_stack(caller, 1)[0])))

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield
    except Fault as fault:
        if calls and fault.kind == "nondeterminism":
            fault.message += f"; the game calls {calls[0][0]}"
            fault.places = (calls[0][1],)
        raise
    finally:
        sys.setprofile(before)
    for name, place in calls:
        impure = Fault("nondeterminism", f"the game calls {name}", name, ADVICE)
        impure.places = (place,)
        raise impure


def _impure_builtin(builtin: Any) -> str | None:
    owner, name = getattr(builtin, "__self__", None), builtin.__name__
    if owner is _SHARED_RANDOM:
        return f"random.{name}"
    if builtin.__module__ == "time" and name not in ("sleep", "strptime", "mktime"):
        return f"time.{name}"
    if name in ("now", "utcnow", "today") and any(owner is kind for kind in _CALENDARS):
        return f"datetime.{name}"
    return "os.urandom" if name == "urandom" else None


def _impure_function(frame: FrameType) -> str | None:
    module, name = frame.f_globals.get("__name__"), frame.f_code.co_name
    if module == "random":
        source = frame.f_locals.get("self")
        shared = source is _SHARED_RANDOM or isinstance(source, random.SystemRandom)
        return f"random.{name}" if shared else None
    drawn = module == "secrets" or (module == "uuid" and name in ("uuid1", "uuid4"))
    return f"{module}.{name}" if drawn else None
