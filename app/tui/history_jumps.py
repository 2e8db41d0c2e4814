"""Where the keys for git's history lead: blame, a line's commit, the time before it, logs and the review."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from posixpath import basename
from threading import Event
from typing import TYPE_CHECKING

from codexlens.app.tui.actions import Handlers
from codexlens.app.tui.messages import AskForText, ExplorerMessage, Flash, JumpToList, JumpToPosition, Send
from codexlens.app.tui.preview.diff import DiffContent
from codexlens.app.tui.preview.previewer import Previewer
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.state import DiffTarget, PreviewPosition
from codexlens.app.tui.workers import SerialWorker
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.results import Location

if TYPE_CHECKING:
    from codexlens.engine.api.history import BlameLine


class HistoryJumps:
    def __init__(
        self, projects: ProjectLookup, previewer: Previewer, lookups: SerialWorker, send: Send
    ) -> None:
        self.handlers: Handlers = {
            "blame": self._toggle_blame,
            "commit": lambda: self._from_line(self._commit),
            "blame_before": lambda: self._from_line(self._blame_before),
            "log": self._log,
            "file_log": lambda: self._log(whole_file=True),
            "review": self._review,
            "review_base": lambda: send(AskForText("Review the changes since: ", self._review)),
        }
        self._projects = projects
        self._previewer = previewer
        self._lookups = lookups
        self._send = send

    def _toggle_blame(self) -> None:
        if line := self._line_here():
            if self._previewer.pane.content.numbered:
                self._previewer.toggle_blame()
            else:
                self._send(JumpToPosition(PreviewPosition(line, blame=True)))

    def _from_line(self, find: Callable[[Location, Event], ExplorerMessage]) -> None:
        if line := self._line_here():
            self._lookups.stream(lambda cancel, _: find(line, cancel), self._send)

    def _line_here(self) -> Location | None:
        here = self._previewer.here
        if here is None or here.shows != "source":
            self._send(Flash("Move to a line of a file first."))
        elif self._projects.is_library(here.location):
            self._send(Flash("A library's source has no history here."))
        else:
            return here.location
        return None

    def _blame_of(self, line: Location, cancel: Event) -> BlameLine:
        pane = self._previewer.pane
        if known := (pane.annotations.blame or {}).get(line.line):
            return known
        blame = self._projects.project(line).blame(f"{line.path}:{line.line}", line.revision, cancel)
        if not blame.lines:
            raise CodexlensError("not_found", f"{line.path} is empty.")
        return blame.lines[0]

    def _commit(self, line: Location, cancel: Event) -> ExplorerMessage:
        blamed = self._blame_of(line, cancel)
        if blamed.commit is None:
            return JumpToPosition(PreviewPosition(line, DiffTarget(line.path, "HEAD")))
        origin = blamed.origin or Location(line.repo, "", revision=blamed.commit.hash)
        return JumpToPosition(PreviewPosition(origin, "commit"))

    def _blame_before(self, line: Location, cancel: Event) -> ExplorerMessage:
        """In a commit's diff, go to before that commit. In a file, go to before the line's commit."""
        content, project = self._previewer.pane.content, self._projects.project(line)
        shown_commit = isinstance(content, DiffContent) and content.location and content.location.revision
        if shown_commit and line.revision != shown_commit:  # A removed line is from before it already.
            return JumpToPosition(PreviewPosition(line, blame=True))
        origin = line if shown_commit else self._blame_of(line, cancel).origin
        if origin is None:
            return Flash("This line has no commit to go back from.")
        if before := project.before(origin, cancel):
            return JumpToPosition(PreviewPosition(before, blame=True))
        return Flash(f"There is nothing earlier: that commit added {origin.path}.")

    def _log(self, *, whole_file: bool = False) -> None:
        from codexlens.app.tui.lists.commits import LogRequest

        def request(line: Location, cancel: Event, _: object) -> ExplorerMessage:
            around = [] if whole_file else self._projects.document(line, cancel).enclosing(line.line)
            name = around[-1].name if around else basename(line.path)
            lines = (around[-1].start_line, around[-1].end_line) if around else None
            return JumpToList(LogRequest(name=name, origin=line, lines=lines))

        here = self._previewer.here
        if here and here.shows in ("folder", "page"):
            name = basename(here.location.path) or here.location.repo.name
            self._send(JumpToList(LogRequest(name=name, origin=replace(here.location, line=1))))
        elif line := self._line_here():
            self._lookups.stream(partial(request, line), self._send)

    def _review(self, base: str = "") -> None:
        from codexlens.app.tui.lists.review import ReviewRequest

        here = self._previewer.location
        project = self._projects.project(here) if here else self._projects.lens.project
        self._send(JumpToList(ReviewRequest(root=project.root, base=base.strip() or None)))
