"""What the explorer's parts tell the screen. They know nothing else of it.

A message is handled at once, not queued, so a key has had its whole effect before the next is looked at.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.notifications import SeverityLevel

from codexlens.app.tui.state import ListContent, ListRequest, MenuChoice, PreviewPosition
from codexlens.engine.api.jumps import Jump


class Flash(NamedTuple):
    """Answer a key with a few words in the status line."""

    text: str


class Alert(NamedTuple):
    """Show a toast, for what is too long or too important for the status line."""

    text: str
    severity: SeverityLevel = "warning"


class OfferChoices(NamedTuple):
    title: str
    choices: Sequence[MenuChoice]
    selected: int = 0
    empty_message: str = "Nothing matches."


class AskYesOrNo(NamedTuple):
    question: str
    agree: Callable[[], object]
    refuse: Callable[[], object]


class AskForText(NamedTuple):
    """Read a line in place of the footer, after `sign`."""

    sign: str
    on_accept: Callable[[str], object]
    on_change: Callable[[str], object] = lambda _: None
    on_cancel: Callable[[], object] = lambda: None


class Peek(NamedTuple):
    """Show a definition's signature and doc, and offer to `go` there."""

    jump: Jump
    go: Callable[[], object]


class CopyText(NamedTuple):
    text: str
    description: str


class RunAction(NamedTuple):
    name: str


class RunSearch(NamedTuple):
    """Search as if the user had typed it. None keeps what the query bar has."""

    text: str | None = None
    mode: str | None = None
    repo: str | None = None


class JumpToList(NamedTuple):
    request: ListRequest


class JumpToPosition(NamedTuple):
    position: PreviewPosition


class ListLoaded(NamedTuple):
    """The answer to a request that `is_new`, or else a newer answer to the one that is shown."""

    content: ListContent
    is_new: bool


class ListRefused(NamedTuple):
    """The query, most likely half typed, cannot run."""

    reason: str


class IndexMissing(NamedTuple):
    is_new: bool


class IndexGrew(NamedTuple):
    """The lists may have more to show."""


class FilesChanged(NamedTuple):
    """The lists and the preview may be out of date."""


class HistoryChanged(NamedTuple):
    """A search was added to the history."""


class MarksChanged(NamedTuple):
    """A mark was set, removed or moved."""


class ResultUsed(NamedTuple):
    """The user took a result away, so the search has led somewhere."""


ExplorerMessage = (
    Flash
    | Alert
    | OfferChoices
    | AskYesOrNo
    | AskForText
    | Peek
    | CopyText
    | RunAction
    | RunSearch
    | JumpToList
    | JumpToPosition
    | ListLoaded
    | ListRefused
    | IndexMissing
    | IndexGrew
    | FilesChanged
    | HistoryChanged
    | MarksChanged
    | ResultUsed
)
Send = Callable[[ExplorerMessage], None]
