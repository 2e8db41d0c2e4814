"""What the explorer shows, as frozen values, so that going back is only a matter of showing them again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Literal, NamedTuple

from textual.geometry import Offset

from codexlens.engine import Lens
from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.highlights import Highlight
from codexlens.engine.api.results import Location

ListName = Literal["pages", "symbols"]
PreviewKind = Literal["source", "page", "folder"]
Highlights = tuple[Highlight, ...]


@dataclass(frozen=True, kw_only=True)
class ListRequest:
    """What fills the lists. Each kind of list is a subclass. These fields are what the query bar shows."""

    text: str = ""
    mode: str = "auto"
    repo: str | None = None

    @property
    def label(self) -> str:
        """What the trail of jumps calls it."""
        return self.text.strip() or "start"

    def load(self, lens: Lens, cancel: Event) -> Iterator["ListContent"]:
        """Yield the content, and again whenever more of it is known. This runs off the UI loop."""
        raise NotImplementedError


class ListRow(NamedTuple):
    """One entry of a list. `group` is shown before it and `tag` after it."""

    location: Location
    title: str = ""
    detail: str = ""
    group: str = ""
    tag: str = ""
    shows: PreviewKind = "source"
    symbol: Symbol | None = None
    highlights: Highlights = ()
    """What to mark in its file, if that is not what the whole list marks."""
    opens_in_preview: bool = False
    """Enter leads into the preview, and not to the editor."""
    search: ListRequest | None = None
    """A recent search, which Enter runs again. `location` is where it led."""


class ListSection(NamedTuple):
    """The rows of one list, and what it says when it has none."""

    title: str
    rows: tuple[ListRow, ...] = ()
    empty_message: str = ""
    truncated: bool = False
    brief: bool = False
    """One line a row is enough."""
    summarised: bool = False
    """The details are summaries, which are worth a second line where a high pane is too thin for them."""


class ListContent(NamedTuple):
    """The answer to a request. `lead` is the list that gets the selection."""

    pages: ListSection = ListSection("Pages")
    symbols: ListSection = ListSection("Symbols")
    lead: ListName = "pages"
    only: ListName | None = None
    """The other list is hidden."""
    highlights: Highlights = ()
    mode: str | None = None
    summary: str = ""
    note: str = ""
    warnings: tuple[str, ...] = ()
    stale_warning: str | None = None


class ListPosition(NamedTuple):
    selected: int
    top: int


class ListSelection(NamedTuple):
    active: ListName
    pages: ListPosition
    symbols: ListPosition


class PreviewPosition(NamedTuple):
    """What the preview shows. Without a `cursor` and a `scroll`, both follow from the location."""

    location: Location
    shows: PreviewKind = "source"
    highlights: Highlights = ()
    cursor: Offset | None = None
    scroll: Offset | None = None


class ExplorerState(NamedTuple):
    """All that back and forward restore."""

    request: ListRequest
    content: ListContent
    selection: ListSelection
    position: PreviewPosition | None
    reading: bool
    label: str


class Choice(NamedTuple):
    """One entry of a chooser."""

    label: str
    run: Callable[[], object]
    detail: str = ""
    tag: str = ""
    role: str = "plain"
    parents: Sequence[str] = ()
    """What it is nested in, outermost first."""
