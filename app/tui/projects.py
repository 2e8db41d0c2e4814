"""Which project answers for a location, and the text there: on the disk, in a commit or in a library."""

from dataclasses import replace
from pathlib import Path
from threading import Event

from codexlens.app.tui.line_tracking import moved_line
from codexlens.engine import Lens, Repository
from codexlens.engine.api.results import Location
from codexlens.engine.api.views import Document


class ProjectLookup:
    def __init__(self, lens: Lens) -> None:
        self.lens = lens
        self._projects: dict[Path, Repository] = {project.root: project for project in lens.projects}

    def project(self, location: Location) -> Repository:
        return self._projects[location.repo]

    def add_library(self, root: Path, user: Repository) -> None:
        """A library's files are read through the project that led to it."""
        self._projects.setdefault(root, user)

    def is_library(self, location: Location) -> bool:
        return self.project(location).root != location.repo

    def document(self, location: Location, cancel: Event | None = None) -> Document:
        project = self.project(location)
        if location.revision:
            return project.document_at(location.path, location.revision, cancel)
        return project.document(location.path, location.repo if self.is_library(location) else None)

    def on_disk(self, location: Location) -> Location:
        """Where a line of an old revision is today."""
        if location.revision is None:
            return location
        today = Location(location.repo, location.path)
        then, now = self.document(location).lines, self.document(today).lines
        return replace(today, line=moved_line(then, now, location.line))
