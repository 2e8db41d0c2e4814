"""Finding, from the index alone, the lines that share the most pairs of neighbouring words with a message."""

from typing import NamedTuple

import numpy as np

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.lookup.distinct import distinct
from codexlens.engine.search.lookup.tables import Ints, top_places
from codexlens.engine.search.pasted.message import Message, terms_in
from codexlens.engine.search.pasted.shortlist import files_that_may_hold
from codexlens.engine.search.query.request import Request
from codexlens.engine.search.retrieve.chunks import Chunks, load_chunks
from codexlens.engine.store.rows import LINE_END, File

_LINES_AROUND = 5
_LINE_BITS = 0xFFFFFFFF


class _Effort(NamedTuple):
    files: int
    lines: int
    near_best: float
    """A line is looked at if it scores this share of the best one."""


# A plain sentence has to be spelled out in large part, so its origin is among the very best if anywhere.
_FOR_A_SENTENCE = _Effort(files=10, lines=3, near_best=0.8)
_FOR_OTHER_TEXT = _Effort(files=80, lines=30, near_best=0.2)


class Line(NamedTuple):
    """A line that shares phrases with a message, and the lines around it that may hold more of that."""

    file: File
    number: int
    passage: range


def lines_sharing_phrases(snapshot: Snapshot, request: Request, message: Message) -> list[Line]:
    """The project's own code has its own share of the lines, so that tests cannot crowd it out."""
    most = _FOR_A_SENTENCE if message.is_plain_sentence else _FOR_OTHER_TEXT
    files = files_that_may_hold(snapshot, request, message, most.files)
    if not files:
        return []
    chunks = load_chunks(snapshot, files)
    starts, pairs = chunks.shared_pairs(terms_in(message.text))
    kinds, pair = np.unique(pairs, return_inverse=True)
    if len(kinds) < message.fewest_pairs:
        return []
    # A pair counts once in a line, and a rare pair counts most.
    places, pair = np.divmod(distinct(_places(chunks, starts) * len(kinds) + pair), len(kinds))
    lines, line, counts = np.unique(places, return_inverse=True, return_counts=True)
    scores = np.bincount(line, np.bincount(pair)[pair] ** -0.25) * (counts >= message.fewest_pairs)
    is_main = np.array([file.is_main for file in files])[lines >> 32]
    best = [
        line
        for own in (scores * is_main, scores * ~is_main)
        for line in top_places(own * (own >= most.near_best * own.max()), most.lines).tolist()
    ]
    reach = len(message.words) // 4
    return [
        Line(files[place >> 32], place & _LINE_BITS, _passage(lines, place, reach))
        for place in lines[best].tolist()
    ]


def _passage(sharing: Ints, place: int, reach: int) -> range:
    """A long message may go on for `reach` lines each way, as long as lines that share its phrases follow."""
    near = sharing[slice(*sharing.searchsorted((place - reach, place + reach + 1)))].tolist()
    first = last = place
    for other in reversed(near):
        first = other if 0 < first - other <= _LINES_AROUND else first
    for other in near:
        last = other if 0 < other - last <= _LINES_AROUND else last
    return range(max((first & _LINE_BITS) - _LINES_AROUND, 1), (last & _LINE_BITS) + _LINES_AROUND + 1)


def _places(chunks: Chunks, positions: Ints) -> Ints:
    """For each position in the stream, its file's place in the upper 32 bits and its line in the lower."""
    chunk = chunks.end.searchsorted(positions, "right")
    line_ends = np.flatnonzero(chunks.stream == LINE_END)
    lines_before = line_ends.searchsorted(positions) - line_ends.searchsorted(chunks.body_start[chunk])
    places: Ints = chunks.file[chunk] << 32 | chunks.start_line[chunk] + lines_before
    return places
