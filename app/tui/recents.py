"""Noting what the start screen offers next time: searches that led somewhere, and the last place."""

from functools import partial

from codexlens.app.tui.history import PastSearch, SearchHistory, save_last_place
from codexlens.app.tui.lists.search import SearchRequest
from codexlens.app.tui.messages import HistoryChanged, Send
from codexlens.app.tui.state import ListRequest, PreviewPosition
from codexlens.app.tui.workers import SerialWorker
from codexlens.engine import Lens
from codexlens.engine.api.results import Location


class Recents:
    def __init__(self, lens: Lens, writes: SerialWorker, send: Send) -> None:
        self._roots = {project.root for project in lens.projects}
        self._writes = writes
        self._send = send
        self._last_place: Location | None = None

    def note_place(self, here: PreviewPosition | None) -> None:
        """Only a line of a project's own file, as it is on the disk, is worth coming back to."""
        if (
            here
            and here.shows == "source"
            and not here.location.revision
            and here.location.repo in self._roots
        ):
            self._last_place = here.location

    def note_use(self, request: ListRequest, here: PreviewPosition | None) -> None:
        self.note_place(here)
        if isinstance(request, SearchRequest) and here and here.location.repo in self._roots:
            past = PastSearch(request.text, request.mode, here.location.path, max(1, here.location.line))
            add = partial(SearchHistory(here.location.repo).add, past)
            self._writes.run(add, lambda _: self._send(HistoryChanged()))

    def save(self) -> None:
        if self._last_place:
            self._writes.run(partial(save_last_place, self._last_place))
