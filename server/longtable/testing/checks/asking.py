"""Whom a window asks must not show in its length, in whether it opens, or when they answer."""

from dataclasses import replace
from typing import Any

from longtable.engine import Action, Chance, Refusal, Window
from longtable.engine.position import Outcome, Position
from longtable.engine.secrets import redeal
from longtable.engine.secrets.sampling import sample_position
from longtable.table.state import Rules, Table
from longtable.table.views.builder import view_with_details_apart
from longtable.table.views.diff import diff
from longtable.testing.checks.comparing import in_authors_terms
from longtable.testing.checks.dealing import Viewer, who
from longtable.testing.checks.leaks import outcome_of
from longtable.testing.fault import Fault

_DEALS_TRIED = 3


def check_window(
    rules: Rules, before: Table, seat: int, action: Action, after: Table, chance: Chance
) -> None:
    """The checks that follow a move. Those of views and news are in `leaks`."""
    if after.unseen != before.unseen:
        _check_unnoticed(rules, before, seat, after)
    elif after.dealt.prompt != before.dealt.prompt:
        check_length(after, chance)
        _check_opening(before, seat, action, after, chance)


def check_length(table: Table, chance: Chance) -> None:
    """Everyone sees the clock, so a step's limit may depend on nothing that is hidden."""
    position = table.dealt
    if position.step is None or (seconds := position.step.seconds_allowed(position.state)) is None:
        return
    for _ in range(_DEALS_TRIED):
        if _length(sample_position(position, None, chance)) != seconds:
            field = f"{type(position.step).__name__}.seconds_allowed"
            advice = "Allow the same time whoever is asked, even if nobody is."
            raise Fault("leak", "the time on the clock shows everyone a secret", field, advice)


def _check_unnoticed(rules: Rules, before: Table, seat: int, after: Table) -> None:
    others: list[Viewer] = [None, *(s for s in range(len(after.players)) if s != seat)]
    for viewer in others:
        was, now = (view_with_details_apart(rules, table, viewer) for table in (before, after))
        if changes := diff(was, now):
            pointer = changes[0]["path"]
            message = f"{pointer} shows {who(viewer)} that seat {seat} has answered in secret"
            advice = "Leave the answers of a Window as Answers.SECRET."
            raise Fault("leak", message, in_authors_terms(pointer), advice)


def _check_opening(before: Table, seat: int, action: Action, after: Table, chance: Chance) -> None:
    """Where a re-dealt game looks the same after the move, a window opens in both or in neither."""
    real, seen = after.dealt, _seen(outcome_of(before.dealt, seat, action, before))
    secrets = redeal.secrets_in(before.dealt)
    if real.result or not secrets:
        return
    hidden, clues = redeal.hidden_cards(secrets, None), redeal.card_clues(secrets, None)
    swaps = redeal.exchanges(hidden, chance, clues)
    twin = redeal.redeal(before.dealt, None, swaps, chance)
    if before.window:
        twin = redeal.reanswer(twin, None, chance)
    try:
        other = outcome_of(twin, seat, redeal.swapped(action, swaps), before)
    except Refusal:
        return
    windows = [each.step for each in (real, other.position) if isinstance(each.step, Window)]
    if windows and type(real.step) is not type(other.position.step) and _seen(other) == seen:
        name = type(windows[0]).__name__
        advice = "Open it every time, and let it ask nobody when its role is dead or was not dealt."
        raise Fault("leak", f"whether {name} opens shows everyone a secret", name, advice)


def _length(position: Position[Any]) -> float | None:
    return position.step.seconds_allowed(position.state) if position.step else None


def _seen(outcome: Outcome[Any]) -> object:
    """All that a spectator learns from a move, apart from the steps that follow."""
    known = redeal.known_to(replace(outcome.position, steps=()), None)
    return known, [news for news in outcome.news if news.reaches(None)]
