"""Finds the ignore files and the work tree that govern each folder of a project.

A *location* here is an absolute path with forward slashes. A folder's ends in one.
"""

import os
import stat
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.source.fingerprints import GIT_FAILED, ROOT, parent_of, rule_fingerprint
from codexlens.engine.source.git import git_folder, top_level
from codexlens.engine.source.git_excludes import exclude_files

GIT_IGNORE = ".gitignore"
OWN_IGNORE = ".codexlensignore"


class RuleFile(NamedTuple):
    """The locations of a file of ignore patterns and of the folder that they are relative to."""

    location: str
    base: str


class WorkTree(NamedTuple):
    """The location of a git work tree, and the key of its fingerprint."""

    top: str
    key: str


class FolderRules(NamedTuple):
    """What governs a folder's entries. Of several rule files, the first one that matches decides."""

    work_tree: WorkTree | None = None
    git_files: tuple[RuleFile, ...] = ()
    own_files: tuple[RuleFile, ...] = ()
    git_would_hang: bool = False
    """One of git's files is a FIFO, on which it would wait for ever."""
    has_linked_gitignore: bool = False
    """Git does not read a `.gitignore` that is a link."""


class RuleFinder:
    """Finds one project's rules, for the length of one walk. Each gets a fingerprint before it is used."""

    def __init__(self, root: Path, known_fingerprints: Mapping[str, int] | None) -> None:
        """Without `known_fingerprints`, no fingerprints are taken."""
        self.new_fingerprints: dict[str, int] = {}
        self.root_location = folder_location(root)
        self._root = root
        self._known_fingerprints = known_fingerprints
        self._rules: dict[str, FolderRules] = {}

    def rules_of(self, folder: str) -> FolderRules:
        """Return the rules for the entries of the folder with this key."""
        if folder not in self._rules:
            outer = self._rules_above_root() if folder == ROOT else self.rules_of(parent_of(folder))
            rules = self._rules[folder] = self._enter(outer, self.root_location + folder.removeprefix(ROOT))
            if rules.work_tree and not rules.git_would_hang:
                self._fingerprint(rules.work_tree.key)
        return self._rules[folder]

    def note_git_failure(self, work_tree: WorkTree) -> None:
        """Have the project listed again once git works."""
        if self._known_fingerprints is not None and self._known_fingerprints.get(work_tree.key) != GIT_FAILED:
            self.new_fingerprints[work_tree.key] = GIT_FAILED

    def _rules_above_root(self) -> FolderRules:
        """Collect the `.codexlensignore` files around the root, and git's rules from its top down."""
        top = top_level(self._root)
        rules = FolderRules()
        for folder in reversed(self._root.parents):
            if top is None:
                self._fingerprint(str(folder / ".git"))  # It may yet become a work tree.
            if top is not None and folder.is_relative_to(top):
                rules = self._enter(rules, folder_location(folder))
            else:
                rules = self._with_own_ignore(rules, folder_location(folder))
        return rules

    def _enter(self, rules: FolderRules, folder: str) -> FolderRules:
        """Add what the folder at this location has to the rules of its parent."""
        has_git = os.path.lexists(folder + ".git")
        if has_git and git_folder(Path(folder)):
            rules = self._rules_at_top(folder)._replace(own_files=rules.own_files)
        elif has_git:
            self._fingerprint(self._key(folder + ".git"))  # It may be a clone that has only begun.
        if self._has(folder, GIT_IGNORE):
            file = folder + GIT_IGNORE
            rules = rules._replace(
                git_files=(RuleFile(file, folder), *rules.git_files),
                git_would_hang=rules.git_would_hang or _is_fifo(file),
                has_linked_gitignore=rules.has_linked_gitignore or os.path.islink(file),
            )
        return self._with_own_ignore(rules, folder)

    def _with_own_ignore(self, rules: FolderRules, folder: str) -> FolderRules:
        if self._has(folder, OWN_IGNORE):
            return rules._replace(own_files=(RuleFile(folder + OWN_IGNORE, folder), *rules.own_files))
        return rules

    def _rules_at_top(self, folder: str) -> FolderRules:
        """Return git's rules at the top of a work tree, where those of the folders around it stop."""
        excludes, configs = exclude_files(Path(folder))
        for file in (*excludes, *configs):
            self._fingerprint(file)
        return FolderRules(
            WorkTree(folder, self._key(folder + ".git")),
            tuple(RuleFile(file, folder) for file in excludes),
            git_would_hang=any(map(_is_fifo, (*excludes, *configs))),
        )

    def _has(self, folder: str, name: str) -> bool:
        """Tell whether the folder has an entry, and see to it that a change to the entry is noticed."""
        exists = os.path.lexists(folder + name)
        # In the project, the folder's own fingerprint shows when an entry appears.
        if exists or not folder.startswith(self.root_location):
            self._fingerprint(self._key(folder + name))
        if exists and os.path.islink(folder + name):
            self._fingerprint(folder + name)  # An absolute key stands for the link's target.
        return exists

    def _key(self, location: str) -> str:
        return location.removeprefix(self.root_location)

    def _fingerprint(self, key: str) -> None:
        known = self._known_fingerprints
        if known is not None and key not in known and key not in self.new_fingerprints:
            self.new_fingerprints[key] = rule_fingerprint(self._root, key)


def folder_location(folder: Path) -> str:
    return folder.absolute().as_posix().removesuffix("/") + "/"


def _is_fifo(file: str) -> bool:
    try:
        return stat.S_ISFIFO(os.stat(file).st_mode)
    except OSError:
        return False
