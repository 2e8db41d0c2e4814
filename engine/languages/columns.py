"""Finds where a definition starts and ends on a line that it shares, as all do in a minified file."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property

from tree_sitter import Node

_MOST_BYTES_BESIDE = 100
"""More text than this before or after a definition is no mere `export` or remark."""


class Columns:
    """Columns count characters from 1. Where a definition has a line's end to itself, the column is 0."""

    def __init__(self, nodes: Iterable[Node], source: bytes, masked: bytes) -> None:
        self._source = source
        self._masked_lines = masked.split(b"\n")
        self._continuations: dict[int, list[int] | None] = {}
        self._first_edge: dict[int, int] = {}
        """By row, the offset of the first byte with which some definition starts or ends."""
        self._last_edge: dict[int, int] = {}
        for node in nodes:
            end_row, end_offset = node.end_point
            for row, offset in (node.start_point, (end_row, end_offset - 1)):
                if offset >= 0:  # Some nodes take in their line break.
                    self._first_edge[row] = min(offset, self._first_edge.get(row, offset))
                    self._last_edge[row] = max(offset, self._last_edge.get(row, offset))

    def start(self, node: Node) -> int:
        """Return the column of a definition's first character."""
        row, offset = node.start_point
        is_shared = offset > self._first_edge[row] or offset > _MOST_BYTES_BESIDE
        return self._column(row, offset + 1) if is_shared else 0

    def end(self, node: Node) -> int:
        """Return the column of a definition's last character."""
        row, offset = node.end_point
        is_shared = (
            offset <= self._last_edge.get(row, -1)
            or len(self._masked_lines[row]) - offset > _MOST_BYTES_BESIDE
        )
        return self._column(row, offset) if is_shared else 0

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
