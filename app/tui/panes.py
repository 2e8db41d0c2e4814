"""The two lists and the preview: their sizes, which has the keys, and the preview following the selection."""

from textual.containers import Container
from textual.timer import Timer

from codexlens.app.tui.actions import Handlers
from codexlens.app.tui.layout import (
    IDLE_LINES,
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

Heights = tuple[int | str, int | str]
"""Those of Pages and Symbols, in rows or as REST."""
REST = "1fr"
TYPING_PAUSE_SECONDS = 0.4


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
        self._pause: Timer | None = None
        self._heights: Heights | None = None

    @property
    def reading(self) -> bool:
        """Whether keys go to the preview rather than to the query."""
        return self.has_class("-reading")

    @property
    def will_rearrange(self) -> bool:
        return self._pause is not None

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
        self._arrange_after_pause()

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

    def _arrange_after_pause(self) -> None:
        """Keep the panes still while the user types, as long as each list can show its first row."""
        only, lists = self.results.content.only, self.results.lists
        is_squeezed = any(
            rows.items and rows.display and rows.size.height < IDLE_LINES for rows in lists.values()
        )
        is_same_kind = all(self.has_class(f"-only-{name}") == (only == name) for name in lists)
        if is_squeezed or not is_same_kind or not self.results.content.mode:
            self._arrange()
        else:
            self._stop_waiting()
            if self._wanted_heights() != self._heights:
                self._pause = self.set_timer(TYPING_PAUSE_SECONDS, self._arrange)

    def _stop_waiting(self) -> None:
        if self._pause:
            self._pause.stop()
        self._pause = None

    def _arrange(self) -> None:
        """Size the lists. The stylesheet places the panes."""
        self._stop_waiting()
        for name in self.results.lists:
            self.set_class(self.results.content.only == name, f"-only-{name}")
        heights = self._wanted_heights()
        if heights != self._heights:  # Setting a height, even to the same, paints the whole screen.
            pages, symbols = self.results.lists.values()
            pages.styles.height, symbols.styles.height = self._heights = heights

    def _wanted_heights(self) -> Heights:
        results, (width, room), only = self.results, self.size, self.results.content.only
        frame = 1 if width < MEDIUM_WIDTH else 2
        needs = ListHeights(
            0 if only == "symbols" else frame + results.lists["pages"].lines_needed,
            0 if only == "pages" else frame + results.lists["symbols"].lines_needed,
        )
        is_short = width < MEDIUM_WIDTH and self.screen.size.height < TALL_HEIGHT
        lists_fill_height = width >= WIDE_WIDTH or is_short or self.has_class("-zoomed")
        if lists_fill_height:
            return REST, stacked_heights(needs, room, "pages", frame).symbols if needs.pages else REST
        if width < MEDIUM_WIDTH:
            return stacked_heights(needs, room // 2 if results.rows else room - 2, results.active, frame)
        return REST, docked_symbols_height(needs, room, None if self.reading else results.active, frame)

    def on_resize(self) -> None:
        self._arrange()
