"""A small game with a fault that each table chooses by its `fault` option."""

import itertools
import os
import re
import sys
import time
from dataclasses import dataclass, replace

from longtable.engine import Game, Setting, Turn, offer


def loop():
    while True:
        pass


def stubborn():
    while True:
        try:  # noqa: SIM105
            loop()
        except Exception:
            pass


def bare_except():
    while True:
        try:  # noqa: SIM105
            time.sleep(60)
        except:  # noqa: E722
            pass


def recurse():
    recurse()


def interrupt():
    raise KeyboardInterrupt


FAULTS = {
    "none": lambda: None,
    "loop": loop,
    "stubborn": stubborn,
    "bare_except": bare_except,
    "sleep": lambda: time.sleep(60),
    "regex": lambda: re.match(r"(a+)+$", "a" * 60 + "b"),
    "exit": lambda: sys.exit(3),
    "interrupt": interrupt,
    "recurse": recurse,
    "memory": lambda: bytearray(1 << 60),
    "stuck_in_c": lambda: sum(itertools.repeat(0)),
    "die": lambda: os._exit(1),
}


@dataclass(frozen=True)
class State:
    fault: str
    moves: int = 0


@dataclass(frozen=True)
class Go(Turn):
    def offers(self, state):
        return [offer("step", "Step"), *([offer("trip", "Trip")] if self.seat == 0 else [])]

    def answer(self, state, move, flow):
        if move.type == "trip":
            FAULTS[state.fault]()
        flow.then(Go(1 - self.seat))
        return replace(state, moves=state.moves + 1)


class Runaway(Game):
    """The fault strikes when seat 0 trips, and whenever a bot thinks."""

    id = "runaway"
    title = "Runaway"
    min_seats = max_seats = 2
    settings = {"fault": Setting("Fault", {name: name for name in FAULTS}, "none")}  # noqa: RUF012

    def start(self, setup, flow):
        flow.then(Go(0))
        return State(setup.options["fault"])

    def public_view(self, scene):
        return {"fault": scene.state.fault, "moves": scene.state.moves}

    def bot(self, sight, chance):
        FAULTS[sight.public["fault"]]()
        return {"type": "step"}
