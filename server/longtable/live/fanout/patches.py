"""State frames and patch frames. The part of a patch that all viewers share is encoded once."""

from longtable.clock import now_ms
from longtable.engine.data.encoding import encode
from longtable.live.fanout.frames import Viewer, encode_frame
from longtable.table.views.builder import Views
from longtable.table.views.diff import Operation, diff
from longtable.table.views.news import has_news_since
from longtable.table.views.numbering import heard_until


def state_frame(views: Views, viewer: Viewer, since: int) -> bytes:
    view, news = views.view(viewer), views.news(viewer, heard_until(views.table, since))
    return encode_frame(
        {"t": "state", "seq": views.table.shown_seq, "view": view, "news": news, "now": now_ms()}
    )


def patch_frames(before: Views, after: Views) -> dict[Viewer, bytes]:
    """A patch for each viewer who has a view both before and after."""
    shared = diff(before.shared, after.shared)
    opening = _opening(after, shared)
    comma = b"," if shared else b""
    since, has_news = before.table.seq, has_news_since(after.table, before.table.seq)
    ending = _ending(after, None, since) if has_news else b"]}"
    frames: dict[Viewer, bytes] = {None: opening + ending}
    for player, view in after.own.items():
        if (earlier := before.own.get(player)) is None:
            encode(view)  # Whatever cannot be sent must fail before the record is stored.
            continue
        if has_news:
            ending = _ending(after, player, since)
        if earlier is not view and (own := diff(earlier, view, "/you")):
            frames[player] = b"".join((opening, comma, encode(own)[1:-1], ending))
        else:
            frames[player] = opening + ending
    return frames


def spectators_patch(before: Views, after: Views) -> bytes:
    opening = _opening(after, diff(before.shared, after.shared))
    return opening + _ending(after, None, before.table.seq)


def _opening(views: Views, operations: list[Operation]) -> bytes:
    """A patch, up to the end of the operations that everyone gets."""
    return b'{"t":"patch","seq":%d,"ops":%b' % (views.table.shown_seq, encode(operations)[:-1])


def _ending(views: Views, viewer: Viewer, since: int) -> bytes:
    news = views.news(viewer, since)
    return b'],"news":%b}' % encode(news) if news else b"]}"
