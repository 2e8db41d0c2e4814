"""One project's index, opened on first use and kept open."""

import os
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.settings.config import Config
from codexlens.engine.source.stamps import UNSETTLED
from codexlens.engine.source.tree import Changes, compare
from codexlens.engine.store.database import Unusable, translated_faults
from codexlens.engine.store.reader import Reader
from codexlens.engine.store.registry import index_folder, is_registered


class Index:
    """Hands the newest generation to one thread at a time."""

    def __init__(self, root: Path, config: Config) -> None:
        self.root = root
        self.config = config
        self.folder = index_folder(config, root)
        self._lock = threading.RLock()
        self._reader: Reader | None = None
        self._snapshot: Snapshot | None = None
        self._damage: str | None = None

    @property
    def exists(self) -> bool:
        return is_registered(self.folder)

    def require(self) -> None:
        if not self.exists:
            raise CodexlensError("no_index", "No indexed repos to search. Run 'codexlens init' first.")

    @contextmanager
    def reading(self) -> Iterator[Snapshot]:
        """The newest generation, held still. After damage, raises Unusable until the file is replaced."""
        with self._lock:
            try:
                with translated_faults(self.folder):
                    reader = self._open()
                    with reader.transaction() as meta:
                        if self._snapshot is None or self._snapshot.meta != meta:
                            self._snapshot = Snapshot(self.root, self.config, reader, meta, self._snapshot)
                        yield self._snapshot
            except Unusable as fault:
                self._damage = str(fault)  # Only some reads run into it, but the next writer has to know.
                raise

    def newest(self) -> Snapshot:
        """The newest generation, for its `meta`, files and `snapshot`, which need no transaction."""
        with self.reading() as snapshot:
            return snapshot

    def newest_usable(self) -> Snapshot | None:
        try:
            return self.newest()
        except Unusable:
            return None

    def changes(self, snapshot: Snapshot, hints: Collection[str] | None = None) -> Changes:
        """How the files differ from a generation."""
        own_folders = (self.config.index_dir, self.config.model_dir)
        changes = compare(self.root, snapshot.known_files, hints, exclude=own_folders)
        with self._lock:
            unreadable = snapshot.cached(_unreadable)
        # What kept a file from being read, such as its folder being moved, need not show in its own stamp.
        for path in unreadable:
            if path not in changes.removed and os.access(self.root / path, os.R_OK):
                changes.changed.setdefault(path, UNSETTLED)
        return changes

    def close(self) -> None:
        with self._lock:
            if self._reader is not None:
                self._reader.close()
            self._reader = self._snapshot = self._damage = None

    def _open(self) -> Reader:
        if self._reader is None or self._reader.replaced:
            self.close()
            self._reader = Reader(self.folder)
        if self._damage is not None:
            raise Unusable(self._damage)
        return self._reader


def _unreadable(snapshot: Snapshot) -> list[str]:
    skipped = (file for file in snapshot.by_id.values() if file.skipped)
    return [file.path for file in skipped if str(file.skipped).startswith("unreadable")]
