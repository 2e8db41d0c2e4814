"""Running the current request, and running it again when the index changes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from threading import Event

from codexlens.app.tui.lists.narrowing import NarrowableRequest
from codexlens.app.tui.lists.search import SearchRequest
from codexlens.app.tui.messages import IndexMissing, ListLoaded, ListRefused, Send
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.state import ListContent, ListRequest, ListSection
from codexlens.app.tui.workers import Workers
from codexlens.engine import Delivery, LiveSearch, Project
from codexlens.engine.api.answers import Answer, SearchOptions
from codexlens.engine.api.errors import CodexlensError, UsageError

SECOND_PASS_PAUSE_SECONDS = 0.3


def message_content(message: str) -> ListContent:
    return ListContent(ListSection("Pages", empty_message=message))


class ListLoader:
    """A search goes through the engine's LiveSearch, and any other list through a worker of its own."""

    def __init__(
        self,
        projects: ProjectLookup,
        request: ListRequest,
        may_reorder: Callable[[], bool],
        workers: Workers,
        send: Send,
    ) -> None:
        self.request = request
        self.waiting = True
        """The lists do not show the answer to `request` yet."""
        self.error = ""
        """Why the query cannot run. The lists keep the last answer meanwhile."""
        self._projects = projects
        self._lens = lens = projects.lens
        self._may_reorder = may_reorder
        self._send = send
        self._live = LiveSearch(lens.search, lambda found: workers.call_on_ui(partial(self._receive, found)))
        self._worker = workers.add(on_error=self._fail)
        self._second_pass = workers.add()
        self._search_number: int | None = None
        self._unnarrowed: ListContent | None = None
        self._is_new = True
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

    def load(self, request: ListRequest, *, keep_selection: bool = False) -> None:
        self.request, self.waiting, self._is_new, self._unnarrowed = request, True, not keep_selection, None
        self._submit()

    def narrow(self, request: NarrowableRequest) -> None:
        """Show other rows of the answer that is there already, or on its way."""
        self.request, self._is_new, self.waiting = request, True, True
        if self._unnarrowed:
            self._show(self._unnarrowed)

    def resume(self, request: ListRequest) -> None:
        """Take up a request whose answer is shown already, and check that it still holds."""
        self.load(request.renewed(), keep_selection=True)
        self.waiting, self.error = False, ""

    def refresh(self) -> None:
        self._outdated = True
        self.catch_up()

    def catch_up(self) -> None:
        """Ask again once the last answer is in. Interrupting for each change could starve a search."""
        if self._outdated and self._search_number is None and not self._worker.busy:
            self.request = self.request.renewed()
            self._submit()

    def close(self) -> None:
        self._live.close()

    def _submit(self) -> None:
        request, self._outdated = self.request, False
        self._second_pass.cancel()
        if isinstance(request, SearchRequest):
            self._worker.cancel()
            self._search_number = self._live.submit(request.text, request.options)
        else:
            self._live.clear()
            self._search_number = None
            # A part of a newer answer would only shorten the list that is shown.
            show_partial = self._show if self._is_new else lambda _: None
            self._worker.stream(partial(request.load, self._projects), self._show, show_partial)

    def _receive(self, delivery: Delivery) -> None:
        request, answer = self.request, delivery.answer
        if delivery.number != self._search_number or not isinstance(request, SearchRequest):
            return
        self._search_number = None
        if not (answer and answer.files):
            self._fail(delivery.error or CodexlensError("no_index", "The index holds no files."))
            return
        for frame in answer.frames:
            if frame.is_library and frame.location:
                user = self._lens.member(frame.repo) if frame.repo else self.projects()[0]
                self._projects.add_library(frame.location.repo, user)
        self._show(request.content(answer))
        if answer.second_pass == "available" and self._may_reorder():
            self._rerank(replace(request, deep=True))

    def _rerank(self, request: SearchRequest) -> None:
        """Run the second pass after a pause. Its order is shown only if the user has chosen nothing yet."""

        def search(cancel: Event, _: object) -> Answer | None:
            if cancel.wait(SECOND_PASS_PAUSE_SECONDS):
                return None
            return self._lens.search(request.text, request.options, cancel)

        def show(answer: Answer | None) -> None:
            if answer and self._may_reorder():
                self.request, self._is_new = request, True
                self._show(request.content(answer))

        self._second_pass.stream(search, show)

    def _fail(self, error: Exception) -> None:
        if isinstance(error, UsageError) and isinstance(self.request, SearchRequest):
            self.waiting, self.error = False, error.message
            self._send(ListRefused(error.message))
        elif isinstance(error, CodexlensError) and error.code == "no_index":
            is_new, self._is_new, self.waiting = self._is_new, False, False
            self._send(IndexMissing(is_new))
        else:
            self._show(message_content(str(error) or repr(error)))

    def _show(self, content: ListContent) -> None:
        is_new, self._is_new, self.waiting, self.error = self._is_new, False, False, ""
        if isinstance(self.request, NarrowableRequest):
            self._unnarrowed, content = content, self.request.narrow(content)
        self._send(ListLoaded(content, is_new))
