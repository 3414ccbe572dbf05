"""Nothing that a viewer receives may depend on what that viewer may not know."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from longtable.engine import (
    Action,
    Answers,
    Chance,
    Pile,
    Refusal,
    Secret,
    Together,
    Window,
    random_action,
)
from longtable.engine.position import CLOSING, LAPSED, Outcome, Position, close, lapse, play
from longtable.engine.secrets import redeal
from longtable.engine.secrets.clues import Clues, lookalikes
from longtable.engine.secrets.hidden import Hidden, PileWithClues, SecretWithClues
from longtable.engine.secrets.reveals import reveals_a_part
from longtable.table.state import Rules, Table, names
from longtable.table.views.builder import view_with_details_apart
from longtable.table.views.diff import diff
from longtable.table.views.news import news_since
from longtable.table.views.shapes import View
from longtable.testing.checks.comparing import in_authors_terms, parts_of
from longtable.testing.checks.dealing import Viewer, check_fresh_secrets, told_a_secret, who
from longtable.testing.checks.legality import fields_met, refusal_of
from longtable.testing.checks.warnings import about_move
from longtable.testing.fault import Fault

_DRAWS_TRIED = 2
_WORD = re.compile(r"\w[\w.-]*\w")
_ADVICE = (
    "Send it only from seat_view or seat_details, to a seat that may see it. If this viewer may,"
    " say so: in the seen_by of its Pile or Secret, for a part with its reveal, or for a glimpse"
    " with flow.show. If it is no secret, look for a stale result in the state's memo."
)
_PART_ADVICE = (
    "A move that calls reveal must declare with it all that is learnt of what stays hidden. Send"
    " only what possible gives, or reveal more. flow.show does not cover a partly revealed secret."
)


class LeakCheck:
    """Follows one game, from each seat and as a spectator."""

    def __init__(self, rules: Rules, table: Table, chance: Chance, warnings: set[str]) -> None:
        self._rules = rules
        self._chance = chance
        self._viewers: list[Viewer] = [None, *range(len(table.players))]
        self._in_sight: dict[Viewer, set[str]] = {}
        self._hidden: dict[Viewer, dict[str, str]] = {}
        self._table = table
        self._warnings = warnings
        self._check_table(table, ())

    def after_move(self, seat: int, action: Action, after: Table) -> None:
        before, hidden_before = self._table, self._hidden.copy()
        outcome = outcome_of(before.dealt, seat, action, before)
        for odd in (part for part in outcome.shown if not isinstance(part, str | Secret)):
            message = f"flow.show takes card ids and Secrets, not a {type(odd).__name__}"
            raise Fault("crash", message, "flow.show", "Unpack it: flow.show(*cards).")
        self._warnings.update(about_move(before.dealt, outcome))
        outcome = _without_excuses(outcome)
        self._check_table(after, outcome.shown)
        draws = self._chance.shuffled(range(before.dealt.draws, outcome.position.draws)[-50:])
        check_fresh_secrets(
            lambda: outcome_of(before.dealt, seat, action, before),
            outcome,
            draws[:_DRAWS_TRIED],
            self._viewers,
        )
        was, now = redeal.secrets_in(before.dealt), redeal.secrets_in(outcome.position)
        is_partial = reveals_a_part(was, now) and not after.result
        for viewer in self._viewers:
            unseen = _still_hidden(hidden_before[viewer], self._hidden[viewer], outcome.shown)
            self._check_news(before, seat, action, outcome, viewer, unseen)
            if is_partial:
                self._check_part(before, after, seat, action, outcome, viewer, unseen)
        self._table = after

    def _check_table(self, table: Table, shown: tuple[object, ...]) -> None:
        secrets = redeal.secrets_in(table.dealt)
        views = {
            viewer: view_with_details_apart(self._rules, table, viewer) for viewer in self._viewers
        }
        declared = {card for pile in secrets if isinstance(pile, Pile) for card in pile}
        for viewer, seen in views.items():
            hidden = redeal.hidden_cards(secrets, viewer)
            unseen = _still_hidden(self._hidden.get(viewer, hidden), hidden, shown).keys()
            clues = redeal.card_clues(secrets, viewer)
            known = {card for card in clues if _is_told_apart(card, clues[card])}
            forbidden = (unseen - known) | (_others_hands(views, viewer) - declared)
            self._check_names(seen, news_since(table, viewer, table.seq - 1), viewer, forbidden)
            self._hidden[viewer] = hidden
            self._check_redeal(table, viewer, seen, clues)

    def _check_names(self, seen: View, news: object, viewer: Viewer, forbidden: set[str]) -> None:
        """Catches a card copied out of its pile, which re-dealing the piles would not move."""
        sent = {"game": seen["game"], "you": seen["you"], "news": news}
        in_sight = set(_strings(sent))
        if named := (in_sight - self._in_sight.get(viewer, set())) & forbidden:
            card = min(named)
            holders = [pointer for pointer, part in parts_of(sent, "") if card in _strings(part)]
            innermost = next(p for p in holders if not any(o.startswith(f"{p}/") for o in holders))
            message = f"{who(viewer)} was sent the hidden card {card}"
            raise Fault("leak", message, in_authors_terms(innermost), _ADVICE)
        self._in_sight[viewer] = in_sight

    def _check_redeal(
        self, table: Table, viewer: Viewer, seen: View, clues: dict[str, Clues]
    ) -> None:
        swaps = redeal.exchanges(self._hidden[viewer], self._chance, clues)
        position = redeal.redeal(table.dealt, viewer, swaps, self._chance)
        twin = replace(table, position=redeal.reanswer(position, viewer, self._chance))
        if changes := diff(seen, view_with_details_apart(self._rules, twin, viewer)):
            pointer = changes[0]["path"]
            message = f"{pointer} shows {who(viewer)} something hidden"
            raise Fault("leak", message, in_authors_terms(pointer), _ADVICE)
        if viewer is None:
            return
        for probe in self._probes(table, viewer):
            if refusal_of(self._rules, table, viewer, probe) != refusal_of(
                self._rules, twin, viewer, probe
            ):
                message = f"the refusal of {probe} tells {who(viewer)} a secret"
                raise Fault("leak", message, f"{type(position.step).__name__}.why_not")
        if position.step and viewer in position.awaited:
            states = table.dealt.state, position.state
            first, second = (position.step.default(s, viewer, Chance("")) for s in states)
            if first != second:
                message = f"the move made for {who(viewer)} out of time depends on a secret"
                raise Fault("leak", message, f"{type(position.step).__name__}.default")

    def _probes(self, table: Table, seat: int) -> Iterator[Action]:
        """Illegal moves that name a hidden card, to see whether their refusal leaks a secret."""
        hidden = list(self._hidden[seat]) or ["no-such-card"]
        for offer in table.dealt.offers.get(seat, ()):
            action = random_action([offer], self._chance)
            yield {**action, "no-such-field": 1}
            for name, chooser in fields_met(offer["choose"], action):
                if "text" not in chooser:
                    card = self._chance.pick(hidden)
                    yield {**action, name: [card] if "some" in chooser else card}

    def _check_news(
        self,
        before: Table,
        seat: int,
        action: Action,
        outcome: Outcome[Any],
        viewer: Viewer,
        unseen: dict[str, str],
    ) -> None:
        """If the move has the same visible result in a re-dealt game, its news must be the same."""
        heard = [news for news in outcome.news if news.reaches(viewer)]
        if not heard:
            return
        swaps = self._exchanges(unseen, before.dealt, outcome.position, viewer)
        position = redeal.redeal(before.dealt, viewer, swaps, self._chance, outcome.shown)
        known = redeal.known_to(outcome.position, viewer)
        for twin, move in self._twins(position, seat, redeal.swapped(action, swaps), viewer):
            try:
                other = outcome_of(twin, seat, move, before)
            except Refusal:
                continue
            if redeal.known_to(other.position, viewer) == known:
                told = [news for news in other.news if news.reaches(viewer)]
                if told != heard:
                    raise told_a_secret([n for n in heard if n not in told] or heard, viewer)

    def _check_part(
        self,
        before: Table,
        after: Table,
        seat: int,
        action: Action,
        outcome: Outcome[Any],
        viewer: Viewer,
        unseen: dict[str, str],
    ) -> None:
        """A move that reveals a part may show no more, even by way of a plain field."""
        swaps = self._exchanges(unseen, before.dealt, outcome.position, viewer)
        left = [_bare(secret) for secret in redeal.secrets_in(outcome.position)]
        opened = [each for each in redeal.secrets_in(before.dealt) if _bare(each) not in left]
        twin = redeal.redeal(before.dealt, viewer, swaps, self._chance, (*outcome.shown, *opened))
        try:
            other = outcome_of(twin, seat, redeal.swapped(action, swaps), before)
        except Refusal:
            return
        if _declared(other.position, viewer) != _declared(outcome.position, viewer):
            return
        real, dealt_again = (
            view_with_details_apart(self._rules, replace(after, position=each.position), viewer)
            for each in (outcome, other)
        )
        if changes := diff(real, dealt_again):
            pointer = changes[0]["path"]
            message = f"{pointer} shows {who(viewer)} more of a secret than was revealed"
            raise Fault("leak", message, in_authors_terms(pointer), _PART_ADVICE)

    def _exchanges(
        self, unseen: dict[str, str], before: Position[Any], after: Position[Any], viewer: Viewer
    ) -> dict[str, str]:
        """Swaps that `viewer` could not notice, either before the move or after it."""
        old, new = (redeal.card_clues(redeal.secrets_in(each), viewer) for each in (before, after))
        clues = {card: old.get(card, ()) + new.get(card, ()) for card in old | new}
        return redeal.exchanges(unseen, self._chance, clues)

    def _twins(
        self, position: Position[Any], seat: int, action: Action, viewer: Viewer
    ) -> Iterator[tuple[Position[Any], Action]]:
        step = position.step
        if isinstance(step, Window):
            # Other seats may be asked in the re-dealt game, so the real answers do not fit it.
            yield redeal.reanswer(position, viewer, self._chance), action
            return
        yield position, action
        if isinstance(step, Together) and step.answers is Answers.SECRET:
            if seat != viewer and action["type"] not in (*step.asides, LAPSED):
                move = redeal.random_answer(step, position.state, seat, self._chance)
                action = {"type": move.type, **move.fields}
            yield redeal.reanswer(position, viewer, self._chance), action


def outcome_of(position: Position[Any], seat: int, action: Action, table: Table) -> Outcome[Any]:
    if action["type"] == CLOSING.type:
        return close(position, names(table))
    if action["type"] == LAPSED:
        return lapse(position, seat, names(table))
    return play(position, seat, action, names(table))


def _without_excuses(outcome: Outcome[Any]) -> Outcome[Any]:
    """Of a secret that ends the move partly revealed, that part is known, whatever was shown."""
    partial: list[object] = []
    for secret in redeal.secrets_in(outcome.position) if outcome.shown else ():
        if isinstance(secret, PileWithClues):
            partial += (card for card, own in zip(secret, secret.clues, strict=True) if own)
        elif isinstance(secret, SecretWithClues):
            partial.append(_bare(secret))
    return replace(outcome, shown=tuple(s for s in outcome.shown if _bare(s) not in partial))


def _bare(secret: Hidden | str) -> object:
    if isinstance(secret, SecretWithClues):
        return Secret(secret.value, secret.among, secret.seen_by)
    return secret


def _declared(position: Position[Any], viewer: Viewer) -> object:
    """What the secrets themselves say that `viewer` knows, apart from any plain field."""
    secrets = redeal.secrets_in(position)
    return [redeal.blanked(each, viewer) for each in secrets], redeal.parts_known(secrets, viewer)


def _is_told_apart(card: str, clues: Clues) -> bool:
    return lookalikes(card, clues, clues[0].group_of(card)) == (card,)


def _still_hidden(
    before: dict[str, str], after: dict[str, str], shown: tuple[object, ...]
) -> dict[str, str]:
    return {card: kind for card, kind in before.items() if card in after and card not in shown}


def _others_hands(views: dict[Viewer, View], viewer: Viewer) -> set[str]:
    others = (seen["you"] for seat, seen in views.items() if seat != viewer)
    parts = (part for you in others if you for part in (you["game"], you["details"]))
    return {card for part in parts for card in part.get("hand", ())}


def _strings(value: object) -> Iterator[str]:
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
            if " " in item or "," in item:
                # Look for ids inside sentences too, except plain words, which match by chance.
                yield from (w for w in _WORD.findall(item) if not (w.isalpha() or w.isdigit()))
        elif isinstance(item, dict):
            pending += item
            pending += item.values()
        elif isinstance(item, list | tuple):
            pending += item
