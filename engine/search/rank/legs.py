"""The first stage: each leg ranks all the files, and reciprocal rank fusion makes one list of them."""

import numpy as np

from codexlens.engine.search.present.groups import RRF_K
from codexlens.engine.search.rank.semantics import Closeness
from codexlens.engine.search.rank.terms import EXACT, FUZZY, LEGS, VECTOR, QueryTerms, Weights
from codexlens.engine.search.retrieve.tables import USUAL_COUNTS, FileTable, Ints, Mask, Reals, best_slots
from codexlens.engine.store.rows import FIELD_BITS, Field

_FIELD_BONUS = np.zeros(1 << FIELD_BITS)
_FIELD_BONUS[[Field.FILE_NAME, Field.FOLDERS, Field.SYMBOL_PARTS, Field.SYMBOL_NAMES]] = (1.0, 0.5, 0.3, 0.3)
_SIDELINE_DISCOUNT = 0.75
"""Keeps tests and docs, which repeat the code's words, from crowding it out before the rerank."""


class Fusion:
    """`scores[leg]` holds each file's score in that leg, and `fused` their weighted reciprocal ranks."""

    def __init__(
        self,
        table: FileTable,
        terms: QueryTerms,
        closeness: Closeness | None,
        weights: Weights,
        allowed: Mask,
        *,
        depth: int,
        prefer_main: bool,
    ) -> None:
        nothing = [np.empty(0, np.intp)]
        self._slots = np.concatenate(nothing + [posting.slots for posting in terms.postings])
        self._fields = np.concatenate(nothing + [posting.fields for posting in terms.postings])
        self._terms = np.repeat(
            np.arange(len(terms.terms)), [len(posting.slots) for posting in terms.postings]
        )
        self._shape = len(table), len(terms.terms)
        counts = USUAL_COUNTS[self._fields]
        gains = (
            counts / (counts + 0.6 + 0.6 * table.relative_length[self._slots]) + _FIELD_BONUS[self._fields]
        )

        def bm25(credit: Reals) -> Reals:
            return (
                np.bincount(self._slots, gains * (credit @ terms.importance)[self._terms], len(table)) * 1.0
            )

        exact = bm25(terms.credit[EXACT])
        self.scores = np.zeros((len(LEGS), len(table)))
        self.scores[EXACT] = exact
        self.scores[FUZZY] = exact + bm25(terms.credit[FUZZY])
        if closeness is not None:
            # Files count from the repository's mean, unless a filter leaves only files below it.
            best = closeness.of_files.max(initial=-np.inf, where=allowed)
            self.scores[VECTOR] = closeness.of_files - np.clip(best - 1, -100, 0)
        preference = allowed * np.where(table.is_main, 1, _SIDELINE_DISCOUNT) if prefer_main else allowed
        self.fused = np.zeros(len(table))
        self.found_by = np.zeros((len(LEGS), len(table)), bool)
        for leg, weight in enumerate(weights):
            if weight:
                ranked = best_slots(self.scores[leg] * preference, depth)
                self.fused[ranked] += weight / sum(weights) / (RRF_K + 1 + np.arange(len(ranked)))
                self.found_by[leg, ranked] = True

    def fields(self, slots: Ints) -> Ints:
        """For each of these files and each term, a bit for every field that holds the term."""
        places = np.full(self._shape[0], -1)
        places[slots] = np.arange(len(slots))
        rows = places[self._slots]
        kept = np.flatnonzero(rows >= 0)
        width = self._shape[1]
        bits = np.bincount(
            rows[kept] * width + self._terms[kept], 1 << self._fields[kept], len(slots) * width
        )
        return bits.astype(np.intp).reshape(len(slots), width)
