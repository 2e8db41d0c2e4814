"""One repository: indexing it, searching it and browsing it."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from codexlens.engine.api.answers import Answer, SearchOptions, Symbol
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.embedding.models import Model
from codexlens.engine.embedding.tokenizer import start_loading
from codexlens.engine.generations.index import Index
from codexlens.engine.generations.snapshot import Snapshot, symbol_in
from codexlens.engine.indexing.upkeep import UNDER_WAY, Upkeep
from codexlens.engine.settings.config import Config
from codexlens.engine.source.git import top_level
from codexlens.engine.store.database import Unusable
from codexlens.engine.store.registry import index_folder, is_registered
from codexlens.engine.store.rows import File, SymbolRow

if TYPE_CHECKING:
    from codexlens.engine.api.indexing import IndexOptions, IndexReport, OnProgress
    from codexlens.engine.api.status import Status
    from codexlens.engine.api.views import Document, Overview, Page, References
    from codexlens.engine.indexing.workers.tasks import Meanwhile

T = TypeVar("T")

_ATTEMPTS = 3


class Project:
    """A folder and its index. Safe to share between threads. Each method imports only what it needs."""

    def __init__(self, root: Path, config: Config, scope: str = "") -> None:
        """Make `root` the project's root. Searches cover only the path `scope` below it, if one is given."""
        self.root = _existing(root)
        if not self.root.is_dir():
            raise CodexlensError("not_found", f"Not a folder: {root}")
        self.config = config
        self.scope = scope
        self.stale_warning: str | None = None
        """Why what was read last may be stale. An Answer or a Status carries its own."""
        self._index = Index(self.root, config)
        self._upkeep = Upkeep(self._index)

    @classmethod
    def find(cls, path: Path | None, config: Config) -> "Project":
        """The nearest indexed root or git top level at or above `path`, else that folder itself."""
        start = _existing(path or Path())
        folder = start if start.is_dir() else start.parent
        top = top_level(folder)
        above = (folder, *folder.parents)
        root = next(
            (root for root in above if root == top or is_registered(index_folder(config, root))), folder
        )
        return cls(root, config, start.relative_to(root).as_posix() if path and start != root else "")

    @property
    def indexed(self) -> bool:
        return self._index.exists

    @property
    def complete(self) -> bool:
        """The index is usable, and no long run of indexing is under way or was cut short."""
        with suppress(Unusable, CodexlensError):
            return self.indexed and bool(self._index.newest().meta.complete)
        return False

    @property
    def broad(self) -> bool:
        """The root is a home folder or lies above one, so indexing it is probably a mistake."""
        return self.root == self.root.parent or Path.home().resolve().is_relative_to(self.root)

    def index(
        self,
        options: "IndexOptions | None" = None,
        on_progress: "OnProgress | None" = None,
        cancel: threading.Event | None = None,
    ) -> "IndexReport":
        """Build the index, or update what changed. Raises Cancelled once `cancel` is set."""
        from codexlens.engine.api.indexing import IndexOptions
        from codexlens.engine.indexing.build import Build

        options = options or IndexOptions()
        if self.broad and not options.allow_broad and not self.indexed:
            advice = "Go to a project's folder, or run 'codexlens init --yes' to index all of it."
            raise CodexlensError("broad_root", f"{self.root} holds far more than a project. {advice}")
        try:
            return Build(self._index, options, on_progress, cancel).run()
        finally:
            self._upkeep.recheck()

    def follow(self, on_change: Callable[[], None] | None = None) -> None:
        """Watch the files and keep the index level with them.

        `on_change` is called from another thread, at the start and whenever answers may have changed.
        With it, a search does not wait for a long update, and answers with a stale warning instead.
        """
        self._upkeep.follow(on_change)

    def warm(self) -> None:
        """Load what searches need, so that the first one is as quick as the rest."""
        with suppress(CodexlensError):
            # The typo loads the fuzzy leg too. Notices are kept for a search that someone sees.
            self._read(self._searcher("warm up the serch", None, None))

    def close(self) -> None:
        self._upkeep.close()
        self._index.close()

    def search(
        self, query: str, options: SearchOptions | None = None, cancel: threading.Event | None = None
    ) -> Answer:
        """Answer a query. Raises Cancelled once `cancel` is set."""
        mode = (options or SearchOptions()).mode
        return self._answer(self._searcher(query, options, cancel), ranked=mode not in ("symbol", "path"))

    def related(self, path: str, line: int, limit: int = 10) -> Answer:
        """Code elsewhere that is like the code around a line."""
        from codexlens.engine.search.related import related

        return self._answer(lambda snapshot: related(snapshot, self.relative(path), line, limit, self.scope))

    def definitions(self, target: str, near: str | None = None) -> list[Symbol]:
        """What a name, qualified name or symbol id stands for, likeliest first as seen from `near`."""
        from codexlens.engine.symbols.definitions import find_definitions

        return self._read(lambda snapshot: find_definitions(snapshot, target, near))[0]

    def refs(self, name: str, near: str | None = None, limit: int = 200) -> "References":
        """The lines that hold a name: definitions, imports, calls and other mentions."""
        from codexlens.engine.symbols.refs import find_references

        return self._read(lambda snapshot: find_references(snapshot, name, near, limit))[0]

    def document(self, path: str) -> "Document":
        """A file's lines and definitions."""
        from codexlens.engine.api.views import Document

        def read(snapshot: Snapshot) -> tuple[File, Sequence[str], list[SymbolRow]]:
            file = snapshot.file(self.relative(path))
            return file, snapshot.lines(file), snapshot.reader.symbols_of(file.id)

        # A header can hold 50,000 definitions, and searches must not wait while they are described.
        (file, lines, rows), _ = self._read(read)
        return Document(file.path, file.language, lines, tuple(symbol_in(file, lines, row) for row in rows))

    def sources(self, symbols: Sequence[Symbol]) -> list[str]:
        """The text of each definition, with its doc comment."""

        def read(snapshot: Snapshot) -> list[str]:
            spans = (
                (snapshot.lines(snapshot.file(each.path)), each.start_line, each.end_line) for each in symbols
            )
            return ["\n".join(lines[start - 1 : end]) for lines, start, end in spans]

        return self._read(read)[0]

    def page(self, path: str) -> "Page":
        """The page of a file or folder."""
        from codexlens.engine.symbols.pages import build_page

        return self._read(lambda snapshot: build_page(snapshot, self.relative(path)))[0]

    def overview(self) -> "Overview":
        from codexlens.engine.symbols.overview import build_overview

        return self._read(build_overview)[0]

    def status(self) -> "Status":
        from codexlens.engine.generations.status import status_of

        status, warning = self._read(lambda snapshot: status_of(snapshot, self._index.folder))
        return replace(status, freshness=replace(status.freshness, stale_warning=warning))

    def notices(self) -> tuple[str, ...]:
        """Take what catching up has had to say, such as that a damaged index was rebuilt."""
        return self._upkeep.take_notices()

    def relative(self, path: str | Path) -> str:
        """An absolute or root-relative path as the index writes it. The root itself is ""."""
        full = Path(os.path.normpath(self.root / path))
        if not full.is_relative_to(self.root) and "\0" not in str(full):
            full = full.resolve()  # It may reach the root through a link.
        if not full.is_relative_to(self.root):
            raise CodexlensError("outside_root", f"{path} is outside the project at {self.root}.")
        return "" if full == self.root else full.relative_to(self.root).as_posix()

    def _searcher(
        self, query: str, options: SearchOptions | None, cancel: threading.Event | None
    ) -> Callable[[Snapshot], Answer]:
        from codexlens.engine.search.query.request import Request
        from codexlens.engine.search.routing import answer

        request = Request(query, options or SearchOptions(), self.scope, cancel)
        return lambda snapshot: answer(snapshot, request)

    def _answer(self, search: Callable[[Snapshot], Answer], *, ranked: bool = True) -> Answer:
        started = time.perf_counter()
        answer, warning = self._read(search, _load_ranking if ranked else None)
        return replace(
            answer,
            freshness=replace(answer.freshness, stale_warning=warning),
            warnings=(*self.notices(), *answer.warnings),
            timings={**answer.timings, "total": (time.perf_counter() - started) * 1000},
        )

    def _read(
        self, read: Callable[[Snapshot], T], meanwhile: "Meanwhile | None" = None
    ) -> tuple[T, str | None]:
        """Catch up and read, again after damage or an edit. Also returns why the result may be stale."""
        for attempts_left in reversed(range(_ATTEMPTS)):
            self._index.require()
            warning = self._upkeep.catch_up(meanwhile)
            with suppress(Unusable), self._index.reading() as snapshot:
                warning = warning or (None if snapshot.meta.complete else UNDER_WAY)
                snapshot.moved.clear()
                try:
                    result = read(snapshot)
                except CodexlensError as error:
                    if warning:
                        error.add_note(warning)
                    raise
                if snapshot.moved and not warning:
                    if attempts_left:
                        self._upkeep.recheck()
                        continue
                    warning = f"{min(snapshot.moved)} changed while it was being read."
                self.stale_warning = warning
                return result, warning
        raise CodexlensError("damaged", f"The index cannot be read or rebuilt. {warning or ''}".strip())


def _load_ranking(model: Model | None) -> None:
    """Loading what ranking needs takes about as long as a worker does to start, so the two overlap."""
    import_module("codexlens.engine.search.rank.ranked")
    if model is not None:
        import_module("usearch")
        start_loading(model)


def _existing(path: Path) -> Path:
    try:
        return path.expanduser().resolve(strict=True)
    except (OSError, RuntimeError, ValueError):
        raise CodexlensError("not_found", f"No such folder: {path}") from None
