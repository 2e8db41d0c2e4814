"""What a search takes and gives back. Every front end uses these types, so their answers cannot differ."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from codexlens.engine.api.highlights import Highlight, Span, marked_spans
from codexlens.engine.api.results import Location, Result

if TYPE_CHECKING:
    from codexlens.engine.api.frames import Frame

Deep = bool | Literal["auto"]

SecondPass = Literal["ran", "available", "no_model", "off"]
"""Here "available" means that `deep="auto"` would run it, and "no_model" that it was asked for in vain."""


@dataclass(frozen=True)
class SearchOptions:
    """How to search. `kind` is a file's role; `weights` are those of the exact, fuzzy and vector legs."""

    mode: str = "auto"
    limit: int = 10
    weights: tuple[float, float, float] = (0.4, 0.3, 0.3)
    languages: tuple[str, ...] = ()
    kind: str | None = None
    symbol_kind: str | None = None
    page_type: str | None = None
    repo: str | None = None
    """A workspace alias, or "all"."""
    files_only: bool = False
    """Spend the whole limit on distinct files."""
    path: str | None = None
    """Only this file or folder of the project. None stands for the one that the project was opened at."""
    deep: Deep = False
    """True runs the second pass, and downloads its model if need be. "auto" runs it for a sentence, if the
    model is here."""
    libraries: bool = True
    """A pasted trace's frames in libraries are opened at their installed source, outside the project."""


@dataclass(frozen=True)
class Symbol:
    """A definition. Lines count from 1; `start_line` takes in its doc comment and decorators."""

    name: str
    qualified_name: str
    kind: str
    path: str
    line: int
    start_line: int
    end_line: int
    symbol_id: str
    signature: str
    doc: str
    start_column: int = 0
    """With `end_column`, its first and last character, where it shares that line with other code. Else 0."""
    end_column: int = 0
    language: str = "text"

    def source_in(self, lines: Sequence[str]) -> list[str]:
        """Its own part of its file's lines."""
        return between_columns(lines[self.start_line - 1 : self.end_line], self.start_column, self.end_column)


def between_columns(lines: Sequence[str], start_column: int, end_column: int) -> list[str]:
    """The lines from a column of the first to a column of the last. A column of 0 cuts nothing."""
    kept = list(lines)
    if kept and end_column:
        kept[-1] = kept[-1][:end_column]
    if kept and start_column:
        kept[0] = kept[0][start_column - 1 :]
    return kept


@dataclass(frozen=True, kw_only=True)
class Hit:
    """A place that answers a query. `path` is relative to `root`, and `score` lies between 0 and 1."""

    root: Path
    path: str
    line: int
    score: float
    sources: tuple[str, ...] = ()
    """The legs that found it."""
    shares: Mapping[str, float] = field(default_factory=dict)
    """What each ranking signal added to the score."""
    repo: str | None = None

    @property
    def location(self) -> Location:
        return Location(self.root, self.path, self.line)

    @property
    def paths(self) -> tuple[str, ...]:
        """The files that it stands for. Only a commit has other than one."""
        return (self.path,)


@dataclass(frozen=True, kw_only=True)
class SymbolHit(Hit):
    """A definition. It is `exact` when its name is the one that was typed."""

    symbol: Symbol
    exact: bool = False


@dataclass(frozen=True, kw_only=True)
class PageHit(Hit):
    """A file at its best line, or a folder. `symbol_id` names the definition around that line."""

    title: str
    page_type: str
    start_line: int
    end_line: int
    snippet: str
    snippet_cut: bool = False
    """The line is longer than the snippet."""
    column: int = 1
    symbol_id: str | None = None
    frame: int | None = None
    """If the query names this place, its position in the answer's `frames`."""
    note: str | None = None
    """Why it is not at the line that the query names, or why it is only a guess."""

    @property
    def location(self) -> Location:
        return Location(self.root, self.path, self.line, self.column)


@dataclass(frozen=True, kw_only=True)
class Answer(Result):
    """The results of one search, in the order to show them. `mode` is the one that ran."""

    query: str
    mode: str
    results: tuple[PageHit | SymbolHit, ...]
    highlights: tuple[Highlight, ...] = ()
    frames: tuple["Frame", ...] = ()
    """The places that a pasted text names, in its own order."""
    exact_match: bool | None = None
    """None unless the query is an identifier."""
    note: str | None = None
    grep_hint: str | None = None
    warnings: tuple[str, ...] = ()
    truncated: bool = False
    """More lines, commits or, with `files_only`, files match than the limit let through."""
    loosened: bool = False
    """The query's own quotes or filters matched nothing and were dropped, as a warning says."""
    total: int | None = None
    """With `files_only`, how many files match."""
    files: int = 0
    directories: int = 0
    model: str | None = None
    semantic: bool = False
    second_pass: SecondPass = "off"
    timings: Mapping[str, float] = field(default_factory=dict)
    """Milliseconds by step; "total" is always there."""

    def marker(self, text: str) -> list[Span]:
        """Where the query matches in a piece of text."""
        return marked_spans(self.highlights, text)

    @property
    def pages(self) -> list[PageHit]:
        return [hit for hit in self.results if isinstance(hit, PageHit)]

    @property
    def place_notes(self) -> list[str]:
        """What there is to say about results that are not where the query says, each once."""
        return list(dict.fromkeys(hit.note for hit in self.pages if hit.note))

    @property
    def symbols(self) -> list[SymbolHit]:
        return [hit for hit in self.results if isinstance(hit, SymbolHit)]
