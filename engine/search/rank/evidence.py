"""What several signals are worked out from: how well each chunk and each path matches the query."""

from typing import NamedTuple

import numpy as np

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.lookup.tables import FileTable, Reals
from codexlens.engine.search.query.analysis import Analysis
from codexlens.engine.search.rank.path_overlap import PathOverlap, path_overlap
from codexlens.engine.search.retrieve.candidates import Candidates

DEVIATIONS = 5
"""Similarity comes in standard deviations, and a very close chunk lies about this many above the mean."""


class ChunkFit(NamedTuple):
    """How well each chunk matches the query, from 0 to about 1."""

    text: Reals
    """BM25, as a share of the best chunk's."""
    coverage: Reals
    """The share of the query that the chunk holds."""
    name: Reals
    """The share of the query that its definition's name holds."""
    name_used: Reals
    """The share of that name that the query holds."""
    name_fit: Reals
    text_alike: Reals
    """BM25 that also credits words of like meaning."""
    similarity: Reals


class Evidence(NamedTuple):
    """All that the signals may look at."""

    snapshot: Snapshot
    analysis: Analysis
    candidates: Candidates
    local_idf: Reals
    """Each word's share of the query, by how few of the candidates' chunks hold it."""
    importance: Reals
    """Each word's share of the query, by both its local and its repository-wide idf."""
    fit: ChunkFit
    paths: PathOverlap
    relative_length: Reals


def gather_evidence(snapshot: Snapshot, analysis: Analysis, candidates: Candidates) -> Evidence:
    chunks, matches = candidates.chunks, candidates.matches
    # Among the candidates, many words are in every file. How many chunks hold one tells more.
    local_idf = idf(matches.in_body) * [word.emphasis for word in analysis.words]
    local_idf /= max(local_idf.sum(), 1e-9)
    importance = ((local_idf + analysis.terms.importance) / 2).astype(np.float32)  # As the matches are.
    name_parts = np.maximum(chunks.name_terms - (chunks.name_terms > 2), 1)  # One term is the whole name.
    name, name_used = matches.in_name @ importance, np.minimum(matches.in_name.sum(axis=1) / name_parts, 1)
    similarity = np.zeros(len(chunks))
    if analysis.similarity is not None:
        similarity = analysis.similarity.of_chunks(candidates.slots, chunks.first, chunks.file) / DEVIATIONS
    fit = ChunkFit(
        text=share_of_best(matches.bm25 @ importance),
        coverage=matches.in_body @ importance,
        name=name,
        name_used=name_used,
        name_fit=name * name_used,
        text_alike=share_of_best(matches.bm25_alike @ importance),
        similarity=similarity,
    )
    paths = path_overlap([file.path for file in candidates.files], analysis)
    relative_length = snapshot.cached(FileTable).relative_length[candidates.slots]
    return Evidence(snapshot, analysis, candidates, local_idf, importance, fit, paths, relative_length)


def idf(held: Reals) -> Reals:
    """BM25's weight for each column, by how many rows hold it."""
    holders = held.sum(axis=0)
    weights: Reals = np.log1p((len(held) - holders + 0.5) / (holders + 0.5))
    return weights


def share_of_best(values: Reals) -> Reals:
    return values / max(float(values.max()), 1e-9)
