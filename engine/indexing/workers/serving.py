"""A worker process: analyses the files named on stdin, and writes the results to stdout."""

import faulthandler
import gc
import time
from functools import lru_cache, partial
from pathlib import Path

from codexlens.engine.api.limits import MAX_PARSE_SECONDS
from codexlens.engine.embedding.models import Model
from codexlens.engine.embedding.tokenizer import start_loading
from codexlens.engine.embedding.vectors import Embedder
from codexlens.engine.indexing.workers.analysis import Analyser
from codexlens.engine.indexing.workers.messages import FileTask, WorkerSetup
from codexlens.engine.languages.parser import parse
from codexlens.engine.languages.structure import Structure
from codexlens.engine.source.worker_process import serve
from codexlens.engine.store.rows import IndexedBatch


def _analyse(task: tuple[WorkerSetup, list[FileTask]]) -> IndexedBatch:
    setup, files = task
    batch = _analyser(setup).analyse(files)
    _DEADLINE.lift()  # Waiting for room in the pipe is no reason to die.
    if setup.model and not files:  # The pool asks this to learn whether a file or the model is to blame.
        _embedder(setup.model).embed(["text"])
    return batch


@lru_cache(maxsize=1)
def _analyser(setup: WorkerSetup) -> Analyser:
    if setup.model is None:
        return Analyser(Path(setup.root), None, _DEADLINE.parse)
    start_loading(setup.model)
    return Analyser(Path(setup.root), partial(_embedder, setup.model), _DEADLINE.parse)


@lru_cache(maxsize=1)
def _embedder(model: Model) -> Embedder:
    return Embedder(model.folder, start_loading(model))


class _Deadline:
    """A stuck grammar cannot be interrupted, so the process ends, as it does on a crash."""

    def __init__(self) -> None:
        self._good_until = 0.0

    def parse(self, path: str, data: bytes) -> Structure:
        if time.monotonic() > self._good_until:  # Setting the timer starts a thread, so not for each file.
            faulthandler.dump_traceback_later(MAX_PARSE_SECONDS, exit=True)
            self._good_until = time.monotonic() + 0.1
        return parse(path, data)

    def lift(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._good_until = 0.0


_DEADLINE = _Deadline()

if __name__ == "__main__":
    gc.disable()  # Analysing makes no cycles, and the collector would keep walking the lexicon.
    faulthandler.enable()  # A crash in a grammar leaves a traceback too.
    serve(_analyse)
