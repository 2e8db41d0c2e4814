"""Turns text into vectors with a model2vec folder. Searches wait for it to load, so it copies nothing."""

import json
import mmap
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import model2vec_rs
import numpy as np
from numpy.typing import NDArray

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.embedding.tokenizer import TokenizerLoad
from codexlens.engine.embedding.vocabulary import Familiarity, familiarity

_DTYPES = {f"{kind}{8 * size}": f"<{kind.lower()}{size}" for kind in "FIU" for size in (1, 2, 4, 8)}

_FEW_TOKENS = 20_000
"""The library's pooling is the faster, but takes as long to set up as numpy takes for this many tokens."""


class Encoder:
    """A static embedding model. A text's vector is the mean of its tokens' vectors."""

    def __init__(self, folder: Path, tokenizer: TokenizerLoad | None = None) -> None:
        self._folder = folder
        self._tokens_pooled = 0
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
        # Names that are not UTF-8 carry surrogates, which the tokenizer refuses.
        texts = [text if text.isascii() else text.encode(errors="replace").decode() for text in texts]
        if self._tokens_pooled < _FEW_TOKENS:
            tokens, bounds = self._tokenizer.tokenize(texts)
            self._tokens_pooled += len(tokens)
            if len(tokens) < _FEW_TOKENS:
                return self._pool(tokens, bounds)
        return self._model.encode(texts)

    def _pool(self, tokens: NDArray[np.int32], bounds: NDArray[np.int64]) -> NDArray[np.float32]:
        rows = self._table[tokens if self._mapping is None else self._mapping[tokens]].astype(np.float32)
        if self._weights is not None:
            rows *= self._weights[tokens, None]
        means = np.zeros((len(bounds) - 1, self.dim), np.float32)
        for text, (start, end) in enumerate(pairwise(bounds.tolist())):
            means[text] = rows[start:end].sum(axis=0) / max(end - start, 1)
        return means

    @cached_property
    def _model(self) -> model2vec_rs.StaticModel:
        table, weights, mapping = self._table, self._weights, self._mapping
        return model2vec_rs.StaticModel.from_arrays(
            (self._folder / "tokenizer.json").read_text(encoding="utf-8"),
            table if table.dtype == np.int8 else table.astype(np.float32, copy=False),
            weights=None if weights is None else weights.astype(np.float32, copy=False),
            token_mapping=None if mapping is None else mapping.astype(np.int64, copy=False),
            max_length=None,
        )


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
