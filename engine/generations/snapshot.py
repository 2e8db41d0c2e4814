"""What one call reads from: a generation, a connection that holds it still, and the text of the files."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.errors import CodexlensError, check_cancel
from codexlens.engine.api.results import Freshness
from codexlens.engine.embedding.models import Model, local_model
from codexlens.engine.generations.generation import Generation
from codexlens.engine.languages.detection import language_of
from codexlens.engine.languages.outline import outline_of, symbol_of
from codexlens.engine.settings.config import Config
from codexlens.engine.source.reading import Skipped, read_source, read_unchanged
from codexlens.engine.source.stamps import stamp_of
from codexlens.engine.store.reader import Reader
from codexlens.engine.store.rows import File, SymbolRow

T = TypeVar("T")

_CACHED_CHARS = 16 * 2**20
_DAY_SECONDS = 86400


class Snapshot:
    """It belongs to one call, and its `reader` goes when that ends. So a cached value must not hold it."""

    def __init__(
        self, generation: Generation, config: Config, reader: Reader, cancel: threading.Event | None
    ) -> None:
        self.generation = generation
        self.config = config
        self.reader = reader
        self.cancel = cancel
        self.root = generation.root
        self.meta = generation.meta
        self.by_id = generation.by_id
        self.changed_files: set[str] = set()
        """The files that this call found to differ from the index."""

    @property
    def files(self) -> dict[str, File]:
        """The searchable files, in the order of their paths."""
        return self.generation.files

    @property
    def last_changes(self) -> dict[str, int]:
        """When git last saw each recently changed file change."""
        return self.generation.caches.get("last_changes", self.reader.last_changes)

    @property
    def model(self) -> Model:
        """The model that made the vectors. Ask only if `meta` names one."""
        return self.cached(_model)

    @property
    def freshness(self) -> Freshness:
        """The generation's age. Whoever caught the index up adds the warning, if there is one."""
        age_seconds = time.time() - self.meta.updated if self.meta.updated else 0
        return Freshness(self.root, max(0, int(age_seconds // _DAY_SECONDS)))

    def check_cancel(self) -> None:
        check_cancel(self.cancel)

    def cached(self, build: Callable[["Snapshot"], T]) -> T:
        """`build(self)`, made once for this generation and shared by its calls."""
        return self.generation.caches.get(build, partial(build, self))

    def carried(self, extend: Callable[["Snapshot", T | None], T]) -> T:
        """Like `cached`, for a value that is quicker to make from that of an earlier generation."""
        return self.generation.caches.carried(extend, lambda earlier: extend(self, earlier))

    def file(self, path: str) -> File:
        """The searchable file at a path, or an error that says why there is none."""
        file = self.generation.listed.get(path)
        if file is None or file.skipped is not None:
            reason = "no such file in the project" if file is None else file.skipped
            raise CodexlensError("not_indexed", f"{path or '.'} is not indexed: {reason}.")
        return file

    def language_of(self, path: str) -> str:
        """The language that a file was indexed in, or else the one that its name tells."""
        file = self.generation.listed.get(path)
        return file.language if file else language_of(path)

    def text(self, file: File) -> str:
        """A file's text as it is now. It is empty if the file no longer counts."""
        if file.skipped is None and (text := read_unchanged(self.root, file.path, file.as_read)) is not None:
            return text
        try:
            source = read_source(self.root, file.path)
        except Skipped:
            if not file.is_unread:
                self.changed_files.add(file.path)
            return ""
        if file.digest and source.digest != file.digest:
            self.changed_files.add(file.path)
        return source.text

    def lines(self, file: File) -> Sequence[str]:
        """A file's lines, from a cache of those read last."""
        recent = self.generation.caches.get("lines", _RecentLines)
        key = file.id, _stamp_now(self.root / file.path) if file.is_unread else file.stamp
        if (lines := recent.get(key)) is None:
            text = self.text(file)
            lines = text.removesuffix("\n").split("\n")
            if file.path not in self.changed_files:
                recent.put(key, lines, len(text))
        return lines

    def symbol(self, row: SymbolRow) -> Symbol:
        """A stored definition, with its signature and doc comment read from the file."""
        file = self.by_id[row.file]
        return symbol_of(file.path, self.lines(file), row.definition)

    def outline(self, file: File) -> tuple[Symbol, ...]:
        """A file's definitions in source order."""
        rows = self.reader.symbols_of(file.id)
        return outline_of(file.path, self.lines(file), (row.definition for row in rows))


class _RecentLines:
    """The lines of the files that were read last, up to a number of characters."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._entries: OrderedDict[Hashable, tuple[Sequence[str], int]] = OrderedDict()
        self._chars = 0

    def get(self, key: Hashable) -> Sequence[str] | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            lines, _ = self._entries[key]
            return lines

    def put(self, key: Hashable, lines: Sequence[str], chars: int) -> None:
        with self._lock:
            if key not in self._entries:
                self._entries[key] = lines, chars
                self._chars += chars
            while self._chars > _CACHED_CHARS and len(self._entries) > 1:
                _, (_, dropped_chars) = self._entries.popitem(last=False)
                self._chars -= dropped_chars


def _stamp_now(path: Path) -> int | None:
    try:
        return stamp_of(path.lstat())
    except OSError:
        return None


def _model(snapshot: Snapshot) -> Model:
    name = snapshot.meta.model
    model = local_model(name, snapshot.config)
    if model is None:
        raise CodexlensError("bad_model", f"The model {name} is gone. Run 'codexlens reindex'.")
    return model
