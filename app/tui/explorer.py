"""The main screen: it lays out the panes and keeps them in step with one another."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from posixpath import dirname
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.notifications import SeverityLevel
from textual.screen import Screen

from codexlens.app.text import printable
from codexlens.app.tui.actions import ACTIONS, LIST_HINTS, PREVIEW_HINTS, bindings
from codexlens.app.tui.handoff import Handoff
from codexlens.app.tui.indexer import Indexer
from codexlens.app.tui.jumps import Jumps
from codexlens.app.tui.keymap import Keymap
from codexlens.app.tui.lanes import Finished, Lane
from codexlens.app.tui.overlays.base import Settled
from codexlens.app.tui.preview.previewer import Previewer
from codexlens.app.tui.results import Results
from codexlens.app.tui.searches import Searches
from codexlens.app.tui.state import Listing, Pane, Place, Request, View
from codexlens.app.tui.widgets.query_bar import QueryBar
from codexlens.app.tui.widgets.rows import Clicked
from codexlens.app.tui.widgets.status import KeyHints, Notices, StatusLine
from codexlens.engine import Lens
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.views import Document

if TYPE_CHECKING:
    from codexlens.app.tui.menus import Menus


class Explorer(Screen[None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = bindings("screen")
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-medium"), (160, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (22, "-tall")]  # noqa: RUF012
    AUTO_FOCUS = "QueryBar"

    def __init__(self, lens: Lens, request: Request, *, pick: bool, allow_broad: bool) -> None:
        super().__init__(id="explorer")
        self.lens = lens
        self.keymap = Keymap(lens.config.keys)
        self.bar = QueryBar(self._filter_values)
        self.notices = Notices()
        self.status = StatusLine()
        self.hints = KeyHints()
        self.results = Results()
        self.previewer: Previewer = Previewer(lens, self.report)
        self.lookups = Lane(self, self.report)
        self.searches: Searches = Searches(self, request)
        self.indexer: Indexer = Indexer(self, allow_broad)
        self.jumps: Jumps = Jumps(self)
        self.handoff: Handoff = Handoff(self, pick)

    @cached_property
    def menus(self) -> "Menus":
        from codexlens.app.tui.menus import Menus

        return Menus(self)

    def compose(self) -> ComposeResult:
        self.show_request()
        self._show_hints()
        yield self.bar
        yield self.notices
        yield Container(*self.results.lists.values(), self.previewer.pane, id="panes")
        yield self.status
        yield self.hints

    def start(self) -> None:
        """Begin the work that waits for the first paint."""
        self.searches.search(self.bar.value)
        self.indexer.ensure()
        for problem in self.keymap.problems:
            self.alert(problem)

    def on_unmount(self) -> None:
        for part in (self.indexer, self.searches, self.previewer, self.lookups, self.handoff):
            part.close()

    @property
    def reading(self) -> bool:
        """Whether keys go to the preview rather than to the query."""
        return self.has_class("-reading")

    @property
    def behind(self) -> bool:
        """Whether the results have yet to catch up with what was typed."""
        return self.searches.waiting or self.bar.value != self.searches.request.query

    @property
    def busy(self) -> bool:
        """Whether any work is under way."""
        parts = (self.searches, self.previewer, self.lookups, self.indexer, self.handoff.writes)
        return self.behind or any(part.busy for part in parts)

    @property
    def view(self) -> View:
        results = self.results
        return View(
            self.searches.request, results.listing, results.selection, self.previewer.position, self.reading
        )

    # Actions

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self.reading and parameters == ("open",))

    def action_perform(self, name: str) -> None:
        ACTIONS[name].run(self)

    def search(self, query: str, mode: str) -> None:
        self.set_reading(False)
        self.searches.search(query, mode)

    def choose(self) -> None:
        row = self.results.current
        if self.searches.error:
            self.alert(self.searches.error)
        elif row and row.search:
            self.search(row.search.query, row.search.mode)
        elif row and row.place.folder and self.previewer.place == row.place:
            self.set_reading(True)
        else:
            self.handoff.open()

    def move(self, steps: int) -> None:
        if self.reading:
            self.previewer.pane.move_lines(steps)
        else:
            self.results.move(steps)
            self._preview_selection()

    def move_page(self, pages: int) -> None:
        self.move(
            pages * (self.previewer.pane.size.height if self.reading else self.results.active_list.page_size)
        )

    def cycle_pane(self, step: int) -> None:
        """Go to the next pane that has something in it. None stands for the preview."""
        if self.searches.error and self.bar.complete():  # Where the query cannot run yet, Tab finishes it.
            return
        panes: list[Pane | None] = [pane for pane, rows in self.results.lists.items() if rows.items]
        if self.results.active not in panes:
            self.set_reading(False)
            return
        panes.append(None)
        pane = panes[(panes.index(None if self.reading else self.results.active) + step) % len(panes)]
        self.set_reading(pane is None)
        if pane:
            self.results.select(pane)
            self._preview_selection()

    def set_reading(self, reading: bool) -> None:
        self.set_class(reading, "-reading")
        self.set_focus(self.previewer.pane if reading else self.bar, scroll_visible=False)
        self._show_hints()

    def escape(self) -> None:
        if self.jumps.behind:
            self.jumps.back()
        elif self.reading:
            self.set_reading(False)
        else:
            self.app.exit()

    def restore(self, view: View) -> None:
        self.searches.resume(view.request)
        self.results.show(view.listing, view.selection)
        self.set_reading(view.reading)
        self.previewer.show(view.position)
        self.show_status()

    def with_document(self, place: Place, then: Callable[[Document], object]) -> None:
        self.lookups.run(partial(self.lens.project_at(place.root).document, place.path), then)

    def refresh_all(self) -> None:
        self.previewer.reload()
        self.searches.refresh()

    def alert(self, message: str, severity: SeverityLevel = "warning") -> None:
        """A toast, for what is too long or too important for the status line."""
        self.notify(printable(message.replace("\n", " ")), severity=severity, timeout=10, markup=False)

    def report(self, error: Exception) -> None:
        expected = isinstance(error, CodexlensError | OSError)
        self.alert(str(error) if expected else f"Unexpected error: {error!r}", "error")

    # Keeping the panes in step

    def show_request(self) -> None:
        request = self.searches.request
        self.status.flash("")
        if self.bar.value != request.query:
            self.bar.set_text(request.query)
        project = self.lens.project
        name = request.repo or f"{project.root.name}/{project.scope}".rstrip("/")
        self.bar.show_project("all repos" if request.repo == "all" else name)
        self.bar.show_modes(request.mode, self.results.listing.mode if request.mode == "auto" else None)

    def show_listing(self, listing: Listing, *, fresh: bool) -> None:
        """Show an answer: to a new request if `fresh`, else a newer one to the same."""
        results = self.results
        before = results.current
        # While a first index grows, the best hit so far is no choice of the user's.
        if fresh or (results.listing.stale_warning and not (results.touched or self.reading)):
            results.show(listing)
        else:
            results.refresh(listing)
        after = results.current
        moved = (before and before.place) != (after and after.place)
        if fresh or (moved and not self.reading):
            self._preview_selection()
        self.show_status()

    def show_status(self) -> None:
        listing, request, marks = self.results.listing, self.searches.request, self.results.marks
        self.bar.show_modes(request.mode, listing.mode)
        self.set_class(listing.mode in ("path", "regex"), "-only-pages")
        self.set_class(listing.mode == "symbol", "-only-symbols")
        stale = listing.stale_warning
        partial_results = stale if self.indexer.running else None
        self.notices.show([*listing.warnings, *([stale] if stale and not partial_results else [])])
        choices = "  ".join(self.bar.completer.choices(request.query))
        error = self.searches.error
        self.status.say(
            (f"{len(marks)} marked" if marks else "", "success"),
            ("" if choices else error or partial_results or listing.note, "warning"),
            ("" if error else listing.summary, "muted"),
            (choices and f"→ {choices}", "keyword"),
        )

    def _preview_selection(self) -> None:
        row = self.results.current
        self.previewer.visit(row.place if row else None, self.results.listing.marker)

    def _show_hints(self) -> None:
        names = [*(PREVIEW_HINTS if self.reading else LIST_HINTS), "help"]
        titles = {"escape": "Back"} | ({"open": "Pick", "edit": "Pick"} if self.handoff.pick else {})
        self.hints.show(
            [
                (key, titles.get(name, ACTIONS[name].title), name)
                for name in names
                if (key := self.keymap.hint(name, reading=self.reading))
                and (name != "repo" or self.lens.members)
            ]
        )

    def _filter_values(self, key: str) -> Iterable[str]:
        if key == "file":
            paths = [row.place.path for row in self.results.rows]
            return dict.fromkeys([*sorted(f"{dirname(path)}/" for path in paths if "/" in path), *paths])
        return self.lens.members if key == "repo" else ()

    # Messages

    def on_finished(self, message: Finished) -> None:
        message.stop()
        message.show()
        self.app.post_message(Settled())

    def on_input_changed(self) -> None:
        if self.bar.value != self.searches.request.query:
            self.searches.search(self.bar.value)

    def on_descendant_focus(self) -> None:
        if self.focused and self.reading != (self.focused is self.previewer.pane):
            self.set_reading(not self.reading)

    def on_clicked(self, click: Clicked) -> None:
        self.set_reading(False)
        self.results.select("pages" if click.rows is self.results.lists["pages"] else "symbols", click.index)
        self._preview_selection()
        if click.chosen:
            self.choose()

    def on_click(self, event: events.Click) -> None:
        if mode := event.style.meta.get("mode"):
            self.search(self.bar.value, mode)
        elif action := event.style.meta.get("action"):
            self.action_perform(action)

    def on_preview_pane_uncoloured(self) -> None:
        self.previewer.colour_visible()

    def on_preview_pane_resized(self) -> None:
        self.previewer.refit()

    def on_preview_pane_followed(self) -> None:
        self.jumps.follow()
