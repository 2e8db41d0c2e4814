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

_THREADS = min(os.cpu_count() or 1, 4)


class Transformer:
    """A sentence encoder. Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        try:
            self._by_first_token = json.loads((folder / POOLING).read_bytes()).get("pooling_mode_cls_token")
            self._tokenizer = Tokenizer.from_buffer((folder / TOKENIZER).read_bytes())
            # Each text gets one core: threads that share a text spin while they wait for each other.
            self._encoder = ctranslate2.Encoder(
                str(folder), compute_type="auto", inter_threads=_THREADS, intra_threads=1
            )
        except Exception as error:  # The tokenizer library raises nothing narrower.
            raise CodexlensError("bad_model", f"Cannot load the model in {folder}: {error}") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def encode(self, texts: Sequence[str], check_cancel: Callable[[], None]) -> Iterator[tuple[str, Floats]]:
        """Yield each text with its unit vector, in any order. `check_cancel` runs before each text.

        Texts are not batched. That gains nothing on a CPU, and padding changes how a vector is rounded.
        """

        def read(text: str) -> tuple[str, Floats]:
            check_cancel()
            return text, self._vector(text)

        with ThreadPoolExecutor(_THREADS) as threads:
            yield from threads.map(read, sorted(set(texts), key=len, reverse=True))

    def _vector(self, text: str) -> Floats:
        # Names that are not UTF-8 carry surrogates, which the tokenizer refuses.
        tokens = self._tokenizer.encode(text.encode(errors="replace").decode()).ids
        (states,) = np.array(self._encoder.forward_batch([tokens]).last_hidden_state)
        return unit(states[0] if self._by_first_token else states.mean(axis=0))


@lru_cache(maxsize=1)
def load_transformer(model: Model) -> Transformer:
    """One load for the model, however many projects use it."""
    return Transformer(model.folder)
