"""What all results share: the places that they point to, and how fresh they are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar, overload

T = TypeVar("T")


@dataclass(frozen=True)
class Location:
    """A place in a file. Lines and columns count from 1, and columns count characters."""

    repo: Path
    """The root that `path` starts from."""
    path: str
    line: int = 1
    column: int | None = None
    """None stands for the line as a whole."""
    revision: str | None = None
    """A commit, or None for the file as it is on disk."""


@dataclass(frozen=True)
class Freshness:
    """How far a result can be trusted. The index is behind the files when there is a `stale_warning`."""

    root: Path
    age_days: int = 0
    stale_warning: str | None = None


@dataclass(frozen=True)
class Result:
    """What one call gives back."""

    freshness: Freshness = field(kw_only=True)


@dataclass(frozen=True)
class ResultList(Result, Sequence[T]):
    """A result that is nothing but a sequence."""

    items: tuple[T, ...]

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        return self.items[index]

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[T]:
        return iter(self.items)
