"""The one suite for every game: seeded play, with every check made after every move."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any

import jsonpatch
import orjson

from longtable.engine import Action, Chance, Memo, Setup
from longtable.engine.chance import derive_key
from longtable.engine.data.encoding import encode
from longtable.engine.errors import BrokenRule
from longtable.engine.position import CLOSING, LAPSED, begin
from longtable.engine.search import has_own_bot
from longtable.live.fanout.patches import patch_frames
from longtable.table.records import Closed, Expired
from longtable.table.reducer import apply
from longtable.table.snapshots import dump_table, load_table
from longtable.table.state import Report, Rules, Table, names
from longtable.table.timing.banks import loss_on_time
from longtable.table.views.builder import Views
from longtable.table.views.diff import diff
from longtable.testing.checks.asking import check_length, check_window
from longtable.testing.checks.comparing import in_authors_terms
from longtable.testing.checks.dealing import check_fresh_secrets
from longtable.testing.checks.determinism import check_replay, purity, replayed, require_same
from longtable.testing.checks.leaks import LeakCheck
from longtable.testing.checks.legality import (
    check_defaults,
    check_offers,
    check_refusals,
    checked_bot_action,
)
from longtable.testing.checks.shapes import check_state, check_views, unstorable
from longtable.testing.fault import Fault, Trail, as_fault
from longtable.testing.simulation import MOST_MOVES, UNDO, Match, PlayerKind

_DRAWS_TRIED = 24
_MEMO_ADVICE = (
    "Build a new dict for each view, and change none that is kept. The basis of a memo.keep must"
    " hold all that its result is made from."
)


def check_game(
    rules: Rules,
    seats: int,
    seed: str,
    *,
    options: Mapping[str, Any] | None = None,
    kinds: Sequence[PlayerKind] | None = None,
    most_moves: int = MOST_MOVES,
) -> Match:
    """Play one game to its end, or raise the first `Fault`. Seats play at random by default."""
    moves = []
    try:
        match = Match(rules, seats, seed, options)
        checker = MoveChecker(match)
        while match.table.status == "playing":
            if match.moves >= most_moves:
                raise Fault("stall", "the game does not end")
            moves.append(match.choose(kinds or ["random"] * seats))
            checker.play(*moves[-1])
        checker.close()
    except Exception as error:
        fault = as_fault(error, rules.game)
        fault.trail = Trail(seats, seed, options or {}, tuple(moves))
        if fault is error:
            raise
        raise fault from error
    return match


class MoveChecker:
    """Makes a match's moves, and raises a `Fault` at the first check that fails.

    A `strict` one also asks the bot at every turn and watches what the game's code calls.
    """

    def __init__(self, match: Match, *, strict: bool = False) -> None:
        self._match = match
        self._rules = rules = match.rules
        self._strict = strict
        self.warnings: set[str] = set()
        # A random stream separate from the players', so the same moves get the same checks.
        self._chance = Chance(derive_key("checks", match.table.seed))
        with self._purity():
            again = replayed(rules, match.log)
            self._require_storable()
            require_same(rules, match.table, again, "the same seed gave another deal")
        self._check_position()
        self._leaks = LeakCheck(rules, match.table, self._chance, self.warnings)
        self._patches = _PatchCheck(rules, match.table)
        self._check_news_of_the_deal()
        check_length(match.table, self._chance)
        encode(rules.game.faces(rules.content))

    def play(self, seat: int, action: Action) -> None:
        if action == UNDO:
            self._take_back(seat)
            return
        match, rules, before = self._match, self._rules, self._match.table
        # News and undo history are left out for speed. The final replay compares them.
        unreported = replace(before, reports=(), past=())
        snapshot = self._snapshot(unreported)
        match.play(seat, action)
        restored = load_table(rules, snapshot)
        advice = "Return a changed copy, with dataclasses.replace, and never edit in place."
        require_same(rules, restored, unreported, "a move changed the state it began from", advice)
        with self._purity():
            resumed = apply(rules, restored, match.log[-1])
            require_same(rules, match.table, resumed, "the same move gave another result")
        if isinstance(record := match.log[-1], Expired):
            action = record.action or {"type": LAPSED}
        elif isinstance(record, Closed):
            action = {"type": CLOSING.type}
        else:
            check_refusals(rules, before, seat, action)
        self._check_position()
        self._patches.after_move(match.table)
        self._leaks.after_move(seat, action, match.table)
        check_window(rules, before, seat, action, match.table, self._chance)

    def close(self) -> None:
        self._require_storable()
        check_replay(self._rules, self._match.log, self._match.table)

    def _take_back(self, seat: int) -> None:
        match = self._match
        try:
            match.play(seat, UNDO)
            self._check_position()
        except Exception as error:
            fault = as_fault(error, self._rules.game)
            advice = (
                "An undo shuffles each Pile that nobody sees, and draws each such Secret again from"
                " its `among`: no other part of the state may depend on how they lie."
            )
            message = f"after an undo, {fault.message}"
            raise Fault("undo", message, fault.field, advice) from error
        self._patches.after_move(match.table)
        self._leaks = LeakCheck(self._rules, match.table, self._chance, self.warnings)

    def _check_position(self) -> None:
        match, game = self._match, self._rules.game
        check_state(self._rules, match.position)
        for offers in match.position.offers.values():
            check_offers(offers)
        with self._purity():
            check_views(self._rules, match.table)
            check_defaults(match.position, names(match.table))
        if self._strict:
            public = game.public_view(match.position.scene(None))
            game.progress(public, self._rules.content)
            game.audience_poll(public)
            for seat in match.position.asked if has_own_bot(game) else ():
                checked_bot_action(match, seat)
            with self._purity():
                self._check_losses_on_time()

    def _check_losses_on_time(self) -> None:
        """The checked tables have no banks, so play itself never reaches `out_of_time`."""
        table = self._match.table
        for seat in table.waiting:
            if ending := loss_on_time(self._rules.game, table, seat):
                reports = tuple(Report(table.seq, news) for news in ending.news)
                check_views(self._rules, replace(table, position=ending.position, reports=reports))

    def _check_news_of_the_deal(self) -> None:
        table, game = self._match.table, self._rules.game
        setup = Setup(len(table.players), table.options, self._rules.content)
        key = self._match.position.key
        outcome = begin(game, setup, key, names(table))
        draws = self._chance.shuffled(range(outcome.position.draws))
        check_fresh_secrets(
            lambda: begin(game, setup, key, names(table)),
            outcome,
            draws[: _DRAWS_TRIED if self._strict else 2],
            [None, *range(setup.seats)],
        )

    def _snapshot(self, table: Table) -> bytes:
        try:
            return dump_table(table)
        except BrokenRule:
            self._require_storable()
            raise

    def _require_storable(self) -> None:
        position = self._match.position
        if fault := unstorable(position.state, "state") or unstorable(position.steps, "steps"):
            raise fault

    def _purity(self) -> AbstractContextManager[None]:
        return purity(self._rules) if self._strict else nullcontext()


class _PatchCheck:
    """Applies the server's patches with an independent library, and compares with fresh views."""

    def __init__(self, rules: Rules, table: Table) -> None:
        self._rules = rules
        self._current = Views.of_everyone(rules, table)
        viewers = (None, *self._current.own)
        self._views = {v: orjson.loads(encode(self._current.view(v))) for v in viewers}

    def after_move(self, table: Table) -> None:
        before, self._current = self._current, self._current.after(table, self._current.own)
        without_memo = _with_empty_memo(table)
        afresh = Views(self._rules, without_memo or table)
        for viewer, frame in patch_frames(before, self._current).items():
            jsonpatch.apply_patch(self._views[viewer], orjson.loads(frame)["ops"], in_place=True)
            fresh = orjson.loads(encode(afresh.view(viewer)))
            if self._views[viewer] != fresh:
                path = diff(self._views[viewer], fresh)[0]["path"]
                field = path.removeprefix("/you/game/").partition("/")[0]
                # The server's views here are whole, so the path alone cannot tell a detail.
                if viewer and field in afresh.details(viewer.player):
                    path = path.replace("/you/game/", "/you/details/", 1)
                raise Fault(
                    "patch",
                    f"a patched view differs from a fresh one at {path}",
                    in_authors_terms(path),
                    _MEMO_ADVICE if without_memo else "Build a new dict for each view.",
                )


def _with_empty_memo(table: Table) -> Table | None:
    """None if the state has no memo. A stale result in one would pass for a fresh view."""
    state = table.dealt.state
    if not isinstance(getattr(state, "memo", None), Memo):
        return None
    return replace(table, position=replace(table.dealt, state=replace(state, memo=Memo())))
