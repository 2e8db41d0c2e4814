"""One commit: what it changed, and a file as it was then."""

from collections.abc import Sequence

from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.history import CommitDetails
from codexlens.engine.api.results import Freshness, Location
from codexlens.engine.api.views import Document
from codexlens.engine.history.diffs import Comparison, compare_files
from codexlens.engine.history.records import (
    AGAINST_FIRST_PARENT,
    LOG,
    WITH_FILES,
    LogRecord,
    RawChange,
    raw_changes,
    read_log,
    visible_changes,
)
from codexlens.engine.history.repo import GitRepo
from codexlens.engine.history.texts import read_text
from codexlens.engine.history.versions import required_version
from codexlens.engine.languages.detection import language_of
from codexlens.engine.languages.outline import parsed_outline


def commit_details(repo: GitRepo, revision: str, limit: int) -> CommitDetails:
    record, changes = _changes_of(repo, repo.resolve(revision))
    return CommitDetails(
        warnings=repo.warnings,
        commit=record.commit,
        parent=next(iter(record.parents), None),
        files=tuple(comparison.change for comparison in compare_files(repo, changes[:limit])),
        total_files=len(changes),
        freshness=Freshness(repo.root),
    )


def document_at(repo: GitRepo, path: str, revision: str | None) -> Document:
    lines = read_text(repo, required_version(repo, path, revision)).lines
    return Document(
        path,
        language_of(path, "".join(lines[:1])),
        lines or ("",),
        parsed_outline(path, lines),
        freshness=Freshness(repo.root),
    )


def definition_around(repo: GitRepo, path: str, line: int, revision: str | None) -> Symbol | None:
    """Return the innermost definition on or around a line."""
    return next(reversed(document_at(repo, path, revision).enclosing(line)), None)


def location_before(repo: GitRepo, location: Location) -> Location | None:
    """Return the same place in the parent of its commit, or None if the commit added the file."""
    record, changes = _changes_of(repo, repo.resolve(location.revision))
    change = next((change for change in changes if change.new and change.path == location.path), None)
    if not record.parents or (change and change.old is None):
        return None
    if change is None or change.old is None:
        return Location(repo.root, location.path, location.line, revision=record.parents[0])
    (comparison,) = compare_files(repo, [change])
    return Location(
        repo.root, change.old.path, _old_line(comparison, location.line), revision=record.parents[0]
    )


def _changes_of(repo: GitRepo, commit: str) -> tuple[LogRecord, Sequence[RawChange]]:
    options = (*WITH_FILES, *AGAINST_FIRST_PARENT, repo.find_renames, "--max-count=1")
    (record,) = repo.stream(read_log, *LOG, *options, commit, "--")
    return record, visible_changes(repo, raw_changes(record.lines))


def _old_line(comparison: Comparison, line: int) -> int:
    """Return a line's old number. For a changed line, it is that of the line that it replaced."""
    nearest_new = nearest_old = 0
    last_removed = None
    for diff_line in (diff_line for hunk in comparison.change.hunks or () for diff_line in hunk.lines):
        if diff_line.new_line is None:
            last_removed = diff_line.old_line
        elif diff_line.new_line > line:
            break
        elif diff_line.old_line is not None:
            nearest_new, nearest_old, last_removed = diff_line.new_line, diff_line.old_line, None
        elif diff_line.new_line == line:
            return max(1, min(nearest_old + line - nearest_new, last_removed or nearest_old))
    return nearest_old + line - nearest_new
