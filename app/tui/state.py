"""What the explorer shows, as frozen values, so that going back is only a matter of showing them again."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from textual.geometry import Offset

from codexlens.engine.api.answers import Marker, Symbol

Pane = Literal["pages", "symbols"]


def no_marks(text: str) -> list[tuple[int, int]]:
    return []


class Place(NamedTuple):
    """A line of a file, or a folder, in one project."""

    root: Path
    path: str
    line: int = 1
    folder: bool = False

    @property
    def file(self) -> Path:
        return self.root / self.path

    @property
    def location(self) -> str:
        """`path:line`, as seen from the current folder."""
        try:
            return f"{os.path.relpath(self.file)}:{self.line}"
        except (ValueError, OSError):  # It is on another drive, or the current folder is gone.
            return f"{self.file}:{self.line}"


class Request(NamedTuple):
    """What fills the lists: a search, the uses of the name in `query`, or the code related to `origin`."""

    query: str = ""
    mode: str = "auto"
    repo: str | None = None
    kind: Literal["search", "uses", "related"] = "search"
    origin: Place | None = None

    @property
    def is_search(self) -> bool:
        return self.kind == "search" and bool(self.query.strip())


class Row(NamedTuple):
    """One entry of a list. `group` is shown before it and `tag` after it."""

    place: Place
    title: str = ""
    detail: str = ""
    group: str = ""
    tag: str = ""
    column: int = 1
    symbol: Symbol | None = None
    search: Request | None = None
    """A recent search, which Enter runs again. `place` is where it led."""


class Section(NamedTuple):
    """The content of one list, and what it says when it has no rows."""

    title: str
    rows: tuple[Row, ...] = ()
    empty: str = ""
    truncated: bool = False
    brief: bool = False
    """One line a row is enough."""
    summarised: bool = False
    """The details are summaries, which are worth a second line where a high pane is too thin for them."""


@dataclass(frozen=True)
class Listing:
    """The answer to a request. `lead` is the list that gets the selection."""

    pages: Section = Section("Pages")  # noqa: RUF009
    symbols: Section = Section("Symbols")  # noqa: RUF009
    lead: Pane = "pages"
    marker: Marker = no_marks
    mode: str | None = None
    summary: str = ""
    note: str = ""
    warnings: tuple[str, ...] = ()
    stale_warning: str | None = None


class ListPosition(NamedTuple):
    selected: int
    top: int


class Selection(NamedTuple):
    active: Pane
    pages: ListPosition
    symbols: ListPosition


class Position(NamedTuple):
    """What the preview shows. Without a `cursor` it is on the place, and without `scroll` it is centred."""

    place: Place
    marker: Marker
    as_page: bool = False
    cursor: Offset | None = None
    scroll: Offset | None = None


@dataclass(frozen=True)
class View:
    """All that back and forward restore."""

    request: Request
    listing: Listing
    selection: Selection
    position: Position | None
    reading: bool
