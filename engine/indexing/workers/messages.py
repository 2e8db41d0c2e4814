"""What an index worker is asked to do."""

from typing import NamedTuple

from codexlens.engine.embedding.models import Model


class WorkerSetup(NamedTuple):
    """A worker starts afresh for each job, as it reports each word only once."""

    job: int
    root: str
    model: Model | None


class FileTask(NamedTuple):
    """A file to analyse. It is not parsed if that has killed a worker."""

    path: str
    stamp: int
    parse: bool = True
