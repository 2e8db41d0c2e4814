"""What an index worker is asked to do."""

from collections.abc import Callable
from typing import NamedTuple

from codexlens.engine.embedding.models import Model


class Setup(NamedTuple):
    """A worker starts afresh for each run, as it reports each word only once."""

    run: int
    root: str
    model: Model | None


class Task(NamedTuple):
    """A file to digest. A `note` says why it must not be parsed."""

    path: str
    stamp: int
    note: str | None = None


Meanwhile = Callable[[Model | None], None]
"""Something to do while the workers start. It is given the model that they use."""
