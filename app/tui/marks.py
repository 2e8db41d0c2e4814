"""The lines that the user has marked. A mark follows its line through edits, and its file through renames."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from codexlens.app.tui.line_tracking import moved_line
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.state import ListRow
from codexlens.engine import Repository
from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.limits import MAX_SNIPPET_CHARS
from codexlens.engine.api.results import Location

SOUGHT_LINES = 8
"""A renamed file is looked for by this many of its longest lines."""
MAX_SOUGHT_CHARS = 60
MIN_SHARED_LINES = 0.5
"""Like git, take a new file for the old one if it has half of its lines."""


class MarkedFile(NamedTuple):
    """A file as it was when a mark last found its line in it."""

    lines: Sequence[str]
    lookalikes: frozenset[str]
    """The files that were like it already, so that none is taken for its new name."""


class Mark(NamedTuple):
    row: ListRow
    file: MarkedFile | None = None
    """None until it has been read, and for what is no file on disk."""
    is_lost: bool = False
    """Its file is gone. It may come back, as it does when branches are switched."""

    @property
    def line(self) -> Location:
        return replace(self.row.location, column=None)


class Marks:
    def __init__(self) -> None:
        self.all: Sequence[Mark] = ()
        self._lines: set[Location] = set()

    @property
    def rows(self) -> list[ListRow]:
        return [mark.row for mark in self.all if not mark.is_lost]

    def __contains__(self, location: Location) -> bool:
        return bool(self._lines) and replace(location, column=None) in self._lines

    def assign(self, marks: Sequence[Mark]) -> None:
        self.all, self._lines = marks, {mark.line for mark in marks}

    def toggle(self, row: ListRow) -> None:
        new = Mark(row)
        others = [mark for mark in self.all if mark.line != new.line]
        self.assign(others if new.line in self._lines else [*others, new])


def follow_marks(projects: ProjectLookup, marks: Sequence[Mark]) -> list[Mark]:
    """The marks as the files are now. This runs off the UI loop."""
    followed = [_follow(projects.project(mark.line), mark) for mark in marks]
    return list({mark.line: mark for mark in followed}.values())


def _follow(project: Repository, mark: Mark) -> Mark:
    row, old = mark.row, mark.file
    if row.shows == "folder" or row.location.repo != project.root:
        return mark
    path = row.location.path
    lines = _read(project, path)
    if lines is None and old and (renamed := _new_name(project, old)):
        path, lines = renamed, _read(project, renamed)
    if not lines:
        return mark._replace(is_lost=lines is None)
    if old and path == row.location.path and lines == old.lines:
        return mark._replace(is_lost=False)
    if old:
        line = min(moved_line(old.lines, lines, row.location.line), len(lines))
        location = replace(row.location, path=path, line=line)
        row = row._replace(location=location, detail=lines[line - 1][:MAX_SNIPPET_CHARS])
    return Mark(row, MarkedFile(lines, frozenset(_files_like(project, lines)) - {path}))


def _read(project: Repository, path: str) -> list[str] | None:
    with suppress(CodexlensError):
        return list(project.document(path).lines)
    return None


def _files_like(project: Repository, lines: Sequence[str]) -> list[str]:
    """The files that hold any of a file's longest lines."""
    longest = sorted({line.strip()[:MAX_SOUGHT_CHARS] for line in lines} - {""}, key=len)[-SOUGHT_LINES:]
    pattern = "|".join(
        "".join(char if char.isalnum() else _escaped(char) for char in line) for line in longest
    )
    with suppress(CodexlensError):
        options = SearchOptions("regex", limit=200, files_only=True, path="")
        return [hit.path for hit in project.search(pattern, options).results]
    return []


def _escaped(char: str) -> str:
    """Written so that neither the regex nor the query's filters and quotes can see it."""
    return f"\\x{ord(char):02x}" if char.isascii() else char


def _new_name(project: Repository, old: MarkedFile) -> str | None:
    before = set(old.lines)
    shares = {
        path: len(before.intersection(_read(project, path) or ())) / len(before)
        for path in _files_like(project, old.lines)
        if path not in old.lookalikes
    }
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best and shares[best] >= MIN_SHARED_LINES else None
