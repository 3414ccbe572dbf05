from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from longtable.engine import Chance, Content, Pile, Secret
from longtable.engine.data.codec import flatten, rebuild
from longtable.engine.position import Position, reshuffle
from longtable.engine.secrets import matching
from longtable.engine.secrets.redeal import known_to, secrets_in
from longtable.engine.secrets.reveals import reveals_a_part
from longtable.engine.secrets.sampling import sample_position

DECK = ("red.1", "red.2", "red.3", "blue.1", "blue.2", "green.1")
HAND, REST = Pile("card", ("red.1", "blue.1"), (0,)), Pile("card", ("red.2", "red.3", *DECK[4:]))


def colour(card):
    return card.split(".")[0]


def is_red(card):
    return colour(card) == "red"


def at(*secrets):
    return Position(secrets, (), (), 0, "key", 0)


def samples(position, viewer, count=300):
    chance = Chance("samples")
    return [sample_position(position, viewer, chance) for _ in range(count)]


def test_a_sample_keeps_what_a_hint_said_and_what_it_ruled_out():
    real = at(HAND.reveal(is_red, DECK), REST)
    found = samples(real, 1)
    assert {each.state[0].cards for each in found} == {(a, b) for a in DECK[:3] for b in DECK[3:]}
    assert all(known_to(each, 1) == known_to(real, 1) for each in found)


def test_a_part_revealed_to_one_seat_binds_only_that_seat():
    hand = HAND.reveal(colour, DECK, only=["blue.1"], to=[1])
    assert hand.possible(DECK, 1) == [DECK, ("blue.1", "blue.2")]
    assert hand.possible(DECK, 2) == hand.possible(DECK) == [DECK, DECK]
    assert {each.state[0].cards[1] for each in samples(at(hand, REST), 1)} == {"blue.1", "blue.2"}
    for_another = [each.state[0] for each in samples(at(hand, REST), 2)]
    assert {each.cards[1] for each in for_another} == set(DECK)
    assert all(each.cards[1] in each.possible(DECK, 1)[1] for each in for_another)


def test_a_sample_does_not_depend_on_where_the_cards_really_lie():
    real = at(HAND.reveal(is_red, DECK), REST)
    twins = {each.state for each in samples(real, 1, 20)}
    assert len(twins) > 10
    assert len({sample_position(at(*twin), 1, Chance("same")).state for twin in twins}) == 1


def test_part_of_a_value_is_revealed():
    die = Secret(4, (1, 2, 3, 4, 5, 6)).reveal(lambda n: n % 2).reveal(lambda n: n > 3, to=[1])
    assert (die.possible(), die.possible(1)) == ((2, 4, 6), (4, 6))
    assert {each.state[0].value for each in samples(at(die), 0)} == {2, 4, 6}
    assert {reshuffle(at(die), str(key)).state[0].value for key in range(40)} == {4, 6}


def test_an_undo_shuffles_a_deck_within_what_anyone_was_told():
    deck = Pile("card", DECK).reveal(colour, DECK, only=["red.1"], to=[1])
    assert {reshuffle(at(deck), str(key)).state[0].cards[0] for key in range(60)} == set(DECK[:3])


def test_a_clue_follows_its_card_until_it_leaves_or_is_shuffled():
    hand, reds, others = HAND.reveal(is_red, DECK), DECK[:3], DECK[3:]
    assert hand.without("red.1").plus("red.2").possible(DECK) == [others, DECK]
    assert hand.take(1)[1].possible(DECK) == [others]
    assert hand.holding(reversed(hand.cards)).possible(DECK) == [others, reds]
    assert hand.shuffled(Chance("")).possible(DECK) == [DECK, DECK]
    assert hand.with_shuffled_in(["red.2"], Chance("")).possible(DECK) == [DECK] * 3
    assert rebuild(flatten(hand), Content(), ["longtable"]) == hand


def test_only_a_new_clue_for_someone_who_cannot_see_is_a_reveal():
    told = HAND.reveal(is_red, DECK)
    assert reveals_a_part([HAND], secrets_in(at(told)))
    assert not reveals_a_part([told], [told.reveal(is_red, DECK)])
    assert not reveals_a_part([told], [told.without("red.1")])
    assert not reveals_a_part([HAND], [HAND.reveal(is_red, DECK, to=[0])])


def test_a_mistaken_reveal_says_what_is_wrong():
    with pytest.raises(ValueError, match=r"'blue\.1' is not among"):
        HAND.reveal(colour, DECK[:3])
    with pytest.raises(ValueError, match=r"does not hold \['red\.2'\]"):
        HAND.reveal(colour, DECK, only=["red.2"])
    with pytest.raises(ValueError, match="its own methods"):
        replace(HAND.reveal(colour, DECK), cards=())


@pytest.mark.parametrize("blind_tries", [0, matching._BLIND_TRIES])
@pytest.mark.parametrize(
    "allowed",
    [
        ["ab", "bc", "cd", "de", "ea"],  # Two deals, and no swap of two cards joins them.
        ["a", "ab", "abcde", "bcd", "cde"],
        ["ab", "abc", "abcde", None, None],  # Dealing in turn would favour some.
    ],
)
def test_every_deal_that_fits_is_as_likely(allowed, blind_tries, monkeypatch):
    monkeypatch.setattr(matching, "_BLIND_TRIES", blind_tries)
    fitting = [
        order
        for order in permutations("abcde")
        if all(card in (options or card) for card, options in zip(order, allowed, strict=True))
    ]
    chance, each = Chance("deals"), 100
    dealt = Counter(
        tuple(matching.deal("abcde", allowed, chance)) for _ in range(each * len(fitting))
    )
    assert set(dealt) == set(fitting)
    chi_squared, freedom = sum((n - each) ** 2 / each for n in dealt.values()), len(fitting) - 1
    assert chi_squared < freedom + 4 * (2 * freedom) ** 0.5 + 2


def test_a_single_deal_among_many_near_misses_takes_few_draws():
    cards, chance = [f"card.{n:02}" for n in range(40)], Chance("tight")
    assert matching.deal(cards, [cards[: n + 1] for n in range(40)], chance) == cards
    assert chance.draws < 500
