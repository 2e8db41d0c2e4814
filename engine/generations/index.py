"""One project's index, opened on first use and kept open."""

import os
import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.generations.generation import Generation
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.settings.config import Config
from codexlens.engine.source.stamps import UNSETTLED
from codexlens.engine.source.tree import Changes, FindStale, compare
from codexlens.engine.store.database import Unusable, identity, translated_faults
from codexlens.engine.store.reader import Meta, Reader
from codexlens.engine.store.registry import index_folder, is_registered

if TYPE_CHECKING:
    from codexlens.engine.source.stamp_check import StampCheck


class TreeComparison(NamedTuple):
    """How the files differ from a generation."""

    generation: Generation
    changes: Changes


class EarlyCheck(NamedTuple):
    """A check of the stamps that is under way. It holds for the generation that has this `meta`."""

    meta: Meta
    stamps: "StampCheck"


class _OpenDatabase:
    """What is known about one database file. It is all dropped when the file is replaced."""

    def __init__(self) -> None:
        self.idle_readers: list[Reader] = []
        self.newest: Generation | None = None
        self.read_only = False
        self.damage: str | None = None


class Index:
    """Gives each call a snapshot of the newest generation, on a connection of its own."""

    def __init__(self, root: Path, config: Config) -> None:
        self.root = root
        self.config = config
        self.folder = index_folder(config, root)
        self._lock = threading.RLock()
        self._database = _OpenDatabase()
        self._identity = identity(self.folder)

    @property
    def exists(self) -> bool:
        return is_registered(self.folder)

    def require(self) -> None:
        if not self.exists:
            raise CodexlensError("no_index", "No indexed repos to search. Run 'codexlens init' first.")

    @contextmanager
    def snapshot(self, cancel: threading.Event | None = None) -> Iterator[Snapshot]:
        """The newest generation, held still. After damage, raises Unusable until the file is replaced."""
        database = self._database
        try:
            with translated_faults(self.folder), ExitStack() as call:
                with self._lock:  # Transactions begin in turn, so each sees a generation at least as new.
                    database = self._current_database()
                    reader, meta = call.enter_context(self._reading(database))
                    if database.newest is None or database.newest.meta != meta:
                        database.newest = Generation(self.root, reader, meta, database.newest)
                    snapshot = Snapshot(database.newest, self.config, reader, cancel)
                call.callback(delattr, snapshot, "reader")
                yield snapshot
        except Unusable as fault:
            database.damage = str(fault)  # Only some reads run into it, but the next writer has to know.
            raise

    def newest(self) -> Generation:
        with self.snapshot() as snapshot:
            return snapshot.generation

    def newest_usable(self) -> Generation | None:
        try:
            return self.newest()
        except Unusable:
            return None

    def start_stamp_check(self, fewest_files: int) -> EarlyCheck | None:
        """Have a second process check the files while the first generation is loaded, if they are so many."""
        with suppress(Unusable), translated_faults(self.folder), self._lock:
            database = self._current_database()
            if database.newest is None:
                with self._reading(database) as (reader, meta):
                    stamps = reader.stamps(fewest_files) if meta.complete else None
                if stamps:
                    from codexlens.engine.source.stamp_check import StampCheck

                    return EarlyCheck(meta, StampCheck(self.root, *stamps))
        return None

    def compare(
        self,
        generation: Generation,
        hints: Collection[str] | None = None,
        find_stale: FindStale | None = None,
    ) -> TreeComparison:
        """The arguments are those of `tree.compare`."""
        own_folders = (self.config.index_dir, self.config.model_dir)
        changes = compare(
            self.root, generation.known_files, hints, exclude=own_folders, find_stale=find_stale
        )
        # What kept a file from being read, such as its folder being moved, need not show in its own stamp.
        for path in generation.unreadable:
            if path not in changes.removed and os.access(self.root / path, os.R_OK):
                changes.changed.setdefault(path, UNSETTLED)
        return TreeComparison(generation, changes)

    def close(self) -> None:
        """Forget the database. A call that is still reading closes its own connection as it ends."""
        with self._lock:
            for reader in self._database.idle_readers:
                reader.close()
            self._database = _OpenDatabase()

    def _current_database(self) -> _OpenDatabase:
        database, before, now = self._database, self._identity, identity(self.folder)
        self._identity = now
        # A read-only connection may take no part in locking, and then it does not learn of writes.
        missed_writes = now != before and database.read_only
        could_not_open = database.damage is not None and database.newest is None
        if now.file != before.file or missed_writes or could_not_open:
            self.close()
        if self._database.damage is not None:
            raise Unusable(self._database.damage)
        return self._database

    @contextmanager
    def _reading(self, database: _OpenDatabase) -> Iterator[tuple[Reader, Meta]]:
        """A connection of the caller's own, in a transaction. Enter with the lock held."""
        reader = database.idle_readers.pop() if database.idle_readers else Reader(self.folder)
        database.read_only |= reader.read_only
        try:
            with reader.transaction() as meta:
                yield reader, meta
        finally:
            with self._lock:
                if database is self._database:
                    database.idle_readers.append(reader)
                else:
                    reader.close()
