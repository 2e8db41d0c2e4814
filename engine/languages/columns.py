"""Finds where a definition starts and ends on a line that it shares, as all do in a minified file."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from tree_sitter import Point

_MOST_BYTES_BESIDE = 100
"""More text than this before or after a definition is no mere `export` or remark."""


class Columns:
    """Columns count characters from 1. Where a definition has a line's end to itself, the column is 0."""

    def __init__(self, source: bytes, masked: bytes) -> None:
        self._source = source
        self._masked_lines = masked.split(b"\n")
        self._continuations: dict[int, list[int] | None] = {}

    def of(self, extents: Sequence[tuple[Point, Point]]) -> list[tuple[int, int]]:
        """Return the columns of the first and last character of each of a file's definitions."""
        # A node that takes in its line break ends at offset 0 of the next row, which is no part of it.
        edges = sorted([start for start, _ in extents] + [(row, end - 1) for _, (row, end) in extents if end])
        first_edge, last_edge = dict(reversed(edges)), dict(edges)
        columns = []
        for (first, start), (last, end) in extents:
            is_preceded = start > first_edge[first] or start > _MOST_BYTES_BESIDE
            is_followed = end > 0 and (
                end <= last_edge[last] or len(self._masked_lines[last]) - end > _MOST_BYTES_BESIDE
            )
            columns.append(
                (
                    self._column(first, start + 1) if is_preceded else 0,
                    self._column(last, end) if is_followed else 0,
                )
            )
        return columns

    def _column(self, row: int, byte_count: int) -> int:
        """Count the characters in a line's first bytes. A line that a mask changed has no columns."""
        if row not in self._continuations:
            line = self._source_lines[row]
            self._continuations[row] = (
                [found.start() for found in re.finditer(rb"[\x80-\xbf]", line)]
                if line == self._masked_lines[row]
                else None
            )
        continuations = self._continuations[row]
        return 0 if continuations is None else byte_count - bisect_left(continuations, byte_count)

    @cached_property
    def _source_lines(self) -> list[bytes]:
        return self._source.split(b"\n")
