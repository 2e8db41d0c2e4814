"""Decides which of a folder's entries are ignored: by git in a work tree, else by the ignore files."""

import os
import stat
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from codexlens.engine.source import git
from codexlens.engine.source.fingerprints import ROOT, parent_of, rule_fingerprint
from codexlens.engine.source.reading import Skipped, read_source

if TYPE_CHECKING:
    from codexlens.engine.source.patterns import Patterns

GIT_IGNORE = ".gitignore"
OWN_IGNORE = ".codexlensignore"
_OTHER_VERSION_CONTROL = frozenset({".hg/", ".svn/", ".bzr/", ".jj/", ".sl/", ".pijul/", "_darcs/"})


class _WorkTree(NamedTuple):
    """A work tree's top, which lies `below` the root by one prefix or `above` it by another."""

    top: Path
    below: str = ""
    above: str = ""


class _Scope(NamedTuple):
    """What governs a folder. Ignore files are innermost first, since that one wins."""

    work_tree: _WorkTree | None = None
    git_ignores: tuple[str, ...] = ()
    own_ignores: tuple[str, ...] = ()


class Ignores:
    """The rules of one project for the length of one walk. Each gets a fingerprint before it is used."""

    def __init__(self, root: Path, known_fingerprints: Mapping[str, int]) -> None:
        self.new_fingerprints: dict[str, int] = {}
        self._root = root
        self._known_fingerprints = known_fingerprints
        self._scopes: dict[str, _Scope] = {}
        self._patterns: dict[str, Patterns] = {}

    def kept(self, names_by_folder: Mapping[str, Sequence[str]]) -> Iterator[str]:
        """Yield the paths of the entries that count. Their folders are taken to count."""
        by_work_tree: dict[_WorkTree | None, list[str]] = defaultdict(list)
        for folder, names in names_by_folder.items():
            scope = self._scope(folder)
            prefix = folder.removeprefix(ROOT)
            for name in names:
                if name in (".git", ".git/") or (name in _OTHER_VERSION_CONTROL and not scope.work_tree):
                    continue
                if not self._matches(scope.own_ignores, prefix + name):
                    by_work_tree[scope.work_tree].append(prefix + name)
        for work_tree, paths in by_work_tree.items():
            ignored = _ask_git(work_tree, paths) if work_tree else None
            if ignored is None:
                ignored = {p for p in paths if self._matches(self._scope(parent_of(p)).git_ignores, p)}
            yield from (path for path in paths if path not in ignored)

    def _scope(self, folder: str) -> _Scope:
        if folder not in self._scopes:
            self._scopes[folder] = self._find_scope(folder)
        return self._scopes[folder]

    def _find_scope(self, folder: str) -> _Scope:
        prefix = folder.removeprefix(ROOT)
        location = f"{self._root}/{prefix}"
        if os.path.lexists(location + ".git") and git.git_folder(Path(location)):
            outer = _Scope() if folder == ROOT else self._scope(parent_of(folder))
            work_tree = self._enter(_WorkTree(Path(location), below=prefix), prefix + ".git", [location])
            scope = _Scope(work_tree, (), outer.own_ignores)  # Git's rules stop at a work tree's top.
        else:
            if os.path.lexists(location + ".git"):
                self._fingerprint(prefix + ".git")  # A clone that has only begun.
            scope = _Scope(self._work_tree_above()) if folder == ROOT else self._scope(parent_of(folder))
        if os.path.lexists(location + GIT_IGNORE):
            self._fingerprint(prefix + GIT_IGNORE)
            work_tree = None if _is_fifo(location + GIT_IGNORE) else scope.work_tree
            scope = _Scope(work_tree, (prefix + GIT_IGNORE, *scope.git_ignores), scope.own_ignores)
        if os.path.lexists(location + OWN_IGNORE):
            self._fingerprint(prefix + OWN_IGNORE)
            scope = scope._replace(own_ignores=(prefix + OWN_IGNORE, *scope.own_ignores))
        return scope

    def _work_tree_above(self) -> _WorkTree | None:
        for depth, folder in enumerate(self._root.parents, 1):
            if git.git_folder(folder):
                between = [str(parent) for parent in self._root.parents[:depth]]
                for parent in between:
                    self._fingerprint(os.path.join(parent, GIT_IGNORE))
                above = self._root.relative_to(folder).as_posix() + "/"
                return self._enter(_WorkTree(folder, above=above), str(folder / ".git"), between)
            self._fingerprint(str(folder / ".git"))
        return None

    def _enter(self, work_tree: _WorkTree, key: str, folders: list[str]) -> _WorkTree | None:
        """Guard a work tree's rules. None if git cannot be used there."""
        files = git.rule_files(work_tree.top)
        for file in files:
            self._fingerprint(file)
        # Git would wait for ever on a FIFO.
        if any(map(_is_fifo, [*files, *(os.path.join(folder, GIT_IGNORE) for folder in folders)])):
            return None
        self._fingerprint(key)
        return work_tree

    def _fingerprint(self, key: str) -> None:
        if key not in self._known_fingerprints and key not in self.new_fingerprints:
            self.new_fingerprints[key] = rule_fingerprint(self._root, key)

    def _matches(self, ignore_files: tuple[str, ...], path: str) -> bool:
        for file in ignore_files:
            verdict = self._patterns_in(file).ignores(path[file.rfind("/") + 1 :])
            if verdict is not None:
                return verdict
        return False

    def _patterns_in(self, file: str) -> "Patterns":
        if file not in self._patterns:
            from codexlens.engine.source.patterns import Patterns

            try:
                self._patterns[file] = Patterns(read_source(self._root, file).text)
            except Skipped:
                self._patterns[file] = Patterns("")
        return self._patterns[file]


def _ask_git(work_tree: _WorkTree, paths: list[str]) -> set[str] | None:
    """Return those of `paths` that git ignores, or None if it will not say."""
    top, below, above = work_tree
    by_git_path = {above + path.removeprefix(below).removesuffix("/"): path for path in paths}
    try:
        return {by_git_path[path] for path in git.ignored(top, list(by_git_path))}
    except git.GitFailed:
        return None


def _is_fifo(file: str) -> bool:
    try:
        return stat.S_ISFIFO(os.stat(file).st_mode)
    except OSError:
        return False
