"""A project's answers about who uses what."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from codexlens.engine.api.repository import Repository
from codexlens.engine.api.results import Location, Result

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from pathlib import Path
    from threading import Event

    from codexlens.engine.api.uses import Reference, References, Relatives, UseOptions
    from codexlens.engine.generations.snapshot import Snapshot

R = TypeVar("R", bound=Result)


class ProjectUses(Repository):
    """The part of `Project` that goes from a definition to the code around it."""

    scope: str

    @abstractmethod
    def relative(self, path: str | Path) -> str:
        """An absolute or root-relative path as the index writes it."""

    @abstractmethod
    def _read(self, read: Callable[[Snapshot], R], cancel: Event | None = None) -> R:
        """Catch up, and read one snapshot."""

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
        target, scoped = self._target_of(name), self._scoped(options)
        from codexlens.engine.symbols.uses.references import find_references

        return self._read(
            lambda snapshot: find_references(snapshot, target, near, limit, scoped, on_found), cancel
        )

    def callers(
        self,
        target: str | Location,
        depth: int | None = None,
        cancel: Event | None = None,
        *,
        limit: int = 200,
        options: UseOptions | None = None,
    ) -> Relatives:
        return self._relatives("callers", target, depth, limit, options, cancel)

    def callees(
        self,
        target: str | Location,
        depth: int | None = None,
        cancel: Event | None = None,
        *,
        limit: int = 200,
        options: UseOptions | None = None,
    ) -> Relatives:
        return self._relatives("callees", target, depth, limit, options, cancel)

    def implementations(
        self,
        target: str | Location,
        cancel: Event | None = None,
        *,
        bases: bool = False,
        limit: int = 200,
        options: UseOptions | None = None,
    ) -> Relatives:
        return self._relatives("bases" if bases else "implementations", target, 1, limit, options, cancel)

    def _relatives(
        self,
        relation: str,
        typed: str | Location,
        depth: int | None,
        limit: int,
        options: UseOptions | None,
        cancel: Event | None,
    ) -> Relatives:
        target, scoped = self._target_of(typed), self._scoped(options)
        from codexlens.engine.symbols.uses.trees import find_relatives

        return self._read(
            lambda snapshot: find_relatives(snapshot, relation, target, depth, limit, scoped), cancel
        )

    def _target_of(self, target: str | Location) -> str | Location:
        """A place, with its path as the index writes it and its language on the way. All else is a name."""
        from codexlens.engine.api.jumps import is_place, parse_place
        from codexlens.engine.languages.scopes.compiling import start_compiling

        if isinstance(target, str):
            if not is_place(target):
                return target
            target = parse_place(target, self.root)
        start_compiling(target.path)
        return replace(target, repo=self.root, path=self.relative(target.repo / target.path))

    def _scoped(self, options: UseOptions | None) -> UseOptions:
        from codexlens.engine.api.uses import UseOptions

        options = options or UseOptions()
        return replace(options, path=self.scope if options.path is None else self.relative(options.path))
