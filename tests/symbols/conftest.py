"""Browsing needs no vectors, so these tests index without them."""

import pytest

from codexlens.engine.api.indexing import IndexOptions


@pytest.fixture
def browse(indexed):
    """Makes an indexed project of some files."""
    return lambda files, **how: indexed(files, IndexOptions(model="none"), **how)
