"""The two lists and the preview: their sizes, which has the keys, and the preview following the selection."""

from textual.containers import Container

from codexlens.app.tui.actions import Handlers
from codexlens.app.tui.layout import (
    MEDIUM_WIDTH,
    TALL_HEIGHT,
    WIDE_WIDTH,
    ListHeights,
    docked_symbols_height,
    stacked_heights,
)
from codexlens.app.tui.lists.pair import ListPair
from codexlens.app.tui.preview.previewer import Previewer
from codexlens.app.tui.state import ExplorerState, ListContent, ListName, ListRequest, PreviewPosition
from codexlens.app.tui.widgets.query_bar import QueryBar


class Panes(Container):
    def __init__(self, results: ListPair, previewer: Previewer, bar: QueryBar) -> None:
        super().__init__(*results.lists.values(), previewer.pane)
        self.results = results
        self.previewer = previewer
        self.handlers: Handlers = {
            "down": lambda: self.move(1),
            "up": lambda: self.move(-1),
            "page_down": lambda: self.move(self._page_size),
            "page_up": lambda: self.move(-self._page_size),
            "preview": lambda: self.set_reading(not self.reading and previewer.here is not None),
            "other_list": self._select_other_list,
            "next_pane": lambda: self._cycle(1),
            "previous_pane": lambda: self._cycle(-1),
            "query": lambda: self.set_reading(False),
            "zoom": self._zoom,
        }
        self._bar = bar

    @property
    def reading(self) -> bool:
        """Whether keys go to the preview rather than to the query."""
        return self.has_class("-reading")

    @property
    def _page_size(self) -> int:
        return self.previewer.pane.size.height if self.reading else self.results.active_list.page_size

    def state(self, request: ListRequest) -> ExplorerState:
        results, previewer = self.results, self.previewer
        label = previewer.label if self.reading else request.label
        return ExplorerState(
            request, results.content, results.selection, previewer.position, self.reading, label
        )

    def restore(self, state: ExplorerState) -> None:
        self.results.show(state.content, state.selection)
        self.set_reading(state.reading)
        self.previewer.show(state.position)

    def set_reading(self, reading: bool) -> None:
        self.set_class(reading, "-reading")
        self.screen.set_focus(self.previewer.pane if reading else self._bar, scroll_visible=False)
        self._arrange()

    def read(self, position: PreviewPosition) -> None:
        self.previewer.show(position)
        self.set_reading(True)

    def start_list(self) -> None:
        self.previewer.as_page = False
        self.set_reading(False)

    def show(self, content: ListContent, *, is_new: bool) -> None:
        """Show the answer to a request that `is_new`, or else a newer answer to the same."""
        results = self.results
        before = results.current
        # While a list or a first index grows, the best hit so far is no choice of the user's.
        is_growing = results.content.is_partial or results.content.stale_warning
        if is_new or (is_growing and not (results.touched or self.reading)):
            results.show(content)
        else:
            results.refresh(content)
        after = results.current
        moved = (before and before.location) != (after and after.location)
        if is_new or (moved and not self.reading):
            self._preview_selection()
        self._arrange()

    def move(self, steps: int) -> None:
        if self.reading:
            self.previewer.pane.move_lines(steps)
        else:
            self.results.move(steps)
            self._preview_selection()
            self._arrange()

    def select(self, name: ListName, index: int | None = None) -> None:
        self.results.select(name, index)
        self.set_reading(False)
        self._preview_selection()

    def _select_other_list(self) -> None:
        other: ListName = "symbols" if self.results.active == "pages" else "pages"
        if self.results.lists[other].items:
            self.select(other)
        else:
            self.set_reading(False)

    def _cycle(self, step: int) -> None:
        """Go to the next pane that has something in it. None stands for the preview."""
        results = self.results
        names: list[ListName | None] = [name for name, rows in results.lists.items() if rows.items]
        if results.active not in names:
            self.set_reading(False)
            return
        names.append(None)
        if name := names[(names.index(None if self.reading else results.active) + step) % len(names)]:
            self.select(name)
        else:
            self.set_reading(True)

    def _zoom(self) -> None:
        self.toggle_class("-zoomed")
        self._arrange()

    def _preview_selection(self) -> None:
        self.previewer.visit(self.results.current, self.results.content.highlights)

    def _arrange(self) -> None:
        """Size the lists. The stylesheet places the panes."""
        results, (width, room) = self.results, self.size
        pages, symbols = results.lists["pages"], results.lists["symbols"]
        only = results.content.only
        self.set_class(only == "pages", "-only-pages")
        self.set_class(only == "symbols", "-only-symbols")
        frame = 1 if width < MEDIUM_WIDTH else 2
        needs = ListHeights(
            0 if only == "symbols" else frame + pages.lines_needed,
            0 if only == "pages" else frame + symbols.lines_needed,
        )
        is_short = width < MEDIUM_WIDTH and self.screen.size.height < TALL_HEIGHT
        lists_fill_height = width >= WIDE_WIDTH or is_short or self.has_class("-zoomed")
        if lists_fill_height:
            heights = stacked_heights(needs, room, results.active, frame)
            pages.styles.height, symbols.styles.height = "1fr", heights.symbols if needs.pages else "1fr"
        elif width < MEDIUM_WIDTH:
            heights = stacked_heights(needs, room // 2 if results.rows else room - 2, results.active, frame)
            pages.styles.height, symbols.styles.height = heights
        else:
            active = None if self.reading else results.active
            pages.styles.height, symbols.styles.height = (
                "1fr",
                docked_symbols_height(needs, room, active, frame),
            )

    def on_resize(self) -> None:
        self._arrange()
