"""`init` and `reindex`: getting the model that was chosen, and making the index whole with it."""

import threading
import time
from concurrent.futures import Future, wait
from contextlib import closing
from pathlib import Path

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.indexing import IndexOptions, IndexReport, OnProgress
from codexlens.engine.api.status import Status
from codexlens.engine.embedding.fetching import fetch_model
from codexlens.engine.embedding.models import NO_CHOICE, NO_MODEL, Model, local_model
from codexlens.engine.generations.index import Index
from codexlens.engine.generations.status import status_of
from codexlens.engine.indexing.index_settings import IndexSettings, current_settings
from codexlens.engine.indexing.session import UpdateScope, WriteSession
from codexlens.engine.indexing.workers.pool import POOL
from codexlens.engine.indexing.writing import WriteStats
from codexlens.engine.languages.detection import resolve_language
from codexlens.engine.source.git import other_worktrees
from codexlens.engine.source.tree import explain_empty
from codexlens.engine.store import database
from codexlens.engine.store.database import translated_faults
from codexlens.engine.store.registry import (
    Choices,
    index_folder,
    is_registered,
    read_choices,
    register,
    remove_index,
)

MODEL_PATIENCE_SECONDS = 2.0
"""A model that takes longer to arrive is added once full text is searchable."""


class Reindex:
    """One run of `init` or `reindex`. It does not hold the writer's lock while it waits for a model."""

    def __init__(
        self,
        index: Index,
        options: IndexOptions,
        on_progress: OnProgress | None,
        cancel: threading.Event | None,
    ) -> None:
        self._index = index
        self._force = options.force
        self._session = WriteSession(index, cancel, on_progress)
        self._seed = None if index.exists else _worktree_index(index)
        self._before = before = read_choices(self._seed or index.folder)
        languages = options.languages and tuple(sorted(set(map(resolve_language, options.languages))))
        self._choosing_anew = options.model == NO_CHOICE
        model = None if self._choosing_anew else options.model or before.model
        self._choices = Choices(model, before.languages if languages is None else languages)

    def run(self) -> IndexReport:
        started = time.perf_counter()
        with POOL.kept_warm(start=0 if self._index.exists else 2):  # They load while the files are listed.
            stats = self._write_with_model()
        with self._index.snapshot() as snapshot:
            status = status_of(snapshot, self._index.folder)
        if not status.files:
            raise CodexlensError("nothing_to_index", self._why_empty(status))
        return IndexReport(
            root=status.root,
            files=status.files,
            directories=status.directories,
            symbols=status.symbols,
            skipped=len(status.skipped),
            updated=stats.updated,
            removed=stats.removed,
            model=status.model,
            embeddings=status.embeddings,
            embedding_seconds=stats.embedding_seconds,
            seconds=time.perf_counter() - started,
            notices=tuple(self._session.notices),
        )

    def _write_with_model(self) -> WriteStats:
        current = self._index.newest_usable() if self._index.exists else None
        in_use = current.meta.model if current and not self._choosing_anew else None
        name = self._choices.model or self._index.config.embedding_model or in_use
        if name == NO_MODEL:
            return self._write(None)
        # Loading a model to check it is slow, so one that is here is trusted until a worker fails with it.
        if self._choices.model == self._before.model and (model := local_model(name, self._index.config)):
            try:
                return self._write(model)
            except CodexlensError as error:
                if error.code != "worker":
                    raise
        return self._write(self._fetch(name))

    def _fetch(self, name: str | None) -> Model | None:
        """Get and check the model. If that is slow, a project with no index gets full text meanwhile."""
        arrival = _start_fetching(name, self._index)
        patience = time.monotonic() + MODEL_PATIENCE_SECONDS
        interim = False
        while wait([arrival], timeout=0.05).not_done:
            self._session.report("model")
            if time.monotonic() > patience and not self._index.exists and self._seed is None:
                interim = True
                self._write(None)
        if interim and arrival.exception():
            # Later runs would go on asking for a model that may not exist.
            self._index.close()
            remove_index(self._index.config, self._index.root)
        model, notice = arrival.result()
        if notice:
            self._session.notices.append(notice)
        return model

    def _write(self, model: Model | None) -> WriteStats:
        index = self._index
        with translated_faults(index.folder):
            index.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(self._session) as session:
                while not session.try_lock():
                    session.wait()
                stats = session.update(self._register(model), UpdateScope(force=self._force))
        assert isinstance(stats, WriteStats)  # No limit was set.
        return stats

    def _register(self, model: Model | None) -> IndexSettings:
        """Make the index if there is none, and record the choices. Returns the settings that now hold."""
        index = self._index
        if not index.exists:
            database.create(index.folder, self._seed)
        elif self._choices == self._before != read_choices(index.folder):
            # Another run made a choice while this one, which makes none, was waiting.
            return current_settings(index, self._session.usable_generation().meta)
        # A model's own name means the same from any folder.
        named = model.name if model and self._choices.model else self._choices.model
        register(index.folder, index.root, self._choices._replace(model=named))
        return IndexSettings(model, self._choices.languages)

    def _why_empty(self, status: Status) -> str:
        lead = f"Nothing to index in {status.root}"
        if self._choices.languages and self._index.newest().by_id:
            return f"{lead}: no file is in {' or '.join(self._choices.languages)}."
        if reasons := sorted({skip.reason for skip in status.skipped}):
            return f"{lead}: every file was skipped ({'; '.join(reasons)})."
        return explain_empty(status.root)


def _worktree_index(index: Index) -> Path | None:
    folders = (index_folder(index.config, root) for root in other_worktrees(index.root))
    return next(filter(is_registered, folders), None)


def _start_fetching(name: str | None, index: Index) -> Future[tuple[Model | None, str | None]]:
    arrival: Future[tuple[Model | None, str | None]] = Future()

    def fetch() -> None:
        try:
            arrival.set_result(fetch_model(name, index.config))
        except Exception as error:
            arrival.set_exception(error)

    # An executor's thread would hold up the exit for as long as the download lasts.
    threading.Thread(target=fetch, daemon=True).start()
    return arrival
