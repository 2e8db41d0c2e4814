"""The index as arrays: facts about each file, postings, and the vectors and signatures of all files."""

import math
from collections.abc import Collection
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from codexlens.engine.api.vocabulary import SYMBOL_KINDS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.store.reader import BlobTable
from codexlens.engine.store.rows import COUNT_TIERS, FIELD_BITS, Field
from codexlens.engine.store.vector_file import map_vectors

Ints = NDArray[np.intp]
Reals = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

_USUAL_COUNTS = np.zeros(1 << FIELD_BITS)
"""For each field, how often a term in that count tier occurs; 0 for the other fields."""
_USUAL_COUNTS[: len(COUNT_TIERS)] = (1, 2, 3.5, 7, 15, 40)
_FIELD_BONUS = np.zeros(1 << FIELD_BITS)
_FIELD_BONUS[[Field.FILE_NAME, Field.FOLDERS, Field.SYMBOL_PARTS, Field.SYMBOL_NAMES]] = (1.0, 0.5, 0.3, 0.3)

_MOST_CACHED_ROWS = 4_000_000
_COMPLETIONS = 4
_COMMON = 16
"""A term is common if one file in so many holds it."""


class Posting(NamedTuple):
    """Where a term occurs: a file's slot and a field for each row."""

    slots: Ints
    fields: Ints
    idf: float
    """Its BM25 weight; 0 if it occurs nowhere."""
    usual_count: float
    """How often a file that holds it does so."""


class FileTable:
    """The searchable files of one generation. A file's slot is its place in path order."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.files = list(snapshot.files.values())
        self.ids = np.array([file.id for file in self.files], np.intp)
        self.slot_of = np.full(max(snapshot.by_id, default=0) + 1, -1, np.intp)
        self.slot_of[self.ids] = np.arange(len(self.files))
        lengths = np.array([file.terms for file in self.files], np.float64)
        self.relative_length = lengths / max(lengths.mean(), 1) if self.files else lengths
        self._postings: dict[str, Posting] = {}
        self._gains: dict[str, Reals] = {}
        self._holders: dict[str, Mask] = {}
        self._cached_rows = 0
        self._completions: dict[str, list[str]] = {}

    def __len__(self) -> int:
        return len(self.files)

    @cached_property
    def is_main(self) -> Mask:
        """Which files are the project's own code."""
        return np.array([file.is_main for file in self.files], bool)

    def completions(self, snapshot: Snapshot, prefix: str) -> list[str]:
        if prefix not in self._completions:
            self._completions[prefix] = snapshot.reader.completions(prefix, _COMPLETIONS)
        return self._completions[prefix]

    def gains(self, snapshot: Snapshot, term: str) -> Reals:
        """What each row of a term's posting adds to its file's BM25 score, before the term's weight."""
        if (gains := self._gains.get(term)) is None:
            posting = self.posting(snapshot, term)
            counts = _USUAL_COUNTS[posting.fields]
            saturated = counts / (counts + 0.6 + 0.6 * self.relative_length[posting.slots])
            gains = self._gains[term] = saturated + _FIELD_BONUS[posting.fields]
        return gains

    def holders(self, snapshot: Snapshot, term: str) -> Mask:
        """Which files have a term in their text."""
        if (holders := self._holders.get(term)) is None:
            posting, holders = self.posting(snapshot, term), np.zeros(len(self), bool)
            holders[posting.slots[posting.fields < len(COUNT_TIERS)]] = True
            if _COMMON * len(posting.slots) > len(self):  # For a rare term, keeping it would waste memory.
                self._holders[term] = holders
        return holders

    def posting(self, snapshot: Snapshot, term: str) -> Posting:
        if (known := self._postings.get(term)) is not None:
            return known
        if self._cached_rows > _MOST_CACHED_ROWS:
            self._postings.clear()
            self._gains.clear()
            self._holders.clear()
            self._cached_rows = 0
        text = snapshot.reader.postings(term)
        if text:
            rows = np.fromstring(text, np.intp, sep=",")
            fields = rows & (1 << FIELD_BITS) - 1
            in_field = np.bincount(fields, minlength=len(_USUAL_COUNTS))
            holders = sum(in_field[: len(COUNT_TIERS)].tolist()) or 1
            idf = math.log1p((len(self.files) - holders + 0.5) / (holders + 0.5))
            usual_count = max(float(in_field @ _USUAL_COUNTS) / holders, 1)
            posting = Posting(self.slot_of[rows >> FIELD_BITS], fields, idf, usual_count)
        else:
            posting = _NOWHERE
        self._cached_rows += len(posting.slots) + 50
        self._postings[term] = posting
        return posting


_NOWHERE = Posting(np.empty(0, np.intp), np.empty(0, np.intp), 0.0, 2.0)


class BlobMatrix:
    """All the rows of one blob table in one array. `ids` and `starts` give each file and its first row."""

    def __init__(
        self, snapshot: Snapshot, table: BlobTable, width: int, earlier: "BlobMatrix | None"
    ) -> None:
        """Only new files are loaded, into the room behind the rows of `earlier` or of the vector file."""
        # The rows of files that have gone stay until they are a third of all.
        if earlier is not None and len(earlier.ids) > 1.5 * len(snapshot.by_id):
            earlier = None
        ids: list[int] = []
        starts: list[int] = []
        buffer, used = np.empty((0, width), np.uint8), 0
        stamp = snapshot.meta.vector_file_stamp if table == "vectors" else 0
        has_newer_file = stamp and (earlier is None or earlier._file_stamp != stamp)
        if has_newer_file and (mapped := map_vectors(snapshot.reader.folder, stamp)):
            ids, starts = mapped.ids.tolist(), mapped.starts.tolist()
            buffer, used = np.frombuffer(mapped.memory, np.uint8).reshape(-1, width), mapped.rows
        elif earlier is not None:
            ids, starts = earlier.ids.tolist(), earlier.starts.tolist()
            buffer, used = earlier._buffer, len(earlier.data)
        last_id = ids[-1] if ids else 0

        new = (file for file in snapshot.by_id.values() if file.id > last_id)
        needed = used + sum(file.blocks if table == "grams" else file.embeddings for file in new)
        if needed > len(buffer):
            loaded, buffer = buffer[:used], np.empty((needed * 3 // 2, width), np.uint8)
            buffer[:used] = loaded  # The untouched pages after these cost nothing.
        memory = buffer.reshape(-1).data
        for file_id, blob in snapshot.reader.blobs(table, last_id):
            ids.append(file_id)
            starts.append(used)
            memory[used * width : used * width + len(blob)] = blob
            used += len(blob) // width
        self._file_stamp: int = stamp
        self._buffer: NDArray[np.uint8] = buffer
        self.data: NDArray[np.uint8] = buffer[:used]
        self.ids: Ints = np.array(ids, np.intp)
        self.starts: Ints = np.array(starts, np.intp)

    def slots(self, table: FileTable) -> Ints:
        """The slot of each loaded file, in the order of `starts`; -1 for one that has gone."""
        return np.where(self.ids < len(table.slot_of), table.slot_of.take(self.ids, mode="clip"), -1)


def is_kind(chunk_kinds: Ints, kinds: Collection[str]) -> Mask:
    """Which chunks belong to a definition of one of these kinds. The negative kinds are no definition's."""
    return np.array([*(kind in kinds for kind in SYMBOL_KINDS), False, False]).take(chunk_kinds)


def top_places(scores: Reals, count: int) -> Ints:
    """The places of the highest scores above 0, best first. Ties go to the earlier place."""
    places = (scores > 0).nonzero()[0]  # Zeros go first, as many equal values make a partition slow.
    values = scores[places]
    if len(places) > 2 * count:
        kept = (values >= np.partition(values, -count)[-count]).nonzero()[0]
        places, values = places[kept], values[kept]
    return places[np.argsort(-values, kind="stable")[:count]]
