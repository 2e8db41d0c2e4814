"""A commit with its message, or a branch's change, as a coloured diff."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Offset

from codexlens.app.text import counted
from codexlens.app.tui.actions import DIFF_HINTS
from codexlens.app.tui.preview.content import PreviewContent, StyledSpan
from codexlens.app.tui.preview.gutter import commit_summary
from codexlens.app.tui.preview.source import SourceContent, shown_text
from codexlens.app.tui.state import Highlights
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.results import Location

if TYPE_CHECKING:
    from codexlens.engine.api.history import CommitDetails, Diff, DiffLine, FileChange

BACKGROUNDS = {"+": "added", "-": "removed", " ": "plain"}
NEAR_TOP_LINES = 8
"""A line that is further down the diff than this is also shown, with its neighbours, under the message."""
EXCERPT_BEFORE, EXCERPT_AFTER = 4, 10
ReadSource = Callable[[Location], SourceContent]


class DiffRow(NamedTuple):
    """A line of code if it has a `sign`, and else a heading or a line of the message, in its `role`."""

    text: str
    role: str = "plain"
    sign: str = ""
    location: Location | None = None


class DiffContent(PreviewContent):
    width = SourceContent.width
    margin_width = 7
    hints = DIFF_HINTS

    def __init__(
        self, location: Location, rows: Sequence[DiffRow], subject: str, read_source: ReadSource
    ) -> None:
        super().__init__(location, "Nothing differs.")
        self.height = len(rows)
        self.note = subject
        self._rows = rows
        self._read_source = read_source
        self._spans: dict[int, Sequence[StyledSpan]] = {}

    def text(self, y: int) -> str:
        return shown_text(self._rows[y].text)

    def margin(self, y: int) -> str:
        row = self._rows[y]
        return f"{row.location.line} {row.sign}" if row.sign and row.location else ""

    def background(self, y: int) -> str:
        return BACKGROUNDS.get(self._rows[y].sign, "plain")

    def spans(self, y: int) -> Sequence[StyledSpan] | None:
        row = self._rows[y]
        return self._spans.get(y) if row.sign else [StyledSpan(0, len(self.text(y)), row.role)]

    def colour(self, first: int, last: int) -> None:
        """Take each line's colours from its whole file, as a hunk may start inside a string or a comment."""
        unreadable: set[Location] = set()
        for y in range(max(0, first), min(last + 1, self.height)):
            line = self._rows[y].location
            if line is None or self.spans(y) is not None:
                continue
            file, spans = replace(line, line=1), None
            try:
                source = None if file in unreadable else self._read_source(file)
            except CodexlensError:
                unreadable.add(file)
            else:
                if source and line.line <= source.height:
                    source.colour(line.line - 1, line.line - 1)
                    spans = source.spans(line.line - 1)
            self._spans[y] = spans or ()

    def start(self, location: Location, highlights: Highlights) -> Offset:
        return Offset(0, _row_of(self._rows, location) or 0)

    def location_at(self, cursor: Offset) -> Location | None:
        return self._rows[cursor.y].location if self.height else None

    def landmarks(self) -> Sequence[Offset]:
        """The first line of each run of changes."""
        changed = [row.sign in ("+", "-") for row in self._rows]
        return [Offset(0, y) for y in range(1, self.height) if changed[y] and not changed[y - 1]]

    def title(self, y: int) -> tuple[str, list[str]]:
        location = self.location_at(Offset(0, y))
        revision = self.location and self.location.revision
        return location.path if location else "", [f"commit {revision[:7]}" if revision else "diff"]


def commit_content(
    location: Location, details: CommitDetails, width: int, read_source: ReadSource
) -> DiffContent:
    """The message, and then the diff, which starts with the location's file."""
    commit, room = details.commit, max(40, width - DiffContent.margin_width)
    rows = [DiffRow(line, "heading") for line in textwrap.wrap(commit.subject, room)]
    rows.append(DiffRow(f"{commit.short_hash} · {commit.author} · {commit.date:%Y-%m-%d %H:%M}", "muted"))
    for line in ("", *commit.body.rstrip().splitlines()) if commit.body.strip() else ():
        rows += map(DiffRow, textwrap.wrap(line, room) or [""])
    files = sorted(details.files, key=lambda file: file.path != location.path)
    diff = [row for file in files for row in _file_rows(location, file, details.parent)]
    if (y := _row_of(diff, location)) and y > NEAR_TOP_LINES:
        rows += [DiffRow(""), DiffRow(f"Around {location.path}:{location.line}", "strong")]
        rows += _excerpt(diff, y)
        rows += [DiffRow(""), DiffRow(f"The whole commit: {counted(details.total_files, 'file')}", "muted")]
    rows += diff
    if left_out := details.total_files - len(files):
        rows += [DiffRow(""), DiffRow(f"Not shown: {counted(left_out, 'more file')}", "warning")]
    rows += [DiffRow(warning, "warning") for warning in details.warnings]
    return DiffContent(location, rows, commit_summary(commit), read_source)


def change_content(location: Location, diff: Diff, read_source: ReadSource) -> DiffContent:
    rows = _file_rows(location, diff.change, diff.merge_base)[1:] if diff.change else []
    return DiffContent(location, rows, f"Compared with {diff.merge_base[:7]}", read_source)


def _file_rows(new: Location, file: FileChange, old_revision: str | None) -> list[DiffRow]:
    after = Location(new.repo, file.path, revision=new.revision)
    before = Location(new.repo, file.old_path or file.path, revision=old_revision)

    def code_row(line: DiffLine) -> DiffRow:
        side, number = (after, line.new_line) if line.new_line else (before, line.old_line)
        return DiffRow(line.text, sign=line.sign, location=replace(side, line=number or 1))

    name = f"{file.old_path} → {file.path}" if file.old_path else file.path
    heading = f"{name}  {file.status} +{file.added} -{file.removed}"
    rows = [DiffRow(""), DiffRow(heading, "strong", location=before if file.status == "deleted" else after)]
    for hunk in file.hunks or ():
        code = [code_row(line) for line in hunk.lines]
        rows += [DiffRow(hunk.header, "faint", location=code[0].location if code else None), *code]
    return [*rows, DiffRow(file.note, "muted")] if file.note else rows


def _row_of(rows: Sequence[DiffRow], location: Location) -> int | None:
    line = replace(location, column=None)
    return next((y for y, row in enumerate(rows) if row.sign and row.location == line), None)


def _excerpt(rows: Sequence[DiffRow], y: int) -> Sequence[DiffRow]:
    """Row `y` and its neighbours in its hunk."""
    first = last = y
    while first > y - EXCERPT_BEFORE and rows[first - 1].sign:
        first -= 1
    while last < min(y + EXCERPT_AFTER, len(rows) - 1) and rows[last + 1].sign:
        last += 1
    return rows[first : last + 1]
