"""Refusing an answer to an offer whose terms have changed while its step stayed open.

Such an offer is shown with a `prompt` of its own, which a client cites as it would any other. The
check is made as a command arrives, and the log holds the step's plain prompt, so rewording a label
alters no replay.
"""

from collections.abc import Sequence
from typing import Any

from longtable.engine import Action, Move, Offer, Refusal
from longtable.engine.data.values import copy_with
from longtable.engine.language.phrases import say
from longtable.engine.position import Position
from longtable.table.state import Table, Terms

_PROMPTS = 1 << 32
"""An offer's own prompt is the step's plus a multiple of this."""


def revised(table: Table, before: Position[Any], aside: Move | None) -> Table:
    """The table, with a new prompt for each offer whose terms `aside`, or an undo, has changed.

    Those are offers that are new or have another label. As a game may keep the terms in its view
    alone, they are also those whose maker has made the same type of move again.
    """
    asides, position = table.asides_now, table.dealt
    if asides is None or position.step is None or table.created.format == 1:
        return table
    prompt, terms = position.prompt + table.shown_seq * _PROMPTS, dict(asides.terms)
    for seat, offers in position.offers.items():
        earlier = {offer["type"]: offer for offer in before.offers.get(seat, ())}
        maker = (aside.seat, aside.type) if aside and aside.seat != seat else None
        for offer in offers:
            key, was = (seat, offer["type"]), earlier.get(offer["type"])
            known = terms.get(key) or Terms(position.prompt)
            is_remade = maker in known.makers if aside else bool(known.makers)
            if is_remade or was is None or was["label"] != offer["label"]:
                known = terms[key] = copy_with(known, prompt=prompt)
            if maker and not is_remade and offer != was and offer["type"] in position.step.asides:
                terms[key] = copy_with(known, makers=(*known.makers, maker))
    return copy_with(table, asides=copy_with(asides, terms=terms))


def offers_of(table: Table, seat: int) -> list[Offer]:
    """The offers of `seat`, each with the prompt that its answer must cite."""
    offers: Sequence[Offer] = table.dealt.offers.get(seat, ())
    return [{**offer, "prompt": prompt_of(table, seat, offer["type"])} for offer in offers]


def prompt_of(table: Table, seat: int, type: str) -> int:
    asides = table.asides_now
    known = asides.terms.get((seat, type)) if asides else None
    return known.prompt if known else table.dealt.prompt


def checked(table: Table, seat: int, action: Action) -> Action:
    """A client's `action` as the engine takes it, or a `Refusal` if it answers earlier terms."""
    cited = action.get("prompt")
    if not table.asides_now or type(cited) is not int or cited % _PROMPTS != table.dealt.prompt:
        return action
    if cited != prompt_of(table, seat, str(action.get("type"))):
        raise Refusal("stale_prompt", say("That offer has changed. Look at it again."))
    return {**action, "prompt": table.dealt.prompt}
