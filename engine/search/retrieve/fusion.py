"""Each leg ranks all the files, and reciprocal rank fusion makes one list of them."""

from dataclasses import dataclass

import numpy as np

from codexlens.engine.search.lookup.tables import USUAL_COUNTS, FileTable, Ints, Mask, Reals, top_places
from codexlens.engine.search.lookup.vectors import Similarity
from codexlens.engine.search.present.groups import RRF_K
from codexlens.engine.search.query.analysis import Analysis
from codexlens.engine.search.query.legs import Leg
from codexlens.engine.search.query.terms import QueryTerms
from codexlens.engine.store.rows import FIELD_BITS, Field

_FIELD_BONUS = np.zeros(1 << FIELD_BITS)
_FIELD_BONUS[[Field.FILE_NAME, Field.FOLDERS, Field.SYMBOL_PARTS, Field.SYMBOL_NAMES]] = (1.0, 0.5, 0.3, 0.3)
_SIDELINE_DISCOUNT = 0.75
"""Keeps tests and docs, which repeat the code's words, from crowding it out of the candidates."""


@dataclass(frozen=True)
class Postings:
    """The postings of all of a query's terms, end to end. Each row has a file's slot, a field and a term."""

    slots: Ints
    fields: Ints
    terms: Ints
    term_count: int
    file_count: int

    def holders(self, chosen_terms: Mask) -> Mask:
        """Which files hold any of some terms."""
        return np.bincount(self.slots[chosen_terms[self.terms]], minlength=self.file_count) > 0

    def fields_in(self, slots: Ints) -> Ints:
        """For each of these files and each term, a bit for every field that holds the term."""
        places = np.full(self.file_count, -1)
        places[slots] = np.arange(len(slots))
        rows = places[self.slots]
        kept = np.flatnonzero(rows >= 0)
        cells = rows[kept] * self.term_count + self.terms[kept]
        bits = np.bincount(cells, 1 << self.fields[kept], len(slots) * self.term_count)
        return bits.astype(np.intp).reshape(len(slots), self.term_count)


@dataclass(frozen=True)
class Fusion:
    """`scores` and `found_by` have a row for each leg and a column for each slot; `fused` is by slot."""

    scores: Reals
    found_by: Mask
    fused: Reals


def join_postings(table: FileTable, terms: QueryTerms) -> Postings:
    nothing = np.empty(0, np.intp)
    return Postings(
        slots=np.concatenate([nothing, *(posting.slots for posting in terms.postings)]),
        fields=np.concatenate([nothing, *(posting.fields for posting in terms.postings)]),
        terms=np.repeat(np.arange(len(terms.terms)), [len(posting.slots) for posting in terms.postings]),
        term_count=len(terms.terms),
        file_count=len(table),
    )


def fuse(
    table: FileTable,
    analysis: Analysis,
    postings: Postings,
    similarity: Similarity | None,
    allowed: Mask,
    depth: int,
) -> Fusion:
    """Each leg contributes its best `depth` of the allowed files."""
    terms = analysis.terms
    counts = USUAL_COUNTS[postings.fields]
    gains = (
        counts / (counts + 0.6 + 0.6 * table.relative_length[postings.slots]) + _FIELD_BONUS[postings.fields]
    )

    def bm25(credit: Reals) -> Reals:
        return (
            np.bincount(postings.slots, gains * (credit @ terms.importance)[postings.terms], len(table)) * 1.0
        )

    scores = np.zeros((len(Leg), len(table)))
    scores[Leg.EXACT] = bm25(terms.credit[Leg.EXACT])
    scores[Leg.FUZZY] = scores[Leg.EXACT] + bm25(terms.credit[Leg.FUZZY])
    if similarity is not None:
        # Files count from the repository's mean, unless a filter leaves only files below it.
        best = similarity.of_files.max(initial=-np.inf, where=allowed)
        scores[Leg.VECTOR] = similarity.of_files - np.clip(best - 1, -100, 0)
    prior = allowed if analysis.request.asks_for else allowed * np.where(table.is_main, 1, _SIDELINE_DISCOUNT)
    fused, found_by = np.zeros(len(table)), np.zeros(scores.shape, bool)
    for leg, weight in enumerate(analysis.legs):
        if weight:
            ranked = top_places(scores[leg] * prior, depth)
            fused[ranked] += weight / sum(analysis.legs) / (RRF_K + 1 + np.arange(len(ranked)))
            found_by[leg, ranked] = True
    return Fusion(scores, found_by, fused)
