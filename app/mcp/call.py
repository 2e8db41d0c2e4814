"""One tool call: what it may read, made ready, and how it names what it finds."""

import re
import threading
from dataclasses import replace
from pathlib import Path

from codexlens.app.mcp.readiness import Readiness, Waiter
from codexlens.engine import IndexReport, Lens, Project, Roots, SearchOptions
from codexlens.engine.api.answers import Answer


class Call:
    """A tool runs on a thread of its own. `cancel` is set once nobody waits for its answer."""

    def __init__(self, roots: Roots, readiness: Readiness, waiter: Waiter) -> None:
        self.roots = roots
        self.here = [roots.folder]
        self.cancel: threading.Event = waiter.cancel
        self._readiness = readiness
        self._waiter = waiter

    def projects(self, repo: str, target: str = "") -> list[Project]:
        """The projects in which to look for a target, the likeliest first."""
        first, *others = self.roots.projects(repo, target)
        self.make_ready([first, *(project for project in others if project.indexed)])
        return [first, *others]

    def make_ready(self, projects: list[Project]) -> None:
        self._readiness.make_searchable(projects, self._waiter)

    def index(self, project: Project) -> IndexReport:
        return self._readiness.index(project, self._waiter)

    def search(self, lens: Lens, query: str, options: SearchOptions) -> Answer:
        self.make_ready(lens.covered(query, options))
        return lens.search(query, replace(options, libraries=False), self.cancel)

    def address(self, root: Path, name: str) -> str:
        """A path or a symbol_id as it is given out, so that it leads back to the tree that it came from."""
        if root == self.roots.lens.project.root and (
            root == self.roots.folder or not self._is_shadowed(name)
        ):
            return name
        start = root.relative_to(self.roots.folder) if root.is_relative_to(self.roots.folder) else root
        return f"{start.as_posix()}/{name}".removeprefix("./")

    def _is_shadowed(self, name: str) -> bool:
        """A workspace's folder has a file of its own at the path of one of its primary repo's."""
        return bool(name) and (self.roots.folder / name.partition("::")[0]).exists()


def unescaped(text: str) -> str:
    r"""A byte of a file name that is not UTF-8 goes out as `\xff`, and may come back so."""
    return re.sub(r"\\x([89a-f][0-9a-f])", lambda byte: chr(0xDC00 + int(byte[1], 16)), text)
