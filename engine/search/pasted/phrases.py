"""Finding, from the index alone, the lines that share the most pairs of neighbouring words with a message."""

import re
from typing import NamedTuple

import numpy as np

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.words import index_terms, search_words
from codexlens.engine.search.lookup.distinct import distinct
from codexlens.engine.search.lookup.tables import FileTable, Ints, top_places
from codexlens.engine.search.pasted.message import Message
from codexlens.engine.search.query.request import Request
from codexlens.engine.search.retrieve.chunks import Chunks, load_chunks
from codexlens.engine.source.traits import Trait
from codexlens.engine.store.rows import COUNT_TIERS, LINE_END, File

_MOST_TERMS = 64


class _Effort(NamedTuple):
    files: int
    lines: int
    near_best: float
    """A line is looked at if it scores this share of the best one."""


# A plain sentence has to be spelled out in large part, so its origin is among the very best if anywhere.
_FOR_A_SENTENCE = _Effort(files=20, lines=3, near_best=0.8)
_FOR_OTHER_TEXT = _Effort(files=150, lines=30, near_best=0.2)


class Line(NamedTuple):
    file: File
    number: int


def lines_sharing_phrases(snapshot: Snapshot, request: Request, message: Message) -> list[Line]:
    """The project's own code has its own share of the lines, so that tests cannot crowd it out."""
    most = _FOR_A_SENTENCE if message.is_plain_sentence else _FOR_OTHER_TEXT
    files = _files_with(snapshot, request, message, most.files)
    if not files:
        return []
    chunks = load_chunks(snapshot, files)
    starts, pairs = chunks.shared_pairs(_terms(message.text))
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
    return [Line(files[place >> 32], place & 0xFFFFFFFF) for place in lines[best].tolist()]


def _places(chunks: Chunks, positions: Ints) -> Ints:
    """For each position in the stream, its file's place in the upper 32 bits and its line in the lower."""
    chunk = chunks.end.searchsorted(positions, "right")
    line_ends = np.flatnonzero(chunks.stream == LINE_END)
    lines_before = line_ends.searchsorted(positions) - line_ends.searchsorted(chunks.body_start[chunk])
    places: Ints = chunks.file[chunk] << 32 | chunks.start_line[chunk] + lines_before
    return places


def _terms(text: str) -> list[str]:
    """The text as the index would hold it, once a number is parted from its unit, as in `5000ms`."""
    words = search_words(re.sub(r"(?<!\w)(\d+)(?=[a-z]+\b)", r"\1 ", text))
    return index_terms(words)


def _files_with(snapshot: Snapshot, request: Request, message: Message, count: int) -> list[File]:
    """The files that hold the most of the terms, and the rarest. Of equals, the shortest."""
    table = snapshot.cached(FileTable)
    terms = list(dict.fromkeys(_terms(message.wording)))[:_MOST_TERMS]
    names = [term for term in _terms(message.quoted_names)[:_MOST_TERMS] if term not in terms]
    counts, scores = np.zeros(len(table)), np.zeros(len(table))
    for term in (*terms, *names):
        posting = table.posting(snapshot, term)
        slots = posting.slots[(posting.fields < len(COUNT_TIERS)) & (posting.slots >= 0)]
        counts[slots] += 1
        scores[slots] += posting.idf + 0.5
    scores *= counts >= len(terms) * message.least_share
    scores *= (1 + 0.2 * table.is_main) / (1 + table.relative_length) ** 0.05
    if request.filtered:
        scores *= np.isin(table.ids, list(request.allowed(snapshot)))
    slots = top_places(scores, count).tolist()
    # A changelog repeats the words of many a query, and emits nothing.
    return [file for slot in slots if not (file := table.files[slot]).traits & Trait.HISTORY]
