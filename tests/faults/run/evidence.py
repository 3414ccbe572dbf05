"""What the checker is given: each client's side of a table, and the table as it is stored."""

import hashlib
import json
import lzma
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import redis


@dataclass
class Transcript:
    token: str | None
    """None for a spectator."""
    commands: dict[str, dict] = field(default_factory=dict)
    """Each action that was sent, by its id."""
    lines: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The channel and text of each line that was said outside the log, by its id."""
    frames: list[str] = field(default_factory=list)
    """As received, over all of the client's sockets."""


@dataclass
class Stored:
    entries: list[tuple[str, str, bytes]]
    """The id, chain hash and body of each entry in the stream."""
    posts: dict[tuple[str, int], dict]
    """By channel and number."""


def read_redis(client: redis.Redis | redis.RedisCluster, code: str) -> Stored:
    """Reads the keys that the manual names, so that no code of the store is trusted."""
    entries = [
        (id.decode(), fields[b"hash"].decode(), fields[b"body"])
        for id, fields in client.xrange(f"longtable:{{{code}}}:log")
    ]
    if entries and entries[-1][1].startswith("xz:"):
        entries = _decompressed(entries)
    posts = {}
    for name, body in client.hgetall(f"longtable:{{{code}}}:posts").items():
        channel, is_body, n = name.decode().partition("\nbody:")
        if is_body:
            posts[channel, int(n)] = json.loads(body)
    return Stored(entries, posts)


def _decompressed(stream: list[tuple[str, str, bytes]]) -> list[tuple[str, str, bytes]]:
    """The last entry is the stored one, so the checker still finds a chain that does not hold."""
    _, (_, _, compressed), (last_id, last_hash, last_body) = stream
    header, _, rest = lzma.decompress(compressed).partition(b"\n")
    entries, hash = [], ""
    for seq, size in enumerate(json.loads(header)["sizes"][:-1], 1):
        body, rest = rest[:size], rest[size:]
        hash = hashlib.sha256(hash.encode() + body).hexdigest()
        entries.append((f"{seq}-0", hash, body))
    return [*entries, (last_id, last_hash.removeprefix("xz:"), last_body)]


def read_sqlite(folder: Path, code: str) -> Stored:
    with closing(sqlite3.connect(folder / "longtable.sqlite3")) as db:
        query = "SELECT seq || '-0', hash, body FROM entries WHERE code = ? ORDER BY seq"
        entries = db.execute(query, (code,)).fetchall()
        posts = db.execute("SELECT channel, n, body FROM posts WHERE code = ?", (code,))
        return Stored(entries, {(channel, n): json.loads(body) for channel, n, body in posts})
