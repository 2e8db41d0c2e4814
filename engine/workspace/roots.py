"""The folders that a server was started for. Nothing outside them is read or served."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.project.housekeeping import subfolder_config
from codexlens.engine.project.local import Project
from codexlens.engine.settings.config import Config, load_config
from codexlens.engine.source.git import git_folder, other_worktrees, share_a_repository, top_level
from codexlens.engine.workspace.lens import Lens
from codexlens.engine.workspace.members import ALL_REPOS, Workspace
from codexlens.engine.workspace.targets import find_path


class SearchScope(NamedTuple):
    """A lens, and the `repo` and `path` of the SearchOptions with which to search it."""

    lens: Lens
    repo: str | None = None
    path: str | None = None


class Roots:
    """The server's folder, the workspace that it is or is a member of, and each `--root`, under one lens."""

    def __init__(self, folder: Path | None, extra: Sequence[Path], *, workspace: bool) -> None:
        self._config = config = load_config()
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
        self._further: dict[Path, Project] = {}
        """The worktrees, and the repositories inside a root, that calls have named."""

    def worktrees(self) -> list[Path]:
        """The repositories' other worktrees. They are looked for anew each time, as agents add them."""
        served = [project.root for project in self.lens.projects]
        found = (other for root in served for other in other_worktrees(root) if _is_worktree_of(root, other))
        return [other for other in dict.fromkeys(found) if other not in served]

    def projects(self, repo: str = "", target: str = "") -> list[Project]:
        """Where to look for a path, a symbol_id or a name. A worktree counts only if a call names it."""
        if own := self._project_named(target):
            return [own]
        if repo and repo != ALL_REPOS:
            return [self._member(repo)]
        worktrees = self.worktrees() if self._further else []
        return [
            *self.lens.projects,
            *(each for each in list(self._further.values()) if each.root not in worktrees),
        ]

    def scope(self, repo: str = "", path: str = "") -> SearchScope:
        """What a search covers, given its `repo` and a file or folder. It is never more than the roots."""
        here = Path(os.path.realpath(self.folder / path)) if "\0" not in path else None
        if here == self.folder:
            is_worktree = repo not in ("", ALL_REPOS) and self._member(repo) not in self.lens.projects
            return (
                SearchScope(Lens(self._member(repo))) if is_worktree else SearchScope(self.lens, repo or None)
            )
        found = find_path(path, self.projects(repo, path), [self.folder])
        if found is None:
            raise CodexlensError("not_found", f"No such folder or file: {path}")
        project, inside = found
        return SearchScope(Lens(project), path=inside)

    def close(self) -> None:
        for project in (*self.lens.projects, *self._further.values()):
            project.close()

    def _member(self, repo: str) -> Project:
        """A repo of the workspace by its alias, or a worktree by its folder's name or path."""
        if repo not in self.lens.members:
            folder = Path(os.path.normpath(self.folder / repo))
            for worktree in self.worktrees():
                if repo == worktree.name or folder == worktree:
                    return self._open(worktree)
        return self.lens.member(repo)

    def _project_named(self, target: str) -> Project | None:
        """The worktree, or the repository inside a root, into which a path or the start of an id leads."""
        if "\0" in target or not target:
            return None
        place = Path(os.path.realpath(self.folder / target))
        served, worktrees = [project.root for project in self.lens.projects], self.worktrees()
        for folder in (place, *place.parents):
            if folder in served:
                return None
            is_inside = any(map(folder.is_relative_to, served))
            if folder in worktrees or (is_inside and self._is_own_project(folder)):
                return self._open(folder)
        return None

    def _is_own_project(self, folder: Path) -> bool:
        return os.path.isdir(folder) and (
            git_folder(folder) is not None or Project(folder, self._config).indexed
        )

    def _open(self, root: Path) -> Project:
        return self._further.get(root) or self._further.setdefault(root, _exactly(root, self._config))


def _is_worktree_of(root: Path, other: Path) -> bool:
    """Git's record of a worktree could name any folder, so that folder has to point back."""
    top, other_top = top_level(root), top_level(other)
    return top is not None and other_top is not None and share_a_repository(top, other_top)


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
