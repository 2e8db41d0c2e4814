"""A worker process: resolves names in the files that come on stdin, and writes the results to stdout."""

import gc
from contextlib import ExitStack

from codexlens.engine.generations.index import Index
from codexlens.engine.languages.scopes.parsing import limit_cache
from codexlens.engine.source.worker_process import serve
from codexlens.engine.symbols.resolve.resolver import Resolver
from codexlens.engine.symbols.uses.file_uses import FileUses, uses_in_file
from codexlens.engine.symbols.uses.reading import Batch

_KEPT_BYTES = 2**20
"""Of how much text the trees are kept. There is a worker for each core, so each has to stay small."""


class _Worker:
    """Lasts for one search, and holds one snapshot all that time."""

    def __init__(self, resources: ExitStack) -> None:
        self._resources = resources
        self._resolver: Resolver | None = None

    def read(self, batch: Batch) -> list[FileUses] | None:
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
        for visit in batch.visits:
            if self._resolver.sources.read_bytes > _KEPT_BYTES:
                self._resolver = Resolver(snapshot)
                gc.collect()
            results.append(uses_in_file(self._resolver, visit, batch.sought, with_text=batch.with_text))
        return None if snapshot.changed_files else results


if __name__ == "__main__":
    gc.disable()  # Nearly all garbage is that of a resolver, and is collected when it goes.
    limit_cache(_KEPT_BYTES)
    with ExitStack() as resources:
        serve(_Worker(resources).read)
