"""The engine's front door: the project at a folder, and the workspace around it."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Self

from codexlens.engine.api.answers import Answer, SearchOptions
from codexlens.engine.api.errors import CodexlensError, UsageError
from codexlens.engine.project.local import Project
from codexlens.engine.search.query.parsing import parse_query
from codexlens.engine.settings.config import Config, load_config
from codexlens.engine.workspace.members import ALL_REPOS, Workspace, find_workspace, unknown_alias

_DEFAULTS = SearchOptions()


class Lens:
    """Searches `project`, or those `members` of its workspace that a query asks for."""

    def __init__(self, project: Project, workspace: Workspace | None = None, *, whole: bool = False) -> None:
        """With `whole`, indexing covers every member and not just `project`."""
        self.config = project.config
        self.project = project
        self.workspace = workspace
        self.members = {
            alias: project if root == project.root else Project(root, self.config)
            for alias, root in (workspace.usable if workspace else {}).items()
        }
        self.to_index = list(self.members.values()) if whole else [project]
        self._on_change: Callable[[], None] | None = None
        self._followed: set[Path] = set()
        self._lock = threading.Lock()

    @classmethod
    def open(
        cls, path: str | Path | None = None, *, workspace: bool = True, config: Config | None = None
    ) -> Self:
        """Look upwards from `path`, or from the current folder. A `path` below the root narrows searches."""
        config = config or load_config()
        path = None if path is None else Path(os.path.expanduser(path))
        found = Project.find(path, config)
        start = Path(os.path.realpath(path or "."))
        around = find_workspace(start) if workspace else None
        if around is None:
            return cls(found)

        roots = around.usable
        if start == around.folder and roots:
            primary = roots.get(around.primary or "", next(iter(roots.values())))
            return cls(Project(primary, config), around, whole=True)
        # A member need not be indexed or a git top level, so the upward search can miss it.
        member = next((folder for folder in (start, *start.parents) if folder in roots.values()), None)
        if member is None or member == found.root or (found.root.is_relative_to(member) and found.indexed):
            return cls(found, around)
        scope = start.relative_to(member).as_posix() if path and start != member else ""
        return cls(Project(member, config, scope), around)

    @property
    def projects(self) -> list[Project]:
        """Every project within reach, the default one first."""
        return [self.project, *(member for member in self.members.values() if member is not self.project)]

    def member(self, alias: str | None) -> Project:
        """The project with that alias, or the default one for None."""
        if alias is None:
            return self.project
        if self.workspace and alias in self.workspace.left_out:
            raise CodexlensError("repo_left_out", self.workspace.left_out[alias])
        if alias not in self.members:
            raise unknown_alias(alias, self.workspace)
        return self.members[alias]

    def project_at(self, root: Path) -> Project:
        """The project that a hit's `root` stands for."""
        return {project.root: project for project in self.projects}[root]

    def covered(self, query: str, options: SearchOptions) -> list[Project]:
        """The projects that a search would ask."""
        return self._projects_named(self._aliases(query, options))

    def search(
        self, query: str, options: SearchOptions = _DEFAULTS, cancel: threading.Event | None = None
    ) -> Answer:
        """Search the repos that `repo:` or `options.repo` names, else the default project."""
        aliases = self._aliases(query, options)
        projects = self._projects_named(aliases)
        if self._followed:
            for project in projects:
                self._follow(project)
        if not (self.workspace and aliases) or (len(aliases) == 1 and options.repo != ALL_REPOS):
            return projects[0].search(query, options, cancel)

        from codexlens.engine.workspace.federation import search_repos

        return search_repos(self.workspace, dict(zip(aliases, projects, strict=True)), query, options, cancel)

    def follow(self, on_change: Callable[[], None] | None = None) -> None:
        """Keep up with edits: in the default project from now, and in a member from its first search."""
        self._on_change = on_change
        self._follow(self.project)

    def close(self) -> None:
        for project in self.projects:
            project.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _follow(self, project: Project) -> None:
        with self._lock:
            if project.root not in self._followed:
                project.follow(self._on_change)
                self._followed.add(project.root)

    def _projects_named(self, aliases: list[str]) -> list[Project]:
        return [self.member(alias) for alias in aliases] or [self.project]

    def _aliases(self, query: str, options: SearchOptions) -> list[str]:
        """The members that a search names. Empty means the default project."""
        parsed = parse_query(query, regex=options.mode == "regex")
        filters = [f for f in parsed.filters if f.key == "repo"]
        if parsed.is_long:  # A pasted text may well say `repo:` of something else.
            filters = [
                f
                for f in filters
                if f.value == ALL_REPOS or (self.workspace and f.value in self.workspace.repos)
            ]
        wanted = [f.value for f in filters if not f.negated] or ([options.repo] if options.repo else [])
        unwanted = [f.value for f in filters if f.negated]
        for alias in (*wanted, *unwanted):
            if alias != ALL_REPOS and not (self.workspace and alias in self.workspace.repos):
                raise unknown_alias(alias, self.workspace)
        if ALL_REPOS in wanted or (unwanted and not wanted):
            wanted = list(self.members)
        aliases = [alias for alias in dict.fromkeys(wanted) if alias not in unwanted]
        if wanted and not aliases:
            raise UsageError("bad_value", "The repo: filters leave no repo to search.")
        return aliases
