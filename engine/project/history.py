"""A project's answers from git. Only those about a definition's name or its callers need the index."""

from __future__ import annotations

import os
from abc import abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.limits import MAX_RESULTS
from codexlens.engine.api.repository import Repository

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from pathlib import Path
    from threading import Event

    from codexlens.engine.api.history import (
        Blame,
        BlameLine,
        BranchChanges,
        CommitDetails,
        Diff,
        Log,
        LogEntry,
    )
    from codexlens.engine.api.results import Location, Result
    from codexlens.engine.api.views import Document
    from codexlens.engine.generations.snapshot import Snapshot
    from codexlens.engine.history.repo import GitRepo
    from codexlens.engine.history.targets import Target

R = TypeVar("R", bound="Result")


class ProjectHistory(Repository):
    """The part of `Project` that asks git. Each method imports only what it needs."""

    scope: str

    @property
    @abstractmethod
    def indexed(self) -> bool:
        """Whether the project has an index."""

    @abstractmethod
    def relative(self, path: str | Path) -> str:
        """An absolute or root-relative path as the index writes it."""

    @abstractmethod
    def _read(self, read: Callable[[Snapshot], R], cancel: Event | None = None) -> R:
        """Catch up, and read one snapshot."""

    def blame(
        self,
        target: str,
        revision: str | None = None,
        cancel: Event | None = None,
        on_lines: Callable[[Sequence[BlameLine]], None] | None = None,
    ) -> Blame:
        from codexlens.engine.history.blame import blame_file

        found = self._file_target(target)
        return blame_file(self._git(cancel, found.path), found.path, found.lines, revision, on_lines)

    def log(
        self,
        target: str,
        revision: str | None = None,
        cancel: Event | None = None,
        on_entry: Callable[[LogEntry], None] | None = None,
        *,
        patch: bool = False,
        limit: int = 20,
        offset: int = 0,
    ) -> Log:
        from codexlens.engine.history.log import Paging, commit_log

        found = self._log_target(target, revision, cancel)
        paging = Paging(_checked(limit), max(offset, 0), patch)
        return commit_log(self._git(cancel, found.path), found, revision, paging, on_entry)

    def commit(
        self, revision: str, cancel: Event | None = None, *, near: str = "", limit: int = 500
    ) -> CommitDetails:
        from codexlens.engine.history.revisions import commit_details

        return commit_details(self._git(cancel, self.relative(near)), revision, _checked(limit))

    def document_at(self, path: str, revision: str, cancel: Event | None = None) -> Document:
        from codexlens.engine.history.revisions import document_at

        path = self.relative(path)
        return document_at(self._git(cancel, path), path, revision)

    def before(self, location: Location, cancel: Event | None = None) -> Location | None:
        from codexlens.engine.history.revisions import location_before

        location = replace(location, path=self.relative(location.path))
        return location_before(self._git(cancel, location.path), location)

    def changes(
        self, base: str | None = None, cancel: Event | None = None, *, limit: int = 500, callers: bool = True
    ) -> BranchChanges:
        from codexlens.engine.history.changes import branch_changes

        changes = branch_changes(self._git(cancel), base, self.scope, _checked(limit))
        if not (callers and any(file.symbols for file in changes.files)):
            return changes
        if not self.indexed:
            return replace(changes, warnings=("Callers and tests need an index. Run 'codexlens init'.",))
        from codexlens.engine.symbols.uses.impact import with_impact

        return self._read(lambda snapshot: with_impact(snapshot, changes), cancel)

    def diff(self, target: str, base: str | None = None, cancel: Event | None = None) -> Diff:
        from codexlens.engine.history.changes import diff_of

        file, separator, name = target.partition("::")
        path = self.relative(file)
        return diff_of(self._git(cancel, path), path, f"{path}::{name}" if separator else None, base)

    def _git(self, cancel: Event | None, path: str = "") -> GitRepo:
        from codexlens.engine.history.repo import GitRepo

        return GitRepo(self.root, cancel, path)

    def _file_target(self, text: str) -> Target:
        from codexlens.engine.history.targets import Target, parse_target

        target = Target(text) if os.path.isfile(self.root / text) else parse_target(text)
        return target._replace(path=self.relative(target.path))

    def _log_target(self, text: str, revision: str | None, cancel: Event | None) -> Target:
        """Take the text for a path that exists, else for a definition, else for a path that is gone."""
        from codexlens.engine.history.revisions import definition_around
        from codexlens.engine.history.targets import could_be_name, target_of

        target = self._file_target(text)
        is_name = could_be_name(text) and not (target.lines or revision)
        symbol = None
        if target.lines and target.is_single_line:
            symbol = definition_around(self._git(cancel, target.path), target.path, target.lines[0], revision)
        elif is_name and self.indexed and not os.path.lexists(self.root / target.path):
            symbol = next(iter(self.definitions(text, self.scope or None)), None)
        return target_of(symbol) if symbol else target


def _checked(limit: int) -> int:
    if not 1 <= limit <= MAX_RESULTS:
        raise UsageError("bad_value", f"The limit must be between 1 and {MAX_RESULTS}.")
    return limit
