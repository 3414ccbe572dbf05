"""Move rules, refusal reasons and nested updates."""

from dataclasses import dataclass, replace

import pytest

from longtable.engine import (
    ELSEWHERE,
    Game,
    Move,
    MoveRule,
    Refusal,
    RuleTurn,
    Setup,
    number,
    reason_for,
    text_in,
    with_fields,
    with_item,
)
from longtable.engine.errors import BrokenRule
from longtable.engine.position import begin, play


@dataclass(frozen=True)
class Purse:
    coins: int
    apples: int = 0


class Buy(MoveRule):
    type = "buy"
    label = "Buy apples"

    def bar(self, state):
        return None if state.coins else "You have no coins."

    def choices(self, state):
        return {"apples": number(1, state.coins)}

    def do(self, state, move, flow):
        flow.then(Shop(move.seat))
        bought = move.number("apples")
        return Purse(state.coins - bought, state.apples + bought)

    def why_not(self, state, action):
        return f"You can buy from 1 to {state.coins}."


class Eat(MoveRule):
    type = "eat"
    label = "Eat an apple"

    def choices(self, state):
        return {} if state.apples else None

    def do(self, state, move, flow):
        flow.then(Shop(move.seat))
        return replace(state, apples=state.apples - 1)


class Leave(MoveRule):
    type = "leave"

    def label_in(self, state):
        return f"Leave with {state.apples}"

    def do(self, state, move, flow):
        flow.finish([move.seat])
        return state


@dataclass(frozen=True)
class Shop(RuleTurn):
    def rules(self, state):
        return [Buy(), Eat(), Leave()]

    def why_not_other(self, state, action):
        return "This is a shop."


class Market(Game):
    def start(self, setup, flow):
        flow.then(Shop(0))
        return Purse(2)

    def public_view(self, scene):
        return {}


SPEND_ALL = {"type": "buy", "apples": 2}


def after(*actions):
    position = begin(Market(), Setup(1, {}, None), "key", ["Ada"]).position
    for action in actions:
        position = play(position, 0, action, ["Ada"]).position
    return position


def test_a_turn_offers_the_rules_that_have_choices_and_no_bar_in_order():
    assert [(o["label"], o["choose"]) for o in after().offers[0]] == [
        ("Buy apples", {"apples": number(1, 2)}),
        ("Leave with 0", {}),
    ]
    assert [o["label"] for o in after(SPEND_ALL).offers[0]] == ["Eat an apple", "Leave with 2"]


def test_a_move_has_the_effect_of_the_rule_of_its_type():
    position = after(SPEND_ALL, {"type": "eat"}, {"type": "leave"})
    assert (position.state, position.result.winners) == (Purse(0, 1), (0,))


@pytest.mark.parametrize(
    ("actions", "code", "message"),
    [
        ([{"type": "buy", "apples": 3}], "bad_choice", "You can buy from 1 to 2."),
        ([SPEND_ALL, SPEND_ALL], "not_offered", "You have no coins."),
        ([{"type": "eat"}], "not_offered", "You cannot do that now."),
        ([{"type": "steal"}], "not_offered", "This is a shop."),
        ([{"type": ["buy"]}], "not_offered", "This is a shop."),
        ([{}], "not_offered", "This is a shop."),
    ],
)
def test_a_refusal_gives_the_bar_or_the_rules_reason_or_the_turns(actions, code, message):
    with pytest.raises(Refusal) as refused:
        after(*actions)
    assert (refused.value.code, refused.value.message) == (code, message)


def test_answering_a_move_that_has_no_rule_names_the_step_and_the_move():
    with pytest.raises(BrokenRule, match="Shop has no rule for the move steal"):
        Shop(0).answer(Purse(1), Move(0, "steal", {}), None)


def test_a_thing_has_its_own_reason_or_else_the_general_one():
    reasons = {ELSEWHERE: "Too far.", "7": "Occupied."}
    assert [reason_for(reasons, t) for t in (7, "7", 8, [])] == ["Occupied."] * 2 + ["Too far."] * 2
    assert reason_for({"7": "Occupied."}, 8) is None


def test_an_unchecked_field_reads_as_empty_unless_it_is_a_string():
    action = {"card": "ace", "list": ["ace"], "number": 1}
    assert [text_in(action, field) for field in (*action, "missing")] == ["ace", "", "", ""]


def test_updates_copy_a_tuple_and_share_its_other_items():
    purses = (Purse(1), Purse(2))
    assert with_item(purses, 0, Purse(9)) == (Purse(9), Purse(2))
    changed = with_fields(purses, -1, apples=3)
    assert changed == (Purse(1), Purse(2, 3))
    assert changed[0] is purses[0]
    with pytest.raises(IndexError):
        with_item(purses, 2, Purse(9))


def test_updates_copy_a_dict_and_keep_its_order():
    purses = {"a": Purse(1), "b": Purse(2)}
    assert list(with_fields(purses, "a", coins=0).items()) == [("a", Purse(0)), ("b", Purse(2))]
    assert list(with_item(purses, "c", Purse(3))) == ["a", "b", "c"]
    assert purses == {"a": Purse(1), "b": Purse(2)}
