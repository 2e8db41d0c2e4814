"""A worker process: resolves names in the files that come on stdin, and writes the results to stdout."""

import gc
from contextlib import ExitStack
from typing import Any

from codexlens.engine.generations.index import Index
from codexlens.engine.languages.scopes.parsing import limit_cache
from codexlens.engine.source.worker_process import serve
from codexlens.engine.symbols.resolve.resolver import Resolver
from codexlens.engine.symbols.uses.readers import Batch

_KEPT_BYTES = 2**20
"""Of how much text the trees are kept. There is a worker for each core, so each has to stay small."""


class _Worker:
    """Lasts for one search, and holds one snapshot all that time."""

    def __init__(self, resources: ExitStack) -> None:
        self._resources = resources
        self._resolver: Resolver | None = None

    def read(self, batch: Batch) -> list[Any] | None:
        """None if the index or a file is no longer what the caller reads."""
        if self._resolver is None:
            self._resolver = Resolver(
                self._resources.enter_context(Index(batch.root, batch.config).snapshot())
            )
            gc.freeze()
        snapshot = self._resolver.sources.snapshot
        if snapshot.meta != batch.meta:
            return None
        results = []
        for item in batch.items:
            if self._resolver.sources.read_bytes > _KEPT_BYTES:
                self._resolver = Resolver(snapshot)
                gc.collect()
            results.append(batch.read(self._resolver, item))
        return None if snapshot.changed_files else results


if __name__ == "__main__":
    gc.disable()  # Nearly all garbage is that of a resolver, and is collected when it goes.
    limit_cache(_KEPT_BYTES)
    with ExitStack() as resources:
        serve(_Worker(resources).read)
