"""State frames and patch frames. The part of a patch that all viewers share is encoded once."""

from functools import partial

from longtable.clock import now_ms
from longtable.engine.data.encoding import encode
from longtable.engine.language.rendering import Language
from longtable.live.fanout.frames import Encoded, Viewer, encode_frame
from longtable.table.views.builder import Reader, Views
from longtable.table.views.diff import Operation, diff
from longtable.table.views.news import has_news_since, has_private_news_since
from longtable.table.views.numbering import heard_until

Patches = dict[Reader | None, bytes]
"""None stands for every spectator."""


def state_frame(views: Views, reader: Reader | None, since: int) -> bytes:
    view = views.view(reader)
    news = views.news(reader.player if reader else None, heard_until(views.table, since))
    return encode_frame(
        {"t": "state", "seq": views.table.shown_seq, "view": view, "news": news, "now": now_ms()}
    )


def details_frame(views: Views, player: int) -> bytes:
    details = views.details(player)
    return encode_frame({"t": "details", "seq": views.table.shown_seq, "game": details})


def patch_frames(before: Views, after: Views, language: Language | None = None) -> Patches:
    """A patch for the spectators, and for each reader whose view is built both before and after."""
    shared = diff(before.shared, after.shared)
    opening = _opening(after, shared, language)
    comma = b"," if shared else b""
    since, has_news = before.table.seq, has_news_since(after.table, before.table.seq)
    ending = _ending(after, None, since, language) if has_news else b"]}"
    is_private = has_news and has_private_news_since(after.table, since)
    frames: Patches = {None: (public := opening + ending)}
    for reader, view in after.own.items():
        if (earlier := before.own.get(reader)) is None:
            continue
        if is_private:
            ending = _ending(after, reader.player, since, language)
        # Offers differ too much between prompts for a diff of them to save bytes.
        if own := diff(earlier, view, "/you", whole="offers"):
            frames[reader] = b"".join((opening, comma, encode(own, language)[1:-1], ending))
        else:
            frames[reader] = opening + ending if is_private else public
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
