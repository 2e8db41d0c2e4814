"""How alike the transformer finds a query and some texts. Each text is read once, and then remembered."""

import hashlib
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np

from codexlens.engine.embedding.models import Model
from codexlens.engine.embedding.transformer.runtime import MAX_TOKENS, load_transformer
from codexlens.engine.embedding.vectors import Floats
from codexlens.engine.store.vector_cache import read_vectors, write_vectors

_VECTORS_IN_MEMORY = 10_000


class _RecentVectors:
    """The vectors that this process used last."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._vectors: dict[bytes, bytes] = {}

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        with self._lock:
            return {key: self._vectors[key] for key in keys if key in self._vectors}

    def put(self, vectors: Mapping[bytes, bytes]) -> None:
        with self._lock:
            for key, vector in vectors.items():
                self._vectors.pop(key, None)
                self._vectors[key] = vector
            while len(self._vectors) > _VECTORS_IN_MEMORY:
                del self._vectors[next(iter(self._vectors))]


_recent = _RecentVectors()


def similarities(
    model: Model, query: str, texts: Sequence[str], index_folder: Path, check_cancel: Callable[[], None]
) -> Floats:
    """Return each text's cosine with the query. What a cancelled call had read is kept for the next."""
    keys = {text: _key(model, text) for text in (query, *texts)}
    known = _recent.get(list(keys.values()))
    if missing := {keys[text] for text in texts} - known.keys():
        known |= read_vectors(index_folder, missing)
    unread = [text for text, key in keys.items() if key not in known]
    made: dict[bytes, bytes] = {}
    try:
        for text, vector in load_transformer(model).encode(unread, check_cancel):
            made[keys[text]] = vector.astype(np.float16).tobytes()
    finally:
        known |= made
        _recent.put(known)
        made.pop(keys[query], None)  # Nothing about a query is written to the index's folder.
        if made:
            write_vectors(index_folder, made)
    vectors = np.array([np.frombuffer(known[keys[text]], np.float16) for text in (query, *texts)], np.float32)
    cosines: Floats = vectors[1:] @ vectors[0]
    return cosines


def _key(model: Model, text: str) -> bytes:
    content = f"{model.fingerprint} {MAX_TOKENS} {text}".encode(errors="replace")
    return hashlib.blake2b(content, digest_size=16).digest()
