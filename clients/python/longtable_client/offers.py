"""Playing any game by filling in its offers at random."""

from collections.abc import Sequence
from random import Random
from string import ascii_lowercase
from typing import Any

from longtable_client.protocol import Offer


def random_action(offers: Sequence[Offer], random: Random | None = None) -> dict[str, Any]:
    """A legal move, since every way of filling in an offer is one."""
    random = random or Random()
    offer = random.choice(offers)
    action: dict[str, Any] = {"type": offer["type"]}
    if "prompt" in offer:
        action["prompt"] = offer["prompt"]
    unfilled = list(offer["choose"].items())
    while unfilled:
        field, chooser = unfilled.pop(0)
        least = chooser.get("min", 0)
        if "one" in chooser:
            action[field] = random.choice(chooser["one"])
            unfilled += chooser.get("then", {}).get(str(action[field]), {}).items()
        elif "some" in chooser:
            action[field] = random.sample(chooser["some"], random.randint(least, chooser["max"]))
        elif "text" in chooser:
            length = max(least, min(chooser["text"], 20))
            action[field] = "".join(random.choices(ascii_lowercase, k=length))
        else:
            action[field] = random.randint(least, chooser["max"])
    return action
