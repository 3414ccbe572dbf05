"""The frames that the server sends."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.engine.data.encoding import encode
from longtable.engine.language.rendering import Language
from longtable.table.views.diff import Operation
from longtable.table.views.shapes import NewsItem, View


class StateFrame(TypedDict):
    t: Literal["state"]
    seq: int
    view: View
    news: list[NewsItem]
    now: int


class PatchFrame(TypedDict):
    t: Literal["patch"]
    seq: int
    ops: list[Operation]
    news: NotRequired[list[NewsItem]]
    acks: NotRequired[list[str]]


class DetailsFrame(TypedDict):
    t: Literal["details"]
    seq: int
    game: Mapping[str, Any]
    """What to add to a brief view's `you.game`."""


class ErrorFrame(TypedDict):
    t: Literal["error"]
    id: NotRequired[str]
    code: str
    message: str
    final: NotRequired[bool]
    """The socket is closing, and connecting again would get the same answer."""


class PresenceFrame(TypedDict):
    t: Literal["presence"]
    watching: int
    connected: list[int]


class Line(TypedDict):
    n: int
    id: str
    at: int
    name: str
    player: int | None
    text: str


class SaidFrame(TypedDict):
    t: Literal["said"]
    channel: str
    lines: list[Line]


class PongFrame(TypedDict):
    t: Literal["pong"]
    seq: int
    now: NotRequired[int]


class PollInfo(TypedDict):
    id: str
    question: str
    seats: list[int]
    votes: list[int] | None
    """For each of `seats`, once the poll has closed."""


class AudienceFrame(TypedDict):
    t: Literal["audience"]
    reactions: dict[str, int]
    """How many of each there have been since the last such frame."""
    poll: PollInfo | None


ServerFrame = (
    StateFrame
    | PatchFrame
    | DetailsFrame
    | ErrorFrame
    | PongFrame
    | PresenceFrame
    | SaidFrame
    | AudienceFrame
)

Viewer = int | None
"""A player's number, or None for every spectator."""


class Encoded(bytes):
    """A frame in English, which is encoded again, once, for each other language that wants it."""

    _encode: Callable[[Language], bytes]
    _translations: dict[Language, bytes]

    @classmethod
    def of(cls, english: bytes, encode_in: Callable[[Language], bytes]) -> "Encoded":
        frame = cls(english)
        frame._encode, frame._translations = encode_in, {}
        return frame

    def in_language(self, language: Language) -> bytes:
        if language not in self._translations:
            self._translations[language] = self._encode(language)
        return self._translations[language]


def with_ack(patch: bytes, id: str) -> bytes:
    return b'%b,"acks":[%b]}' % (patch[:-1], encode(id))


def ack_frame(seq: int, id: str) -> bytes:
    return encode_frame({"t": "patch", "seq": seq, "ops": [], "acks": [id]})


def pong_frame(seq: int, *, with_time: bool) -> bytes:
    frame: PongFrame = {"t": "pong", "seq": seq}
    if with_time:
        frame["now"] = now_ms()
    return encode(frame)


def presence_frame(watching: int, connected: list[int]) -> bytes:
    return encode_frame({"t": "presence", "watching": watching, "connected": connected})


def audience_frame(reactions: dict[str, int], poll: PollInfo | None) -> bytes:
    return encode_frame({"t": "audience", "reactions": reactions, "poll": poll})


def said_frame(channel: str, lines: list[Line]) -> bytes:
    return encode_frame({"t": "said", "channel": channel, "lines": lines})


def error_frame(refusal: Refusal, id: str | None = None, *, final: bool = False) -> bytes:
    frame: ErrorFrame = {"t": "error", "code": refusal.code, "message": refusal.message}
    if id is not None:
        frame["id"] = id
    if final:
        frame["final"] = True
    return encode_frame(frame)


def encode_frame(frame: ServerFrame) -> bytes:
    return Encoded.of(encode(frame), partial(encode, frame))
