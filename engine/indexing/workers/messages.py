"""What an index worker is asked to do."""

from typing import NamedTuple

from codexlens.engine.embedding.models import Model


class WorkerSetup(NamedTuple):
    """A worker starts afresh for each run, as it reports each word only once."""

    run: int
    root: str
    model: Model | None


class FileTask(NamedTuple):
    """A file to analyse. A `note` says why it must not be parsed."""

    path: str
    stamp: int
    note: str | None = None
