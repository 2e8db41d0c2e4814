"""The tables of an index."""

from codexlens.engine.store.rows import SYMBOL_COLUMNS, File

FORMAT = 3
"""Raise this when the tables, or what indexing puts in them, change. Other formats are rebuilt."""

NAME_KEY = "lower(replace({}, '_', ''))"
KEY = NAME_KEY.format("name")
EACH = "(SELECT value FROM json_each(?))"
EACH_KEY = f"(SELECT {NAME_KEY.format('value')} FROM json_each(?))"
LAST_CHAR = "\U0010ffff"

FILE_COLUMNS = (*(name for name in File._fields if name != "id"), "generation")

SCHEMA = f"""
CREATE TABLE meta(key TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE fingerprints(key PRIMARY KEY, value INTEGER) WITHOUT ROWID;

-- An id is never used again: a changed file gets a new one, so readers can keep what they loaded by id.
CREATE TABLE files(id INTEGER PRIMARY KEY AUTOINCREMENT, {", ".join(FILE_COLUMNS)});
CREATE TABLE streams(file INTEGER PRIMARY KEY, chunks BLOB, stream BLOB);
CREATE TABLE grams(file INTEGER PRIMARY KEY, data BLOB);
CREATE TABLE vectors(file INTEGER PRIMARY KEY, data BLOB);
CREATE TABLE imports(file INTEGER PRIMARY KEY, data BLOB);

CREATE TABLE symbols(id INTEGER PRIMARY KEY, {", ".join(SYMBOL_COLUMNS)});
CREATE INDEX symbols_by_name ON symbols({KEY});
CREATE INDEX symbols_by_initials ON symbols(initials) WHERE initials IS NOT NULL;

CREATE TABLE words(word TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE word_vectors(word TEXT PRIMARY KEY, data BLOB) WITHOUT ROWID;

CREATE VIRTUAL TABLE postings USING fts5(
    terms, content='', contentless_delete=1, detail=none, tokenize='ascii'
);
CREATE VIRTUAL TABLE terms USING fts5vocab(postings, row);
INSERT INTO postings(postings, rank) VALUES('hashsize', 16777216);
"""


def match_term(term: str) -> str:
    """A term as an FTS5 query that cannot be read as syntax."""
    return '"' + term.replace('"', '""') + '"'
