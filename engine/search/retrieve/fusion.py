"""Each leg ranks all the files, and reciprocal rank fusion makes one list of them."""

from typing import NamedTuple

import numpy as np

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.lookup.tables import FileTable, Mask, Reals, top_places
from codexlens.engine.search.present.groups import RRF_K
from codexlens.engine.search.query.analysis import Analysis
from codexlens.engine.search.query.legs import Leg
from codexlens.engine.search.query.terms import QueryTerms

_SIDELINE_DISCOUNT = 0.75
"""Keeps tests and docs, which repeat the code's words, from crowding it out of the candidates."""


class Fusion(NamedTuple):
    """`scores` and `found_by` have a row for each leg and a column for each slot; `fused` is by slot."""

    scores: Reals
    found_by: Mask
    fused: Reals


def fuse(snapshot: Snapshot, analysis: Analysis, allowed: Mask, depth: int) -> Fusion:
    """Each leg contributes its best `depth` of the allowed files."""
    table = snapshot.cached(FileTable)
    scores = np.zeros((len(Leg), len(table)))
    scores[Leg.EXACT] = _bm25(snapshot, analysis.terms, Leg.EXACT)
    scores[Leg.FUZZY] = scores[Leg.EXACT] + _bm25(snapshot, analysis.terms, Leg.FUZZY)
    if (similarity := analysis.similarity) is not None:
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


def _bm25(snapshot: Snapshot, terms: QueryTerms, leg: Leg) -> Reals:
    table, weights = snapshot.cached(FileTable), terms.credit[leg] @ terms.importance
    scores = np.zeros(len(table))
    for place in weights.nonzero()[0].tolist():
        np.add.at(
            scores, terms.postings[place].slots, table.gains(snapshot, terms.terms[place]) * weights[place]
        )
    return scores
