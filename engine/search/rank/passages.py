"""The second stage's raw material: where the query's terms occur in each chunk of the best files."""

from functools import cached_property

import numpy as np

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.rank.terms import QueryTerms
from codexlens.engine.search.retrieve.tables import Ints, Reals
from codexlens.engine.store.rows import LINE_END, ChunkColumn, File, term_code

_NAME, _DOC, _BODY = range(3)
_USUAL_CHUNK_TERMS = 120
_SAME_WORD = 0.7
"""The credit from which a term counts as the idea itself, in a phrase."""


class Passages:
    """The chunks of some files, as arrays.

    `name`, `doc`, `held` and `bm25` have a row for each chunk and a column for each idea, from 0 to 1. The
    `_alike` ones also credit words of like meaning.
    """

    def __init__(self, snapshot: Snapshot, files: list[File], terms: QueryTerms, fields: Ints) -> None:
        """`fields` is non-zero where the postings have a term in a file."""
        stored = {row[0]: row for row in snapshot.reader.streams(file.id for file in files)}
        tables = [stored[file.id][1] for file in files]
        table = np.frombuffer(b"".join(tables), np.int32).reshape(-1, len(ChunkColumn)).T.astype(np.intp)
        self.start_line, self.definition, self.kind, self.name_terms, doc_terms, self.length = table
        sizes = np.array([len(chunks) for chunks in tables]) // (4 * len(ChunkColumn))
        self.first = sizes.cumsum() - sizes
        """For each file, its first chunk."""
        self.file = np.arange(len(files)).repeat(sizes)
        self._terms = terms
        self._stream = np.frombuffer(b"".join([stored[file.id][2] for file in files]), np.uint16)
        self._ends = self.length.cumsum()
        self._body_start = self._ends - self.length + self.name_terms + doc_terms

        at, term = _occurrences(self._stream, terms.terms)
        chunk = self._ends.searchsorted(at, "right")
        real = fields[self.file[chunk], term].nonzero()[0]
        at, term, chunk = at[real], term[real], chunk[real]
        before_body = self._body_start[chunk] - at
        part = np.where(before_body <= 0, _BODY, before_body <= doc_terms[chunk])
        in_body = (part == _BODY).nonzero()[0]
        self._at, self._term, self._chunk = at[in_body], term[in_body], chunk[in_body]
        self._tally(part, chunk, term)

    def __len__(self) -> int:
        return len(self.file)

    def pairs(self) -> tuple[Ints, Ints, Ints, Ints]:
        """Wherever one idea follows another: the chunk, how many terms apart they are, and the two ideas."""
        sure = (self._terms.credit_of >= _SAME_WORD) & self._terms.is_spelt
        kept = sure[self._term].nonzero()[0]
        at, chunk, idea = self._at[kept], self._chunk[kept], self._terms.idea_of[self._term[kept]]
        pairs = (idea[1:] != idea[:-1]).nonzero()[0]
        return chunk[pairs], at[pairs + 1] - at[pairs], idea[pairs], idea[pairs + 1]

    def lines(self, chunk: int) -> tuple[int, dict[int, float]]:
        """A chunk's last line, and for each of its lines with a match, how much of the query that holds."""
        start, end, first_line = self._body_start[chunk], self._ends[chunk], int(self.start_line[chunk])
        line_ends = (self._stream[start:end] == LINE_END).nonzero()[0]
        first, last = self._at.searchsorted((start, end))
        lines = line_ends.searchsorted(self._at[first:last] - start)
        held: dict[int, dict[int, float]] = {}
        for line, term in zip(lines.tolist(), self._term[first:last].tolist(), strict=True):
            idea, worth = self._worth[term]
            ideas = held.setdefault(first_line + line, {})
            ideas[idea] = max(worth, ideas.get(idea, 0))
        return first_line + len(line_ends) - 1, {line: sum(ideas.values()) for line, ideas in held.items()}

    @cached_property
    def _worth(self) -> list[tuple[int, float]]:
        terms = self._terms
        worth = terms.credit_of * terms.importance[terms.idea_of]
        return list(zip(terms.idea_of.tolist(), worth.tolist(), strict=True))

    def _tally(self, part: Ints, chunk: Ints, term: Ints) -> None:
        terms, ideas = self._terms, len(self._terms.ideas)
        keys, counts = np.unique((part * len(self) + chunk) << 8 | term, return_counts=True)
        row, term = keys >> 8, keys & 0xFF
        # A term that stands for two ideas, as `websocket` does, has an entry for each.
        which, idea = terms.stands_for[term].nonzero()
        row, term, counts = row[which], term[which], counts[which]
        chunk, cell = row % len(self), row * ideas + idea
        spelt, alike = terms.spelt_credit[term, idea], terms.any_credit[term, idea]
        gain = counts / (counts + 0.6 + 0.6 / _USUAL_CHUNK_TERMS * self.length[chunk])

        def best(values: Reals) -> Reals:
            cells = np.zeros(3 * len(self) * ideas)
            np.maximum.at(cells, cell, values)
            return cells.reshape(3, len(self), ideas)

        self.name, self.doc, self.held = best(spelt)
        self.name_alike, _, self.held_alike = best(alike)
        self.bm25, self.bm25_alike = best(spelt * gain)[_BODY], best(alike * gain)[_BODY]
        in_files = np.bincount(
            self.file[chunk] * ideas + idea,
            spelt * counts * (row >= _BODY * len(self)),
            len(self.first) * ideas,
        )
        self.file_counts = in_files.reshape(len(self.first), ideas)
        """For each file and idea, how often it occurs."""


def _occurrences(stream: np.ndarray, terms: list[str]) -> tuple[Ints, Ints]:
    """Where in the stream each term's code stands, and which term that is."""
    places = np.zeros(2**16, np.uint8)
    places[[term_code(term) for term in reversed(terms)]] = np.arange(len(terms), 0, -1)
    marked = places.take(stream, mode="clip")
    at = (marked != 0).nonzero()[0]
    return at, marked[at].astype(np.intp) - 1
