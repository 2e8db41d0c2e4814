"""Loads what the preview shows, off the UI loop. Only the newest request is served."""

from functools import lru_cache, partial
from pathlib import Path
from posixpath import basename

from codexlens.app.tui.actions import Handlers
from codexlens.app.tui.preview.content import PreviewContent
from codexlens.app.tui.preview.page import PageContent
from codexlens.app.tui.preview.pane import PreviewPane
from codexlens.app.tui.preview.source import SourceContent
from codexlens.app.tui.state import Highlights, ListRow, PreviewPosition
from codexlens.app.tui.workers import Workers
from codexlens.engine import Lens
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.results import Location
from codexlens.engine.api.views import Document

CACHED_FILES = 24


class Previewer:
    def __init__(self, lens: Lens, workers: Workers) -> None:
        self.pane = PreviewPane()
        self.as_page = False
        """Files are shown as their pages."""
        self._lens = lens
        self._loading = workers.add()
        self._colouring = workers.add()
        self._wanted: PreviewPosition | None = None
        self._source = lru_cache(CACHED_FILES)(self._read_source)

    @property
    def handlers(self) -> Handlers:
        pane = self.pane
        return {
            "scroll_down": lambda: pane.scroll_lines(3),
            "scroll_up": lambda: pane.scroll_lines(-3),
            "next_name": lambda: pane.move_names(1),
            "previous_name": lambda: pane.move_names(-1),
            "line_start": lambda: pane.move_along_line(0),
            "line_end": lambda: pane.move_along_line(-1),
            "half_down": lambda: pane.move_lines(pane.size.height // 2),
            "half_up": lambda: pane.move_lines(-(pane.size.height // 2)),
            "next_definition": lambda: pane.move_to_landmark(1),
            "previous_definition": lambda: pane.move_to_landmark(-1),
            "top": lambda: pane.move_to_end(-1),
            "bottom": lambda: pane.move_to_end(1),
            "page": self._toggle_page,
        }

    @property
    def loading(self) -> bool:
        return self._loading.busy

    @property
    def here(self) -> PreviewPosition | None:
        """Where the user is: the cursor's line, or on a page the place that its link leads to."""
        if self._wanted is None or self.loading:
            return self._wanted
        return self.pane.here or self._wanted

    @property
    def location(self) -> Location | None:
        """What the editor opens and what gets copied."""
        return self.here.location if self.here else None

    @property
    def position(self) -> PreviewPosition | None:
        """What it takes to show the same again."""
        pane = self.pane
        if self._wanted is None or self.loading or pane.untouched:
            return self._wanted
        return self._wanted._replace(
            highlights=pane.highlights, cursor=pane.cursor, scroll=pane.scroll_offset
        )

    @property
    def label(self) -> str:
        """What the trail of jumps calls this place: the definition around the cursor, or else the file."""
        crumbs = self.pane.content.crumbs(self.pane.cursor.y) if self.pane.content.numbered else []
        location = self.pane.content.location
        return crumbs[-1] if crumbs else basename(location.path) if location else ""

    def document(self, location: Location) -> Document:
        """The file at a location. This may be slow."""
        return self._source(location.repo, location.path).document

    def visit(self, row: ListRow | None, highlights: Highlights) -> None:
        if row is None:
            self.show(None)
        else:
            shows = "page" if self.as_page and row.shows == "source" else row.shows
            self.show(PreviewPosition(row.location, shows, row.highlights or highlights))

    def show(self, position: PreviewPosition | None) -> None:
        self._wanted = position
        self._colouring.cancel()
        if position is None:
            self._loading.cancel()
            self.pane.show(PreviewContent(), None)
            return
        if position.shows != "folder":
            self.as_page = position.shows == "page"
        load = partial(self._load, position, self.pane.width - 3, self.pane.size.height)
        self._loading.run(load, lambda content: self.pane.show(content, position))

    def reload(self) -> None:
        """Show the same place as the files are now."""
        # A new cache, as a load that is under way may still put the old text into this one.
        self._source = lru_cache(CACHED_FILES)(self._read_source)
        if self._wanted:
            self.show(self.position)

    def refit(self) -> None:
        """Lay a page out again for the pane's width. What is still loading may be one."""
        if self.loading or isinstance(self.pane.content, PageContent):
            self.show(self.position)

    def colour_visible(self) -> None:
        lines = self.pane.visible_lines
        colour = partial(self.pane.content.colour, lines.start - len(lines), lines.stop + len(lines))
        self._colouring.run(colour, lambda _: self.pane.redraw())

    def _toggle_page(self) -> None:
        wanted, here = self._wanted, self.here
        if wanted and wanted.shows == "page":
            self.show(PreviewPosition(wanted.location, "source", wanted.highlights))
        elif wanted and here and wanted.shows == "source":
            self.show(PreviewPosition(here.location, "page", wanted.highlights))

    def _read_source(self, root: Path, path: str) -> SourceContent:
        return SourceContent(Location(root, path), self._lens.project_at(root).document(path))

    def _load(self, position: PreviewPosition, width: int, height: int) -> PreviewContent:
        location = position.location
        try:
            if position.shows != "source":
                return PageContent(location, self._lens.project_at(location.repo).page(location.path), width)
            content = self._source(location.repo, location.path)
        except CodexlensError as error:
            return PreviewContent(location, error.message)
        top = (
            position.scroll.y if position.scroll is not None else content.top_line(location.line - 1, height)
        )
        content.colour(top, top + height)
        return content
