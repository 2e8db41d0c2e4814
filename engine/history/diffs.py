"""Compares texts. Git sees only masked, decoded copies, so a diff shows nothing that a preview would not."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.api.history import DiffLine, FileChange, Hunk
from codexlens.engine.history.records import RawChange
from codexlens.engine.history.repo import GitRepo
from codexlens.engine.history.streams import git_stream
from codexlens.engine.history.texts import FileText, read_versions

HUNK_HEADER = re.compile(rb"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")

_FILES_AT_ONCE = 100
_DIFF_FOLDERS = (
    *(f"--git-dir={os.devnull}", "-c", f"core.attributesFile={os.devnull}", "-c", "core.autocrlf=false"),
    *("diff", "--no-index", "--text", "--unified=3", "--no-renames"),
    *("--no-color", "--no-ext-diff", "--no-textconv", "--no-prefix", "--inter-hunk-context=0", "old", "new"),
)


class Excerpt(NamedTuple):
    """Some lines of a file, and the number of the first."""

    lines: Sequence[str]
    first: int = 1


class Comparison(NamedTuple):
    """A change with its diff, and the texts that were compared."""

    change: FileChange
    old: FileText
    new: FileText


def excerpt(text: FileText, first: int, last: int) -> Excerpt:
    return Excerpt(text.lines[first - 1 : last], first)


def without_diff(change: RawChange) -> FileChange:
    old_path = change.old.path if change.old and change.old.path != change.path else None
    return FileChange(change.path, change.status, old_path)


def compare_files(repo: GitRepo, changes: Sequence[RawChange]) -> Iterator[Comparison]:
    """Yield the diff of each change, reading a limited number of files at once."""
    for start in range(0, len(changes), _FILES_AT_ONCE):
        batch = changes[start : start + _FILES_AT_ONCE]
        texts = read_versions(repo, [version for change in batch for version in (change.old, change.new)])
        olds, news = texts[::2], texts[1::2]
        pairs = [
            (Excerpt(()), Excerpt(()))
            if old.skipped or new.skipped
            else (Excerpt(old.lines), Excerpt(new.lines))
            for old, new in zip(olds, news, strict=True)
        ]
        for change, old, new, hunks in zip(batch, olds, news, diff_excerpts(repo, pairs), strict=True):
            note = new.skipped or old.skipped
            if not (note or hunks) and change.status == "modified":
                note = "only its mode, encoding, line ends or a masked value changed"
            file = without_diff(change)
            yield Comparison(FileChange(file.path, file.status, file.old_path, hunks, note), old, new)


def diff_excerpts(repo: GitRepo, pairs: Sequence[tuple[Excerpt, Excerpt]]) -> list[tuple[Hunk, ...]]:
    """Return the hunks that turn each old excerpt into its new one, with the line numbers of their files."""
    different = {number: pair for number, pair in enumerate(pairs) if pair[0].lines != pair[1].lines}
    hunks: list[list[Hunk]] = [[] for _ in pairs]

    def parse(output: Iterable[bytes]) -> Iterator[tuple[int, Hunk]]:
        lines, number = iter(output), 0
        for line in lines:
            if line.startswith(b"+++ new/"):
                number = int(line.removeprefix(b"+++ new/"))
            elif header := HUNK_HEADER.match(line):
                yield number, _read_hunk(header, lines, *pairs[number])

    if different:
        with tempfile.TemporaryDirectory(prefix="codexlens-") as folder:
            for number, (old, new) in different.items():
                _write(Path(folder, "old", str(number)), old)
                _write(Path(folder, "new", str(number)), new)
            for number, hunk in git_stream(Path(folder), _DIFF_FOLDERS, parse, repo.cancel, statuses=(0, 1)):
                hunks[number].append(hunk)
    return list(map(tuple, hunks))


def old_line_numbers(repo: GitRepo, old: FileText, new: FileText) -> dict[int, int]:
    """Map each line of the new text that the old one has too to its number there."""
    (hunks,) = diff_excerpts(repo, [(Excerpt(old.lines), Excerpt(new.lines))])
    lines = [line for hunk in hunks for line in hunk.lines]
    added = {line.new_line for line in lines if line.old_line is None}
    removed = {line.old_line for line in lines if line.new_line is None}
    unchanged_new = (number for number in range(1, len(new.lines) + 1) if number not in added)
    unchanged_old = (number for number in range(1, len(old.lines) + 1) if number not in removed)
    return dict(zip(unchanged_new, unchanged_old, strict=True))


def _write(file: Path, text: Excerpt) -> None:
    file.parent.mkdir(exist_ok=True)
    file.write_bytes("\n".join([*text.lines, ""]).encode(errors="replace"))


def _read_hunk(header: re.Match[bytes], output: Iterator[bytes], old: Excerpt, new: Excerpt) -> Hunk:
    old_start, old_count, new_start, new_count = map(int, header.groups(b"1"))
    old_start, new_start = old_start + old.first - 1, new_start + new.first - 1
    old_numbers = iter(range(old_start, old_start + old_count))
    new_numbers = iter(range(new_start, new_start + new_count))
    lines = []
    remaining = old_count + new_count
    while remaining > 0 and (line := next(output, b"")):
        old_line = None if line.startswith(b"+") else next(old_numbers, None)
        new_line = None if line.startswith(b"-") else next(new_numbers, None)
        remaining -= (old_line is not None) + (new_line is not None)
        lines.append(DiffLine(line[1:-1].decode(errors="replace"), old_line, new_line))
    return Hunk(old_start, old_count, new_start, new_count, tuple(lines))
