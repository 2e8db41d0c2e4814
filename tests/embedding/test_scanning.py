"""Comparing a vector with a table of stored ones."""

import numpy as np
import pytest

from codexlens.engine.embedding.scanning import PackedTable, Scan
from codexlens.engine.embedding.vectors import LENGTH, quantized, unit


def random_vectors(count):
    return np.random.default_rng(count).normal(size=(count, 64)).astype(np.float32)


@pytest.mark.parametrize("rows", [0, 7, 130_001])
def test_a_scan_gives_every_rows_cosine_however_it_is_shared_out(rows):
    vectors, (query,) = random_vectors(rows), random_vectors(1)
    table = quantized(vectors)
    scans = [Scan(table, query) for _ in range(3)]
    for scan in reversed(scans):
        np.testing.assert_allclose(scan.cosines(), unit(vectors) @ unit(query), atol=0.02)


def test_a_packed_table_gives_a_row_of_cosines_for_each_query():
    vectors, queries = random_vectors(101), random_vectors(3)
    found = PackedTable(quantized(vectors)).cosines(queries)
    np.testing.assert_allclose(found, unit(queries) @ unit(vectors).T, atol=0.02)


def test_a_vector_with_one_outsized_component_is_stored_at_nearly_full_length():
    vectors = random_vectors(50)
    vectors[:, 0] = 8
    lengths = np.linalg.norm(quantized(vectors).astype(float), axis=1)
    assert lengths.min() > 0.94 * LENGTH  # Clipping alone leaves 0.88.
