"""Many lists of numbers in two arrays, so that numpy works on a whole batch of files at once."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.signedinteger[Any]]


class Ragged(NamedTuple):
    """Row `i` is `values[bounds[i]:bounds[i + 1]]`."""

    values: Numbers
    bounds: Numbers

    @property
    def lengths(self) -> Numbers:
        return np.diff(self.bounds)

    @property
    def owners(self) -> Numbers:
        """The row of each value."""
        return np.arange(len(self.bounds) - 1).repeat(self.lengths)

    def take(self, rows: Numbers) -> "Ragged":
        return slices(self.values, self.bounds.take(rows), self.bounds[1:].take(rows))

    def joined(self, first_rows: Numbers) -> "Ragged":
        """Make one row of those from each of `first_rows` up to the next. The last entry is the end."""
        return Ragged(self.values, self.bounds.take(first_rows))

    def expanded(self, table: "Ragged") -> "Ragged":
        """Replace each value with the row of `table` that it numbers."""
        return table.take(self.values).joined(self.bounds)

    def counted(self) -> tuple["Ragged", Numbers]:
        """Each row's distinct values in order, and how often each occurs there."""
        keys = self.owners << 32 | self.values
        keys.sort()
        firsts = np.flatnonzero(np.diff(keys, prepend=-1))
        distinct = keys.take(firsts)
        bounds = distinct.searchsorted(np.arange(len(self.bounds)) << 32)
        return Ragged(distinct & 0xFFFFFFFF, bounds), np.diff(firsts, append=len(keys))


class GrowingRagged:
    """A table to which rows are added. No view of it may be kept while it grows."""

    def __init__(self) -> None:
        self._values = array("i")
        self._bounds = array("i", [0])

    def append(self, row: Iterable[int]) -> None:
        self._values.extend(row)
        self._bounds.append(len(self._values))

    def extend(self, rows: Ragged) -> None:
        self._bounds.extend((rows.bounds[1:] + len(self._values)).tolist())
        self._values.extend(rows.values.tolist())

    def view(self) -> Ragged:
        return Ragged(np.frombuffer(self._values, np.intc), np.frombuffer(self._bounds, np.intc))


def bounds_of(lengths: Numbers | Sequence[int]) -> Numbers:
    bounds = np.zeros(len(lengths) + 1, np.intp)
    np.cumsum(lengths, out=bounds[1:], dtype=np.intp)
    return bounds


def from_lists(rows: Sequence[Sequence[int]]) -> Ragged:
    return Ragged(np.fromiter(chain.from_iterable(rows), np.intp), bounds_of(list(map(len, rows))))


def slices(values: Numbers, starts: Numbers, ends: Numbers) -> Ragged:
    """A row for each `values[start:end]`."""
    lengths = ends - starts
    bounds = bounds_of(lengths)
    places = (starts - bounds[:-1]).repeat(lengths)
    places += np.arange(len(places))
    return Ragged(values.take(places), bounds)


def interleaved(*tables: Ragged) -> Ragged:
    """The first row of each table, then the second row of each, and so on."""
    offsets = bounds_of([len(table.values) for table in tables])
    bounds = np.stack([table.bounds for table in tables], axis=1) + offsets[:-1]
    values = np.concatenate([table.values for table in tables])
    return slices(values, bounds[:-1].ravel(), bounds[1:].ravel())
