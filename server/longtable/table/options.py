"""Table options: a game's own settings, and those that every table has."""

from collections.abc import Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from longtable.engine import Game, MoveClock, Refusal, TimeBank, listed
from longtable.engine.content.packs import whole_floats_as_ints
from longtable.engine.language.phrases import say
from longtable.engine.offers import Option
from longtable.engine.search import LEVELS, Level
from longtable.table.state import Table

DEFAULT_LEVEL: Level = "normal"
DEFAULT_BOT_SECONDS = 2
LONGEST_BOT_SECONDS = 60
SHORTEST_MOVE_SECONDS = 0.01
LONGEST_MOVE_SECONDS = 30 * 24 * 60 * 60


class OptionInfo(TypedDict):
    """A choice among `one`, with a label for each, or a number from `min` to `max`."""

    label: str
    default: str | int | float | None
    """None for an option that is unset by default."""
    one: NotRequired[list[Option | bool]]
    labels: NotRequired[list[str]]
    min: NotRequired[float]
    max: NotRequired[int]


_SWITCH = [say("On"), say("Off")]
_LATER_OPTIONS: dict[str, OptionInfo] = {
    "bot_level": {
        "label": say("Level of the bots"),
        "default": DEFAULT_LEVEL,
        "one": list(LEVELS),
        "labels": [say("Easy"), say("Normal"), say("Hard")],
    },
    "hints": {"label": say("Hints"), "default": None, "one": [True, False], "labels": _SWITCH},
    "bank_seconds": {
        "label": say("Seconds in each seat's time bank"),
        "default": None,
        "min": SHORTEST_MOVE_SECONDS,
        "max": LONGEST_MOVE_SECONDS,
    },
    "increment_seconds": {
        "label": say("Seconds that each decision adds to a bank"),
        "default": None,
        "min": 0,
        "max": LONGEST_MOVE_SECONDS,
    },
    "undo": {"label": say("Undo"), "default": None, "one": [True, False], "labels": _SWITCH},
}
_CLOCK_OPTIONS = ("move_seconds", "bank_seconds", "increment_seconds")


def describe_options(game: Game[Any, Any]) -> dict[str, OptionInfo]:
    described: dict[str, OptionInfo] = {
        name: {
            "label": setting.label,
            "default": setting.default,
            "one": list(setting.choices),
            "labels": list(setting.choices.values()),
        }
        for name, setting in game.settings.items()
    }
    described["bot_seconds"] = {
        "label": say("Seconds that a bot pauses"),
        "default": DEFAULT_BOT_SECONDS,
        "min": 0,
        "max": LONGEST_BOT_SECONDS,
    }
    described["move_seconds"] = {
        "label": say("Seconds for each decision"),
        "default": None,
        "min": SHORTEST_MOVE_SECONDS,
        "max": LONGEST_MOVE_SECONDS,
    }
    # A game that has a setting with one of these names keeps it.
    described |= {name: info for name, info in _LATER_OPTIONS.items() if name not in described}
    for name, seconds in default_clock(game).items():
        described[name] = {**described[name], "default": seconds}
    return described


def clock_of(game: Game[Any, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `options` that choose a clock."""
    return {name: options[name] for name in _clock_names(game) if name in options}


def _clock_names(game: Game[Any, Any]) -> list[str]:
    return [name for name in _CLOCK_OPTIONS if name == "move_seconds" or name not in game.settings]


def without_clock(game: Game[Any, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name not in _clock_names(game)}


def longest_clock(table: Table) -> int:
    """The most milliseconds that the options give a first decision. 0 with no clock."""
    bank = table.options.get("bank_seconds")
    return max(table.move_ms or 0, round(1000 * bank) if isinstance(bank, int | float) else 0)


def default_clock(game: Game[Any, Any]) -> dict[str, float]:
    match game.default_clock:
        case MoveClock(seconds):
            return {"move_seconds": seconds}
        case TimeBank(seconds, increment):
            return {"bank_seconds": seconds, "increment_seconds": increment}
    return {}


def with_default_clock(game: Game[Any, Any], asked: Mapping[str, Any]) -> dict[str, Any]:
    """A new table gets the game's clock unless it names a clock of its own, even as None."""
    is_chosen = clock_of(game, asked).keys() - {"increment_seconds"}
    return dict(asked) if is_chosen else {**default_clock(game), **asked}


def complete_options(game: Game[Any, Any], asked: Mapping[str, Any]) -> dict[str, Any]:
    """Every option's value. Defaults are written out, so a later change to one alters no log."""
    described = describe_options(game)
    for name in default_clock(game):
        # An unset clock is no clock. Only `with_default_clock` gives a table the game's.
        described[name]["default"] = None
    for name, value in asked.items():
        if name not in described:
            known = listed(described)
            raise Refusal("bad_option", f"There is no option “{name[:40]}”, only {known}.")
        if value is not None or described[name]["default"] is not None:
            _check(name, described[name], value)
    values = {name: asked.get(name, info["default"]) for name, info in described.items()}
    options = {name: whole_floats_as_ints(v) for name, v in values.items() if v is not None}
    if (clock := clock_of(game, options)).get("increment_seconds") and "bank_seconds" not in clock:
        raise Refusal("bad_option", "The option “increment_seconds” needs “bank_seconds”.")
    return options


def options_in_force(game: Game[Any, Any], table: Table) -> dict[str, Any]:
    return {"hints": hints_are_on(table), **later_options(game), **table.options}


def later_options(game: Game[Any, Any]) -> dict[str, Option]:
    """The options that an older table may lack, with the values that it plays with."""
    added = {name: each.earlier for name, each in game.settings.items() if each.earlier is not None}
    return {"bot_level": DEFAULT_LEVEL, **added}


def hints_are_on(table: Table) -> bool:
    chosen = table.options.get("hints")
    return chosen if isinstance(chosen, bool) else len(table.people) == 1


def level_of(table: Table, seat: int) -> Level:
    """How well a bot plays in `seat`, whether it holds the seat or stands in."""
    shared = table.options.get("bot_level")
    return table.players[seat].level or (shared if shared in LEVELS else DEFAULT_LEVEL)


def _check(name: str, info: OptionInfo, value: object) -> None:
    if "one" in info:
        # Compare exact types, because True and 1.0 both equal 1.
        if not any(type(value) is type(choice) and value == choice for choice in info["one"]):
            typed = (str(c).lower() if isinstance(c, bool) else repr(c) for c in info["one"])
            choices = listed(typed, "or")
            raise Refusal("bad_option", f"The option “{name}” must be {choices}.")
    elif not (type(value) is int or type(value) is float) or not (
        info["min"] <= value <= info["max"]
    ):
        span = f"from {info['min']} to {info['max']}"
        raise Refusal("bad_option", f"The option “{name}” must be a number {span}.")
