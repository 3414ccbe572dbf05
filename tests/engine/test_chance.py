import hashlib
import hmac
from collections import Counter
from itertools import permutations

import pytest

from longtable.engine import Chance, Pile
from longtable.engine.chance import derive_key, hash_seed


def test_a_draw_is_the_documented_keyed_hash():
    digest = hmac.new(b"key", b"7", hashlib.sha256).hexdigest()
    assert Chance("key", draws=7).below(2**64) == int(digest[:16], 16)


def test_the_seed_hash_is_plain_sha256():
    assert hash_seed("abc").startswith("ba7816bf8f01cfea414140de5dae2223")


def test_key_parts_keep_their_boundaries():
    assert derive_key("ab", "c") != derive_key("a", "bc")


def test_a_stream_resumes_from_its_count():
    whole, first = Chance("key"), Chance("key")
    expected = [whole.below(1000) for _ in range(6)]
    begun = [first.below(1000) for _ in range(3)]
    resumed = Chance("key", first.draws)
    assert begun + [resumed.below(1000) for _ in range(3)] == expected


def test_large_bounds_are_unbiased():
    # Taking a remainder alone would put half of these in the lowest third.
    chance, bound = Chance("key"), 3 << 62
    low = sum(chance.below(bound) < bound // 3 for _ in range(3000))
    assert 900 < low < 1100


@pytest.mark.parametrize(
    "shuffle",
    [
        lambda chance: chance.shuffled("abcd"),
        lambda chance: Pile("x", chance.shuffled("ab")).with_shuffled_in("cd", chance).cards,
    ],
)
def test_every_order_is_as_likely(shuffle):
    chance = Chance("key")
    counts = Counter(shuffle(chance) for _ in range(12_000))
    chi_squared = sum((counts[order] - 500) ** 2 / 500 for order in permutations("abcd"))
    assert chi_squared < 49.7  # One in a thousand, at 23 degrees of freedom.


def test_nothing_can_be_picked_from_nothing():
    with pytest.raises(ValueError, match="below 0"):
        Chance("key").pick([])
