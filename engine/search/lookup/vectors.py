"""The vector side of a search: what the query means, and which chunks and words lie near that."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from codexlens.engine.embedding.models import Model
from codexlens.engine.embedding.scanning import PackedTable, Scan
from codexlens.engine.embedding.tokenizer import start_loading
from codexlens.engine.embedding.vectors import Embedder, Floats, Vectors, unit
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.words import stem
from codexlens.engine.search.lookup.tables import BlobMatrix, FileTable, Ints, Reals, top_places

CLOSE = 3.0
"""The similarity from which a file is about a query even though it has none of its words."""

_NEIGHBOURS = 6
_SAMPLE = 256


@lru_cache(maxsize=4)
def _embedder(model: Model) -> Embedder:
    return Embedder(model.folder, start_loading(model))


class VectorIndex:
    """The vectors of one generation, and the model that made them."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._neighbours: dict[str, dict[str, float]] = {}
        self.table = snapshot.cached(FileTable)
        self.embedder = _embedder(snapshot.model)  # It may have to wait for the tokenizer.
        self.rows = snapshot.carried(_chunk_vectors)
        self.vectors: Vectors = self.rows.data.view(np.int8)
        slots = self.rows.slots(self.table)
        self.live = slots >= 0
        self.live_slots = slots[self.live]
        self.first_row = np.full(len(self.table), -1, np.intp)
        """For each slot, the row of the file's first chunk; -1 if it has no vectors."""
        self.first_row[self.live_slots] = self.rows.starts[self.live]

    @cached_property
    def sample(self) -> Ints:
        """The rows of a few chunks from all over the repository, the same ones after any history of edits."""
        embedded = np.flatnonzero(self.first_row >= 0)
        if not len(embedded):
            return embedded
        turns = np.arange(_SAMPLE)
        slots = embedded[turns * len(embedded) // _SAMPLE]
        chunks = np.array([self.table.files[slot].embeddings for slot in slots.tolist()])
        rows: Ints = self.first_row[slots] + turns * 7919 % chunks
        return rows

    @cached_property
    def centre(self) -> Floats:
        """The direction that all of this repository's code shares, which tells none of it apart."""
        return unit(self.vectors[self.sample].sum(axis=0, dtype=np.float32))

    def neighbours(
        self, snapshot: Snapshot, words: Sequence[str], meanings: Floats
    ) -> list[dict[str, float]]:
        """For each word and its vector, the terms of the repository's nearest words, with their cosines."""
        vocabulary, vectors = snapshot.cached(_word_vectors)
        new = [place for place, word in enumerate(words) if word not in self._neighbours]
        if new and vectors:
            for place, similarity in zip(new, vectors.cosines(meanings[new]), strict=True):
                terms: dict[str, float] = {}
                own_term = stem(words[place])
                for row in top_places(similarity, 2 * _NEIGHBOURS).tolist():
                    if len(terms) == _NEIGHBOURS:
                        break
                    if (term := stem(vocabulary[row])) != own_term and self.table.posting(snapshot, term).idf:
                        terms.setdefault(term, float(similarity[row]))
                self._neighbours[words[place]] = terms
        return [self._neighbours.get(word, {}) for word in words]


def _chunk_vectors(snapshot: Snapshot, earlier: BlobMatrix | None) -> BlobMatrix:
    return BlobMatrix(snapshot, "vectors", _embedder(snapshot.model).dim, earlier)


def _word_vectors(snapshot: Snapshot) -> tuple[list[str], PackedTable | None]:
    words, data = snapshot.reader.word_vectors()
    return words, PackedTable(np.frombuffer(data, np.int8).reshape(len(words), -1)) if words else None


class Similarity:
    """How near every chunk is to one vector, in standard deviations above the repository's mean.

    That scale is the same for every model, which a cosine is not. The scan runs until a value is asked for.
    """

    def __init__(self, index: VectorIndex, vector: Floats) -> None:
        self._index = index
        self._scan = Scan(index.vectors, vector - index.centre * float(vector @ index.centre))

    @cached_property
    def of_files(self) -> Reals:
        """For each slot, the similarity of the file's best chunk."""
        index = self._index
        best = np.maximum.reduceat(self._cosines, index.rows.starts)
        values = np.zeros(len(index.table))
        values[index.live_slots] = self._scaled(best[index.live])
        return values

    def of_chunks(self, slots: Ints, first_chunks: Ints, chunk_file: Ints) -> Reals:
        """The similarity of every chunk of some files. It is 0 for a chunk that has no vector."""
        numbers = np.arange(len(chunk_file)) - first_chunks[chunk_file]
        embedded = np.array([self._index.table.files[slot].embeddings for slot in slots.tolist()])
        rows = self._index.first_row[slots][chunk_file] + numbers
        return self._scaled(self._cosines.take(rows, mode="clip")) * (numbers < embedded[chunk_file])

    @cached_property
    def _cosines(self) -> Floats:
        return self._scan.cosines()

    def _scaled(self, values: Floats) -> Reals:
        sample = self._cosines[self._index.sample] if len(self._index.sample) else np.zeros(1)
        return (values.astype(np.float64) - float(sample.mean())) / max(float(sample.std()), 0.01)
