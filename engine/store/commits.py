"""The index of commit messages: a database of its own, beside a project's index."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import apsw

from codexlens.engine.store.database import (
    COMMITS,
    Unusable,
    checksum_bytes,
    open_file,
    translated_faults,
    unlink_database,
)
from codexlens.engine.store.schema import EACH, FORMAT, LAST_CHAR, match_term

_SCHEMA = """
CREATE TABLE IF NOT EXISTS state(value TEXT);
CREATE TABLE IF NOT EXISTS commits(id INTEGER PRIMARY KEY, hash TEXT UNIQUE, time INTEGER);
CREATE TABLE IF NOT EXISTS messages(id INTEGER PRIMARY KEY, message TEXT);
CREATE VIRTUAL TABLE IF NOT EXISTS postings USING fts5(
    subject, body, author, content='', contentless_delete=1, tokenize='ascii'
);
CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5vocab(postings, row);
"""
_FIELD_WEIGHTS = "4.0, 1.0, 1.0"


class CommitRow(NamedTuple):
    """A commit to store. The last three fields are terms with spaces between them."""

    hash: str
    time: int
    message: str
    subject_terms: str
    body_terms: str
    author_terms: str


class CommitMatch(NamedTuple):
    """A commit that a query found. A higher score is better."""

    id: int
    hash: str
    score: float


class CommitStore:
    """One call's connection. Each write is a transaction, and writing a commit twice changes nothing."""

    def __init__(self, db: apsw.Connection) -> None:
        self._db = db

    @property
    def state(self) -> str:
        """What the stored commits are the whole history of. It is empty while an update is unfinished."""
        return self._db.execute("SELECT value FROM state").get or ""

    def set_state(self, state: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM state; INSERT INTO state VALUES(?)", (state,))

    def hashes(self) -> set[str]:
        return {str(commit_hash) for (commit_hash,) in self._db.execute("SELECT hash FROM commits")}

    def add(self, rows: Sequence[CommitRow]) -> None:
        with self._db:
            for row in rows:
                self._db.execute("INSERT OR IGNORE INTO commits VALUES(NULL, ?, ?)", (row.hash, row.time))
                if self._db.changes():
                    new = self._db.last_insert_rowid()
                    self._db.execute("INSERT INTO messages VALUES(?, ?)", (new, row.message))
                    self._db.execute(
                        "INSERT INTO postings(rowid, subject, body, author) VALUES(?, ?, ?, ?)",
                        (new, row.subject_terms, row.body_terms, row.author_terms),
                    )

    def remove(self, hashes: Collection[str]) -> None:
        with self._db:
            query = f"DELETE FROM commits WHERE hash IN {EACH} RETURNING id"
            ids = self._db.execute(query, (json.dumps(list(hashes)),)).fetchall()
            self._db.executemany("DELETE FROM messages WHERE id = ?", ids)
            self._db.executemany("DELETE FROM postings WHERE rowid = ?", ids)

    def terms_starting_with(self, prefix: str) -> list[str]:
        """Return the terms with this prefix, the commonest first."""
        query = "SELECT term FROM terms WHERE term BETWEEN ? AND ? ORDER BY doc DESC"
        return [str(term) for (term,) in self._db.execute(query, (prefix, prefix + LAST_CHAR))]

    def matching(self, terms: Collection[str]) -> list[CommitMatch]:
        """Rank the commits that hold any of the terms by BM25. Of equal ones, the newer comes first."""
        query = f"""
            SELECT id, hash, -bm25(postings, {_FIELD_WEIGHTS}) AS score
            FROM postings JOIN commits ON id = postings.rowid
            WHERE postings MATCH ? ORDER BY score DESC, time DESC
        """
        rows = self._db.execute(query, (" OR ".join(map(match_term, terms)),)) if terms else ()
        return list(map(CommitMatch._make, rows))

    def newest(self, hash_prefix: str = "") -> list[CommitMatch]:
        """Return the commits whose hashes start with a prefix, the newest first."""
        query = "SELECT id, hash, 1.0 FROM commits WHERE hash BETWEEN ? AND ? ORDER BY time DESC, id DESC"
        return list(map(CommitMatch._make, self._db.execute(query, (hash_prefix, hash_prefix + LAST_CHAR))))

    def message(self, match: CommitMatch) -> str:
        return self._db.execute("SELECT message FROM messages WHERE id = ?", (match.id,)).get or ""


@contextmanager
def commit_store(folder: Path) -> Iterator[CommitStore]:
    """Open the database in an index's folder, creating it if need be. A damaged one raises Unusable once."""
    try:
        with translated_faults(folder), closing(open_file(folder / COMMITS, "mode=rwc")) as db:
            db.set_busy_timeout(30_000)
            db.pragma("synchronous", "normal")
            db.pragma("secure_delete", "on")
            version = db.pragma("user_version")
            if not version:
                db.reserve_bytes("main", checksum_bytes())
                db.execute(f"BEGIN IMMEDIATE; {_SCHEMA} PRAGMA user_version={FORMAT}; COMMIT")
            elif version != FORMAT:
                raise Unusable("was in another format")
            yield CommitStore(db)
    except Unusable:
        unlink_database(folder, COMMITS)
        raise
