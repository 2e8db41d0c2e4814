"""What git's history gives back: commits, blame, diffs and a branch's changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from codexlens.engine.api.answers import PageHit, Symbol
from codexlens.engine.api.results import Location, Result
from codexlens.engine.api.uses import Relative

ChangeStatus = Literal["added", "modified", "deleted", "renamed", "copied"]
LineStatus = Literal["added", "modified", "deleted"]


@dataclass(frozen=True)
class Commit:
    """A commit. `date` is the author's, in the author's time zone."""

    hash: str
    author: str
    email: str
    date: datetime
    subject: str
    body: str = ""
    """The rest of the message. Blame leaves it out."""

    @property
    def short_hash(self) -> str:
        return self.hash[:10]


@dataclass(frozen=True)
class DiffLine:
    """A line of a diff. A removed one has no `new_line`, and an added one no `old_line`."""

    text: str
    old_line: int | None
    new_line: int | None

    @property
    def sign(self) -> str:
        return "+" if self.old_line is None else "-" if self.new_line is None else " "


@dataclass(frozen=True)
class Hunk:
    """Changed lines with their context. On a side with no lines, the start is the line before them."""

    old_start: int
    old_count: int
    new_start: int
    new_count: int
    lines: tuple[DiffLine, ...]

    @property
    def header(self) -> str:
        return f"@@ -{self.old_start},{self.old_count} +{self.new_start},{self.new_count} @@"


@dataclass(frozen=True)
class FileChange:
    """What happened to one file. `hunks` is None unless the diff was asked for."""

    path: str
    status: ChangeStatus
    old_path: str | None = None
    """Where it was renamed or copied from."""
    hunks: tuple[Hunk, ...] | None = None
    note: str | None = None
    """Why a diff has no lines to show, as for a binary file."""

    @property
    def added(self) -> int:
        return sum(line.old_line is None for hunk in self.hunks or () for line in hunk.lines)

    @property
    def removed(self) -> int:
        return sum(line.new_line is None for hunk in self.hunks or () for line in hunk.lines)

    @property
    def patch(self) -> str:
        """The hunks as the text of a unified diff."""
        return "".join(f"{line}\n" for line in self._patch_lines())

    def line_statuses(self) -> dict[int, LineStatus]:
        """The changed lines of the new text, for a gutter. `deleted` marks the line before a deletion."""
        statuses: dict[int, LineStatus] = {}
        for hunk in self.hunks or ():
            last = hunk.new_start - 1 if hunk.new_count else hunk.new_start
            replaces = False
            for line, following in zip(hunk.lines, (*hunk.lines[1:], None), strict=True):
                replaces = line.sign == "-" or (replaces and line.sign == "+")
                last = line.new_line or last
                if line.sign == "+":
                    statuses[last] = "modified" if replaces else "added"
                elif line.sign == "-" and (following is None or following.sign == " "):
                    statuses.setdefault(max(last, 1), "deleted")
        return statuses

    def _patch_lines(self) -> Iterator[str]:
        for hunk in self.hunks or ():
            yield hunk.header
            yield from (line.sign + line.text for line in hunk.lines)


@dataclass(frozen=True)
class HistoryResult(Result):
    """An answer from git. It has `warnings` when the history is incomplete, as in a shallow clone."""

    warnings: tuple[str, ...]


@dataclass(frozen=True)
class BlameLine:
    """A line and the commit that wrote it. `commit` is None for a line that is not committed yet."""

    line: int
    text: str
    commit: Commit | None
    origin: Location | None = None
    """Where the line is in that commit. None if the file then had a path that is hidden."""


@dataclass(frozen=True)
class Blame(HistoryResult):
    """The lines of a file in order, as it is at `revision` or, for None, on the disk."""

    path: str
    revision: str | None
    lines: tuple[BlameLine, ...]


@dataclass(frozen=True)
class LogEntry:
    """A commit, and what it did to the files that were asked about."""

    commit: Commit
    files: tuple[FileChange, ...]


@dataclass(frozen=True)
class Log(HistoryResult):
    """The commits that changed something, newest first. It is `truncated` when there are older ones."""

    path: str
    lines: tuple[int, int] | None
    """The first and last line that were followed, or None for the whole file."""
    symbol: Symbol | None
    entries: tuple[LogEntry, ...]
    truncated: bool


@dataclass(frozen=True)
class CommitDetails(HistoryResult):
    """A commit with its diff from its first parent. `total_files` counts the files before the limit."""

    commit: Commit
    parent: str | None
    files: tuple[FileChange, ...]
    total_files: int


@dataclass(frozen=True)
class Diff(HistoryResult):
    """How a file or a symbol on the disk differs from the commit `merge_base`. None means not at all."""

    merge_base: str
    change: FileChange | None


@dataclass(frozen=True)
class Impact:
    """The first of a symbol's callers and of the tests that reach it, and how many of each were found."""

    callers: tuple[Relative, ...]
    total_callers: int
    tests: tuple[Relative, ...]
    total_tests: int
    complete: bool
    """It is false if the search was cut short, so that there may be more than the totals say."""


@dataclass(frozen=True)
class SymbolChange:
    """A definition whose own text differs. A deleted one has the lines that it had at the merge base."""

    symbol: Symbol
    status: LineStatus
    impact: Impact | None = None
    """None if it was not looked up, as for a heading or a key of a config file."""


@dataclass(frozen=True)
class ChangedFile:
    """A file that differs from the merge base, with its diff and the definitions that differ."""

    change: FileChange
    symbols: tuple[SymbolChange, ...]


@dataclass(frozen=True)
class BranchChanges(HistoryResult):
    """What differs from the merge base with `base`. `total_files` counts the files before the limit."""

    base: str
    merge_base: str
    files: tuple[ChangedFile, ...]
    total_files: int


@dataclass(frozen=True, kw_only=True)
class CommitHit(PageHit):
    """A commit whose message answers a query. `path` is its first file, or empty if none can be shown."""

    commit: Commit
    files: tuple[FileChange, ...]

    @property
    def location(self) -> Location:
        return Location(self.root, self.path, revision=self.commit.hash)

    @property
    def paths(self) -> tuple[str, ...]:
        return tuple(file.path for file in self.files)
