"""The files and symbols that most of a repository's code depends on."""

from dataclasses import dataclass

from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.results import Result


@dataclass(frozen=True)
class MappedFile:
    """A file, about how many others depend on it, and its most used definitions in source order."""

    path: str
    dependents: int
    symbols: tuple[Symbol, ...]


@dataclass(frozen=True)
class CodeMap(Result):
    """The first of `total_files`, most depended on first. `text` shows them within the budget."""

    files: tuple[MappedFile, ...]
    total_files: int
    truncated: bool
    text: str
