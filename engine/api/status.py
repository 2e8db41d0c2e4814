"""What an index holds, and what it left out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from codexlens.engine.api.results import Result


@dataclass(frozen=True)
class Skip:
    """A file that is not searchable or has no symbols, or a skipped folder, whose path ends in a slash."""

    path: str
    reason: str


@dataclass(frozen=True)
class Status(Result):
    """Counts for one project. `languages` counts files, the commonest language first."""

    root: Path
    files: int
    directories: int
    symbols: int
    embeddings: int
    languages: Mapping[str, int]
    model: str | None
    size_bytes: int
    skipped: tuple[Skip, ...]
    only_languages: tuple[str, ...] = ()
    """The languages to which `init -l` limited the index. Empty if it holds all."""
    encodings: Mapping[str, str] = field(default_factory=dict)
    """The encoding of each file that was not read as UTF-8, by path."""
