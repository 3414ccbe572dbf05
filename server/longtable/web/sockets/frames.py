"""The frames that a client sends, as models."""

import json
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, field_validator

from longtable.table.limits import LONGEST_ID
from longtable.web.models import Input, Secret, parse

CommandId = Annotated[str, Field(min_length=1, max_length=LONGEST_ID)]


class Hello(Input):
    t: Literal["hello"]
    token: Secret | None = None
    since: int | None = None
    presence: bool = False
    talk: bool = False
    audience: bool = False
    brief: bool = False


class Act(Input):
    t: Literal["act"]
    id: CommandId
    action: dict[str, Any]

    @field_validator("action")
    @classmethod
    def _check_envelope(cls, action: dict[str, Any]) -> dict[str, Any]:
        if not isinstance(action.get("type"), str):
            raise ValueError("it needs a type")
        if action.get("prompt") is None:
            action.pop("prompt", None)
        elif type(action["prompt"]) is not int:
            raise ValueError("its prompt must be a whole number")
        return action


class Say(Input):
    t: Literal["say"]
    id: CommandId
    channel: str
    text: str
    name: str | None = None


class React(Input):
    t: Literal["react"]
    reaction: str


class Vote(Input):
    t: Literal["vote"]
    poll: str
    seat: int
    voter: CommandId
    """A random string that this spectator keeps, by which a later vote replaces this one."""


class Details(Input):
    t: Literal["details"]


class Ping(Input):
    t: Literal["ping"]


Frame = Hello | Act | Say | React | Vote | Details | Ping
ClientFrame = Annotated[Frame, Field(discriminator="t")]

_validate = TypeAdapter[Frame](ClientFrame).validate_python
_PING = Ping(t="ping")


def read_frame(message: bytes) -> Frame:
    # Every open page keeps sending this frame, so it skips the parser.
    return _PING if message == b'{"t":"ping"}' else parse(_validate, message, "bad_frame")


def command_id(frame: bytes) -> str | None:
    """A refused frame's id, if it has a usable one, so that its sender stops retrying it."""
    try:
        # Unlike orjson, json lets lone surrogates through, and one may be why it was refused.
        id = json.loads(frame)["id"]
        return id if isinstance(id, str) and 0 < len(id.encode()) <= 4 * LONGEST_ID else None
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
