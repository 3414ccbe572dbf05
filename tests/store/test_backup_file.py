"""The backup file: what goes in comes out, and no damage passes for a backup."""

import gzip
from io import BytesIO

import pytest

from longtable.store import EMPTY, Entry, Head, KeptPost, TableCopy
from longtable.store.backup_file import BadBackup, KeptPack, Setting, Writer, read

ITEMS = [
    KeptPack("hash", "{“ ”}\r\n".encode()),
    TableCopy(
        "A",
        [Entry(EMPTY.after(b"{}"), b"{}"), Entry(Head(3, "wrong"), b"\xff\0")],
        ["2:é"],
        [KeptPost("red team", 7, "key", b"\xfe")],
        {"empty": b"", "binary": b"\xff\xfe\xfd"},
    ),
    Setting("vapid", b"secret\n"),
]


def written(finish=True):
    writer = Writer(file := BytesIO(), 1_800_000_000_000)
    for item in ITEMS:
        writer.add(item)
    if finish:
        writer.finish()
    return file.getvalue()


def items_in(data):
    return list(read(BytesIO(data)))


PACKED = written()
TEXT = gzip.decompress(PACKED)
LINES = TEXT.splitlines(keepends=True)


@pytest.mark.parametrize(
    "data",
    [PACKED, TEXT, TEXT.strip(), b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n") + b"\r\n"],
    ids=["as written", "unpacked", "no last newline", "saved on Windows"],
)
def test_every_byte_comes_back(data):
    assert items_in(data) == ITEMS


@pytest.mark.parametrize("data", [PACKED, TEXT.strip()], ids=["packed", "unpacked"])
def test_a_file_cut_anywhere_is_refused(data):
    for length in range(len(data)):
        with pytest.raises(BadBackup, match="is cut short" if length > 100 else None):
            items_in(data[:length])


@pytest.mark.parametrize("data", [PACKED, TEXT], ids=["packed", "unpacked"])
def test_no_flipped_bit_changes_what_is_read(data):
    refused = 0
    for at in range(len(data)):
        try:
            found = items_in(data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :])
        except BadBackup:
            refused += 1
        else:
            assert found == ITEMS
    # A few bytes of gzip's header mean nothing.
    assert refused > len(data) - 10


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is empty"),
        (written(finish=False), "is cut short"),
        (b"SQLite format 3\0", "not a file that `longtable backup` wrote"),
        (b'{"kind":"created"}\n', "not a file that `longtable backup` wrote"),
        (TEXT.decode().encode("utf-16"), "UTF-16"),
        (TEXT.replace(b'"version":2', b'"version":3'), "version 3, which needs a newer"),
        (b"".join(LINES[:2] + LINES[3:]), "does not match its checksum"),
        (TEXT.replace(b'"records"', b'"rows"'), "damaged at line 3"),
        (PACKED * 2, "something follows its end"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_wrong_is_named(data, words):
    with pytest.raises(BadBackup, match=words):
        items_in(data)
