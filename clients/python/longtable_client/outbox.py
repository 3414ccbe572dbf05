"""What a connection has sent, or has yet to send, and has had no answer to."""

import asyncio
import json
import time
from dataclasses import dataclass
from typing import Any

from longtable_client.errors import BUSY, Refused

_LARGEST_FRAME = 64 * 1024
_LONGEST_ID = 128
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.25, 2.0


@dataclass(slots=True)
class _Command:
    frame: str
    answer: asyncio.Future[int]
    sent: bool = False
    first_put_off: float | None = None


class Outbox:
    """Yields frames in order, and again on each new socket until they are answered."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._commands: dict[str, _Command] = {}
        self._stirred = asyncio.Event()
        self._pause = _FIRST_PAUSE_SECONDS
        self._quiet_until = 0.0

    def add(self, frame: dict[str, Any]) -> asyncio.Future[int]:
        id, text = frame["id"], encode(frame)
        if not isinstance(id, str) or len(id) > _LONGEST_ID or not id.isprintable():
            raise ValueError(f"a command's id is a string of up to {_LONGEST_ID} characters")
        if len(text) > _LARGEST_FRAME:
            raise Refused("too_large", f"A command can have up to {_LARGEST_FRAME} bytes.")
        if id not in self._commands:
            self._commands[id] = _Command(text, asyncio.get_running_loop().create_future())
            self._stirred.set()
        return self._commands[id].answer

    async def next_frame(self) -> str:
        while True:
            unsent = next((c for c in self._commands.values() if not c.sent), None)
            if unsent is None:
                self._stirred.clear()
                await self._stirred.wait()
            elif (wait := self._quiet_until - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            else:
                unsent.sent = True
                return unsent.frame

    def rewind(self) -> None:
        """Start again from the first unanswered frame, for a new socket."""
        for command in self._commands.values():
            command.sent = False

    def accept(self, id: str, number: int) -> None:
        if command := self._commands.pop(id, None):
            self._pause = _FIRST_PAUSE_SECONDS
            command.answer.set_result(number)

    def refuse(self, id: str, refused: Refused) -> None:
        if id in self._commands and not (refused.code in BUSY and self._put_off(id)):
            self._fail(id, refused)

    def fail_all(self, error: Exception) -> None:
        for id in list(self._commands):
            self._fail(id, error)

    def _put_off(self, id: str) -> bool:
        """Pause all sending before a retry, unless this command has run out of patience."""
        command, now = self._commands[id], time.monotonic()
        command.first_put_off = command.first_put_off or now
        if now - command.first_put_off >= self._patience:
            return False
        if self._quiet_until <= now:
            self._quiet_until = now + self._pause
            self._pause = min(2 * self._pause, _LONGEST_PAUSE_SECONDS)
        command.sent = False
        self._stirred.set()
        return True

    def _fail(self, id: str, error: Exception) -> None:
        answer = self._commands.pop(id).answer
        answer.set_exception(error)
        answer.exception()  # Its caller may have stopped waiting.


def encode(frame: dict[str, Any]) -> str:
    return json.dumps(frame, separators=(",", ":"))
