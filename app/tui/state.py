"""What the explorer shows, as frozen values, so that going back is only a matter of showing them again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Literal, NamedTuple, Self

from textual.geometry import Offset

from codexlens.app.tui.projects import ProjectLookup
from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.highlights import Highlight
from codexlens.engine.api.results import Location
from codexlens.engine.api.vocabulary import COMMITS_MODE, MODES

SEARCH_MODES = (*MODES, COMMITS_MODE)
ListName = Literal["pages", "symbols"]
Relation = Literal["callers", "callees", "implementations", "bases"]
Highlights = tuple[Highlight, ...]
ShowPartial = Callable[["ListContent"], None]


class DiffTarget(NamedTuple):
    """A path or a symbol id, to be shown as it differs from the merge base with `base`."""

    target: str
    base: str


PreviewKind = Literal["source", "page", "folder", "commit", "nothing"] | DiffTarget


@dataclass(frozen=True, kw_only=True)
class ListRequest:
    """What fills the lists. Each kind of list is a subclass. These fields are what the query bar shows."""

    text: str = ""
    mode: str = "auto"
    repo: str | None = None

    @property
    def label(self) -> str:
        """What the trail of jumps calls it."""
        return "pasted text" if "\n" in self.text else self.text.strip() or "start"

    @property
    def switcher(self) -> tuple[Sequence[str], str]:
        """The choices under the query bar, and the one that is chosen."""
        return SEARCH_MODES, self.mode

    def load(self, projects: ProjectLookup, cancel: Event, show_partial: ShowPartial) -> "ListContent":
        """Find the content. This runs off the UI loop."""
        raise NotImplementedError

    def renewed(self) -> Self:
        """The same request, without anything that it remembers of an earlier answer."""
        return self


class TreePlace(NamedTuple):
    """Where a row is in a tree: its `path` holds the keys of its ancestors and then its own."""

    path: tuple[str, ...]
    state: Literal["open", "closed", "leaf"]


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
    kinds: tuple[str, ...] = ()
    """What `kind:` can select it by, where typing narrows the list."""
    note: str = ""
    """What the status line says while it is selected."""
    dimmed: bool = False
    tree: TreePlace | None = None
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
    total: int | None = None
    """How many rows there are in all, if that is known and more than are listed."""
    titled: bool = False
    """A row leads with its title, and not with its path."""
    names_rows: bool = False
    """A row shows its title even where it has only one line."""
    brief: bool = False
    """One line a row is enough."""
    summarised: bool = False
    """The details are summaries, which are worth a second line where a high pane is too thin for them."""


class ListContent(NamedTuple):
    """The answer to a request. `lead` is the list that gets the selection."""

    pages: ListSection = ListSection("Pages")
    symbols: ListSection = ListSection("Symbols")
    lead: ListName = "pages"
    selected: int = 0
    """The row of Pages that is selected at first."""
    only: ListName | None = None
    """The other list is hidden."""
    highlights: Highlights = ()
    mode: str | None = None
    summary: str = ""
    note: str = ""
    warnings: tuple[str, ...] = ()
    stale_warning: str | None = None
    is_partial: bool = False
    """More rows are on their way."""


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
    blame: bool = False

    @property
    def is_in_file(self) -> bool:
        return self.shows not in ("folder", "commit", "nothing")


class ExplorerState(NamedTuple):
    """All that back and forward restore."""

    request: ListRequest
    content: ListContent
    selection: ListSelection
    position: PreviewPosition | None
    reading: bool
    label: str


class MenuChoice(NamedTuple):
    """One entry of a chooser."""

    label: str
    run: Callable[[], object]
    detail: str = ""
    tag: str = ""
    role: str = "plain"
    parents: Sequence[str] = ()
    """What it is nested in, outermost first."""
