"""The backup file: gzipped JSON Lines, written and read one table at a time.

Every later release must read what this one writes, so a change to a line needs a new `VERSION`.
"""

import base64
import codecs
import gzip
import hashlib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Annotated, Any, Literal

import orjson
from pydantic import Field, StrictInt, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from longtable.store.values import RANKS, Document, Entry, Head, KeptPost, TableCopy

VERSION = 2

_KIND = "longtable-backup"
_GZIP_MAGIC = b"\x1f\x8b"
_LONGEST_HEADER = 4096
_BASE64 = r"^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}[A-Za-z0-9+/=]=)?$"


class BadBackup(Exception):
    """The message completes a sentence that begins with the file's name."""


@dataclass(frozen=True, slots=True)
class Setting:
    name: str
    body: bytes


@dataclass(frozen=True, slots=True)
class KeptPack:
    hash: str
    body: bytes


@dataclass(frozen=True, slots=True)
class KeptDocuments:
    """Some or all of a collection. Backups have them from version 2."""

    collection: str
    documents: list[Document]


Item = Setting | KeptPack | KeptDocuments | TableCopy


class _Base64(TypedDict):
    base64: Annotated[str, Field(pattern=_BASE64)]


_Bytes = str | _Base64
_Tag = Annotated[str, Field(pattern=r"^[^{}\s]+$")]
_Number = Annotated[StrictInt, Field(ge=1, lt=2**53)]


class _SettingLine(TypedDict):
    kind: Literal["setting"]
    name: str
    body: _Bytes


class _PackLine(TypedDict):
    kind: Literal["pack"]
    hash: str
    body: _Bytes


class _DocumentsLine(TypedDict):
    kind: Literal["documents"]
    collection: _Tag
    documents: list[tuple[str, _Bytes, Annotated[StrictInt, Field(ge=0, lt=RANKS)]]]


class _TableLine(TypedDict):
    kind: Literal["table"]
    code: _Tag
    records: Annotated[list[tuple[_Number, str, _Bytes]], Field(min_length=1)]
    keys: list[str]
    posts: list[tuple[str, _Number, str, _Bytes]]
    notes: dict[str, _Bytes]


class _EndLine(TypedDict):
    kind: Literal["end"]
    sha256: str


_Line = _SettingLine | _PackLine | _DocumentsLine | _TableLine | _EndLine
_LINES = TypeAdapter[_Line](Annotated[_Line, Field(discriminator="kind")])


class Writer:
    """Until `finish` is called, what has been written is refused as cut short."""

    def __init__(self, file: IO[bytes], at: int) -> None:
        self._file = file
        self._gzip = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
        self._digest = hashlib.sha256()
        self._write({"kind": _KIND, "version": VERSION, "at": at})

    def add(self, item: Item) -> None:
        self._write(_line_of(item))

    def finish(self) -> None:
        self._write({"kind": "end", "sha256": self._digest.hexdigest()})
        self._file.write(self._gzip.flush())

    def _write(self, fields: object) -> None:
        line = orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE)
        self._digest.update(line)
        self._file.write(self._gzip.compress(line))


def read(file: IO[bytes]) -> Iterator[Item]:
    """Read the file from its start. The checksum is verified only after the last item."""
    file.seek(0)
    is_packed = file.read(len(_GZIP_MAGIC)) == _GZIP_MAGIC
    file.seek(0)
    try:
        # Some browsers unpack what they download.
        yield from _items(gzip.GzipFile(fileobj=file, mode="rb") if is_packed else file)
    except EOFError:
        raise BadBackup("is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise BadBackup("is damaged: it cannot be unpacked") from None


def _items(file: IO[bytes] | gzip.GzipFile) -> Iterator[Item]:
    header = file.readline(_LONGEST_HEADER).removeprefix(codecs.BOM_UTF8).strip()
    _check_header(header)
    digest = hashlib.sha256(header + b"\n")
    for number, raw in enumerate(file, 2):
        if not (text := raw.strip()):
            continue
        try:
            line = _LINES.validate_json(text)
        except ValidationError:
            if not raw.endswith(b"\n"):
                raise EOFError from None
            raise BadBackup(f"is damaged at line {number}") from None
        if line["kind"] == "end":
            if line["sha256"] != digest.hexdigest():
                raise BadBackup("is damaged: it does not match its checksum")
            if any(rest.strip() for rest in file):
                raise BadBackup(f"is damaged: something follows its end at line {number}")
            return
        digest.update(text + b"\n")
        yield _item_of(line)
    raise EOFError


def _check_header(header: bytes) -> None:
    if not header:
        raise BadBackup("is empty")
    if header.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadBackup("has been turned into UTF-16 text, as Windows PowerShell’s > does")
    try:
        fields = orjson.loads(header)
        version = fields["version"] if fields["kind"] == _KIND else None
    except (ValueError, KeyError, TypeError):
        version = None
    if not isinstance(version, int) or version < 1:
        raise BadBackup("is not a file that `longtable backup` wrote")
    if version > VERSION:
        raise BadBackup(f"is a backup of version {version}, which needs a newer Longtable")


def _line_of(item: Item) -> dict[str, Any]:
    if isinstance(item, Setting):
        return {"kind": "setting", "name": item.name, "body": _written(item.body)}
    if isinstance(item, KeptPack):
        return {"kind": "pack", "hash": item.hash, "body": _written(item.body)}
    if isinstance(item, KeptDocuments):
        documents = [(key, _written(body), rank) for key, body, rank in item.documents]
        return {"kind": "documents", "collection": item.collection, "documents": documents}
    return {
        "kind": "table",
        "code": item.code,
        # Keep the stored hashes, or a restored log that was damaged would look intact.
        "records": [(e.head.seq, e.head.hash, _written(e.body)) for e in item.entries],
        "keys": item.keys,
        "posts": [(post.channel, post.n, post.key, _written(post.body)) for post in item.posts],
        "notes": {name: _written(body) for name, body in item.notes.items()},
    }


def _item_of(line: _SettingLine | _PackLine | _DocumentsLine | _TableLine) -> Item:
    if line["kind"] == "setting":
        return Setting(line["name"], _bytes(line["body"]))
    if line["kind"] == "pack":
        return KeptPack(line["hash"], _bytes(line["body"]))
    if line["kind"] == "documents":
        documents = [Document(key, _bytes(body), rank) for key, body, rank in line["documents"]]
        return KeptDocuments(line["collection"], documents)
    return TableCopy(
        line["code"],
        [Entry(Head(seq, hash), _bytes(body)) for seq, hash, body in line["records"]],
        line["keys"],
        [KeptPost(channel, n, key, _bytes(body)) for channel, n, key, body in line["posts"]],
        {name: _bytes(body) for name, body in line["notes"].items()},
    )


def _written(body: bytes) -> _Bytes:
    try:
        return body.decode()
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(body).decode()}


def _bytes(written: _Bytes) -> bytes:
    return written.encode() if isinstance(written, str) else base64.b64decode(written["base64"])
