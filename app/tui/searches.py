"""Running the current request, and running it again when the index changes."""

from functools import partial
from typing import TYPE_CHECKING

from codexlens.app.tui import listings
from codexlens.app.tui.lanes import Finished, Lane
from codexlens.app.tui.state import Listing, Request
from codexlens.engine import Delivery, LiveSearch, Project
from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.api.errors import CodexlensError, UsageError
from codexlens.engine.api.vocabulary import MODES

if TYPE_CHECKING:
    from codexlens.app.tui.explorer import Explorer


class Searches:
    def __init__(self, explorer: "Explorer", request: Request) -> None:
        self.request = request
        self.waiting = True
        """The lists do not show the answer to `request` yet."""
        self.error = ""
        """Why the query, most likely half typed, cannot run. The lists keep the last answer meanwhile."""
        self._explorer = explorer
        self._live = LiveSearch(explorer.lens.search, self._deliver)
        self._lane = Lane(explorer, self._fail)
        self._number: int | None = None
        self._outdated = False

    @property
    def busy(self) -> bool:
        return self._number is not None or self._lane.busy

    @property
    def projects(self) -> list[Project]:
        """The projects that are being searched."""
        lens, options = self._explorer.lens, SearchOptions(repo=self.request.repo)
        try:
            return lens.covered(self.request.query, options)
        except CodexlensError:  # A half-typed `repo:`.
            return lens.covered("", options)

    def run(self, request: Request) -> None:
        self.request, self.waiting = request, True
        self._explorer.show_request()
        self._submit()

    def search(self, query: str, mode: str | None = None) -> None:
        self.run(Request(query, mode or self.request.mode, self.request.repo))

    def next_mode(self) -> None:
        self.search(self._explorer.bar.value, MODES[(MODES.index(self.request.mode) + 1) % len(MODES)])

    def resume(self, request: Request) -> None:
        """Take up a request whose answer is already shown, and check that it still holds."""
        self.request, self.waiting, self.error = request, False, ""
        self._explorer.show_request()
        self._submit()

    def refresh(self) -> None:
        # Interrupting a search for each change could starve it while the index grows.
        if self.busy:
            self._outdated = True
        else:
            self._submit()

    def close(self) -> None:
        self._live.close()
        self._lane.close()

    def _submit(self) -> None:
        request, self._outdated = self.request, False
        if request.is_search:
            self._lane.cancel()
            limit = listings.LINE_LIMIT if request.mode == "regex" else listings.RESULT_LIMIT
            self._number = self._live.submit(
                request.query, SearchOptions(request.mode, limit, repo=request.repo)
            )
        else:
            self._live.clear()
            self._number = None
            self._lane.run(partial(self._browse, request, self.projects), self._show)

    def _browse(self, request: Request, projects: list[Project]) -> Listing:
        lens = self._explorer.lens
        if request.origin is None:
            return listings.of_overview(projects[0] if len(projects) == 1 else lens.project)
        project = lens.project_at(request.origin.root)
        if request.kind == "uses":
            return listings.of_uses(project, request.query, request.origin)
        return listings.of_related(project, request.origin)

    def _deliver(self, delivery: Delivery) -> None:
        self._explorer.post_message(Finished(partial(self._receive, delivery)))

    def _receive(self, delivery: Delivery) -> None:
        if delivery.number != self._number:
            return
        self._number = None
        answer = delivery.answer
        if answer and answer.files:
            self._explorer.indexer.notice(behind=answer.freshness.stale_warning is not None)
            self._show(listings.of_answer(answer, self.request))
        elif delivery.error:
            self._fail(delivery.error)
        else:
            self._show_no_index()

    def _show_no_index(self) -> None:
        self._explorer.indexer.notice_missing()
        self._show(listings.of_nothing(self._explorer.indexer.excuse))

    def _fail(self, error: Exception) -> None:
        if isinstance(error, UsageError):
            results = self._explorer.results
            kept = results.listing if results.rows else listings.of_nothing(error.message)
            self._show(kept, error.message)
        elif isinstance(error, CodexlensError) and error.code == "no_index":
            self._show_no_index()
        else:
            self._show(listings.of_nothing(str(error) or repr(error)))

    def _show(self, listing: Listing, error: str = "") -> None:
        fresh, self.waiting, self.error = self.waiting, False, error
        self._explorer.show_listing(listing, fresh=fresh and not error)
        if self._outdated:
            self._submit()
