"""Commits as rows, and the history of a definition or a file."""

from dataclasses import dataclass
from threading import Event

from codexlens.app.text import counted
from codexlens.app.tui.lists.narrowing import NarrowableRequest
from codexlens.app.tui.preview.gutter import commit_label
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.state import ListContent, ListRow, ListSection, ShowPartial
from codexlens.app.tui.workers import PartialResults
from codexlens.engine.api.history import Commit, LogEntry
from codexlens.engine.api.results import Location

MAX_COMMITS = 5000


def commit_row(location: Location, commit: Commit) -> ListRow:
    """The preview shows the diff around the location's line. Line 0 leaves it at the message."""
    return ListRow(location, commit.subject, commit_label(commit), shows="commit", opens_in_preview=True)


@dataclass(frozen=True, kw_only=True)
class LogRequest(NarrowableRequest):
    """The commits that changed some `lines` of a file, or without them the file or folder."""

    name: str
    origin: Location
    lines: tuple[int, int] | None = None

    @property
    def label(self) -> str:
        return f"history of {self.name}"

    def load(self, projects: ProjectLookup, cancel: Event, show_partial: ShowPartial) -> ListContent:
        origin = self.origin
        target = f"{origin.path}:{self.lines[0]}-{self.lines[1]}" if self.lines else origin.path or "."
        stream = PartialResults[ListRow](
            lambda rows: show_partial(self._content(rows, truncated=True)._replace(is_partial=True))
        )
        log = projects.project(origin).log(
            target,
            origin.revision,
            cancel,
            lambda entry: stream.add([self._row(entry)]),
            patch=self.lines is not None,
            limit=MAX_COMMITS,
        )
        return self._content(tuple(map(self._row, log.entries)), log.truncated)._replace(
            warnings=log.warnings
        )

    def _content(self, rows: tuple[ListRow, ...], truncated: bool) -> ListContent:
        title, nothing = f"History of {self.name}", f"No commit has changed {self.name} yet."
        return ListContent(
            ListSection(title, rows, nothing, truncated, titled=True, summarised=True),
            only="pages",
            summary=("The newest " if truncated else "") + counted(len(rows), "commit"),
        )

    def _row(self, entry: LogEntry) -> ListRow:
        """It leads to the first of the lines that the commit changed."""
        path = entry.files[0].path if entry.files else self.origin.path
        line = min(entry.files[0].line_statuses(), default=0) if entry.files else 0
        return commit_row(Location(self.origin.repo, path, line, revision=entry.commit.hash), entry.commit)
