"""The commits that changed a file, a folder or a range of lines."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.history import Commit, FileChange, Log, LogEntry
from codexlens.engine.api.results import Freshness
from codexlens.engine.history.diffs import (
    HUNK_HEADER,
    Excerpt,
    compare_files,
    diff_excerpts,
    excerpt,
    without_diff,
)
from codexlens.engine.history.records import (
    LOG,
    WITH_FILES,
    LogRecord,
    RawChange,
    Version,
    change_between,
    raw_changes,
    read_log,
    unquoted,
    visible_changes,
)
from codexlens.engine.history.repo import GitRepo
from codexlens.engine.history.targets import Target
from codexlens.engine.history.texts import FileText, read_versions
from codexlens.engine.history.tracing import trace_file
from codexlens.engine.history.versions import earlier_version, version_at

_MOST_COMMITS_AT_ONCE = 16


class Paging(NamedTuple):
    """Which entries of a log to give, and whether with their diffs."""

    limit: int
    offset: int
    patch: bool


class _Ranges(NamedTuple):
    """A hunk header of `git log -L`."""

    old_start: int
    old_count: int
    new_start: int
    new_count: int


class _LoggedCommit(NamedTuple):
    """A commit of a log. Diffs are slow to make, so only those of the entries that are shown get made."""

    commit: Commit
    changes: list[RawChange]
    ranges: tuple[_Ranges, ...] = ()
    """For a log of lines: where they were before and after the commit."""
    parent: str | None = None


def commit_log(
    repo: GitRepo,
    target: Target,
    revision: str | None,
    paging: Paging,
    on_entry: Callable[[LogEntry], None] | None,
) -> Log:
    entries = []
    steps = _line_steps(repo, target, revision) if target.lines else _path_steps(repo, target.path, revision)
    with closing(steps):
        shown = islice(steps, paging.offset, paging.offset + paging.limit)
        for entry in _with_diffs(repo, shown) if paging.patch else map(_without_diffs, shown):
            entries.append(entry)
            if on_entry:
                on_entry(entry)
        truncated = next(steps, None) is not None
    freshness = Freshness(repo.root)
    return Log(
        repo.warnings,
        target.path,
        target.lines,
        target.symbol,
        tuple(entries),
        truncated,
        freshness=freshness,
    )


def _path_steps(repo: GitRepo, path: str, revision: str | None) -> Generator[_LoggedCommit, None, None]:
    commit = repo.resolve(revision)
    location = repo.root / path
    follow = []
    if not location.is_dir():
        repo.require_visible(path)
        follow = ["--follow"]
        if not revision and (version := earlier_version(repo, commit, path)):
            path = version.path
    arguments = (*LOG, *WITH_FILES, repo.find_renames, *follow, commit, "--", repo.git_path(path))
    has_history = False
    with closing(repo.stream(read_log, *arguments)) as records:
        for record in records:
            has_history = True
            if changes := visible_changes(repo, raw_changes(record.lines)):
                yield _LoggedCommit(record.commit, changes)
    if not (has_history or location.exists()):
        raise CodexlensError(
            "not_found", f"No indexed definition is named {path}, and no file is or ever was."
        )


def _line_steps(repo: GitRepo, target: Target, revision: str | None) -> Generator[_LoggedCommit, None, None]:
    traced = trace_file(repo, target.path, revision)
    committed = [
        traced.git_lines[number] for number in traced.numbers(target.lines) if number in traced.git_lines
    ]
    if not committed:
        return
    lines = f"-L{committed[0]},{committed[-1]}:{traced.git_path}"
    options = ("--src-prefix=a/", "--dst-prefix=b/", repo.find_renames, lines)
    with closing(repo.stream(read_log, *LOG, *options, traced.commit)) as records:
        for record in records:
            step = _line_step(record)
            if changes := visible_changes(repo, step.changes):
                yield step._replace(changes=changes)


def _line_step(record: LogRecord) -> _LoggedCommit:
    """Take only the paths and line numbers from git's patch, whose text is not masked."""
    start = next((place for place, line in enumerate(record.lines) if line.startswith(b"--- ")), None)
    if start is None:  # A merge that changed none of the lines itself.
        return _LoggedCommit(record.commit, [])
    old, new = (_patch_version(line) for line in record.lines[start : start + 2])
    headers = filter(None, map(HUNK_HEADER.match, record.lines))
    ranges = tuple(_Ranges(*map(int, header.groups(b"1"))) for header in headers)
    return _LoggedCommit(record.commit, [change_between(old, new)], ranges, next(iter(record.parents), None))


def _patch_version(line: bytes) -> Version | None:
    path = unquoted(line[len("--- ") :].rstrip(b"\t\n"))
    return None if path == "/dev/null" else Version(path[len("a/") :], None)


def _without_diffs(step: _LoggedCommit) -> LogEntry:
    return LogEntry(step.commit, tuple(map(without_diff, step.changes)))


def _with_diffs(repo: GitRepo, steps: Iterator[_LoggedCommit]) -> Iterator[LogEntry]:
    """The first entry comes at once. Ever more of the later ones share their runs of git."""
    size = 1
    while batch := list(islice(steps, size)):
        compared = compare_files(
            repo, [change for step in batch if not step.ranges for change in step.changes]
        )
        for step in batch:
            if step.ranges:
                yield LogEntry(step.commit, (_diff_of_lines(repo, step),))
            else:
                yield LogEntry(
                    step.commit, tuple(each.change for each in islice(compared, len(step.changes)))
                )
        size = size if batch[-1].ranges else min(4 * size, _MOST_COMMITS_AT_ONCE)


def _diff_of_lines(repo: GitRepo, step: _LoggedCommit) -> FileChange:
    (change,) = step.changes
    old_version = version_at(repo, step.parent, change.old.path) if step.parent and change.old else None
    old, new = read_versions(repo, [old_version, version_at(repo, step.commit.hash, change.path)])
    note = new.skipped or old.skipped
    pairs = [
        (_excerpt(old, ranges.old_start, ranges.old_count), _excerpt(new, ranges.new_start, ranges.new_count))
        for ranges in (() if note else step.ranges)
    ]
    hunks = tuple(hunk for hunks in diff_excerpts(repo, pairs) for hunk in hunks)
    return replace(without_diff(change), hunks=hunks, note=note)


def _excerpt(text: FileText, first_git_line: int, count: int) -> Excerpt:
    return excerpt(text, *text.lines_between(first_git_line, first_git_line + count - 1))
