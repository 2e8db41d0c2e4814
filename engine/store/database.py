"""The files of one index, and opening, checking, replacing and locking its database."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import apsw

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.store.schema import FORMAT, SCHEMA

DATABASE = "index.db"
LOG = f"{DATABASE}-wal"
COMMITS = "commits.db"
VECTOR_FILE = "vectors.bin"
VECTOR_DRAFT = "vectors.new"
VECTOR_CACHE = "rerank.db"
VECTOR_CACHE_FILES = (VECTOR_CACHE, f"{VECTOR_CACHE}-journal")
LOCK = "writer.lock"
_DRAFT = "draft.db"
_ENDINGS = ("", "-wal", "-shm", "-journal")
DATABASE_FILES = tuple(name + ending for name in (DATABASE, COMMITS, _DRAFT) for ending in _ENDINGS)

_PAGE_BYTES = 32768
_CHECKSUM_BYTES = 8
_DAMAGED = "was damaged"
_STORAGE_FAULTS = (
    apsw.FullError,
    apsw.IOError,
    apsw.ReadOnlyError,
    apsw.CantOpenError,
    apsw.BusyError,
    OSError,
)


class Unusable(Exception):
    """The database has to be built anew. The message says why."""


class StorageError(CodexlensError):
    """The disk is full, or the index's folder cannot be used."""


@contextmanager
def translated_faults(folder: Path) -> Iterator[None]:
    """Turn SQLite's and the system's faults into the two that callers can act on."""
    try:
        yield
    except (apsw.Error, OSError) as error:
        if _is_damage(error):
            raise Unusable(_DAMAGED) from error
        if isinstance(error, _STORAGE_FAULTS):
            cause = getattr(error, "strerror", None) or error
            hint = " Is the disk full?" if isinstance(error, apsw.IOError) else ""
            raise StorageError("storage", f"Cannot write the index in {folder}: {cause}.{hint}") from error
        raise


def connect(folder: Path, access: str = "mode=rw") -> apsw.Connection:
    """Open the index in `folder`, or raise Unusable."""
    path = folder / DATABASE
    if not path.exists():
        raise Unusable("was missing")
    db = open_file(path, access)
    try:
        db.set_busy_timeout(10_000)
        version = db.pragma("user_version")
        if version != FORMAT:
            raise Unusable("was in another format" if version else _DAMAGED)
        # SQLite pads a page that was cut short, unchecked. One that is still being copied is in the log.
        if file_size(path) % _PAGE_BYTES and not file_size(folder / LOG):
            raise Unusable(_DAMAGED)
        db.pragma("synchronous", "normal")
        db.pragma("cache_size", -32_000)
        db.pragma("journal_size_limit", 4 * 2**20)
        db.pragma("secure_delete", "on")  # A file can turn into a secret after it was indexed.
    except BaseException:
        db.close()
        raise
    return db


def connect_to_read(folder: Path) -> apsw.Connection:
    """Like `connect`, but also where the files that SQLite keeps beside a database cannot be written."""
    with suppress(StorageError), translated_faults(folder):
        return connect(folder)
    return connect(folder, "mode=ro&readonly_shm=1" if file_size(folder / LOG) else "immutable=1")


class DatabaseIdentity(NamedTuple):
    """`file` changes when the database is replaced, and `writes` when it is written to."""

    file: tuple[int, int] | None = None
    writes: tuple[int, int] | None = None


def identity(folder: Path) -> DatabaseIdentity:
    try:
        status = os.stat(folder / DATABASE)
    except FileNotFoundError:
        return DatabaseIdentity()
    return DatabaseIdentity((status.st_dev, status.st_ino), (status.st_mtime_ns, file_size(folder / LOG)))


def check(folder: Path) -> None:
    """Read every page, and raise Unusable if one is damaged."""
    with translated_faults(folder), closing(connect(folder)) as db:
        if db.execute("PRAGMA integrity_check(1)").get != "ok":
            raise Unusable(_DAMAGED)


def create(folder: Path, seed: Path | None = None) -> None:
    """Replace the database with an empty one, or with a copy of the one in the folder `seed`."""
    unlink_database(folder, _DRAFT)
    try:
        _write_draft(folder, seed)
        unlink_database(folder, DATABASE)
        os.replace(folder / _DRAFT, folder / DATABASE)
    finally:
        unlink_database(folder, _DRAFT)


def _write_draft(folder: Path, seed: Path | None) -> None:
    with closing(open_file(folder / _DRAFT, "mode=rwc")) as db:
        db.pragma("page_size", _PAGE_BYTES)
        db.reserve_bytes("main", checksum_bytes())
        db.pragma("auto_vacuum", "incremental")
        if seed is not None:
            with suppress(Unusable, StorageError), translated_faults(seed), closing(connect(seed)) as source:
                with db.backup("main", source, "main") as backup:
                    backup.step()
                db.execute("DELETE FROM fingerprints; DELETE FROM meta WHERE key = 'complete'")
        if db.pragma("user_version") != FORMAT:
            db.execute(f"BEGIN; {SCHEMA} PRAGMA user_version={FORMAT}; COMMIT")
        db.pragma("journal_mode", "wal")


def empty_log(folder: Path) -> None:
    """Drop the earlier versions of pages that the log still holds."""
    with closing(connect(folder)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


class WriterLock:
    """Lets one process write at a time. SQLite's file lock is portable, and dies with its holder."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / LOCK
        self._db: apsw.Connection | None = None

    def acquire(self, seconds: float = 0) -> bool:
        """Take the lock, unless another holder keeps it for longer than `seconds`."""
        if file_size(self._path):
            os.truncate(self._path, 0)  # Nothing is ever stored here, and SQLite refuses stray bytes.
        db = open_file(self._path, "mode=rwc")
        db.set_busy_timeout(int(seconds * 1000))
        with suppress(apsw.BusyError):
            db.execute("PRAGMA journal_mode=off; BEGIN EXCLUSIVE").fetchall()
            self._db = db
            return True
        db.close()
        return False

    def release(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None


def _is_damage(error: Exception) -> bool:
    return (
        isinstance(error, apsw.CorruptError | apsw.NotADBError)
        or getattr(error, "extendedresult", None) == apsw.SQLITE_IOERR_DATA
        or (isinstance(error, apsw.SQLError) and "no such table" in str(error))
    )


def checksum_bytes() -> int:
    """Return the room that a new database has to reserve in each page."""
    return _CHECKSUM_BYTES if _has_checksums() else 0


@cache
def _has_checksums() -> bool:
    """Load SQLite's page checksums, without which damage inside a blob would pass for data."""
    # apsw.sqlite_extra would find the file, but its imports take a tenth of a look-up's time.
    extension = os.path.join(os.path.dirname(apsw.__file__), "sqlite_extra_binaries", "cksumvfs")
    with suppress(apsw.ExtensionLoadingError), closing(apsw.Connection(":memory:")) as db:
        db.enable_load_extension(True)
        db.load_extension(extension)
        return True
    return False  # A distribution's own build of apsw may lack it.


def open_file(path: Path, access: str) -> apsw.Connection:
    flags = apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_CREATE | apsw.SQLITE_OPEN_URI
    # A URI can carry a path that is not UTF-8.
    uri = f"{path.as_uri()}?{access}"
    return apsw.Connection(uri, flags=flags, vfs="cksmvfs" if _has_checksums() else None)


def file_size(path: Path) -> int:
    try:
        return os.stat(path).st_size
    except FileNotFoundError:
        return 0


def unlink_database(folder: Path, name: str) -> None:
    """The database goes first, so that nobody opens it and makes a new log."""
    for ending in _ENDINGS:
        (folder / f"{name}{ending}").unlink(missing_ok=True)
