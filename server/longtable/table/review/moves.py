"""The moves that a game was made of: those in its log that nobody took back."""

from dataclasses import dataclass, replace
from math import ceil

from longtable.engine import Action, Move, Quote
from longtable.engine.position import legal_move
from longtable.table.controls.chat import as_heard
from longtable.table.records import Acted, Expired, Record
from longtable.table.state import Rules, Table

MOST_POSITIONS = 1500
"""Of a game with more records than this, positions are kept at even intervals."""


def move_in(rules: Rules, record: Record, before: Table) -> Move | None:
    """The game move that a stored record made, if any, without a muted player's words."""
    if not isinstance(record, Acted | Expired) or record.action is None:
        return None
    if record.action["type"].startswith("table."):
        return None
    player = before.player(record.player)
    action: Action = record.action
    if player.muted and isinstance(record, Acted) and not (player.bot or record.stand_in):
        action = as_heard(rules, before, player, action)
    return legal_move(before.dealt, before.require_seat(player.id), action)


@dataclass(frozen=True, slots=True)
class Decision:
    seq: int
    move: Move
    before: Table | None
    """None where a long game's position is not kept."""
    by_person: bool
    is_own: bool
    """The seat's present holder chose it: no clock, no stand-in, and no player before a fork."""
    vote: Quote | None


class StandingMoves:
    """Collects a finished game's decisions, given each record with the table before and after."""

    def __init__(self, rules: Rules, finished: Table) -> None:
        self.decisions: list[Decision] = []
        self._rules = rules
        self._forked_at = finished.fork.at if finished.fork else 0
        self._interval = ceil((finished.ended or finished.seq) / MOST_POSITIONS)
        self._moves = 0
        self._answers: set[int] = set()
        """The records of answers that waited for other seats' answers."""
        self._step_ends = [0]
        """The records that ended a step."""

    def note(self, before: Table, record: Record, after: Table) -> None:
        if before.position is None or after.position is None:
            return
        if move := move_in(self._rules, record, before):
            self.decisions.append(self._decision(before, record, move))
            if move in after.position.answers:
                self._answers.add(record.seq)
        if isinstance(record, Acted) and not move:
            if after.position is not before.position:
                self._drop_undone(after)
        elif after.position.prompt != before.position.prompt:
            self._step_ends.append(record.seq)

    def _decision(self, before: Table, record: Record, move: Move) -> Decision:
        chosen = isinstance(record, Acted) and not record.stand_in
        kept = None
        if self._moves % self._interval == 0:
            kept = replace(before, position=before.dealt.bare(), past=(), reports=(), chat=())
        self._moves += 1
        scene = before.dealt.scene(move.seat)
        return Decision(
            record.seq,
            move,
            kept,
            by_person=chosen and not before.players[move.seat].bot,
            is_own=chosen and record.seq > self._forked_at,
            vote=self._rules.game.voted_story(scene, move) if chosen else None,
        )

    def _drop_undone(self, table: Table) -> None:
        decisions = self.decisions
        for report in table.reports:
            if report.seq == table.seq and report.news.type == "table.undone":
                to = report.news.details["to"]
                while decisions and decisions[-1].seq > to:
                    decisions.pop()
                while self._step_ends[-1] > to:
                    self._step_ends.pop()
        # A sealed answer can be withdrawn by itself, while later moves stand.
        in_step = []
        while decisions and decisions[-1].seq > self._step_ends[-1]:
            in_step.append(decisions.pop())
        waiting = {answer.seat for answer in table.dealt.answers}
        decisions += (
            each
            for each in reversed(in_step)
            if each.seq not in self._answers or each.move.seat in waiting
        )
