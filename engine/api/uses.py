"""The uses of a symbol, and the trees of its callers, callees and implementations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.jumps import Resolution
from codexlens.engine.api.results import Result

UseResolution = Literal["exact", "likely", "text"]
"""`likely` is a guess, and `text` is a comment, a string or a doc."""


@dataclass(frozen=True)
class UseOptions:
    """Which uses count. They are narrowed before they are counted."""

    kinds: tuple[str, ...] = ()
    """Some of REFERENCE_KINDS, or none for all."""
    role: str | None = None
    path: str | None = None
    """Only this file or folder. None stands for the one that the project was opened at."""
    offset: int = 0
    one_per_file: bool = False


@dataclass(frozen=True)
class Reference:
    """One line that holds a name. `kind` is definition, import, call or mention."""

    kind: str
    path: str
    line: int
    column: int
    snippet: str
    enclosing: Symbol | None
    resolution: UseResolution = "exact"
    in_test: bool = False
    snippet_cut: bool = False


@dataclass(frozen=True)
class References(Result):
    """Definitions, then code, then text, each nearest first. It is `truncated` when more follow."""

    name: str
    references: tuple[Reference, ...]
    truncated: bool = False
    counts: Mapping[str, int] = field(default_factory=dict)
    """How many there are of each kind, before the offset and the limit."""
    notes: tuple[str, ...] = ()
    """What was guessed, and what could not be judged."""

    @property
    def total(self) -> int:
        return sum(self.counts.values())


@dataclass(frozen=True, kw_only=True)
class Relative:
    """A caller, a callee, a subtype or a base. A library's, or top-level code, has no `symbol`."""

    name: str
    path: str | None
    line: int
    symbol: Symbol | None
    resolution: Resolution
    via: str | None = None
    """The base's method that a call goes through, the type in between, or an external callee's library."""
    calls: tuple[Reference, ...] = ()
    """The lines that make the call."""
    chain: tuple[str, ...] = ()
    """For a test, the functions through which it reaches the target."""
    repeated: bool = False
    """Its own relatives are listed where it first appears."""
    children: tuple["Relative", ...] = ()

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "Relative"]]:
        """Itself and all below it, each with its depth."""
        yield depth, self
        for child in self.children:
            yield from child.walk(depth + 1)


@dataclass(frozen=True)
class Relatives(Result):
    """A tree. `total` counts its first level, before the offset and the limit."""

    name: str
    results: tuple[Relative, ...]
    total: int
    truncated: bool
    notes: tuple[str, ...] = ()
