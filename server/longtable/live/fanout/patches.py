"""State frames and patch frames. The part of a patch that all viewers share is encoded once."""

from functools import partial

from longtable.clock import now_ms
from longtable.engine.data.encoding import encode
from longtable.engine.language.rendering import Language
from longtable.live.fanout.frames import Encoded, Viewer, encode_frame
from longtable.table.views.builder import Views
from longtable.table.views.diff import Operation, diff
from longtable.table.views.news import has_news_since
from longtable.table.views.numbering import heard_until


def state_frame(views: Views, viewer: Viewer, since: int) -> bytes:
    view, news = views.view(viewer), views.news(viewer, heard_until(views.table, since))
    return encode_frame(
        {"t": "state", "seq": views.table.shown_seq, "view": view, "news": news, "now": now_ms()}
    )


def patch_frames(
    before: Views, after: Views, language: Language | None = None
) -> dict[Viewer, bytes]:
    """A patch for each viewer who has a view both before and after."""
    shared = diff(before.shared, after.shared)
    opening = _opening(after, shared, language)
    comma = b"," if shared else b""
    since, has_news = before.table.seq, has_news_since(after.table, before.table.seq)
    ending = _ending(after, None, since, language) if has_news else b"]}"
    frames: dict[Viewer, bytes] = {None: opening + ending}
    for player, view in after.own.items():
        if (earlier := before.own.get(player)) is None:
            encode(view)  # Whatever cannot be sent must fail before the record is stored.
            continue
        if has_news:
            ending = _ending(after, player, since, language)
        if earlier is not view and (own := diff(earlier, view, "/you")):
            frames[player] = b"".join((opening, comma, encode(own, language)[1:-1], ending))
        else:
            frames[player] = opening + ending
    return frames


def spectators_patch(before: Views, after: Views, english: bytes | None = None) -> bytes:
    in_language = partial(_spectators_patch, before, after)
    return Encoded.of(english or in_language(None), in_language)


def _spectators_patch(before: Views, after: Views, language: Language | None) -> bytes:
    opening = _opening(after, diff(before.shared, after.shared), language)
    return opening + _ending(after, None, before.table.seq, language)


def _opening(views: Views, operations: list[Operation], language: Language | None) -> bytes:
    """A patch, up to the end of the operations that everyone gets."""
    encoded = encode(operations, language)[:-1]
    return b'{"t":"patch","seq":%d,"ops":%b' % (views.table.shown_seq, encoded)


def _ending(views: Views, viewer: Viewer, since: int, language: Language | None) -> bytes:
    news = views.news(viewer, since)
    return b'],"news":%b}' % encode(news, language) if news else b"]}"
