"""The vectors that an index holds, and how they are made."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from codexlens.engine.embedding.encoder import Encoder
from codexlens.engine.embedding.vocabulary import Familiarity

Floats = NDArray[np.float32]
Vectors = NDArray[np.int8]

LENGTH = 210.0
"""Every stored vector has this length, so a dot product is a cosine. Few have a component past 127."""


def unit(vectors: Floats) -> Floats:
    """Each vector scaled to length 1. Zeros stay zeros."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    scaled: Floats = vectors / np.maximum(lengths, 1e-9)
    return scaled


def quantized(vectors: Floats) -> Vectors:
    """A vector that loses length where it is clipped would rank low for every query, so it gets that back."""
    for _ in range(2):
        vectors = (unit(vectors) * LENGTH).clip(-127, 127)
    rounded: Vectors = np.rint(vectors).astype(np.int8)
    return rounded


class Embedder(Encoder):
    """A model, applied to what the index holds."""

    def embed(self, texts: Sequence[str]) -> Vectors:
        return quantized(self.encode(texts))

    def word_vectors(self, words: Sequence[str]) -> list[tuple[str, bytes]]:
        """Vectors for the words that the model knows whole. One made of fragments means little."""
        judged = zip(words, self.familiarity(words), strict=True)
        known = [word for word, familiarity in judged if familiarity is Familiarity.KNOWN]
        return [(word, row.tobytes()) for word, row in zip(known, self.embed(known), strict=True)]
