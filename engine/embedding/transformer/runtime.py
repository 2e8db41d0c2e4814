"""Runs a converted sentence encoder on the CPU."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.embedding.models import Model
from codexlens.engine.embedding.transformer.models import POOLING, TOKENIZER
from codexlens.engine.embedding.vectors import Floats, unit

MAX_TOKENS = 128

_BATCH_SIZE = 4
"""Small batches are no slower on a CPU, and a cancelled search waits only for those that have begun."""

_THREADS = min(os.cpu_count() or 1, 4)


class Transformer:
    """A sentence encoder. Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        try:
            self._by_first_token = json.loads((folder / POOLING).read_bytes()).get("pooling_mode_cls_token")
            self._tokenizer = Tokenizer.from_buffer((folder / TOKENIZER).read_bytes())
            # Each batch gets one core: threads that share a batch spin while they wait for each other.
            self._encoder = ctranslate2.Encoder(
                str(folder), compute_type="auto", inter_threads=_THREADS, intra_threads=1
            )
        except Exception as error:  # The tokenizer library raises nothing narrower.
            raise CodexlensError("bad_model", f"Cannot load the model in {folder}: {error}") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def encode(self, texts: Sequence[str], check_cancel: Callable[[], None]) -> Iterator[tuple[str, Floats]]:
        """Yield each text with its unit vector, in any order. `check_cancel` runs before each batch."""
        # Names that are not UTF-8 carry surrogates, which the tokenizer refuses.
        tokens = {text: self._tokenizer.encode(text.encode(errors="replace").decode()).ids for text in texts}
        longest_first = sorted(tokens, key=lambda text: -len(tokens[text]))
        batches = [longest_first[start : start + _BATCH_SIZE] for start in range(0, len(tokens), _BATCH_SIZE)]

        def run(batch: list[str]) -> Floats:
            check_cancel()
            return self._encode_batch([tokens[text] for text in batch])

        with ThreadPoolExecutor(_THREADS) as threads:
            for batch, vectors in zip(batches, threads.map(run, batches), strict=True):
                yield from zip(batch, vectors, strict=True)

    def _encode_batch(self, batch: list[list[int]]) -> Floats:
        states = np.array(self._encoder.forward_batch(batch).last_hidden_state)
        if self._by_first_token:
            return unit(states[:, 0])
        return unit(
            np.array([rows[: len(ids)].mean(axis=0) for rows, ids in zip(states, batch, strict=True)])
        )


@lru_cache(maxsize=1)
def load_transformer(model: Model) -> Transformer:
    """One load for the model, however many projects use it."""
    return Transformer(model.folder)
