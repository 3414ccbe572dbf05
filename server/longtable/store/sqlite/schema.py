"""The tables of the database. A change is a new step; an old step is never edited."""

_FIRST = """
CREATE TABLE entries (
    code TEXT NOT NULL, seq INTEGER NOT NULL, hash TEXT NOT NULL, key TEXT, body BLOB NOT NULL,
    PRIMARY KEY (code, seq)
) WITHOUT ROWID;
CREATE UNIQUE INDEX entry_keys ON entries (code, key) WHERE key IS NOT NULL;
CREATE TABLE packs (hash TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE snapshots (
    code TEXT NOT NULL, seq INTEGER NOT NULL, hash TEXT NOT NULL, tag TEXT NOT NULL,
    body BLOB NOT NULL, PRIMARY KEY (code, seq)
);
CREATE TABLE listed (code TEXT PRIMARY KEY, at INTEGER NOT NULL);
"""
_SECOND = """
CREATE TABLE posts (
    code TEXT NOT NULL, channel TEXT NOT NULL, n INTEGER NOT NULL, key TEXT NOT NULL,
    body BLOB NOT NULL, PRIMARY KEY (code, channel, n)
) WITHOUT ROWID;
CREATE TABLE notes (
    code TEXT NOT NULL, name TEXT NOT NULL, body BLOB NOT NULL, PRIMARY KEY (code, name)
) WITHOUT ROWID;
CREATE TABLE settings (name TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE dues (at INTEGER NOT NULL, code TEXT NOT NULL, PRIMARY KEY (at, code)) WITHOUT ROWID;
CREATE TABLE outages (ended INTEGER PRIMARY KEY, began INTEGER NOT NULL);
"""
_THIRD = """
CREATE TABLE documents (
    collection TEXT NOT NULL, key TEXT NOT NULL, rank INTEGER NOT NULL, body BLOB NOT NULL,
    PRIMARY KEY (collection, rank, key)
) WITHOUT ROWID;
CREATE UNIQUE INDEX document_keys ON documents (collection, key);
"""

MIGRATIONS = (_FIRST, _SECOND, _THIRD)

TABLE_EXISTS = "EXISTS (SELECT 1 FROM entries WHERE code = ?1)"
"""A condition for statements whose first parameter is a table's code."""
