"""The two lists and the preview: which of them has the keys, and the preview following the selection."""

from textual.containers import Container

from codexlens.app.tui.actions import Handlers
from codexlens.app.tui.lists.pair import ListPair
from codexlens.app.tui.preview.previewer import Previewer
from codexlens.app.tui.state import ExplorerState, ListContent, ListName
from codexlens.app.tui.widgets.query_bar import QueryBar


class Panes(Container):
    def __init__(self, results: ListPair, previewer: Previewer, bar: QueryBar) -> None:
        super().__init__(*results.lists.values(), previewer.pane)
        self._results = results
        self._previewer = previewer
        self._bar = bar

    @property
    def handlers(self) -> Handlers:
        return {
            "down": lambda: self.move(1),
            "up": lambda: self.move(-1),
            "page_down": lambda: self.move(self._page_size),
            "page_up": lambda: self.move(-self._page_size),
            "next_pane": lambda: self._cycle(1),
            "previous_pane": lambda: self._cycle(-1),
            "query": lambda: self.set_reading(False),
            "zoom": lambda: self.toggle_class("-zoomed"),
        }

    @property
    def reading(self) -> bool:
        """Whether keys go to the preview rather than to the query."""
        return self.has_class("-reading")

    @property
    def _page_size(self) -> int:
        return self._previewer.pane.size.height if self.reading else self._results.active_list.page_size

    def set_reading(self, reading: bool) -> None:
        self.set_class(reading, "-reading")
        self.screen.set_focus(self._previewer.pane if reading else self._bar, scroll_visible=False)

    def show(self, content: ListContent, *, is_new: bool) -> None:
        """Show the answer to a request that `is_new`, or else a newer answer to the same."""
        results = self._results
        before = results.current
        # While a first index grows, the best hit so far is no choice of the user's.
        if is_new or (results.content.stale_warning and not (results.touched or self.reading)):
            results.show(content)
        else:
            results.refresh(content)
        after = results.current
        moved = (before and before.location) != (after and after.location)
        if is_new or (moved and not self.reading):
            self._preview_selection()
        self._arrange()

    def restore(self, state: ExplorerState) -> None:
        self._results.show(state.content, state.selection)
        self.set_reading(state.reading)
        self._previewer.show(state.position)
        self._arrange()

    def move(self, steps: int) -> None:
        if self.reading:
            self._previewer.pane.move_lines(steps)
        else:
            self._results.move(steps)
            self._preview_selection()

    def select(self, name: ListName, index: int | None = None) -> None:
        self.set_reading(False)
        self._results.select(name, index)
        self._preview_selection()

    def _cycle(self, step: int) -> None:
        """Go to the next pane that has something in it. None stands for the preview."""
        results = self._results
        names: list[ListName | None] = [name for name, rows in results.lists.items() if rows.items]
        if results.active not in names:
            self.set_reading(False)
            return
        names.append(None)
        if name := names[(names.index(None if self.reading else results.active) + step) % len(names)]:
            self.select(name)
        else:
            self.set_reading(True)

    def _preview_selection(self) -> None:
        self._previewer.visit(self._results.current, self._results.content.highlights)

    def _arrange(self) -> None:
        mode = self._results.content.mode
        self.set_class(mode in ("path", "regex"), "-only-pages")
        self.set_class(mode == "symbol", "-only-symbols")
