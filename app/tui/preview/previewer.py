"""Loads what the preview shows, off the UI loop. Only the newest request is served."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from codexlens.app.tui.lanes import Lane
from codexlens.app.tui.preview.page import PageSheet
from codexlens.app.tui.preview.pane import PreviewPane
from codexlens.app.tui.preview.sheet import Sheet
from codexlens.app.tui.preview.source import SourceSheet
from codexlens.app.tui.state import Place, Position
from codexlens.engine import Lens
from codexlens.engine.api.answers import Marker
from codexlens.engine.api.errors import CodexlensError

CACHED_FILES = 24


class Previewer:
    def __init__(self, lens: Lens, on_error: Callable[[Exception], object]) -> None:
        self.pane: PreviewPane = PreviewPane()
        self.as_page = False
        self._lens = lens
        self._loading = Lane(self.pane, on_error)
        self._colouring = Lane(self.pane, on_error)
        self._wanted: Position | None = None
        self._source = lru_cache(CACHED_FILES)(self._read_source)

    @property
    def loading(self) -> bool:
        return self._loading.busy

    @property
    def busy(self) -> bool:
        return self._loading.busy or self._colouring.busy

    @property
    def place(self) -> Place | None:
        """Where the user is: what the editor opens and what gets copied."""
        if self._wanted is None:
            return None
        return self._wanted.place if self.loading else self.pane.place or self._wanted.place

    @property
    def position(self) -> Position | None:
        pane = self.pane
        if self._wanted is None or self.loading or pane.centred:
            return self._wanted
        return self._wanted._replace(cursor=pane.cursor, scroll=pane.scroll_offset)

    def visit(self, place: Place | None, marker: Marker) -> None:
        self.show(Position(place, marker, self.as_page) if place else None)

    def show(self, position: Position | None) -> None:
        self._wanted = position
        self._colouring.cancel()
        if position is None:
            self._loading.cancel()
            self.pane.show(Sheet(), None)
            return
        self.as_page = position.as_page
        load = partial(self._load, position, self.pane.width - 3, self.pane.size.height)
        self._loading.run(load, lambda sheet: self.pane.show(sheet, position))

    def toggle_page(self) -> None:
        if position := self.position:
            place = position.place if self.as_page else self.place or position.place
            self.show(Position(place, position.marker, not self.as_page))

    def reload(self) -> None:
        """Show the same place as the files are now."""
        # A new cache, as a load that is under way may still put the old text into this one.
        self._source = lru_cache(CACHED_FILES)(self._read_source)
        if self._wanted:
            self.show(self.position)

    def refit(self) -> None:
        """Lay a page out again for the pane's width. What is still loading may be one."""
        if self.loading or isinstance(self.pane.sheet, PageSheet):
            self.show(self.position)

    def colour_visible(self) -> None:
        lines = self.pane.visible_lines
        colour = partial(self.pane.sheet.colour, lines.start - len(lines), lines.stop + len(lines))
        self._colouring.run(colour, lambda _: self.pane.redraw())

    def close(self) -> None:
        self._loading.close()
        self._colouring.close()

    def _read_source(self, root: Path, path: str) -> SourceSheet:
        return SourceSheet(Place(root, path), self._lens.project_at(root).document(path))

    def _load(self, position: Position, width: int, height: int) -> Sheet:
        place = position.place
        try:
            if position.as_page or place.folder or place.file.is_dir():
                return PageSheet(place, self._lens.project_at(place.root).page(place.path), width)
            sheet = self._source(place.root, place.path)
        except CodexlensError as error:
            return Sheet(place, error.message)
        top = position.scroll.y if position.scroll is not None else max(0, place.line - 1 - height // 2)
        sheet.colour(top, top + height)
        return sheet
