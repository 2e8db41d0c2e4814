"""What browsing gives back: documents and pages."""

from collections.abc import Sequence
from dataclasses import dataclass

from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.results import Result


@dataclass(frozen=True)
class Document(Result):
    """A file's text as it is now, with its definitions in source order."""

    path: str
    language: str
    lines: Sequence[str]
    symbols: tuple[Symbol, ...]

    def enclosing(self, line: int) -> list[Symbol]:
        """The definitions around a line, outermost first."""
        return [symbol for symbol in self.symbols if symbol.start_line <= line <= symbol.end_line]


@dataclass(frozen=True)
class Link:
    """Something that a page points to. `path` is None for what lies outside the project."""

    label: str
    path: str | None
    line: int = 1
    summary: str = ""
    is_folder: bool = False


@dataclass(frozen=True)
class Page(Result):
    """A file or folder, described from its structure. A folder lists its `children`."""

    path: str
    title: str
    page_type: str
    summary: str
    language: str | None = None
    role: str | None = None
    outline: tuple[Symbol, ...] = ()
    imports: tuple[Link, ...] = ()
    importers: tuple[Link, ...] = ()
    children: tuple[Link, ...] = ()


@dataclass(frozen=True)
class Overview(Result):
    """Where to start in a repository: its main folders, and the files that changed last."""

    modules: tuple[Link, ...]
    recent: tuple[Link, ...]
