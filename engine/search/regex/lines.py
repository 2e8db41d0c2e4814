"""The lines that match a pattern or quoted text. The index narrows the files and blocks to read."""

from collections.abc import Iterator

import numpy as np

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.lookup.tables import BlobMatrix, FileTable, Mask
from codexlens.engine.search.regex.grams import GRAM_BYTES, matching_rows, narrows
from codexlens.engine.search.regex.pattern import LineMatch, Pattern
from codexlens.engine.store.rows import File

_FEW_BLOCKS = 3


class Narrowed:
    """A pattern, and the blocks whose signatures allow a match. `mask` has the slots of their files."""

    def __init__(self, snapshot: Snapshot, pattern: Pattern) -> None:
        self.pattern = pattern
        self._snapshot = snapshot
        self._table = table = snapshot.cached(FileTable)
        self._grams = snapshot.carried(_signatures) if narrows(pattern.needs) else None
        self.mask = np.full(len(table), self._grams is None)
        if self._grams is not None:
            self._rows = matching_rows(self._grams.data, pattern.needs)
            slots = self._grams.slots(table)[self._grams.starts.searchsorted(self._rows, "right") - 1]
            self.mask[slots[slots >= 0]] = True
            self.mask |= snapshot.cached(_unread_files)

    def occurs_in(self, file: File) -> bool:
        return bool(self.mask[self._table.slot_of[file.id]]) and any(self.lines(file))

    def lines(self, file: File) -> Iterator[LineMatch]:
        """The file's matching lines, as it is now."""
        text = self._snapshot.text(file)
        is_changed = file.path in self._snapshot.changed_files
        return self.pattern.lines(text, None if is_changed else self.blocks(file))

    def blocks(self, file: File) -> frozenset[int] | None:
        """The numbers of a file's blocks that may match. None if the whole file is to be searched."""
        if self._grams is None or file.blocks < _FEW_BLOCKS:
            return None
        first = int(self._grams.starts[self._grams.ids.searchsorted(file.id)])
        start, end = self._rows.searchsorted((first, first + file.blocks)).tolist()
        return frozenset(row - first for row in self._rows[start:end].tolist())


def _unread_files(snapshot: Snapshot) -> Mask:
    """The files that have no signatures, and so may hold anything."""
    return np.array([file.note is not None and file.is_unread for file in snapshot.files.values()], bool)


def _signatures(snapshot: Snapshot, earlier: BlobMatrix | None) -> BlobMatrix:
    return BlobMatrix(snapshot, "grams", GRAM_BYTES, earlier)


class Literals:
    """The text that every result has to hold, and the text that none may."""

    def __init__(self, snapshot: Snapshot, required: list[str], excluded: list[str]) -> None:
        self.required = [Narrowed(snapshot, Pattern(text, literal=True)) for text in required]
        self._excluded = [Narrowed(snapshot, Pattern(text, literal=True)) for text in excluded]

    def narrow(self, allowed: Mask) -> Mask:
        for literal in self.required:
            allowed = allowed & literal.mask
        return allowed

    def hold_in(self, file: File) -> bool:
        return all(literal.occurs_in(file) for literal in self.required) and not any(
            literal.occurs_in(file) for literal in self._excluded
        )
