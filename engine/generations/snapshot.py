"""One generation of an index, joined with the text of its files."""

import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from codexlens.engine.api.answers import Freshness, Symbol
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.embedding.models import Model, local_model
from codexlens.engine.languages.excerpts import doc_text, signature
from codexlens.engine.languages.names import qualified_name, symbol_id
from codexlens.engine.settings.config import Config
from codexlens.engine.source.reading import Skipped, read_source
from codexlens.engine.source.tree import KnownFiles
from codexlens.engine.store.reader import Meta, Reader
from codexlens.engine.store.rows import File, SymbolRow

T = TypeVar("T")

_CACHED_CHARS = 16 * 2**20


class Snapshot:
    """What searching and browsing read from. Use it only inside the reader's transaction for `meta`."""

    def __init__(
        self, root: Path, config: Config, reader: Reader, meta: Meta, previous: "Snapshot | None"
    ) -> None:
        self.root = root
        self.config = config
        self.reader = reader
        self.meta = meta
        self.by_id: dict[int, File] = {}
        """Every listed file, the skipped ones too."""
        self.kept: dict[str, Any] = {}
        """Loaded data that stays valid from one generation to the next."""
        self.moved: set[str] = set()
        """Files that were found to differ from the index when they were read."""
        self._derived: dict[Callable[..., Any], Any] = {}
        self._lines: OrderedDict[int, tuple[list[str], int]] = OrderedDict()
        self._cached_chars = 0
        if previous is not None:
            previous._derived.clear()  # These refer back to it, so old generations would pile up.
        if previous is not None and previous.meta.recipe == meta.recipe:
            self.by_id, self.kept = previous.by_id.copy(), previous.kept
            for gone in self.by_id.keys() - reader.file_ids():
                del self.by_id[gone]
        since = previous.meta.generation if previous is not None and self.by_id else 0
        self.by_id.update((file.id, file) for file in reader.files(since))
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
    def last_changes(self) -> dict[str, int]:
        """When git last saw each recently changed file change."""
        return self.reader.last_changes()

    @cached_property
    def model(self) -> Model:
        """The model that made the vectors. Ask only if `meta` names one."""
        model = local_model(self.meta.model, self.config)
        if model is None:
            raise CodexlensError(
                "bad_model", f"The model {self.meta.model} is gone. Run 'codexlens reindex'."
            )
        return model

    def freshness(self) -> Freshness:
        return Freshness(
            self.root, max(0, int((time.time() - self.meta.updated) // 86400)) if self.meta.updated else 0
        )

    def cached(self, build: Callable[["Snapshot"], T]) -> T:
        """`build(self)`, computed once for this generation."""
        if build not in self._derived:
            self._derived[build] = build(self)
        value: T = self._derived[build]
        return value

    def file(self, path: str) -> File:
        """The searchable file at a path, or an error that says why there is none."""
        file = self.listed.get(path)
        if file is None or file.skipped is not None:
            reason = "no such file in the project" if file is None else file.skipped
            raise CodexlensError("not_indexed", f"{path or '.'} is not indexed: {reason}.")
        return file

    def text(self, file: File) -> str:
        """A file's text as it is now. It is empty if the file no longer counts."""
        try:
            source = read_source(self.root, file.path, known=(file.stamp, file.encoding))
        except Skipped:
            self.moved.add(file.path)
            return ""
        if source.digest and file.digest and source.digest != file.digest:
            self.moved.add(file.path)
        return source.text

    def lines(self, file: File) -> Sequence[str]:
        """A file's lines, from a cache of those read last."""
        if file.id in self._lines:
            self._lines.move_to_end(file.id)
            return self._lines[file.id][0]
        text = self.text(file)
        lines = text.removesuffix("\n").split("\n")
        if file.path not in self.moved:
            self._lines[file.id] = lines, len(text)
            self._cached_chars += len(text)
            while self._cached_chars > _CACHED_CHARS and len(self._lines) > 1:
                self._cached_chars -= self._lines.popitem(last=False)[1][1]
        return lines

    def symbol(self, row: SymbolRow) -> Symbol:
        """A stored definition, with its signature and doc comment read from the file."""
        file = self.by_id[row.file]
        return symbol_in(file, self.lines(file), row)

    def outline(self, file: File) -> tuple[Symbol, ...]:
        """A file's definitions in source order."""
        return tuple(map(self.symbol, self.reader.symbols_of(file.id)))


def symbol_in(file: File, lines: Sequence[str], row: SymbolRow) -> Symbol:
    return Symbol(
        name=row.name,
        qualified_name=qualified_name(file.path, row.container, row.name, row.kind),
        kind=row.kind,
        path=file.path,
        line=row.line,
        start_line=row.start_line,
        end_line=row.end_line,
        symbol_id=symbol_id(file.path, row.container, row.name, row.overload),
        signature=signature(lines, row.line, row.signature_end),
        doc=doc_text(lines, row.doc_start, row.doc_end) if row.doc_start else "",
    )
