"""What indexing takes, says while it runs, and reports at the end."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class IndexOptions:
    """How to index. None keeps the project's earlier choice; the model "none" means no embeddings."""

    model: str | None = None
    languages: tuple[str, ...] | None = None
    force: bool = False
    allow_broad: bool = False
    """The user agreed to index a home folder or a filesystem's root."""


@dataclass(frozen=True)
class Progress:
    """`phase` is waiting, scanning, model, indexing or embedding. `total` is 0 while it is unknown."""

    phase: str
    done: int = 0
    total: int = 0


OnProgress = Callable[[Progress], None]


@dataclass(frozen=True)
class IndexReport:
    """The index after a run, and what the run did."""

    root: Path
    files: int
    directories: int
    symbols: int
    skipped: int
    updated: int
    removed: int
    model: str | None
    embeddings: int
    embedding_seconds: float
    seconds: float
    notices: tuple[str, ...] = ()
