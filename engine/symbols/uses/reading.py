"""Reading many files for uses. A search starts in this process, and goes to workers if it proves long."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from codexlens.engine.settings.config import Config
from codexlens.engine.source.worker_process import MOST_WORKERS
from codexlens.engine.store.reader import Meta
from codexlens.engine.symbols.resolve.resolver import Resolver
from codexlens.engine.symbols.uses.file_uses import FileUses, Visit, uses_in_file
from codexlens.engine.symbols.uses.judging import Sought

if TYPE_CHECKING:
    from codexlens.engine.source.worker_team import WorkerTeam

_WORKER_MODULE = "codexlens.engine.symbols.uses.serving"

_RESOLVER_BYTES = 4 * 2**20
"""A resolver keeps every tree that it has read, so a new one takes over after this much text."""

_FEWEST_FILES_FOR_WORKERS = 150
"""Fewer files are read here however slow they are. Their trees then stay cached for the next question."""

_TRIAL_FILES = 8
_SECONDS_WORTH_WORKERS = 0.8
_BATCH_FILES = 16


class Batch(NamedTuple):
    """Work for a process of its own. It holds only for the generation that has this `meta`."""

    root: Path
    config: Config
    meta: Meta
    sought: Sought
    with_text: bool
    visits: Sequence[Visit]


class UseReader:
    """Serves one search. Close it to end any workers."""

    def __init__(self, resolver: Resolver, sought: Sought, *, with_text: bool, with_workers: bool) -> None:
        self._snapshot = resolver.sources.snapshot
        self._resolver = resolver
        self._most_bytes = resolver.sources.read_bytes + _RESOLVER_BYTES
        self._sought = sought
        self._with_text = with_text
        self._with_workers = with_workers and MOST_WORKERS > 1
        self._team: WorkerTeam[Batch, list[FileUses] | None] | None = None

    def read(self, visits: Sequence[Visit]) -> Iterator[FileUses]:
        """Yield each file's uses, in order."""
        seconds = 0.0
        for done, visit in enumerate(visits):
            if self._with_workers and _is_worth_workers(seconds, done, left=len(visits) - done):
                yield from self._in_workers(visits[done:])
                return
            started = time.thread_time()
            uses = self._here(visit)
            seconds += time.thread_time() - started
            yield uses

    def close(self) -> None:
        if self._team is not None:
            self._team.close()

    def _here(self, visit: Visit) -> FileUses:
        self._snapshot.check_cancel()
        if self._resolver.sources.read_bytes > self._most_bytes:
            self._resolver, self._most_bytes = Resolver(self._snapshot), _RESOLVER_BYTES
        return uses_in_file(self._resolver, visit, self._sought, with_text=self._with_text)

    def _in_workers(self, visits: Sequence[Visit]) -> Iterator[FileUses]:
        from codexlens.engine.source.worker_team import WorkerTeam

        snapshot = self._snapshot
        self._team = self._team or WorkerTeam(_WORKER_MODULE)
        parts = (visits[start : start + _BATCH_FILES] for start in range(0, len(visits), _BATCH_FILES))
        batches = (
            Batch(snapshot.root, snapshot.config, snapshot.meta, self._sought, self._with_text, part)
            for part in parts
        )
        for batch, uses in self._team.replies(batches, snapshot.check_cancel):
            snapshot.check_cancel()
            yield from uses or map(self._here, batch.visits)


def _is_worth_workers(seconds: float, done: int, left: int) -> bool:
    """Tell from the pace so far."""
    has_enough = done >= _TRIAL_FILES and left >= _FEWEST_FILES_FOR_WORKERS
    return has_enough and seconds / done * left >= _SECONDS_WORTH_WORKERS
