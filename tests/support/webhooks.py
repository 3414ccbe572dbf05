"""A receiver of webhooks, on loopback."""

from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from tests.support.mock_http import mock_http


@dataclass
class Receiver:
    url: str = ""
    posts: list = field(default_factory=list)
    answers: list = field(default_factory=list)
    """The status lines for its next posts, or None to never answer. Then 204."""

    def respond(self, received):
        self.posts.append(received)
        return self.answers.pop(0) if self.answers else "204 No Content", b""


@asynccontextmanager
async def webhook_receiver():
    receiver = Receiver()
    async with mock_http(receiver.respond) as receiver.url:
        yield receiver
