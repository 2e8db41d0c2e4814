"""Decides which paths are ignored: by git in a work tree, and by the ignore files where git cannot."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from codexlens.engine.source import git
from codexlens.engine.source.fingerprints import ROOT, parent_of
from codexlens.engine.source.git_process import GitFailed, GitTimedOut
from codexlens.engine.source.reading import Skipped, read_unmasked
from codexlens.engine.source.rules import FolderRules, RuleFile, RuleFinder, WorkTree
from codexlens.engine.source.skipped_folders import SkipReason, made_by_tool

if TYPE_CHECKING:
    from codexlens.engine.source.patterns import Patterns

_OTHER_VERSION_CONTROL = frozenset({".hg/", ".svn/", ".bzr/", ".jj/", ".sl/", ".pijul/", "_darcs/"})


class Ignores:
    """The verdicts of one project's rules, for the length of one walk.

    Paths are relative to the root, and a folder's ends in a slash. They need not exist.
    """

    def __init__(self, root: Path, known_fingerprints: Mapping[str, int] | None = None) -> None:
        self.finder = RuleFinder(root, known_fingerprints)
        self._root = root
        self._patterns: dict[str, Patterns] = {}
        self._folder_verdicts: dict[tuple[tuple[RuleFile, ...], str], bool] = {}

    def kept(self, paths: Iterable[str]) -> list[str]:
        """Return the paths that count. Their folders are taken to count."""
        by_work_tree: dict[WorkTree | None, list[str]] = defaultdict(list)
        for path in paths:
            folder = parent_of(path)
            rules = self.finder.rules_of(folder)
            name = path.removeprefix(folder)
            is_metadata = name in (".git", ".git/") or (
                name in _OTHER_VERSION_CONTROL and not rules.work_tree
            )
            if not is_metadata and not self._verdict(rules.own_files, self._location(path)):
                by_work_tree[None if rules.git_would_hang else rules.work_tree].append(path)
        kept = []
        for work_tree, group in by_work_tree.items():
            ignored = self._ignored_by_git_rules(work_tree, group)
            kept += [path for path in group if path not in ignored]
        return kept

    def kept_anywhere(self, paths: Collection[str]) -> set[str]:
        """Return the paths that count, and all of whose folders do."""
        if self.hides_root():
            return set()
        folders = {folder for path in paths for folder in folders_around(path)}
        kept = set(self.kept([*folders, *paths]))
        return {path for path in paths if path in kept and kept.issuperset(folders_around(path))}

    def skipped(self, names_by_folder: Mapping[str, Sequence[str]]) -> dict[str, SkipReason]:
        """Return those of the folders that are left out although no rule ignores them."""
        reasons = {}
        to_check: dict[WorkTree, list[str]] = defaultdict(list)
        for folder, names in names_by_folder.items():
            if folder == ROOT:
                continue
            rules = self.finder.rules_of(parent_of(folder))
            work_tree = rules.work_tree
            has_git = ".git" in names or ".git/" in names
            is_worktree = (
                has_git and work_tree and git.share_a_repository(Path(work_tree.top), self._root / folder)
            )
            reason = SkipReason.WORKTREE if is_worktree else made_by_tool(folder, names)
            if reason and self._verdict(rules.own_files, self._location(folder)) is not False:
                reasons[folder] = reason
                if work_tree and not is_worktree and not has_git and not rules.git_would_hang:
                    to_check[work_tree].append(folder)
        for work_tree, folders in to_check.items():
            for folder in set(folders) - self._untracked(work_tree, folders):
                del reasons[folder]
        return reasons

    def hides_root(self) -> bool:
        """Tell whether a `.codexlensignore` around the project ignores the whole of it.

        A repository of its own still opens when a folder around it ignores it, as it does under git's rules.
        """
        rules = self.finder.rules_of(ROOT)
        top = rules.work_tree.top if rules.work_tree else ""
        return self._ignores_folder_or_parent(rules.own_files, self.finder.root_location, top)

    def git_hides_root(self) -> bool:
        """Tell whether the repository around the project ignores the whole of it."""
        work_tree = self.finder.rules_of(ROOT).work_tree
        is_below_top = work_tree is not None and work_tree.top != self.finder.root_location
        return is_below_top and bool(self._ignored_by_git_rules(work_tree, [ROOT]))

    def _ignored_by_git_rules(self, work_tree: WorkTree | None, paths: list[str]) -> set[str]:
        matching = self._ask_git(work_tree, paths) if work_tree else None
        if work_tree is None or matching is None:
            return {path for path in paths if self._verdict_of_git_files(path)}
        for path in paths:
            if _git_can_misjudge(self.finder.rules_of(parent_of(path)), self._git_path(work_tree, path)):
                verdict = self._verdict_of_git_files(path)
                if verdict:
                    matching.add(path)
                elif verdict is not None:
                    matching.discard(path)
        return self._untracked(work_tree, matching)

    def _ask_git(self, work_tree: WorkTree, paths: list[str]) -> set[str] | None:
        """Return those of `paths` that git's rules match, or None if git fails."""
        by_git_path = {self._git_path(work_tree, path): path for path in paths}
        try:
            return {by_git_path[path] for path in git.matching_rules(Path(work_tree.top), list(by_git_path))}
        except GitFailed as failure:
            self._note(failure, work_tree)
            return None

    def _untracked(self, work_tree: WorkTree, paths: Collection[str]) -> set[str]:
        """Return those of `paths` that hold nothing tracked. If git fails, none is known to."""
        by_git_path = {self._git_path(work_tree, path): path for path in paths}
        try:
            return {by_git_path[path] for path in git.untracked(Path(work_tree.top), by_git_path)}
        except GitFailed as failure:
            self._note(failure, work_tree)
            return set(paths)

    def _note(self, failure: GitFailed, work_tree: WorkTree) -> None:
        if not isinstance(failure, GitTimedOut):
            self.finder.note_git_failure(work_tree)

    def _verdict_of_git_files(self, path: str) -> bool | None:
        """Judge a path as git would. An ignored folder can be entered, so the folders above it count too."""
        folder = parent_of(path)
        files = self.finder.rules_of(folder).git_files
        in_ignored_folder = self._ignores_folder_or_parent(files, self._location(folder))
        return in_ignored_folder or self._verdict(files, self._location(path))

    def _ignores_folder_or_parent(self, files: tuple[RuleFile, ...], location: str, top: str = "") -> bool:
        """Tell whether a folder is ignored, or any folder between it and `top`."""
        if not files or location in (top, ROOT):
            return False
        if (files, location) not in self._folder_verdicts:
            self._folder_verdicts[files, location] = bool(self._verdict(files, location))
        return self._folder_verdicts[files, location] or self._ignores_folder_or_parent(
            files, parent_of(location), top
        )

    def _verdict(self, files: tuple[RuleFile, ...], location: str) -> bool | None:
        """Tell whether the entry itself is ignored, or return None if no pattern matches it."""
        for file in files:
            if len(location) > len(file.base):
                verdict = self._patterns_in(file).ignores(location.removeprefix(file.base))
                if verdict is not None:
                    return verdict
        return None

    def _location(self, path: str) -> str:
        return self.finder.root_location + path.removeprefix(ROOT)

    def _git_path(self, work_tree: WorkTree, path: str) -> str:
        return self._location(path).removeprefix(work_tree.top).removesuffix("/")

    def _patterns_in(self, file: RuleFile) -> "Patterns":
        if file.location not in self._patterns:
            from codexlens.engine.source.patterns import Patterns

            target = Path(os.path.realpath(file.location))
            try:
                text = read_unmasked(target.parent, target.name)
            except Skipped:
                text = ""
            self._patterns[file.location] = Patterns(text)
        return self._patterns[file.location]


def folders_around(path: str) -> list[str]:
    """Return the keys of the folders between the root and a file."""
    return [path[: place + 1] for place, char in enumerate(path) if char == "/"]


def _git_can_misjudge(rules: FolderRules, path: str) -> bool:
    """Git reads no linked `.gitignore`, and takes composed and decomposed letters for different ones."""
    has_two_spellings = not path.isascii() and (
        unicodedata.normalize("NFC", path) != unicodedata.normalize("NFD", path)
    )
    return rules.has_linked_gitignore or has_two_spellings
