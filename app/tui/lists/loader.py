"""Running the current request, and running it again when the index changes."""

from functools import partial

from codexlens.app.tui.lists.search import SearchRequest
from codexlens.app.tui.messages import IndexMissing, ListLoaded, ListRefused, Send
from codexlens.app.tui.state import ListContent, ListRequest, ListSection
from codexlens.app.tui.workers import Workers
from codexlens.engine import Delivery, Lens, LiveSearch, Project
from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.api.errors import CodexlensError, UsageError


def message_content(message: str) -> ListContent:
    return ListContent(ListSection("Pages", empty_message=message))


class ListLoader:
    """A search goes through the engine's LiveSearch, and any other list through a worker of its own."""

    def __init__(self, lens: Lens, request: ListRequest, workers: Workers, send: Send) -> None:
        self.request = request
        self.waiting = True
        """The lists do not show the answer to `request` yet."""
        self.error = ""
        """Why the query cannot run. The lists keep the last answer meanwhile."""
        self._lens = lens
        self._send = send
        self._live = LiveSearch(lens.search, lambda found: workers.call_on_ui(partial(self._receive, found)))
        self._worker = workers.add()
        self._worker.on_error = self._fail
        self._search_number: int | None = None
        self._outdated = False

    @property
    def busy(self) -> bool:
        return self._search_number is not None or self._worker.busy or self._outdated

    def projects(self) -> list[Project]:
        """The projects that are being searched."""
        options = SearchOptions(repo=self.request.repo)
        try:
            return self._lens.covered(self.request.text, options)
        except CodexlensError:  # A half-typed `repo:`.
            return self._lens.covered("", options)

    def load(self, request: ListRequest, *, shown: bool = False) -> None:
        """Take up a request. If its answer is `shown` already, this checks that it still holds."""
        self.request, self.waiting, self.error = request, not shown, ""
        self._submit()

    def refresh(self) -> None:
        self._outdated = True
        self.catch_up()

    def catch_up(self) -> None:
        """Ask again once the last answer is in. Interrupting for each change could starve a search."""
        if self._outdated and self._search_number is None and not self._worker.busy:
            self._submit()

    def close(self) -> None:
        self._live.close()

    def _submit(self) -> None:
        request, self._outdated = self.request, False
        if isinstance(request, SearchRequest):
            self._worker.cancel()
            self._search_number = self._live.submit(request.text, request.options)
        else:
            self._live.clear()
            self._search_number = None
            self._worker.stream(partial(request.load, self._lens), self._show)

    def _receive(self, delivery: Delivery) -> None:
        if delivery.number != self._search_number or not isinstance(self.request, SearchRequest):
            return
        self._search_number = None
        if delivery.answer and delivery.answer.files:
            self._show(self.request.content(delivery.answer))
        else:
            self._fail(delivery.error or CodexlensError("no_index", "The index holds no files."))

    def _fail(self, error: Exception) -> None:
        if isinstance(error, UsageError):
            self.waiting, self.error = False, error.message
            self._send(ListRefused(error.message))
        elif isinstance(error, CodexlensError) and error.code == "no_index":
            is_new, self.waiting = self.waiting, False
            self._send(IndexMissing(is_new))
        else:
            self._show(message_content(str(error) or repr(error)))

    def _show(self, content: ListContent) -> None:
        is_new, self.waiting, self.error = self.waiting, False, ""
        self._send(ListLoaded(content, is_new))
