"""The folders that a server was started for. Nothing outside them is read or served."""

import os
from collections.abc import Sequence
from pathlib import Path

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.project.housekeeping import subfolder_config
from codexlens.engine.project.local import Project
from codexlens.engine.settings.config import Config, load_config
from codexlens.engine.source.git import top_level
from codexlens.engine.workspace.lens import Lens
from codexlens.engine.workspace.members import ALL_REPOS, Workspace
from codexlens.engine.workspace.targets import find_path


class Roots:
    """The server's folder, the workspace that it is or is a member of, and each `--root`, under one lens."""

    def __init__(self, folder: Path | None, extra: Sequence[Path], *, workspace: bool) -> None:
        config = load_config()
        own, *others = (_exactly(path, config) for path in (folder or Path(), *extra))
        # Clients often start a server in the home folder or in /, and then only --root says what is meant.
        if own.broad and others and not folder:
            own = others.pop(0)
        self.folder = own.root
        self.warning: str | None = None
        """Why the workspace around the folder is not served."""
        try:
            self.lens = (workspace and _workspace_of(own.root, config)) or Lens(own)
        except CodexlensError as error:
            self.lens, self.warning = Lens(own), f"Serving {own.root} alone. {error}"
        if others:
            self.lens = _widened(self.lens, others)
        self._nested: dict[Path, Project] = {}

    def projects(self, repo: str | None = None) -> list[Project]:
        """Where a path or a symbol_id may point."""
        if repo and repo != ALL_REPOS:
            return [self.lens.member(repo)]
        return [*self.lens.projects, *self._nested.values()]

    def lens_at(self, path: str | None) -> tuple[Lens, str | None]:
        """What a call that names a folder covers, and that folder in it. It is never more than a root."""
        if not path or (os.path.isdir(self.folder / path) and self.folder.samefile(self.folder / path)):
            return self.lens, None
        found = find_path(path, self.lens.projects, [self.folder])
        if found is None:
            raise CodexlensError("not_found", f"No such folder: {path}")
        project, scope = found
        nearest = Project.find(project.root / scope, project.config)
        is_root = nearest.indexed or top_level(nearest.root) == nearest.root
        if is_root and project.root in nearest.root.parents:
            project = self._nested.setdefault(nearest.root, Project(nearest.root, nearest.config))
            scope = nearest.scope
        return Lens(project), scope

    def close(self) -> None:
        for project in self.projects():
            project.close()


def _exactly(folder: Path, config: Config) -> Project:
    """The folder as a project of its own, even where it is only part of one."""
    found = Project.find(folder, config)
    return Project(folder, subfolder_config(config)) if found.scope else found


def _workspace_of(root: Path, config: Config) -> Lens | None:
    lens = Lens.open(root, config=config)
    belongs = (
        lens.workspace and lens.members and root in (lens.workspace.folder, *lens.workspace.repos.values())
    )
    return lens if belongs else None


def _widened(lens: Lens, others: Sequence[Project]) -> Lens:
    """Make further roots members of the workspace, each under its folder's name."""
    members = dict(lens.members)
    for project in (lens.project, *others):
        if all(member.root != project.root for member in members.values()):
            names = (project.root.name, *(f"{project.root.name}-{n}" for n in range(2, len(members) + 3)))
            members[next(name for name in names if name not in (*members, ALL_REPOS))] = project
    workspace = lens.workspace or Workspace(lens.project.root, {}, None, {})
    left_out = {alias: reason for alias, reason in workspace.left_out.items() if alias not in members}
    repos = {**workspace.repos, **{alias: member.root for alias, member in members.items()}}
    widened = Lens(lens.project, workspace._replace(repos=repos, left_out=left_out))
    widened.members = members
    widened.to_index = widened.projects
    return widened
