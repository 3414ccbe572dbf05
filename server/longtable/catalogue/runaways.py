"""The time limit round a game's code in the server, and what follows when the code runs away.

Rules run on the event loop, so every table waits for one that does not return. What is kept here
bounds how often that can happen. It is in memory only: a restart is how mended code arrives.
"""

import signal
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeVar

from longtable.catalogue import stuck_tables
from longtable.catalogue.plugins import code_of
from longtable.engine import BadPack, Game, Refusal
from longtable.engine.language.phrases import joined, say
from longtable.table.export.audit import Audit
from longtable.table.records import Record
from longtable.table.state import Table
from longtable.table_log import table_logger
from longtable.watchdog import Overdue, TimeLimit

logger = table_logger(__name__)

T = TypeVar("T")

SECONDS = 1.0
CHANCES = 3
"""How many of a table's moves may run away before it is set aside."""
STALLS_TO_SUSPEND = 5
"""Stalls of one game, at any tables, after which it gets no new tables and less time."""
SECONDS_WHEN_SUSPENDED = 0.25
REMEMBERED_SECONDS = 15 * 60

_PLAY = "play"
_NO_TABLE = "(not yet stored)"

_TRY_AGAIN = say("Try again in a quarter of an hour, or once the game is mended.")


class Runaway(Refusal):
    """The game's code did not return, or tried to end the process."""


class SetAside(Runaway):
    def __init__(
        self, part: str = _PLAY, advice: str = _TRY_AGAIN, seat: int | None = None
    ) -> None:
        if seat is not None:
            what = say("This seat's view is set aside, as the game's code does not finish there.")
        elif part == _PLAY:
            what = say("This table is set aside, as the game's code does not finish there.")
        else:
            what = say(
                "This table's {part} is set aside, as the game's code does not finish there.",
                part=part,
            )
        super().__init__(
            "table_set_aside", joined([what, say("The server's log says where."), advice])
        )


@dataclass(slots=True)
class _Tally:
    count: int = 0
    reached_limit: bool = False
    until: float = 0
    seats: set[int] = field(default_factory=set)
    """Those whose calls were counted, for a part that each seat has one of."""


@dataclass(frozen=True, slots=True)
class _Group:
    """Tables whose stalls are counted together.

    A client can bring a pack that makes a sound game slow. Tables that may hold one are counted
    apart, so that nobody can get a game's ordinary tables suspended.
    """

    game: type
    clients_pack: bool

    @classmethod
    def of(cls, game: Game[Any, Any], table: Table | None) -> Self:
        brought = table is None or table.created.imported_at or table.fork or table.pack
        return cls(type(game), bool(brought))


_tallies: dict[object, _Tally] = {}
"""By a `_Group`, or by a game's class, a table's code and a part of that table."""


class GameCode(TimeLimit):
    """Put `with GameCode(game, table):` round any call of a game's code. It raises `Runaway`.

    `table` is None for an import that is not stored yet.

    A `part`, such as "replay", is set aside by itself, so that a spectator cannot stop a table's
    play. Ordinary exceptions in a part are logged, and become a `Refusal` too. With a `seat`, the
    part is set aside for that seat alone, unless it has ended the server: see `stuck_tables`.
    """

    __slots__ = ("_chances", "_code", "_game", "_part", "_seat", "_table")

    def __init__(
        self,
        game: Game[Any, Any],
        table: Table | None,
        part: str = _PLAY,
        chances: int = 1,
        seat: int | None = None,
    ) -> None:
        self._game, self._table, self._part, self._chances = game, table, part, chances
        self._seat = seat
        self._code = table.created.code if table else _NO_TABLE
        self._seconds = SECONDS

    def __enter__(self) -> Self:
        if _tallies:
            if _reached_limit((type(self._game), self._code, self._part), self._seat):
                raise SetAside(self._part, seat=self._seat)
            if _reached_limit(_Group.of(self._game, self._table)):
                self._seconds, self._chances = SECONDS_WHEN_SUSPENDED, 1
        if self._code != _NO_TABLE and not stuck_tables.begin_call(
            self._game, self._code, self._part
        ):
            raise SetAside(self._part, say("It opens again once the game is mended."), self._seat)
        return TimeLimit.__enter__(self)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            TimeLimit.__exit__(self, kind, error, traceback)
        except Overdue as overdue:
            error = overdue
        stuck_tables.end_call()
        if error is None:
            return
        if _ran_away(error):
            raise _blame(
                error, self._game, self._table, self._part, self._chances, self._seat
            ) from None
        is_a_fault = isinstance(error, Exception) and not isinstance(error, _EXPECTED)
        if is_a_fault and self._part != _PLAY:
            logger.error("Table %s hit a fault in its %s.", self._code, self._part, exc_info=error)
            raise rules_error() from None


_EXPECTED = (Refusal, BadPack, MemoryError)


def limited_steps(steps: Iterable[T], game: Callable[[], Game[Any, Any] | None]) -> Iterator[T]:
    """Replay a log that is not stored yet, with the time limit round each record.

    `game` gives None until the log has named one.
    """
    iterator = iter(steps)
    while True:
        try:
            with TimeLimit(SECONDS):
                step = next(iterator)
        except StopIteration:
            return
        except BaseException as error:
            if not _ran_away(error):
                raise
            known = game()
            raise (_blame(error, known, None) if known else rules_error()) from None
        yield step


def limited_audit(audit: Audit) -> Iterator[tuple[Record, Table]]:
    for step in limited_steps(audit, lambda: audit.rules.game if hasattr(audit, "rules") else None):
        require_not_suspended(audit.rules.game, clients_pack=True)
        yield step


def require_not_suspended(game: Game[Any, Any], *, clients_pack: bool = False) -> None:
    """Call before making a table, or one client could stall the server with each new one."""
    if _reached_limit(_Group(type(game), False)):
        why = say(
            "{game} gets no new tables for a quarter of an hour, as its code keeps "
            "holding up this server.",
            game=game.title,
        )
    elif clients_pack and _reached_limit(_Group(type(game), True)):
        why = say(
            "{game} gets no imports, forks or changes of pack for a quarter of an hour, "
            "as its code keeps holding up this server.",
            game=game.title,
        )
    else:
        return
    raise Refusal("game_suspended", why)


def tables_set_aside() -> int:
    tallied = sum(isinstance(key, tuple) and _reached_limit(key) for key in _tallies)
    return tallied + stuck_tables.count()


def rules_error() -> Runaway:
    return Runaway("rules_error", say("That hit a fault in the game's rules, so nothing changed."))


def _ran_away(error: BaseException) -> bool:
    if isinstance(error, KeyboardInterrupt):
        # A server handles Ctrl-C itself. Anywhere else, this may be a person stopping a command.
        return signal.getsignal(signal.SIGINT) is not signal.default_int_handler
    return not isinstance(error, Exception)


def _blame(
    error: BaseException,
    game: Game[Any, Any],
    table: Table | None,
    part: str = _PLAY,
    chances: int = 1,
    seat: int | None = None,
) -> Runaway:
    code = table.created.code if table else _NO_TABLE
    place = _place_in(game, error)
    what = "does not return" if isinstance(error, Overdue) else f"raises {type(error).__name__}"
    where = f"at {place}" if place else "in its steps"
    logger.error("Table %s ran away: %s %s, %s.", code, game.id, what, where, exc_info=error)
    # Without a line of the game's own to blame, the cause may be the size of a client's upload.
    is_a_stall = isinstance(error, Overdue) and (place or code != _NO_TABLE)
    key = (type(game), code, part)
    # One fault that every seat meets counts once, or a single table would get its game suspended.
    is_new = not _reached_limit(key)
    is_set_aside = code != _NO_TABLE and (not is_new or _count(key, chances))
    if is_a_stall and is_new and _count(_Group.of(game, table), STALLS_TO_SUSPEND):
        logger.error("The game %s keeps stalling the server, and is suspended.", game.id)
    if not is_set_aside:
        return rules_error()
    if seat is not None:
        _tallies[key].seats.add(seat)
        part = f"{part} for seat {seat}"
    logger.error("Table %s is set aside (%s).", code, part)
    return SetAside(part, seat=seat)


def _place_in(game: Game[Any, Any], error: BaseException) -> str | None:
    own = code_of(type(game))
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if Path(frame.filename).resolve() in own:
            return f"{frame.filename}, line {frame.lineno}"
    return None


def _count(key: object, limit: int) -> bool:
    """Whether this is the time that reaches the limit."""
    now = time.monotonic()
    for stale in [key for key, tally in _tallies.items() if tally.until <= now]:
        del _tallies[stale]
    tally = _tallies.setdefault(key, _Tally())
    if tally.reached_limit:
        return False
    tally.count, tally.until = tally.count + 1, now + REMEMBERED_SECONDS
    tally.reached_limit = tally.count >= limit
    return tally.reached_limit


def _reached_limit(key: object, seat: int | None = None) -> bool:
    tally = _tallies.get(key)
    if tally is None or (seat is not None and seat not in tally.seats):
        return False
    return tally.reached_limit and time.monotonic() < tally.until
