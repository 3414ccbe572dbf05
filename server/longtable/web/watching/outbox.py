"""The socket of someone who came by a watch link, as a table sees it."""

from longtable.live.fanout.outbox import Close, Outbox
from longtable.live.table import LiveTable
from longtable.web.watching.links import WatchLinks
from longtable.web.watching.masking import codes_in, echo_without_codes, without_codes

_FROM_THE_LOG = (b'{"t":"state"', b'{"t":"patch"')
"""A spectator can put nothing into these. Any other frame may repeat what one has sent."""


class MaskedOutbox(Outbox):
    __slots__ = ("_links", "_socket", "table")

    def __init__(self, socket: Outbox, links: WatchLinks) -> None:
        super().__init__()
        self._socket, self._links = socket, links
        self.table: LiveTable | None = None

    def send(self, frame: bytes) -> None:
        frame = bytes(frame)  # orjson reads no subclass of bytes.
        if self.table and frame.startswith(_FROM_THE_LOG):
            frame = without_codes(frame, codes_in(self.table.current.table), self._links)
        else:
            frame = echo_without_codes(frame)
        self._socket.send(frame)

    def close(self, code: Close) -> None:
        self._socket.close(code)
