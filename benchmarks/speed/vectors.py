"""How much of an exact float32 scan's best results the vector leg's int8 scan keeps."""

from collections.abc import Iterator
from contextlib import closing
from statistics import fmean

import numpy as np

from benchmarks.speed.bench import Bench, Corpus
from benchmarks.tables import print_table, verdict
from codexlens.engine import load_config
from codexlens.engine.embedding.scanning import Scan
from codexlens.engine.embedding.vectors import Floats, unit
from codexlens.engine.generations.index import Index
from codexlens.engine.search.lookup.vectors import VectorIndex

TOP = 50
QUERIES = 20
GOAL = 0.95
BLOCKS = 64
"""The float32 copy is made a part at a time, as it is four times the size."""


def report(bench: Bench) -> None:
    note = (
        "Both scan the stored vectors. A filter is a mask on the scan's scores, here of a tenth of the rows."
    )
    rows = (row for corpus in bench.corpora for row in _rows(corpus))
    print_table(
        f"Share kept of an exact scan's top {TOP}", ("Corpus", "Filter", "Kept", "Goal", "Result"), rows, note
    )


def _rows(corpus: Corpus) -> Iterator[list[str]]:
    corpus.catch_up()
    with closing(Index(corpus.root, load_config())) as index, index.snapshot() as indexed:
        vector_index = VectorIndex(indexed)
        table, queries = (
            vector_index.vectors,
            unit(vector_index.embedder.encode(corpus.queries.mixed(QUERIES))),
        )
    exact = np.hstack([queries @ unit(block.astype(np.float32)).T for block in np.array_split(table, BLOCKS)])
    scanned = np.array([Scan(table, query).cosines() for query in queries])
    for name, rows in (("none", slice(None)), ("a tenth", slice(len(table) // 10))):
        kept = fmean(map(_kept, scanned[:, rows], exact[:, rows]))
        yield [corpus.name, name, f"{kept:.3f}", str(GOAL), verdict(kept >= GOAL)]


def _kept(scanned: Floats, exact: Floats) -> float:
    """A row that ties with the exact scan's last one counts, as copied code makes many ties."""
    best = np.argpartition(scanned, -TOP)[-TOP:]
    return float(np.mean(exact[best] >= np.partition(exact, -TOP)[-TOP]))
