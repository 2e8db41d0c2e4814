"""The vectors that an index holds: how they are made, and how they are compared."""

import os
import threading
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from codexlens.engine.embedding.encoder import Encoder
from codexlens.engine.embedding.vocabulary import Familiarity

Floats = NDArray[np.float32]
Vectors = NDArray[np.int8]

_ROWS_PER_THREAD = 40_000

_LENGTH = 210.0
"""Every stored vector has this length, so a dot product is a cosine. Hardly a component passes 127."""


def unit(vectors: Floats) -> Floats:
    """Each vector scaled to length 1. Zeros stay zeros."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    scaled: Floats = vectors / np.maximum(lengths, 1e-9)
    return scaled


def quantized(vectors: Floats) -> Vectors:
    rounded: Vectors = np.rint(unit(vectors) * _LENGTH).clip(-127, 127).astype(np.int8)
    return rounded


def cosines(table: Vectors, query: Floats) -> Floats:
    """How close each row is to one vector: an exact scan, through USearch's kernels."""
    import numkong

    scale = 127 / max(float(np.abs(query := unit(query)).max()), 1e-9)  # The finest steps that int8 has.
    rounded = np.rint(query * scale).astype(np.int8)[None]
    scores = np.empty((len(table), 1), np.float32)

    def scan(part: slice) -> None:
        numkong.cdist(table[part], rounded, metric="dot", out=scores[part])

    threads = min(os.cpu_count() or 1, -(-len(table) // _ROWS_PER_THREAD))
    parts = [slice(len(table) * n // threads, len(table) * (n + 1) // threads) for n in range(threads)]
    helpers = [threading.Thread(target=scan, args=(part,)) for part in parts[1:]]
    for helper in helpers:
        helper.start()
    for part in parts[:1]:
        scan(part)
    for helper in helpers:
        helper.join()
    scores *= 1 / (_LENGTH * scale)
    return scores.ravel()


def all_cosines(table: Vectors, queries: Vectors) -> Floats:
    """A row for each query. Importing USearch itself would take a sixth of a whole search's process."""
    import numkong

    return np.asarray(numkong.cdist(queries, table, metric="dot"), np.float32) / np.float32(_LENGTH**2)


def nearest(table: Vectors, queries: Vectors, count: int) -> tuple[NDArray[np.uint64], Floats]:
    """For each query, the closest rows and their cosines, best first."""
    from usearch.compiled import MetricKind, exact_search

    count = min(count, len(table))
    rows, distances, *_ = exact_search(table, queries, count, metric_kind=MetricKind.IP, threads=1)
    return rows, (1 - distances) / np.float32(_LENGTH**2)


class Embedder(Encoder):
    """A model, applied to what the index holds."""

    def embed(self, texts: Sequence[str]) -> Vectors:
        return quantized(self.encode(texts))

    def word_vectors(self, words: Sequence[str]) -> list[tuple[str, bytes]]:
        """Vectors for the words that the model knows whole. One made of fragments means little."""
        judged = zip(words, self.familiarity(words), strict=True)
        known = [word for word, familiarity in judged if familiarity is Familiarity.KNOWN]
        return [(word, row.tobytes()) for word, row in zip(known, self.embed(known), strict=True)]
