from dataclasses import dataclass, field, replace

from longtable.engine import Content, Memo, Pile
from longtable.engine.data.codec import flatten, rebuild
from longtable.engine.secrets.hidden import change_secrets


@dataclass(frozen=True)
class State:
    deck: Pile
    memo: Memo = field(default_factory=Memo)


def test_a_slot_gives_the_same_object_until_its_basis_changes():
    memo = Memo()
    first = memo.keep("slot", [1], list)
    assert memo.keep("another", [1], list) is not first
    assert memo.keep("slot", [1], list) is first
    assert memo.keep("slot", [2], list) is not first


def test_a_memo_is_handed_on_but_is_no_part_of_a_state_or_its_snapshot():
    state = State(Pile("card", ("a", "b")))
    state.memo.keep("slot", None, lambda: "kept")
    assert replace(state).memo.keep("slot", None, lambda: "new") == "kept"
    restored = rebuild(flatten(state), Content(), ["longtable", "tests"])
    assert restored == state
    assert restored.memo.keep("slot", None, lambda: "new") == "new"


def test_changing_a_secret_forgets_everything_so_that_a_leak_cannot_hide_in_a_memo():
    state = State(Pile("card", ("a", "b")))
    state.memo.keep("top", None, lambda: state.deck.cards[0])
    other = change_secrets(state, lambda pile: pile.holding("ba"))
    assert other.memo.keep("top", None, lambda: other.deck.cards[0]) == "b"
