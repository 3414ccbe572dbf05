"""The words of a club's posts, and the JSON in which Discord and Slack show them as plain text."""

import html
import re
from collections.abc import Sequence
from urllib.parse import urlsplit

import orjson

from longtable.clubs.entries import ClubTable
from longtable.engine.language.phrases import and_list, joined, say
from longtable.table.identity import in_a_sentence

_LONGEST = 900
"""Escaping can double it, and Discord takes 2,000 characters."""
_NO_PREVIEW = 4
"""Discord's flag SUPPRESS_EMBEDS."""
_LINKING = re.compile(r"([@#.:<])(?=\S)")
"""Both services find mentions, channels, links and emoji at these, whatever is escaped."""
_MARKUP = re.compile(r"([\\*_~`|<>\[\]()#-])")


def greeting(club: str) -> str:
    return say("Posts from the club {club} will come here.", club=in_a_sentence(club))


def turn(title: str, names: Sequence[str]) -> str:
    return say("{game} is waiting for {names}.", game=title, names=and_list(names))


def secret_turn(title: str, names: Sequence[str]) -> str:
    return say(
        "{game} has a secret turn. {names} should all look at the table.",
        game=title,
        names=and_list(names),
    )


def result(table: ClubTable) -> str:
    game, ranked = table["title"], table["standings"]
    teams = ranked["teams"] if ranked else []
    names = [in_a_sentence(seat["name"]) for seat in table["seats"]]
    if winners := [names[seat] for team in teams if team["won"] for seat in team["seats"]]:
        lines = [say("{names} won {game}.", names=and_list(winners), game=game)]
    else:
        lines = [say("{game} ended with no winner.", game=game)]
    for team in teams:
        place = f"{team['place']}:" if len(teams) > 1 else ""
        score = "" if team["score"] is None else f"({team['score']:g})"
        lines.append(joined([place, and_list(names[seat] for seat in team["seats"]), score]))
    return joined(lines, "\n")


def payload(webhook: str, text: str, link: str) -> bytes:
    """All of `text` is escaped, so no name can be missed. `link` is the post's only link."""
    text = text if len(text) <= _LONGEST else text[:_LONGEST] + "…"
    text = _LINKING.sub("\\1\u200b", text)
    if _is_discord(webhook):
        content = _MARKUP.sub(r"\\\1", text)[: 1990 - len(link)]
        return orjson.dumps(
            {
                "content": f"{content}\n<{link}>",
                "allowed_mentions": {"parse": []},
                "flags": _NO_PREVIEW,
            }
        )
    text = html.escape(text, quote=False)
    blocks = [
        {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}},
        {"type": "context", "elements": [{"type": "mrkdwn", "text": f"<{link}>"}]},
    ]
    return orjson.dumps({"text": text, "mrkdwn": False, "unfurl_links": False, "blocks": blocks})


def _is_discord(webhook: str) -> bool:
    """Any other is sent Slack's form, which other chat servers take too."""
    return re.fullmatch(r"/api/(v\d+/)?webhooks/[^/]+/[^/]+/?", urlsplit(webhook).path) is not None
