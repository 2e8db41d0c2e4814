"""Finding the matching lines of files that are as they were indexed."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.search.regex.pattern import compiled_pattern
from codexlens.engine.source.reading import EarlierRead, read_unchanged


class FileScan(NamedTuple):
    """A file, and the only blocks of it that may match, if that is known."""

    path: str
    known: EarlierRead
    blocks: frozenset[int] | None


class BatchScan(NamedTuple):
    """Some files to search for a regex, and how many lines are of use."""

    root: Path
    regex: str
    files: Sequence[FileScan]
    most_lines: int
    most_lines_per_file: int


ScannedLines = list[tuple[int, int, str]]
"""The fields of each LineMatch, as plain tuples because those cross a pipe several times faster."""

Scanned = list[ScannedLines | None]
"""For each file its matching lines, or None if it may have changed or comes after `most_lines`."""


def scan(batch: BatchScan) -> Scanned:
    pattern, room = compiled_pattern(batch.regex), batch.most_lines
    found: Scanned = []
    for file in batch.files:
        if not room or (text := read_unchanged(batch.root, file.path, file.known)) is None:
            found.append(None)
        else:
            matches = islice(pattern.lines(text, file.blocks), min(room, batch.most_lines_per_file))
            lines = [match[:] for match in matches]
            found.append(lines)
            room -= len(lines)
    return found
