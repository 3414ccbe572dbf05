"""Table options: a game's own settings, and those that every table has."""

from collections.abc import Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from longtable.engine import Game, Refusal, listed
from longtable.engine.content.packs import whole_floats_as_ints
from longtable.engine.offers import Option

DEFAULT_BOT_SECONDS = 2
LONGEST_BOT_SECONDS = 60
SHORTEST_MOVE_SECONDS = 0.01
LONGEST_MOVE_SECONDS = 30 * 24 * 60 * 60


class OptionInfo(TypedDict):
    """A choice among `one`, with a label for each, or a number from `min` to `max`."""

    label: str
    default: str | int | float | None
    """None for an option that is unset by default."""
    one: NotRequired[list[Option]]
    labels: NotRequired[list[str]]
    min: NotRequired[float]
    max: NotRequired[int]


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
        "label": "Seconds that a bot pauses",
        "default": DEFAULT_BOT_SECONDS,
        "min": 0,
        "max": LONGEST_BOT_SECONDS,
    }
    described["move_seconds"] = {
        "label": "Seconds for each decision",
        "default": None,
        "min": SHORTEST_MOVE_SECONDS,
        "max": LONGEST_MOVE_SECONDS,
    }
    return described


def complete_options(game: Game[Any, Any], asked: Mapping[str, Any]) -> dict[str, Any]:
    """Every option's value. Defaults are written out, so a later change to one alters no log."""
    described = describe_options(game)
    for name, value in asked.items():
        if name not in described:
            known = listed(described)
            raise Refusal("bad_option", f"There is no option “{name[:40]}”, only {known}.")
        if value is not None or described[name]["default"] is not None:
            _check(name, described[name], value)
    values = {name: asked.get(name, info["default"]) for name, info in described.items()}
    return {name: whole_floats_as_ints(v) for name, v in values.items() if v is not None}


def _check(name: str, info: OptionInfo, value: object) -> None:
    if "one" in info:
        if type(value) not in (str, int) or value not in info["one"]:
            choices = listed((repr(choice) for choice in info["one"]), "or")
            raise Refusal("bad_option", f"The option “{name}” must be {choices}.")
    elif not (type(value) is int or type(value) is float) or not (
        info["min"] <= value <= info["max"]
    ):
        span = f"from {info['min']} to {info['max']}"
        raise Refusal("bad_option", f"The option “{name}” must be a number {span}.")
