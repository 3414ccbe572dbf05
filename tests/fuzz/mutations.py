"""Seeded damage to good input. LONGTABLE_FUZZ=N runs N times as many cases."""

import json
import os
from copy import deepcopy
from random import Random

SCALE = int(os.environ.get("LONGTABLE_FUZZ", "1"))

_ODD_VALUES = (
    *(
        None,
        True,
        False,
        0,
        -1,
        1,
        2,
        7,
        1.5,
        2.0,
        1e308,
        1000,
        10**9,
        -(1 << 63),
        1 << 63,
        1 << 70,
    ),
    *("", " ", "0", "x" * 300, "\0", "\ud800", "\u202e", "😀", "{0}{x}", "../~/", "table.start"),
    *([], [[]], [None], [0, 0], ["x"], {}, {"": {}}, {"type": None}),
    json.loads("[" * 40 + "]" * 40),
)
_ODD_BYTES = (
    *(b"\0", b"\xff", b"\xef\xbb\xbf", b"\r", b"\n", b"\\", b'"', b",", b"NaN"),
    *(b"[" * 2000, b"9" * 5000),
)


def cases(name, count):
    """A source of chance for each case. Its label is printed, to be seen if the case fails."""
    for number in range(count * SCALE):
        print(name, number)
        yield Random(f"{name} {number}")


def _places(value):
    keys = value.keys() if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


def mutated(value, random):
    """A copy with a value or two replaced, removed, doubled, renamed or swapped for another."""
    value = deepcopy(value)
    for _ in range(random.choice((1, 1, 2, 3))):
        if not (places := list(_places(value))):
            break
        (parent, key), (other, other_key) = random.choice(places), random.choice(places)
        match random.randrange(9):
            case 0:
                del parent[key]
            case 1:
                parent[key] = deepcopy(other[other_key])
            case 2 if isinstance(parent, list):
                parent.insert(key, deepcopy(parent[key]))
            case 2:
                parent[random.choice(("", "t", "type", "kind", f"{key}s"))] = parent.pop(key)
            case 3 if type(parent[key]) is int:
                parent[key] += random.choice((-1, 1, 100))
            # These two keep the value's type, so they get past validation and reach the rules.
            case 4 | 5:
                alike = [v for v in _ODD_VALUES if type(v) is type(parent[key])]
                parent[key] = deepcopy(random.choice(alike))
            case 6:
                namesakes = [holder[name] for holder, name in places if name == key]
                parent[key] = deepcopy(random.choice(namesakes))
            case _:
                parent[key] = deepcopy(random.choice(_ODD_VALUES))
    return value


def garbled(data, random):
    """The bytes cut short, or with some changed, dropped, repeated or put in."""
    start = random.randrange(len(data) or 1)
    end = start + random.choice((0, 1, 1, 3, 20))
    middles = (b"", random.randbytes(1), data[start:end] * 2, random.choice(_ODD_BYTES))
    if random.random() < 0.1:
        return data[:start]
    return data[:start] + random.choice(middles) + data[end:]


def damaged(value, random):
    """JSON text with either kind of damage."""
    if random.random() < 0.3:
        return garbled(json.dumps(value).encode(), random)
    return json.dumps(mutated(value, random)).encode()
