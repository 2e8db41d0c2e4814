"""One committed state of an index: its files, and what has been worked out from them."""

import threading
from collections.abc import Callable, Hashable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from codexlens.engine.source.traits import Trait
from codexlens.engine.source.tree import KnownFiles
from codexlens.engine.source.versions import superseded_folders
from codexlens.engine.store.reader import Meta, Reader
from codexlens.engine.store.rows import File

T = TypeVar("T")


class Caches:
    """Values by name, each made once. They are dropped with their generation, and never before.

    A value that is slow to load can be `carried`: the next generation then builds its own from it.
    """

    def __init__(self, previous: "Caches | None") -> None:
        self._values: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}
        self._to_carry: dict[Hashable, Any] = {}
        if previous is not None:
            self._to_carry, previous._to_carry = previous._to_carry, {}

    def get(self, name: Hashable, build: Callable[[], T]) -> T:
        if name not in self._values:
            with self._locks.setdefault(name, threading.Lock()):
                if name not in self._values:
                    self._values[name] = build()
        value: T = self._values[name]
        return value

    def carried(self, name: Hashable, extend: Callable[[T | None], T]) -> T:
        """`extend` gets the last value of an earlier generation, if any. No one else will extend that one."""

        def build() -> T:
            value = extend(self._to_carry.pop(name, None))
            self._to_carry[name] = value
            return value

        return self.get(name, build)


class Generation:
    """It never changes, so any number of calls can read it at once."""

    def __init__(self, root: Path, reader: Reader, meta: Meta, previous: "Generation | None") -> None:
        """Only the files that were written since `previous` are loaded."""
        if previous is not None and previous.meta.settings != meta.settings:
            previous = None
        self.root = root
        self.meta: Meta = meta
        self.caches: Caches = Caches(previous.caches if previous else None)
        self._stored: dict[int, File] = {}
        if previous is not None:
            self._stored = previous._stored.copy()
            for gone in self._stored.keys() - reader.file_ids():
                del self._stored[gone]
        self._stored.update(
            (file.id, file) for file in reader.files(previous.meta.generation if previous else 0)
        )
        self.by_id: dict[int, File] = _with_old_versions_aside(self._stored)
        """Every listed file, the skipped ones too."""
        self._fingerprints = reader.fingerprints()

    @cached_property
    def listed(self) -> dict[str, File]:
        """Every listed file by path, the skipped ones too."""
        return {file.path: file for file in self.by_id.values()}

    @cached_property
    def files(self) -> dict[str, File]:
        """The searchable files, in the order of their paths."""
        listed = self.listed
        return {path: file for path in sorted(listed) if (file := listed[path]).skipped is None}

    @cached_property
    def directories(self) -> int:
        return len({path.rpartition("/")[0] for path in self.files})

    @cached_property
    def known_files(self) -> KnownFiles:
        return KnownFiles({file.path: file.stamp for file in self.by_id.values()}, self._fingerprints)

    @cached_property
    def unreadable(self) -> list[str]:
        skipped = (file for file in self.by_id.values() if file.skipped)
        return [file.path for file in skipped if str(file.skipped).startswith("unreadable")]


def _with_old_versions_aside(files: dict[int, File]) -> dict[int, File]:
    """Whether `v1/` is legacy code depends on the other files, so that trait is not stored with a file."""
    folders = superseded_folders([file.path for file in files.values()])
    if not folders:
        return files
    old = (file for file in files.values() if file.path.startswith(folders))
    return files | {file.id: file._replace(traits=file.traits | int(Trait.ASIDE)) for file in old}
