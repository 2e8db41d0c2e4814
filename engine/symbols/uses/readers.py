"""Resolving names in many files. A search starts in this process, and goes to workers if it proves long."""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from codexlens.engine.settings.config import Config
from codexlens.engine.source.worker_process import MOST_WORKERS
from codexlens.engine.store.reader import Meta
from codexlens.engine.symbols.resolve.resolver import Resolver

if TYPE_CHECKING:
    from codexlens.engine.source.worker_team import WorkerTeam

Item = TypeVar("Item")
Result = TypeVar("Result")

_WORKER_MODULE = "codexlens.engine.symbols.uses.serving"

_RESOLVER_BYTES = 4 * 2**20
"""A resolver keeps every tree that it has read, so a new one takes over after this much text."""

_FEWEST_ITEMS_FOR_WORKERS = 150
"""Fewer files are read here however slow they are. Their trees then stay cached for the next question."""

_TRIAL_ITEMS = 8
_SECONDS_WORTH_WORKERS = 0.8
_BATCH_ITEMS = 16


class Batch(NamedTuple):
    """Work for a process of its own. It holds only for the generation that has this `meta`."""

    root: Path
    config: Config
    meta: Meta
    read: Callable[[Resolver, Any], Any]
    items: Sequence[Any]


class Readers:
    """Serves one search. Close it to end any workers."""

    def __init__(self, resolver: Resolver, *, with_workers: bool) -> None:
        self._with_workers = with_workers and MOST_WORKERS > 1
        self._snapshot = resolver.sources.snapshot
        self._resolver = resolver
        self._team: WorkerTeam[Batch, list[Any] | None] | None = None

    def map(self, read: Callable[[Resolver, Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        """Yield what `read` makes of each item, in order. All three have to be picklable."""
        here, seconds = self._here(read, items), 0.0
        for done in range(len(items)):
            if self._with_workers and _is_worth_workers(seconds, done, left=len(items) - done):
                yield from self._in_workers(read, items[done:])
                return
            started = time.thread_time()
            result = next(here)
            seconds += time.thread_time() - started
            yield result

    def close(self) -> None:
        if self._team is not None:
            self._team.close()

    def _here(self, read: Callable[[Resolver, Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        resolver = self._resolver
        most_bytes = resolver.sources.read_bytes + _RESOLVER_BYTES
        for item in items:
            self._snapshot.check_cancel()
            if resolver.sources.read_bytes > most_bytes:
                resolver, most_bytes = Resolver(self._snapshot), _RESOLVER_BYTES
            yield read(resolver, item)

    def _in_workers(
        self, read: Callable[[Resolver, Item], Result], items: Sequence[Item]
    ) -> Iterator[Result]:
        from codexlens.engine.source.worker_team import WorkerTeam

        snapshot = self._snapshot
        self._team = self._team or WorkerTeam(_WORKER_MODULE)
        batches = (
            Batch(snapshot.root, snapshot.config, snapshot.meta, read, items[start : start + _BATCH_ITEMS])
            for start in range(0, len(items), _BATCH_ITEMS)
        )
        for batch, results in self._team.replies(batches, snapshot.check_cancel):
            snapshot.check_cancel()
            yield from results or self._here(read, batch.items)


def _is_worth_workers(seconds: float, done: int, left: int) -> bool:
    """Tell from the pace so far."""
    has_enough = done >= _TRIAL_ITEMS and left >= _FEWEST_ITEMS_FOR_WORKERS
    return has_enough and seconds / done * left >= _SECONDS_WORTH_WORKERS
