"""The stored format. If a test here fails, old logs would no longer open."""

import pytest

from longtable.store import EMPTY
from longtable.table.records import (
    Acted,
    Created,
    NewerFormat,
    Seated,
    UnreadableRecord,
    decode_record,
    encode_record,
)

FORMAT_1 = {
    b'{"kind":"created","seq":1,"at":5,"format":1,"code":"KFM4TX","game":"g","rules":2,'
    b'"options":{"eras":3},"packs":["ab"],"seed":"s","seeded":false}': Created(
        1, 5, 1, "KFM4TX", "g", 2, {"eras": 3}, ["ab"], "s", False
    ),
    b'{"kind":"seated","seq":2,"at":6,"player":2,"name":"Otter","colour":"red","nonce":"n",'
    b'"token_hash":"cd"}': Seated(2, 6, 2, "Otter", "red", "n", "cd"),
    b'{"kind":"acted","seq":3,"at":7,"player":2,"id":"i","action":{"type":"table.start"}}': Acted(
        3, 7, 2, "i", {"type": "table.start"}
    ),
}


@pytest.mark.parametrize(("body", "record"), FORMAT_1.items())
def test_records_match_stored_format_1(body, record):
    assert decode_record(body) == record
    assert encode_record(record) == body


def test_the_chain_hash_matches_sha256sum():
    # printf %s "$(printf a | sha256sum | cut -c1-64)b" | sha256sum
    assert (
        EMPTY.after(b"a").after(b"b").hash
        == "d107b7d075043599f95950cf82591afa47c4dce9b4d343dc6fbecb1b051ee3ef"
    )


@pytest.mark.parametrize("body", [b"", b"[]", b"{}", b'{"kind":"acted"}', b'{"kind":"x"}', b"\xff"])
def test_a_malformed_record_is_unreadable(body):
    with pytest.raises(UnreadableRecord):
        decode_record(body)


def test_a_newer_format_says_so():
    with pytest.raises(NewerFormat, match="format 3 needs a newer Longtable"):
        decode_record(b'{"kind":"created","format":3}')
