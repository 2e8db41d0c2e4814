"""Comparing vectors with a table of stored ones. Every scan is exact, through USearch and its kernels."""

import os
from functools import cache
from itertools import count
from typing import TYPE_CHECKING

import numkong
import numpy as np
from numpy.typing import NDArray

from codexlens.engine.embedding.vectors import LENGTH, Floats, Vectors, quantized, unit

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

_PART_ROWS = 40_000
_FEWEST_SHARED_ROWS = 10_000
"""Fewer rows are scanned sooner than another thread wakes up."""
_FEWEST_SHARED_ROWS_AT_FIRST = 400_000
"""A process's first scan is often its only one, and the threads have yet to be imported and started."""

_scan_numbers = count()


class Scan:
    """How close each row is to one vector. Idle cores start at once, while the caller does other work."""

    def __init__(self, table: Vectors, query: Floats) -> None:
        query = unit(query)
        self._scale = 127 / max(float(np.abs(query).max()), 1e-9)  # The finest steps that int8 has.
        self._query = np.rint(query * self._scale).astype(np.int8)[None]
        self._table = table
        self._cosines = np.empty((len(table), 1), np.float32)
        self._parts: dict[int, Future[None] | None] = dict.fromkeys(range(0, len(table), _PART_ROWS))
        is_first = next(_scan_numbers) == 0
        if len(table) >= (_FEWEST_SHARED_ROWS_AT_FIRST if is_first else _FEWEST_SHARED_ROWS):
            self._parts = {start: _threads().submit(self._scan, start) for start in self._parts}

    def cosines(self) -> Floats:
        """Finish the scan. The caller takes over the parts that no thread has begun, from the end."""
        while self._parts:
            start, shared = self._parts.popitem()
            if shared is None or shared.cancel():
                self._scan(start)
            else:
                shared.result()
        return self._cosines.ravel() * np.float32(1 / (LENGTH * self._scale))

    def _scan(self, start: int) -> None:
        part = slice(start, start + _PART_ROWS)
        numkong.cdist(self._table[part], self._query, metric="dot", out=self._cosines[part])


@cache
def _threads() -> "ThreadPoolExecutor":
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(max((os.cpu_count() or 1) - 1, 1), "codexlens-scan")


class PackedTable:
    """A table that is laid out for comparing several vectors with it at once."""

    def __init__(self, table: Vectors) -> None:
        self._packed = numkong.dots_pack(table)

    def cosines(self, queries: Floats) -> Floats:
        """A row for each query."""
        products = np.asarray(numkong.dots_packed(quantized(queries), self._packed))
        cosines: Floats = np.multiply(products, 1 / LENGTH**2, dtype=np.float32)
        return cosines


def nearest(table: Vectors, queries: Vectors, most: int) -> tuple[NDArray[np.uint64], Floats]:
    """For each query, the closest rows and their cosines, best first."""
    from usearch.compiled import MetricKind, exact_search  # It would take a sixth of a search's process.

    most = min(most, len(table))
    rows, distances, *_ = exact_search(table, queries, most, metric_kind=MetricKind.IP, threads=1)
    return rows, (1 - distances) / np.float32(LENGTH**2)
