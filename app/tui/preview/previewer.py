"""Loads what the preview shows, off the UI loop. Only the newest request is served."""

from dataclasses import replace
from functools import lru_cache, partial
from posixpath import basename
from threading import Event

from codexlens.app.tui.actions import Handlers
from codexlens.app.tui.preview.annotator import Annotator
from codexlens.app.tui.preview.content import PreviewContent
from codexlens.app.tui.preview.diff import change_content, commit_content
from codexlens.app.tui.preview.page import PageContent
from codexlens.app.tui.preview.pane import PreviewPane
from codexlens.app.tui.preview.source import SourceContent
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.state import DiffTarget, Highlights, ListRow, PreviewPosition
from codexlens.app.tui.workers import Workers
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.results import Location

CACHED_FILES = 24


class Previewer:
    def __init__(self, projects: ProjectLookup, workers: Workers) -> None:
        self.pane = PreviewPane()
        self.as_page = False
        """Files are shown as their pages."""
        self._projects = projects
        self._annotator = Annotator(projects, self.pane, workers)
        self._loading = workers.add()
        self._colouring = workers.add()
        self._wanted: PreviewPosition | None = None
        self._has_arrived = False
        """The pane shows what is wanted, though a newer text of it may be loading."""
        self._laid_out_for = 0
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
        if self._wanted is None or not self._has_arrived:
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
        if self._wanted is None or not self._has_arrived:
            return self._wanted
        marked = self._wanted._replace(highlights=pane.highlights)
        return marked if pane.untouched else marked._replace(cursor=pane.cursor, scroll=pane.scroll_offset)

    @property
    def label(self) -> str:
        """What the trail of jumps calls this place: the definition around the cursor, or else the file."""
        content = self.pane.content
        path, names = content.title(self.pane.cursor.y)
        label = names[-1] if names and not isinstance(content, PageContent) else basename(path)
        revision = content.numbered and content.location and content.location.revision
        return f"{label} @ {revision[:7]}" if revision and names else label

    def shows(self, row: ListRow) -> bool:
        return self._wanted is not None and self._wanted.location == row.location

    def toggle_blame(self) -> None:
        if self._wanted:
            self._wanted = self._wanted._replace(blame=self.pane.annotations.blame is None)
            self._annotator.annotate(self.pane.content.location, blame=self._wanted.blame)

    def visit(self, row: ListRow | None, highlights: Highlights) -> None:
        if row is None:
            self.show(None)
        else:
            shows = "page" if self.as_page and row.shows == "source" else row.shows
            self.show(PreviewPosition(row.location, shows, row.highlights or highlights))

    def show(self, position: PreviewPosition | None) -> None:
        self._wanted, self._has_arrived = position, False
        self._colouring.cancel()
        if position is None:
            self._loading.cancel()
            self._annotator.annotate(None, blame=False)
            self.pane.show(PreviewContent(), None)
            return
        if position.shows in ("source", "page"):
            self.as_page = position.shows == "page"
        self._start_loading(position)

    def reload(self) -> None:
        """Show the same place as the files are now."""
        # A new cache, as a load that is under way may still put the old text into this one.
        self._source = lru_cache(CACHED_FILES)(self._read_source)
        if (position := self.position) and not position.location.revision:
            self._start_loading(position)

    def refit(self) -> None:
        """Lay a page or a commit's message out again for the pane's width."""
        position, is_resized = self.position, self._laid_out_for != self.pane.width
        if position and is_resized and position.shows in ("page", "folder", "commit"):
            self._start_loading(position)

    def colour_visible(self) -> None:
        lines = self.pane.visible_lines
        colour = partial(self.pane.content.colour, lines.start - len(lines), lines.stop + len(lines))
        self._colouring.run(colour, lambda _: self.pane.redraw())

    def _toggle_page(self) -> None:
        wanted, here = self._wanted, self.here
        if wanted and wanted.shows == "page":
            self.show(PreviewPosition(wanted.location, "source", wanted.highlights))
        elif wanted and here and wanted.shows == "source":
            has_page = not (here.location.revision or self._projects.is_library(here.location))
            if has_page:
                self.show(PreviewPosition(here.location, "page", wanted.highlights))

    def _start_loading(self, position: PreviewPosition) -> None:
        self._laid_out_for = self.pane.width
        load = partial(self._load, position, self.pane.width - 3, self.pane.size.height)
        self._loading.stream(load, self._arrive)

    def _arrive(self, content: PreviewContent) -> None:
        position = self.position  # As it is now, for the user may have moved during a reload.
        self._has_arrived = True
        blame = position is not None and position.blame
        self._annotator.annotate(content.location if content.numbered else None, blame=blame)
        self.pane.show(content, position)

    def _read_source(self, file: Location) -> SourceContent:
        """A file on show that has not changed keeps its content, and so its colours and count of matches."""
        document, shown = self._projects.document(file), self.pane.content
        if isinstance(shown, SourceContent) and shown.location == file and shown.document == document:
            return shown
        return SourceContent(file, document, is_library=self._projects.is_library(file))

    def _load(
        self, position: PreviewPosition, width: int, height: int, cancel: Event, _: object
    ) -> PreviewContent:
        location, project = position.location, self._projects.project(position.location)
        try:
            match position.shows:
                case "source":
                    content = self._source(replace(location, line=1, column=None))
                case "page" | "folder":
                    return PageContent(location, project.page(location.path), width)
                case "nothing":
                    return PreviewContent(
                        location, "Its source is not in the project or an installed library."
                    )
                case "commit":
                    details = project.commit(location.revision or "HEAD", cancel, near=location.path)
                    return commit_content(location, details, width, self._source)
                case DiffTarget(target, base):
                    return change_content(location, project.diff(target, base, cancel), self._source)
        except CodexlensError as error:
            return PreviewContent(location, error.message)
        arrival = location.line - 1
        top = position.scroll.y if position.scroll is not None else content.top_line(arrival, height)
        content.colour(top, top + height)
        return content
