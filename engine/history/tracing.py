"""Ties the lines of a file, which may have uncommitted edits, to those that git knows."""

from collections.abc import Mapping
from typing import NamedTuple

from codexlens.engine.api.errors import UsageError
from codexlens.engine.history.diffs import old_line_numbers
from codexlens.engine.history.repo import GitRepo
from codexlens.engine.history.texts import FileText, read_text, read_versions
from codexlens.engine.history.versions import earlier_version, required_version


class TracedFile(NamedTuple):
    """A file's text, and where its lines are in the file `git_path` of `commit`."""

    path: str
    text: FileText
    commit: str
    git_path: str
    git_lines: Mapping[int, int]
    """Git's number for each line that is committed."""

    def numbers(self, lines: tuple[int, int] | None) -> range:
        """Return the numbers of a range's lines, or of all lines. A range may run past the end."""
        count = len(self.text.lines)
        first, last = lines or (1, count)
        if lines and first > count:
            raise UsageError("bad_value", f"There is no line {first} in {self.path}, which has {count}.")
        return range(first, min(last, count) + 1)


def trace_file(repo: GitRepo, path: str, revision: str | None) -> TracedFile:
    """Trace the file as it is in a revision or, for None, on the disk."""
    commit = repo.resolve(revision)
    version = required_version(repo, path, revision)
    text = read_text(repo, version)
    committed = version if revision else earlier_version(repo, commit, path)
    old = text if revision else read_versions(repo, [committed])[0]
    git_lines = {line: old.git_line(old_line) for line, old_line in old_line_numbers(repo, old, text).items()}
    return TracedFile(path, text, commit, repo.git_path(committed.path if committed else path), git_lines)
