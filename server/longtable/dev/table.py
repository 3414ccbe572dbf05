"""The dev table: a script played through the same `Match` that a game's tests use."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import fields, is_dataclass
from typing import Any

import orjson
from rich.pretty import pretty_repr

from longtable.catalogue.runaways import SECONDS
from longtable.dev.problems import GameFailed, running
from longtable.dev.script import Script
from longtable.dev.shapes import Deal, LoggedMove, Problem, SeatScreen, Shown, StateField
from longtable.engine import Action, Content, Memo, Refusal
from longtable.engine.data.encoding import encode
from longtable.engine.position import legal_move
from longtable.engine.results import unread_details
from longtable.engine.search.describing import describe_move
from longtable.table.options import complete_options
from longtable.table.state import Rules, names
from longtable.table.views.builder import view_with_details_apart
from longtable.table.views.news import news_since
from longtable.testing import Fault
from longtable.testing.checks.shapes import check_result
from longtable.testing.simulation import TIMEOUT, UNDO, WITH_A_CLOCK, Match

_BOT_SECONDS = 5
_COLUMNS = 90
_PLAIN_ITEMS = re.compile(r"(?<=[(\[])\n((?:[^\n()\[\]{}]+\n)+) *(?=[)\]])")


class DevTable:
    def __init__(self, rules: Rules, script: Script) -> None:
        self.rules, self.script = rules, script
        self._matches: list[Match] = []
        """After the deal, and after each move that holds."""
        self._stop: Problem | None = None
        self._bot_problem: Problem | None = None
        game = rules.game
        deal = script.deal or Deal(seats=2, seed="1", options={})
        # The save may have changed how many play.
        deal["seats"] = max(game.min_seats, min(deal["seats"], game.max_seats))
        self._replay(deal)

    @property
    def held(self) -> int:
        return max(0, len(self._matches) - 1)

    @property
    def at(self) -> int:
        return min(self.script.at, self.held)

    @property
    def match(self) -> Match:
        if not self._matches:
            raise Refusal("not_started", "The game cannot be dealt.")
        return self._matches[self.at]

    def deal(self, deal: Deal) -> None:
        game = self.rules.game
        if not game.min_seats <= deal["seats"] <= game.max_seats:
            span = f"from {game.min_seats} to {game.max_seats}"
            raise Refusal("bad_request", f"The number of seats must be {span}.")
        complete_options(game, deal["options"])
        self.script.moves, self.script.at, self._bot_problem = [], 0, None
        self._replay(deal)

    def go_to(self, at: int) -> None:
        self._bot_problem = None
        # At the last move that holds, the slider goes on to the end once the rest are mended.
        self.script.at = at if at < self.held else len(self.script.moves)

    def play(self, seat: int, action: Action) -> None:
        """Move from where the slider stands. A move that raises is kept, for the next save."""
        before, at, moves = self.match, self.at, self.script.moves
        self._require_seat(seat)
        move = LoggedMove(seat=seat, action=dict(action), text=str(action["type"]))
        after, stop = [], None
        try:
            after = [self._after(before, move)]
        except GameFailed as failure:
            if failure.problem["refused"]:
                raise Refusal("not_offered", failure.problem["message"]) from None
            stop = failure.problem
            stop["move"] = at + 1
        if not action["type"].startswith("table."):
            # Prompts are numbered by counting steps, which an edit may add or remove.
            move["action"].pop("prompt", None)
        self.script.at, self._bot_problem = at + 1, None
        if at == len(moves) or (moves[at]["seat"], moves[at]["action"]) != (seat, move["action"]):
            moves[at:], self._matches[at + 1 :], self._stop = [move], after, stop

    def play_bot(self, seat: int | None) -> None:
        """With no seat, for whichever `simulate` would take next."""
        match, game = self.match, self.rules.game
        if match.table.result or seat not in (None, *match.position.waiting):
            raise Refusal("not_your_turn", "There is no move for a bot to make.")
        try:
            with running("bot", _BOT_SECONDS, near=game.bot):
                if seat is None:
                    seat, action = match.choose(["bot"] * len(match.table.players))
                else:
                    action = match.bot_action(seat)
                action = _checked(match, seat, _as_sent(action))
        except GameFailed as failure:
            self._bot_problem = failure.problem
        else:
            self.play(seat, action)

    def show(self) -> tuple[Shown | None, list[Problem]]:
        problems = [problem for problem in (self._stop, self._bot_problem) if problem]
        if not self._matches:
            return None, problems
        match, position = self.match, self.match.position
        shown = Shown(state=[], steps=[], answers=[], waiting=[], screens=None)
        try:
            with running("view", SECONDS):
                before = dict(_fields_of(self._matches[max(0, self.at - 1)].state))
                shown["state"] = [
                    StateField(name=name, value=value, changed=value != before.get(name))
                    for name, value in _fields_of(position.state)
                ]
                shown["steps"] = list(map(_written, position.steps))
                shown["answers"] = list(map(_written, position.answers))
                shown["waiting"] = position.waiting
            # The spectator's comes first, so that a fault in the public view is blamed on it.
            spectator = self._screen(None)
            seats = range(len(match.table.players))
            shown["screens"] = [*map(self._screen, seats), spectator]
        except GameFailed as failure:
            problems.insert(0, failure.problem)
        if mistake := next(_mistakes_in_result(match), None):
            problems.append(
                Problem(during="result", move=None, refused=False, message=mistake, places=[])
            )
        return shown, problems

    def _screen(self, seat: int | None) -> SeatScreen:
        match, game = self.match, self.rules.game
        with running("view", SECONDS, near=game.public_view if seat is None else game.seat_view):
            return SeatScreen(
                view=_as_sent(view_with_details_apart(self.rules, match.table, seat)),
                news=_as_sent(news_since(match.table, seat, 0)),
            )

    def _replay(self, deal: Deal) -> None:
        self.script.deal, self._matches, self._stop = deal, [], None
        try:
            with running("deal", SECONDS, near=self.rules.game.start):
                options = {**WITH_A_CLOCK, **deal["options"]}
                self._matches.append(Match(self.rules, deal["seats"], deal["seed"], options))
            for move in self.script.moves:
                self._matches.append(self._after(self._matches[-1], move))
        except GameFailed as failure:
            self._stop = failure.problem
            self._stop["move"] = len(self._matches) or None

    def _after(self, before: Match, move: LoggedMove) -> Match:
        """Also puts the move into words."""
        match, seat, action = copy(before), move["seat"], move["action"]
        match.log = []
        with running("move", SECONDS, near=type(before.position.step)):
            if seat >= len(before.table.players):
                raise Refusal("bad_request", "This table has no such seat.")
            waiting = before.table.waiting
            if action == TIMEOUT and (before.table.result or (waiting and seat not in waiting)):
                raise Refusal("not_your_turn", "That seat owes no move.")
            match.play(seat, action)
            if action["type"].startswith("table."):
                labels = {c["type"]: c["label"] for c in before.view(seat)["you"]["controls"]}
                move["text"] = labels.get(action["type"], move["text"])
            elif action == TIMEOUT:
                move["text"] = "Closes the window" if before.table.window else "Runs out of time"
            elif action != UNDO:
                position, rules = before.position, self.rules
                made = legal_move(position, seat, _without_prompt(action))
                move["text"] = describe_move(
                    rules.game, rules.content, position, made, names(before.table)
                )
        return match

    def _require_seat(self, seat: int) -> None:
        if not 0 <= seat < len(self.match.table.players):
            raise Refusal("bad_request", "This table has no such seat.")


def _mistakes_in_result(match: Match) -> Iterator[str]:
    """What `check` would say of the ending. The screens only pass over what they cannot read."""
    if result := match.position.result:
        seats = len(match.table.players)
        try:
            check_result(result, seats)
        except Fault as fault:
            yield fault.message
        else:
            yield from unread_details(result, seats)


def _checked(match: Match, seat: int, chosen: Any) -> Action:
    """A bot's move, which is its own fault if the rules refuse it."""
    action = _without_prompt(chosen) if isinstance(chosen, dict) else {}
    try:
        if action != TIMEOUT:
            legal_move(match.position, seat, action)
    except Refusal as refusal:
        raise ValueError(f"the bot chose {chosen!r}. {refusal}") from None
    return action


def _without_prompt(action: Action) -> dict[str, Any]:
    return {name: value for name, value in action.items() if name != "prompt"}


def _as_sent(value: object) -> Any:
    return orjson.loads(encode(value))


def _fields_of(state: Any) -> list[tuple[str, str]]:
    if is_dataclass(state):
        return [(field.name, _written(getattr(state, field.name))) for field in fields(state)]
    if isinstance(state, dict):
        return [(str(name), _written(value)) for name, value in state.items()]
    return [("state", _written(state))]


def _written(value: object) -> str:
    if isinstance(value, Content | Memo):
        return f"<{type(value).__name__}>"
    text = pretty_repr(value, max_width=_COLUMNS, indent_size=2, max_length=300, max_depth=8)
    # A deck would otherwise take a line for each card.
    return _PLAIN_ITEMS.sub(lambda found: " ".join(map(str.strip, found[1].splitlines())), text)
