"""Hints: a good move for a seat, and what it achieves. Each knows only what its seat may."""

from typing import Any

from typing_extensions import TypedDict

from longtable.engine import Action, Chance, Refusal, random_action
from longtable.engine.chance import derive_key
from longtable.engine.language.phrases import joined, say
from longtable.engine.position import legal_move
from longtable.engine.search import Budget, ShouldStop
from longtable.engine.search.candidates import WAITS, as_action
from longtable.engine.search.explaining import describe_without_secrets, explain_move
from longtable.engine.search.levels import usual_offers
from longtable.table.asides import terms
from longtable.table.bots import bot_action, bot_chance, move_values
from longtable.table.options import hints_are_on
from longtable.table.state import Rules, Table, names
from longtable.table.turns import in_play


class Hint(TypedDict):
    action: dict[str, Any]
    text: str


def has_move_to_suggest(rules: Rules, table: Table, seat: int) -> bool:
    return seat in table.dealt.asked or bool(usual_offers(rules.game, table.dealt, seat))


def require_hint_allowed(rules: Rules, table: Table, seat: int) -> None:
    if not hints_are_on(table):
        raise Refusal(
            "hints_off", say("Hints are off at this table. The host chooses in the lobby.")
        )
    in_play(table)
    if not has_move_to_suggest(rules, table, seat):
        raise Refusal("not_your_turn", say("It is not your turn, so there is no move to suggest."))


def hint(rules: Rules, table: Table, seat: int, should_stop: ShouldStop | None = None) -> Hint:
    """The move that a hard bot would make in `seat`. If it is not asked, its best optional one."""
    position, would_wait = table.dealt, False
    if seat in position.asked:
        chosen = bot_action(rules, table, seat, "hard", should_stop)
    else:
        ranked = move_values(rules, table, seat, None, Budget(rules.game.search_steps, should_stop))
        moves = [each.action for each in ranked if each.action["type"] != WAITS]
        offers = usual_offers(rules.game, position, seat)
        chosen = moves[0] if moves else random_action(offers, bot_chance(table, seat))
        would_wait = bool(ranked) and ranked[0].action["type"] == WAITS
    move = legal_move(position, seat, chosen)
    action = as_action(move, position.prompt)
    chance = Chance(derive_key("hint", table.seed, str(seat), str(table.seq)))
    content = table.content or rules.content
    text = explain_move(rules.game, content, position, move, names(table), chance)
    if not text:
        words = describe_without_secrets(rules.game, content, position, move, names(table), chance)
        text = joined(
            [joined([words, "."], ""), _prospects(rules, table, seat, action, should_stop)]
        )
    if would_wait:
        text = say("Waiting looks best. If you would rather move: {hint}", hint=text)
    return {"action": {**action, "prompt": terms.prompt_of(table, seat, move.type)}, "text": text}


def _prospects(
    rules: Rules, table: Table, seat: int, action: Action, should_stop: ShouldStop | None
) -> str:
    """For a move with no sure effect to speak of: how it fares in simulations."""
    budget = Budget(rules.game.search_steps // 10, should_stop)
    for found in move_values(rules, table, seat, action, budget):
        if found.action == action and found.out_of:
            score = round(found.value * found.out_of)
            return say(
                "The score would end at about {score} out of {out_of}.",
                score=score,
                out_of=found.out_of,
            )
        if found.action == action:
            chance = 5 * round(20 * found.value)
            return say(
                "Your chances would be about {chance}%, with a draw counted as half.", chance=chance
            )
    return ""
