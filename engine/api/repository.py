"""What can be asked of one repository. Every answer is frozen data, and says how fresh it is."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from pathlib import Path
    from threading import Event

    from codexlens.engine.api.answers import Answer, SearchOptions, Symbol
    from codexlens.engine.api.code_map import CodeMap
    from codexlens.engine.api.history import (
        Blame,
        BlameLine,
        BranchChanges,
        CommitDetails,
        Diff,
        Log,
        LogEntry,
    )
    from codexlens.engine.api.jumps import Jump
    from codexlens.engine.api.results import Location, ResultList
    from codexlens.engine.api.status import Status
    from codexlens.engine.api.uses import Reference, References, Relatives, UseOptions
    from codexlens.engine.api.views import Document, Overview, Page


class Repository(Protocol):
    """Paths are relative to `root`. A call that takes `cancel` raises Cancelled once that is set."""

    root: Path

    def search(self, query: str, options: SearchOptions | None = None, cancel: Event | None = None) -> Answer:
        """Answer a query."""

    def related(self, path: str, line: int, limit: int = 10) -> Answer:
        """Code elsewhere that is like the code around a line."""

    def definitions(self, target: str, near: str | None = None) -> ResultList[Symbol]:
        """What a name, qualified name or symbol id stands for, likeliest first as seen from `near`."""

    def definition(
        self, place: Location | str, cancel: Event | None = None, *, libraries: bool = True
    ) -> Jump:
        """Where the name at a place is defined. Without `libraries`, no file outside the root is read."""

    def refs(
        self,
        name: str | Location,
        near: str | None = None,
        limit: int = 200,
        cancel: Event | None = None,
        *,
        options: UseOptions | None = None,
        on_found: Callable[[Sequence[Reference]], None] | None = None,
    ) -> References:
        """The uses of the symbol at a place, with an id or a qualified name, or of all with a bare name.

        `on_found` gets each file's uses as they are found, nearest first. After an edit, some may come again.
        """

    def callers(
        self,
        target: str | Location,
        depth: int | None = None,
        cancel: Event | None = None,
        *,
        limit: int = 200,
        options: UseOptions | None = None,
    ) -> Relatives:
        """The tree of functions that call a target. With the role `test`, the tests that reach it."""

    def callees(
        self,
        target: str | Location,
        depth: int | None = None,
        cancel: Event | None = None,
        *,
        limit: int = 200,
        options: UseOptions | None = None,
    ) -> Relatives:
        """The tree of what a target calls."""

    def implementations(
        self,
        target: str | Location,
        cancel: Event | None = None,
        *,
        bases: bool = False,
        limit: int = 200,
        options: UseOptions | None = None,
    ) -> Relatives:
        """A type's subtypes, or a method's overrides. With `bases`, the other way."""

    def document(self, path: str, library: Path | None = None) -> Document:
        """A file's lines and definitions. `library` is the root of one that a definition was found in."""

    def lines(self, path: str) -> ResultList[str]:
        """A file's lines alone."""

    def sources(self, symbols: Sequence[Symbol]) -> ResultList[str]:
        """The text of each definition, with its doc comment."""

    def page(self, path: str) -> Page:
        """The page of a file or folder."""

    def overview(self) -> Overview:
        """Where to start reading."""

    def map(
        self,
        path: str | None = None,
        focus: str | None = None,
        max_chars: int = ...,
        cancel: Event | None = None,
    ) -> CodeMap:
        """The files and definitions below `path` that most code depends on, or those around a query."""

    def status(self) -> Status:
        """What is indexed, and what was left out."""

    def blame(
        self,
        target: str,
        revision: str | None = None,
        cancel: Event | None = None,
        on_lines: Callable[[Sequence[BlameLine]], None] | None = None,
    ) -> Blame:
        """The commit of each line of `PATH[:LINE[-LINE]]`. `on_lines` gets them as they are found."""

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
        """The commits that changed a path, a range or a definition. `on_entry` gets each as it is found."""

    def commit(
        self, revision: str, cancel: Event | None = None, *, near: str = "", limit: int = 500
    ) -> CommitDetails:
        """A commit's message and diff. In a submodule, `near` has to be one of that submodule's paths."""

    def document_at(self, path: str, revision: str, cancel: Event | None = None) -> Document:
        """A file's lines and definitions as they were in a commit."""

    def before(self, location: Location, cancel: Event | None = None) -> Location | None:
        """The same place just before the location's commit, or None if that commit added the file."""

    def changes(
        self, base: str | None = None, cancel: Event | None = None, *, limit: int = 500, callers: bool = True
    ) -> BranchChanges:
        """The files and definitions that differ from the merge base with `base`, or the default branch."""

    def diff(self, target: str, base: str | None = None, cancel: Event | None = None) -> Diff:
        """How the file at a path, or the definition with a symbol id, differs from that merge base."""
