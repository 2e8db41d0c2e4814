"""Fills the preview's gutter from git, for whichever file the preview shows."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

from codexlens.app.tui.preview.gutter import Gutter
from codexlens.app.tui.preview.pane import PreviewPane
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.workers import PartialResults, Workers
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.results import Location

if TYPE_CHECKING:
    from codexlens.engine.api.history import BlameLine, LineStatus

PAUSE_SECONDS = 0.15
"""Git is not asked about a file that only flashes by while the user types."""


class Annotator:
    def __init__(self, projects: ProjectLookup, pane: PreviewPane, workers: Workers) -> None:
        self._projects = projects
        self._pane = pane
        self._changes = workers.add()
        self._blame = workers.add(on_error=self._give_up_blame)
        self._report = workers.on_error
        self._file: Location | None = None

    def annotate(self, file: Location | None, *, blame: bool) -> None:
        """Start on a file, or on the same one anew. None is for what has no gutter."""
        if file and self._projects.is_library(file):
            file = None
        kept = self._pane.annotations if file == self._file else Gutter()
        self._file = file
        self._changes.cancel()
        self._blame.cancel()
        self._pane.show_gutter(kept._replace(blame=(kept.blame or {}) if file and blame else None))
        if file and not file.revision:
            self._changes.stream(partial(self._find_changes, file), self._show_changes)
        if file and blame:
            self._blame.stream(partial(self._find_blame, file), self._show_blame, self._show_blame)

    def _find_changes(self, file: Location, cancel: Event, _: object) -> Mapping[int, LineStatus]:
        with suppress(CodexlensError):  # Outside git, or before the first commit, nothing has changed.
            if not cancel.wait(PAUSE_SECONDS):
                change = self._projects.project(file).diff(file.path, "HEAD", cancel).change
                return change.line_statuses() if change else {}
        return {}

    def _find_blame(
        self, file: Location, cancel: Event, found: Callable[[Sequence[BlameLine]], None]
    ) -> Sequence[BlameLine]:
        lines: PartialResults[BlameLine] = PartialResults(found)
        return self._projects.project(file).blame(file.path, file.revision, cancel, lines.add).lines

    def _show_changes(self, changes: Mapping[int, LineStatus]) -> None:
        self._pane.show_gutter(self._pane.annotations._replace(changes=changes))

    def _show_blame(self, lines: Sequence[BlameLine]) -> None:
        self._pane.show_gutter(self._pane.annotations._replace(blame={each.line: each for each in lines}))

    def _give_up_blame(self, error: Exception) -> None:
        self._pane.show_gutter(self._pane.annotations._replace(blame=None))
        self._report(error)
