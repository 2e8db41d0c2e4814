"""What can be asked of one repository. Every answer is frozen data, and says how fresh it is."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from collections.abc import Sequence
    from pathlib import Path
    from threading import Event

    from codexlens.engine.api.answers import Answer, SearchOptions, Symbol
    from codexlens.engine.api.results import ResultList
    from codexlens.engine.api.status import Status
    from codexlens.engine.api.views import Document, Overview, Page, References


class Repository(Protocol):
    """Paths are relative to `root`. A call that takes `cancel` raises Cancelled once that is set."""

    root: Path

    def search(self, query: str, options: SearchOptions | None = None, cancel: Event | None = None) -> Answer:
        """Answer a query."""

    def related(self, path: str, line: int, limit: int = 10) -> Answer:
        """Code elsewhere that is like the code around a line."""

    def definitions(self, target: str, near: str | None = None) -> ResultList[Symbol]:
        """What a name, qualified name or symbol id stands for, likeliest first as seen from `near`."""

    def refs(
        self, name: str, near: str | None = None, limit: int = 200, cancel: Event | None = None
    ) -> References:
        """The lines that hold a name: definitions, imports, calls and other mentions."""

    def document(self, path: str) -> Document:
        """A file's lines and definitions."""

    def sources(self, symbols: Sequence[Symbol]) -> ResultList[str]:
        """The text of each definition, with its doc comment."""

    def page(self, path: str) -> Page:
        """The page of a file or folder."""

    def overview(self) -> Overview:
        """Where to start reading."""

    def status(self) -> Status:
        """What is indexed, and what was left out."""
