"""Turns text into vectors with a model2vec folder. Searches wait for it to load, so it copies nothing."""

import json
import mmap
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.embedding.tokenizer import TokenizerLoad
from codexlens.engine.embedding.vocabulary import Familiarity, familiarity

_DTYPES = {f"{kind}{8 * size}": f"<{kind.lower()}{size}" for kind in "FIU" for size in (1, 2, 4, 8)}


class Encoder:
    """A static embedding model. A text's vector is the mean of its tokens' vectors.

    model2vec's own loaders read the whole table, which takes longer than the rest of a search. Here the
    table is mapped, so a query reads only its own rows, and all processes share one copy.
    """

    def __init__(self, folder: Path, tokenizer: TokenizerLoad | None = None) -> None:
        try:
            tensors = _map_tensors(folder / "model.safetensors")
            self._table, self._weights = tensors["embeddings"], tensors.get("weights")
            self._mapping = tensors.get("mapping")
            self._tokenizer = (tokenizer or TokenizerLoad(folder)).result()
            tokens, self.dim = self._table.shape
            if self._tokenizer.vocab_size > (tokens if self._mapping is None else len(self._mapping)):
                raise ValueError("its tokenizer has more tokens than it has vectors")
        except KeyError as error:
            raise CodexlensError("bad_model", f"{folder} is not a model2vec model.") from error
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise CodexlensError("bad_model", f"Cannot load the model in {folder}: {error}") from error

    def familiarity(self, words: Sequence[str]) -> list[Familiarity]:
        """Return how well the model knows each word."""
        return familiarity(self._tokenizer, words)

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Return a row for each text. Rows are not normalised, and are zero where no token is known."""
        return self.pool(*self.tokenize(texts))

    def tokenize(self, texts: Sequence[str]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Return the tokens of all the texts, and the bounds between which each text's tokens lie."""
        # Names that are not UTF-8 carry surrogates, which the tokenizer refuses.
        texts = [text if text.isascii() else text.encode(errors="replace").decode() for text in texts]
        return self._tokenizer.tokenize(texts)

    def pool(self, tokens: NDArray[Any], bounds: NDArray[Any]) -> NDArray[np.float32]:
        """Return the mean vector of the tokens between each two bounds."""
        # Each distinct token is read and converted once, into a table that fits the CPU's cache.
        distinct = np.flatnonzero(np.bincount(tokens))
        vectors = self._token_vectors(distinct)
        row_of = np.empty(self._tokenizer.vocab_size, np.intp)
        row_of[distinct] = np.arange(len(distinct))
        rows, ones = row_of[tokens], np.ones(len(tokens), np.float32)
        sums = np.empty((len(bounds) - 1, self.dim), np.float32)
        for text, (start, end) in enumerate(pairwise(bounds.tolist())):
            sums[text] = ones[start:end].dot(vectors.take(rows[start:end], axis=0))  # Twice as fast as sum.
        return sums / np.maximum(np.diff(bounds), 1).astype(np.float32)[:, None]

    def _token_vectors(self, tokens: NDArray[np.intp]) -> NDArray[np.float32]:
        vectors = self._table[tokens if self._mapping is None else self._mapping[tokens]].astype(np.float32)
        if self._weights is not None:
            vectors *= self._weights[tokens, None]
        return vectors


def _map_tensors(file: Path) -> dict[str, NDArray[Any]]:
    """View a safetensors file's arrays in place. The library would copy them, in every process."""
    with file.open("rb") as stream:
        memory = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
    start = 8 + int.from_bytes(memory[:8], "little")
    tensors = {}
    for name, entry in json.loads(memory[8:start]).items():
        if name in ("embeddings", "weights", "mapping"):
            first, last = entry["data_offsets"]
            data = memoryview(memory)[start + first : start + last]
            tensors[name] = np.frombuffer(data, _DTYPES[entry["dtype"]]).reshape(entry["shape"])
    return tensors
