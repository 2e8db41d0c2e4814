"""The second pass's vectors on disk, by a digest of what they were made from. A fault costs only speed."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from zlib import crc32

import apsw

from codexlens.engine.store.database import VECTOR_CACHE, VECTOR_CACHE_FILES, open_file

MAX_VECTORS = 50_000
"""Past this many, the oldest are dropped."""

_SCHEMA = """
    PRAGMA synchronous = off;
    CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, vector BLOB, checksum INTEGER)
"""


def read_vectors(folder: Path, keys: Collection[bytes]) -> dict[bytes, bytes]:
    """Return the vectors that the index folder has for these keys."""
    with _forgiving(folder), closing(_connect(folder)) as db, db:
        rows = db.executemany("SELECT key, vector, checksum FROM vectors WHERE key = ?", zip(keys))
        return {key: vector for key, vector, checksum in rows if _is_intact(vector, checksum)}
    return {}


def write_vectors(folder: Path, vectors: Mapping[bytes, bytes]) -> None:
    with _forgiving(folder), closing(_connect(folder)) as db, db:
        rows = [(key, vector, crc32(vector)) for key, vector in vectors.items()]
        db.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)
        db.execute("DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?", (MAX_VECTORS,))


def erase_vectors(folder: Path) -> None:
    """A key does not tell which file it came from, so all go."""
    for name in VECTOR_CACHE_FILES:
        with suppress(OSError):
            (folder / name).unlink()


def _is_intact(vector: object, checksum: object) -> bool:
    return isinstance(vector, bytes) and crc32(vector) == checksum


def _connect(folder: Path) -> apsw.Connection:
    db = open_file(folder / VECTOR_CACHE, "mode=rwc")
    try:
        db.set_busy_timeout(100)
        db.execute(_SCHEMA)
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def _forgiving(folder: Path) -> Iterator[None]:
    """A damaged cache is deleted. One that is busy, full or read-only is done without."""
    try:
        yield
    except (apsw.CorruptError, apsw.NotADBError, apsw.SQLError):
        erase_vectors(folder)
    except apsw.Error:
        pass
