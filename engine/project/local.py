"""A repository on this machine: indexing it, and answering from a snapshot of its index."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from codexlens.engine.api.answers import Answer, SearchOptions, Symbol
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.limits import DEFAULT_MAP_CHARS
from codexlens.engine.api.results import Location, Result, ResultList
from codexlens.engine.generations.index import Index
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.indexing.catching_up import Preload, Refresher
from codexlens.engine.indexing.outcomes import UNDER_WAY, stale_warning
from codexlens.engine.project.history import ProjectHistory
from codexlens.engine.project.uses import ProjectUses
from codexlens.engine.settings.config import Config
from codexlens.engine.source.git import top_level
from codexlens.engine.source.spelling import stored_spelling
from codexlens.engine.store.database import Unusable
from codexlens.engine.store.registry import index_folder, is_registered

if TYPE_CHECKING:
    from codexlens.engine.api.code_map import CodeMap
    from codexlens.engine.api.indexing import IndexOptions, IndexReport, OnProgress
    from codexlens.engine.api.jumps import Jump
    from codexlens.engine.api.status import Status
    from codexlens.engine.api.views import Document, Overview, Page
    from codexlens.engine.indexing.following import Follower
    from codexlens.engine.search.query.request import Request

T = TypeVar("T")
R = TypeVar("R", bound=Result)

_ATTEMPTS = 3


class Project(ProjectHistory, ProjectUses):
    """A folder and its index. Safe to share between threads. Each method imports only what it needs."""

    def __init__(self, root: str | Path, config: Config, scope: str = "") -> None:
        """Make `root` the project's root. Searches cover only the path `scope` below it, if one is given."""
        self.root = _existing(Path(root))
        if not self.root.is_dir():
            raise CodexlensError("not_found", f"Not a folder: {root}")
        self.config = config
        self.scope = scope
        self._index = Index(self.root, config)
        self._refresher = Refresher(self._index)
        self._follower: Follower | None = None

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
        from codexlens.engine.indexing.reindexing import Reindex

        options = options or IndexOptions()
        if self.broad and not options.allow_broad and not self.indexed:
            advice = "Go to a project's folder, or run 'codexlens init --yes' to index all of it."
            raise CodexlensError("broad_root", f"{self.root} holds far more than a project. {advice}")
        try:
            return Reindex(self._index, options, on_progress, cancel).run()
        finally:
            self._recheck()

    def follow(self, on_change: Callable[[], None] | None = None) -> None:
        """Watch the files and keep the index level with them.

        `on_change` is called from another thread, at the start and whenever answers may have changed.
        With it, a search does not wait for a long update, and answers with a stale warning instead.
        """
        from codexlens.engine.indexing.following import Follower

        self._follower = self._follower or Follower(self._index, self._refresher, on_change)

    def warm(self) -> None:
        """Load what searches need, so that the first one is as quick as the rest."""
        with suppress(CodexlensError):
            # The typo loads the fuzzy leg too. Notices are kept for a search that someone sees.
            self._read(partial(_search, request=self._request("warm up the serch", SearchOptions())))
        threading.Thread(target=self.fetch_rerank_model, name="rerank-model", daemon=True).start()

    def fetch_rerank_model(self) -> str | None:
        """Get the second pass's model if it is due with this index and missing. Returns why that failed."""
        from codexlens.engine.embedding.transformer.fetching import prefetch_transformer

        try:
            self._index.require()
            prefetch_transformer(self.config, self._index.newest().meta.model)
        except (CodexlensError, Unusable) as error:
            return str(error)
        return None

    def close(self) -> None:
        self._refresher.cancel()
        if self._follower is not None:
            self._follower.close()
        self._index.close()

    def search(
        self, query: str, options: SearchOptions | None = None, cancel: threading.Event | None = None
    ) -> Answer:
        options = options or SearchOptions()
        request = self._request(query, options)
        return self._answer(partial(_search, request=request), cancel, partial(self._preload, request))

    def related(self, path: str, line: int, limit: int = 10) -> Answer:
        from codexlens.engine.search.related import related

        path = self.relative(path)
        return self._answer(lambda snapshot: related(snapshot, path, line, limit, self.scope))

    def definitions(self, target: str, near: str | None = None) -> ResultList[Symbol]:
        from codexlens.engine.symbols.definitions import find_definitions

        return self._read_list(lambda snapshot: find_definitions(snapshot, target, near))

    def definition(
        self, place: Location | str, cancel: threading.Event | None = None, *, libraries: bool = True
    ) -> "Jump":
        from codexlens.engine.api.jumps import parse_place
        from codexlens.engine.languages.scopes.compiling import start_compiling

        location = parse_place(place, self.root) if isinstance(place, str) else place
        start_compiling(location.path)

        from codexlens.engine.symbols.modules.targets import SourcePath
        from codexlens.engine.symbols.resolve.jumping import find_jump
        from codexlens.engine.symbols.resolve.places import library_source
        from codexlens.engine.symbols.resolve.resolver import Resolver

        def read(snapshot: Snapshot) -> "Jump":
            resolver = Resolver(snapshot, libraries=libraries)
            file = Path(os.path.normpath(location.repo / location.path))
            is_indexed = file.is_relative_to(self.root) and self.relative(file) in snapshot.files
            source = library_source(resolver.sources, file) if libraries and not is_indexed else None
            source = source or SourcePath(self.relative(file))
            return find_jump(resolver, source, location.line, location.column)

        return self._read(read, cancel)

    def document(self, path: str, library: Path | None = None) -> "Document":
        from codexlens.engine.api.views import Document

        if library is not None:
            from codexlens.engine.symbols.modules.libraries import library_document

            return self._read(lambda snapshot: library_document(snapshot, library, path))

        def read(snapshot: Snapshot) -> Document:
            file = snapshot.file(self.relative(path))
            lines, outline = snapshot.lines(file), snapshot.outline(file)
            return Document(file.path, file.language, lines, outline, freshness=snapshot.freshness)

        return self._read(read)

    def lines(self, path: str) -> ResultList[str]:
        return self._read_list(lambda snapshot: snapshot.lines(snapshot.file(self.relative(path))))

    def sources(self, symbols: Sequence[Symbol]) -> ResultList[str]:
        def source(snapshot: Snapshot, symbol: Symbol) -> str:
            return "\n".join(symbol.source_in(snapshot.lines(snapshot.file(symbol.path))))

        return self._read_list(lambda snapshot: [source(snapshot, symbol) for symbol in symbols])

    def page(self, path: str) -> "Page":
        from codexlens.engine.symbols.pages import build_page

        return self._read(lambda snapshot: build_page(snapshot, self.relative(path)))

    def overview(self) -> "Overview":
        from codexlens.engine.symbols.overview import build_overview

        return self._read(build_overview)

    def map(
        self,
        path: str | None = None,
        focus: str | None = None,
        max_chars: int = DEFAULT_MAP_CHARS,
        cancel: threading.Event | None = None,
    ) -> "CodeMap":
        from codexlens.engine.symbols.code_map import build_map

        scope = self.scope if path is None else self.relative(path)
        return self._read(lambda snapshot: build_map(snapshot, scope, focus, max_chars), cancel)

    def status(self) -> "Status":
        from codexlens.engine.generations.status import status_of

        return self._read(lambda snapshot: status_of(snapshot, self._index.folder))

    def notices(self) -> tuple[str, ...]:
        """Take what catching up has had to say, such as that a damaged index was rebuilt."""
        return self._refresher.take_notices()

    def relative(self, path: str | Path) -> str:
        """An absolute or root-relative path as the index writes it. The root itself is ""."""
        full = Path(os.path.normpath(self.root / path))
        if not full.is_relative_to(self.root) and "\0" not in str(full):
            full = full.resolve()  # It may reach the root through a link.
        if not full.is_relative_to(self.root):
            raise CodexlensError("outside_root", f"{path} is outside the project at {self.root}.")
        return "" if full == self.root else stored_spelling(self.root, full.relative_to(self.root).as_posix())

    def _request(self, query: str, options: SearchOptions) -> "Request":
        from codexlens.engine.search.query.request import parse_request

        scope = self.scope if options.path is None else self.relative(options.path)
        return parse_request(query, options, scope)

    def _preload(self, request: "Request") -> None:
        """The index may yet change, but most of what is loaded now will still hold. A fault can wait."""
        from codexlens.engine.search.routing import preload

        with suppress(Unusable, CodexlensError), self._index.snapshot() as snapshot:
            preload(snapshot, request)

    def _answer(
        self,
        search: Callable[[Snapshot], Answer],
        cancel: threading.Event | None = None,
        preload: Preload | None = None,
    ) -> Answer:
        started = time.perf_counter()
        answer = self._read(search, cancel, preload)
        return replace(
            answer,
            warnings=(*self.notices(), *answer.warnings),
            timings={**answer.timings, "total": (time.perf_counter() - started) * 1000},
        )

    def _recheck(self) -> None:
        if self._follower is not None:
            self._follower.recheck()

    def _read_list(self, read: Callable[[Snapshot], Iterable[T]]) -> ResultList[T]:
        return self._read(lambda snapshot: ResultList(tuple(read(snapshot)), freshness=snapshot.freshness))

    def _read(
        self,
        read: Callable[[Snapshot], R],
        cancel: threading.Event | None = None,
        preload: Preload | None = None,
    ) -> R:
        """Catch up and read, again after damage or an edit. The result says why it may be stale."""
        for attempts_left in reversed(range(_ATTEMPTS)):
            self._index.require()
            outcome = self._follower.catch_up() if self._follower else self._refresher.catch_up(preload)
            warning = stale_warning(outcome)
            with suppress(Unusable), self._index.snapshot(cancel) as snapshot:
                warning = warning or (None if snapshot.meta.complete else UNDER_WAY)
                try:
                    result = read(snapshot)
                except CodexlensError as error:
                    if warning:
                        error.add_note(warning)
                    raise
                if snapshot.changed_files and not warning:
                    if attempts_left:
                        self._recheck()
                        continue
                    warning = f"{min(snapshot.changed_files)} changed while it was being read."
                return replace(result, freshness=replace(snapshot.freshness, stale_warning=warning))
        raise CodexlensError("damaged", f"The index cannot be read or rebuilt. {warning or ''}".strip())


def _search(snapshot: Snapshot, request: "Request") -> Answer:
    from codexlens.engine.search.routing import answer

    found = answer(snapshot, request)
    if not request.options.libraries or not any(frame.is_library for frame in found.frames):
        return found
    from codexlens.engine.symbols.library_frames import with_library_frames

    return with_library_frames(snapshot, found)


def _existing(path: Path) -> Path:
    try:
        return path.expanduser().resolve(strict=True)
    except (OSError, RuntimeError, ValueError):
        raise CodexlensError("not_found", f"No such folder: {path}") from None
