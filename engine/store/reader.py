"""Every read of an index."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from codexlens.engine.languages.structure import Import
from codexlens.engine.store.database import connect_to_read
from codexlens.engine.store.rows import FIELD_BITS, Field, File, SymbolRow, symbol_row_id, unpack_imports
from codexlens.engine.store.schema import EACH, EACH_KEY, KEY, LAST_CHAR, match_term

_SYMBOLS = f"SELECT {', '.join(SymbolRow._fields)} FROM symbols"

BlobTable = Literal["grams", "vectors"]


class Meta(NamedTuple):
    """Facts about a whole index. Each commit raises `generation`; `settings` says how files were indexed."""

    generation: int = 0
    complete: bool = False
    updated: float = 0.0
    settings: str = ""
    model: str | None = None
    git_head: int = 0
    churn: int = 0
    """How many files were removed or replaced since their words were last pruned."""
    vector_file_stamp: int = 0
    erasure_due: bool = False
    """Some of those words are private, so the next complete commit has to erase them."""


class Reader:
    """One connection to an index. Read inside `transaction`, which holds one generation still."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.db = connect_to_read(folder)
        self.read_only = self.db.readonly("main")

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[Meta]:
        self.db.execute("BEGIN")
        try:
            yield Meta(**dict(self.db.execute("SELECT key, value FROM meta WHERE key != 'last_changes'")))
        finally:
            if self.db.in_transaction:  # A failed read may have ended it.
                self.db.execute("ROLLBACK")

    def last_changes(self) -> dict[str, int]:
        """When git last saw each recently changed file change."""
        changes: dict[str, int] = json.loads(
            self.db.execute("SELECT value FROM meta WHERE key = 'last_changes'").get or "{}"
        )
        return changes

    def fingerprints(self) -> dict[str, int]:
        return {
            os.fsdecode(key): value for key, value in self.db.execute("SELECT key, value FROM fingerprints")
        }

    def files(self, after_generation: int) -> list[File]:
        """The files written after a generation."""
        rows = self.db.execute(
            f"SELECT {', '.join(File._fields)} FROM files WHERE generation > ?", (after_generation,)
        ).fetchall()
        files = map(partial(tuple.__new__, File), rows)  # Every command reads them all, and this is quickest.
        return [
            file if type(file.path) is str else file._replace(path=os.fsdecode(file.path)) for file in files
        ]

    def stamps(self, fewest_files: int) -> tuple[bytes, bytes] | None:
        """Every file's stamp, joined by commas, and path, joined by NULs. None if the files are too few."""
        stamps: tuple[bytes, bytes] | None = self.db.execute(
            "SELECT CAST(group_concat(stamp) AS BLOB), CAST(group_concat(path, x'00') AS BLOB) FROM files"
            " HAVING count(*) >= ?",
            (fewest_files,),
        ).get
        return stamps

    def file_ids(self) -> set[int]:
        return set(json.loads(self.db.execute("SELECT json_group_array(id) FROM files").get))

    def postings(self, term: str) -> str:
        """The ids of the full-text rows that hold a term, joined by commas for numpy to parse."""
        query = "SELECT group_concat(rowid) FROM postings WHERE postings MATCH ?"
        return self.db.execute(query, (match_term(term),)).get or ""

    def files_with(self, terms: Iterable[str], field: Field | None = None) -> set[int]:
        """The files that hold every term, in one field or anywhere."""
        found = [
            {
                row >> FIELD_BITS
                for row in json.loads(f"[{self.postings(term)}]")
                if field is None or row % (1 << FIELD_BITS) == field
            }
            for term in terms
        ]
        return set.intersection(*found) if found else set()

    def count_rows(self, term: str, most: int) -> int:
        """How many full-text rows hold a term, counting no further than `most`."""
        query = "SELECT count(*) FROM (SELECT 1 FROM postings WHERE postings MATCH ? LIMIT ?)"
        return int(self.db.execute(query, (match_term(term), most)).get)

    def completions(self, prefix: str, limit: int) -> list[str]:
        """The commonest terms that are longer than `prefix` and start with it."""
        query = "SELECT term FROM terms WHERE term > ? AND term < ? ORDER BY doc DESC, term LIMIT ?"
        return [term for (term,) in self.db.execute(query, (prefix, prefix + LAST_CHAR, limit))]

    def words(self) -> str:
        """The repository's words, a line each. Some may have left it since."""
        return self.db.execute("SELECT group_concat(word, char(10)) FROM words").get or ""

    def word_vectors(self) -> tuple[list[str], bytes]:
        """The words that have a vector, in order, and those vectors end to end."""
        words, data = self.db.execute(
            "SELECT group_concat(word, ' '), CAST(group_concat(data, '') AS BLOB)"
            " FROM (SELECT word, data FROM word_vectors ORDER BY word)"
        ).get
        return (words.split(), data) if words else ([], b"")

    def streams(self, files: Iterable[int]) -> list[tuple[int, bytes, bytes]]:
        """Each file's id, chunk table and stream of term codes."""
        return self._all(
            f"SELECT file, chunks, stream FROM streams WHERE file IN {EACH}", json.dumps(list(files))
        )

    def signatures(self, files: Iterable[int]) -> list[tuple[int, bytes]]:
        """Each file's id and the signatures of its blocks."""
        return self._all(f"SELECT file, data FROM grams WHERE file IN {EACH}", json.dumps(list(files)))

    def blobs(self, table: BlobTable, after_file: int) -> Iterator[tuple[Any, ...]]:
        """Each later file's id and data. They pass through a small cache, as filling memory is slow."""
        usual = self.db.pragma("cache_size")
        self.db.pragma("cache_size", 16)
        try:
            yield from self.db.execute(
                f"SELECT file, data FROM {table} WHERE file > ? ORDER BY file", (after_file,)
            )
        finally:
            self.db.pragma("cache_size", usual)

    def imports(self, file: int) -> list[Import]:
        data = self.db.execute("SELECT data FROM imports WHERE file = ?", (file,)).get
        return unpack_imports(data) if data else []

    def symbols_of(self, file: int) -> list[SymbolRow]:
        """A file's definitions in source order."""
        return self._symbols("id >= ? AND id < ?", symbol_row_id(file), symbol_row_id(file + 1))

    def symbols_by_id(self, ids: Iterable[int]) -> list[SymbolRow]:
        return self._symbols(f"id IN {EACH}", json.dumps(list(ids)))

    def symbols_at(self, places: Iterable[tuple[int, int]]) -> dict[tuple[int, int], SymbolRow]:
        """Definitions by their file's id and their position among that file's definitions."""
        by_id = {symbol_row_id(file, position): (file, position) for file, position in places}
        return {by_id[row.id]: row for row in self.symbols_by_id(by_id)}

    def symbols_named(self, names: Iterable[str]) -> list[SymbolRow]:
        """The definitions with one of the names, apart from underscores and ASCII case."""
        return self._symbols(f"{KEY} IN {EACH_KEY}", json.dumps(list(names)))

    def _symbols(self, condition: str, *values: Any) -> list[SymbolRow]:
        return [tuple.__new__(SymbolRow, row) for row in self._all(f"{_SYMBOLS} WHERE {condition}", *values)]

    def _all(self, query: str, *values: Any) -> list[Any]:
        return self.db.execute(query, values).fetchall()
