"""A game in progress, and the functions that advance it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from longtable.engine.chance import Chance
from longtable.engine.data.values import copy_with, value
from longtable.engine.errors import BrokenRule, Refusal, Stalled
from longtable.engine.game import Game, Scene, Setup
from longtable.engine.language.phrases import say
from longtable.engine.moves import Move, read_move
from longtable.engine.offers import Action, Offer
from longtable.engine.secrets.hidden import Hidden, Secret, change_secrets, redrawn
from longtable.engine.steps import (
    LAPSE,
    Answers,
    Ask,
    Auto,
    Flow,
    News,
    Result,
    Step,
    Together,
    Turn,
    Window,
)

S = TypeVar("S")

_MOST_STEPS_IN_A_MOVE = 100_000

LAPSED = "table.lapsed"
"""The type of the placeholder move that stands for a seat whose clock ran out."""
CLOSING = Move(-1, "table.closed", {})
"""The placeholder move, made by no seat, with which a `Window` ends when its time is up."""


class _Derived:
    """What follows from a position is kept outside its fields, so that snapshots omit it."""

    __slots__ = ("_asked", "_awaited", "_offers", "step")
    _asked: dict[int, list[Offer]]
    _awaited: dict[int, list[Offer]]
    _offers: dict[int, list[Offer]] | None
    step: Ask[Any] | None
    """The step that is asking, or None once the game is over. `copy_with` does not update it."""

    def __post_init__(self: Any) -> None:
        self._offers = None
        self.step = self.steps[0] if self.steps and isinstance(self.steps[0], Ask) else None


@value
class Position(_Derived, Generic[S]):
    state: S
    steps: tuple[Step[S], ...]
    """Pending work, next first. The first step waits for players, unless the game is over."""
    answers: tuple[Move, ...]
    """Answers so far to a `Together` step, in seat order."""
    prompt: int
    key: str
    draws: int
    result: Result | None = None

    @property
    def waiting(self) -> list[int]:
        """The seats whose answer the step lacks, in order. It builds nobody's offers.

        In a `Window` this is a secret. What everyone may know is `awaited`.
        """
        step = self.step
        if isinstance(step, Together):
            return _seats_to_answer(step, self)
        return [step.seat] if isinstance(step, Turn) else []

    @property
    def offers(self) -> dict[int, list[Offer]]:
        """All that each seat may do, in seat order, if it may do anything."""
        if self._offers is None:
            step = self.step
            self._offers = self._asked = self._awaited = asked = self._build_asked(step)
            if isinstance(step, Window):
                self._awaited = {}
            if step and step.optional_offers(self.state):
                optional = self.optional
                seats = sorted({*asked, *optional})
                self._offers = {s: asked.get(s, []) + optional.get(s, []) for s in seats}
        return self._offers

    @property
    def asked(self) -> dict[int, list[Offer]]:
        """The offers of the seats in `waiting`, without any that are optional."""
        return self._asked if self._offers or self.offers else {}

    @property
    def awaited(self) -> dict[int, list[Offer]]:
        """Those of `asked` that owe a move, which in a `Window` nobody does."""
        return self._awaited if self._offers or self.offers else {}

    @property
    def optional(self) -> dict[int, list[Offer]]:
        """The offers that seats may take up but need not, in seat order."""
        step = self.step
        if step is None or not (given := step.optional_offers(self.state)):
            return {}
        name = type(step).__name__
        try:
            types = {offer["type"] for offers in given.values() for offer in offers}
        except (AttributeError, TypeError):
            shape = "a dict with a list for each seat, such as {0: [offer(…)]}"
            raise BrokenRule(f"{name}.optional_offers must return {shape}") from None
        if unlisted := types - {*step.asides}:
            raise BrokenRule(
                f"{name} has an optional {min(unlisted)}, which its asides must list:"
                f" asides = {tuple(sorted(types))}"
            )
        return {
            seat: [{**offer, "prompt": self.prompt, "optional": True} for offer in given[seat]]
            for seat in sorted(given)
            if given[seat]
        }

    def _build_asked(self, step: Ask[S] | None) -> dict[int, list[Offer]]:
        if isinstance(step, Turn):
            return {step.seat: self._citing_prompt(step.offers(self.state))}
        if isinstance(step, Together):
            seats = _seats_to_answer(step, self)
            return {seat: self._citing_prompt(step.offers(self.state, seat)) for seat in seats}
        return {}

    def _citing_prompt(self, offers: Sequence[Offer]) -> list[Offer]:
        return [{**offer, "prompt": self.prompt} for offer in offers]

    def bare(self) -> "Position[S]":
        """A copy without the cached offers, which takes less memory to keep."""
        return Position(
            self.state, self.steps, self.answers, self.prompt, self.key, self.draws, self.result
        )

    def scene(self, seat: int | None) -> Scene[S]:
        """What a view for `seat` is built from. Others' sealed answers never reach it."""
        step = self.step
        if not self.answers:
            return Scene(self.state, step, {}, self.result)
        in_the_open = isinstance(step, Together) and step.answers is Answers.OPEN
        answers = {
            s: move for s, move in _answers_by_seat(self).items() if in_the_open or s == seat
        }
        return Scene(self.state, step, answers, self.result)


@value
class Outcome(Generic[S]):
    position: Position[S]
    news: tuple[News, ...]
    shown: tuple[str | Secret[Any], ...]
    move: Move | None
    """None for the deal."""


def begin(game: Game[S, Any], setup: Setup[Any], key: str, names: Sequence[str]) -> Outcome[S]:
    """Deal, and run until somebody is asked."""
    flow = Flow(Chance(key), names)
    state = game.start(setup, flow)
    return _checked_for_stall(_run_until_asked(Position(state, (), (), 0, key, 0), state, flow))


def play(position: Position[S], seat: int, action: Action, names: Sequence[str]) -> Outcome[S]:
    """Make one move, or raise a `Refusal`."""
    return _checked_for_stall(advance(position, legal_move(position, seat, action), names))


def lapse(position: Position[S], seat: int, names: Sequence[str]) -> Outcome[S]:
    """Go on without a move from `seat`, whose clock has run out at a step that allows it."""
    step = position.step
    if step is None or seat not in position.asked:
        raise Refusal("not_your_turn", say("It is not your turn."))
    if step.default(position.state, seat, Chance("")) is not LAPSE:
        raise Refusal("not_offered", say("This decision cannot be left unmade."))
    return _checked_for_stall(advance(position, Move(seat, LAPSED, {}), names))


def close(position: Position[S], names: Sequence[str]) -> Outcome[S]:
    """End a `Window`, whose time is up."""
    if not isinstance(position.step, Window):
        raise Refusal("not_offered", say("This step does not end by itself."))
    return _checked_for_stall(advance(position, CLOSING, names))


def advance(position: Position[S], move: Move, names: Sequence[str]) -> Outcome[S]:
    """What follows from a move that is known to be legal. It builds nobody's offers."""
    flow = Flow(Chance(position.key, position.draws), names)
    step, state = position.step, position.state
    assert step is not None
    if move.type in step.asides:
        return _set_aside(position, step, move, flow)
    if isinstance(step, Turn):
        state = step.lapse(state, flow) if move.type == LAPSED else step.answer(state, move, flow)
        return _run_until_asked(position, state, flow, move)
    assert isinstance(step, Together)
    if move == CLOSING:
        return _resolve(position, step, move, flow)
    answers = sorted((*position.answers, move), key=lambda answer: answer.seat)
    return _resolve_if_answered(copy_with(position, answers=tuple(answers)), step, move, flow)


def _set_aside(position: Position[S], step: Ask[S], move: Move, flow: Flow) -> Outcome[S]:
    state = step.aside(position.state, move, flow)
    if flow.queued or flow.result or state is None:
        outcome = _run_until_asked(position, state, flow, move)
        if outcome.position.step is not step:
            return outcome
        # The step queued itself and nobody was asked in between, so it has stayed open.
        after = copy_with(outcome.position, prompt=position.prompt, answers=position.answers)
    else:
        after = copy_with(position, state=state, draws=flow.chance.draws)
    return _resolve_if_answered(after, step, move, flow)


def _resolve_if_answered(position: Position[S], step: Ask[S], move: Move, flow: Flow) -> Outcome[S]:
    if isinstance(step, Together) and _has_every_answer(step, position):
        return _resolve(position, step, move, flow)
    return Outcome(position, tuple(flow.news), tuple(flow.shown), move)


def _has_every_answer(step: Together[S], position: Position[S]) -> bool:
    # A window that ended with its last answer would show how many it asks, and how quick they are.
    return not (_seats_to_answer(step, position) or isinstance(step, Window))


def _resolve(position: Position[S], step: Together[S], move: Move, flow: Flow) -> Outcome[S]:
    state = step.resolve(position.state, _answers_by_seat(position), flow)
    return _run_until_asked(position, state, flow, move)


def reshuffle(position: Position[S], key: str) -> Position[S]:
    """The position under a new key, with whatever nobody has seen shuffled or drawn again."""
    chance = Chance(key)

    def renew(secret: Hidden) -> Hidden:
        return redrawn(secret, chance) if secret.seen_by == () else secret

    state, steps = change_secrets((position.state, position.steps), renew)
    return replace(position, state=state, steps=steps, key=key, draws=chance.draws)


def _answers_by_seat(position: Position[S]) -> dict[int, Move]:
    return {move.seat: move for move in position.answers if move.type != LAPSED}


def _seats_to_answer(step: Together[S], position: Position[S]) -> list[int]:
    answered = [move.seat for move in position.answers]
    return [seat for seat in sorted(step.seats(position.state)) if seat not in answered]


def legal_move(position: Position[S], seat: int, action: Action) -> Move:
    """The move that `action` makes, or a `Refusal`."""
    step = position.step
    if step is None:
        raise Refusal("game_over", say("The game is over."))
    prompt = action.get("prompt", position.prompt)
    if type(prompt) is not int or prompt != position.prompt:
        raise Refusal("stale_prompt", say("The game has moved on since that choice was offered."))
    if (offers := position.offers.get(seat)) is None:
        if any(move.seat == seat for move in position.answers):
            raise Refusal("already_answered", say("You have chosen already. Wait for the others."))
        raise Refusal("not_your_turn", say("It is not your turn."))
    try:
        for offer in offers:
            if offer["type"] == action.get("type"):
                return read_move(seat, offer, action)
        raise Refusal("not_offered", say("You cannot do that now."))
    except Refusal as plain:
        reason = step.why_not(position.state, seat, action)
        raise Refusal(plain.code, reason or plain.message) from None


def _run_until_asked(
    before: Position[S], state: S, flow: Flow, move: Move | None = None
) -> Outcome[S]:
    """Drop the step that was answered, and run on to the next that asks somebody."""
    pending = list(before.steps[:0:-1])
    step: Step[S] | None = before.step if move else None
    for _ in range(_MOST_STEPS_IN_A_MOVE):
        if state is None and before.state is not None:
            raise BrokenRule(f"the step {type(step).__name__} returned None, not the next state")
        pending.extend(reversed(flow.queued))
        flow.queued.clear()
        if flow.result is not None:
            pending.clear()
            break
        if not pending:
            last = type(step).__name__ if step else "start"
            raise Stalled(
                "the game ran out of steps without finishing:"
                f" {last} called neither flow.then nor flow.finish"
            )
        step = pending[-1]
        if isinstance(step, Auto):
            pending.pop()
            state = step.run(state, flow)
        elif isinstance(step, Together) and not (
            list(step.seats(state)) or isinstance(step, Window)
        ):
            pending.pop()
            state = step.resolve(state, {}, flow)
        else:
            break
    else:
        raise Stalled("the game's steps run on without asking anyone")
    steps = tuple(reversed(pending))
    after = Position(
        state, steps, (), before.prompt + 1, before.key, flow.chance.draws, flow.result
    )
    return Outcome(after, tuple(flow.news), tuple(flow.shown), move)


def _checked_for_stall(outcome: Outcome[S]) -> Outcome[S]:
    position = outcome.position
    asked = position.asked
    if not all(asked.values()) or not (
        asked or position.result or isinstance(position.step, Window)
    ):
        raise Stalled(f"{type(position.steps[0]).__name__} asks a seat but offers it nothing")
    return outcome
