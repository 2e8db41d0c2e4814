"""The encoder gives model2vec's vectors for any model2vec folder."""

import os

import numpy as np
import pytest
from safetensors.numpy import save_file

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.embedding.encoder import Encoder
from tests.embedding.conftest import tiny_model

QUANTIZED = {
    "rows": 3,
    "weights": np.linspace(0.5, 2, 6),
    "token_mapping": np.array([0, 1, 2, 0, 1, 2], "int32"),
}


@pytest.mark.parametrize("arrays", [{}, QUANTIZED], ids=["whole", "quantized"])
@pytest.mark.parametrize("dtype", ["float32", "float16", "float64", "int8"])
def test_vectors_are_model2vecs_own(tmp_path, dtype, arrays):
    model = tiny_model(dtype, **arrays)
    model.save_pretrained(tmp_path)
    texts = ["open file", "close the socket read", "file file open"]
    vectors = Encoder(tmp_path).encode(texts)
    assert vectors.dtype == np.float32
    np.testing.assert_allclose(vectors, model.encode(texts, normalize=False), rtol=1e-2)


def test_unknown_text_gives_zeros_and_long_text_is_not_cut(tiny):
    encoder = Encoder(tiny)
    assert encoder.encode([]).shape == (0, encoder.dim)
    assert not encoder.encode(["", "unheard", "\udcff"]).any()
    short, long = encoder.encode(["open read", "open " * 2000 + "read " * 2000])
    np.testing.assert_allclose(long, short, rtol=1e-3)


@pytest.mark.parametrize("size", [0, 20, 100])
@pytest.mark.parametrize("name", ["model.safetensors", "tokenizer.json"])
def test_a_damaged_model_is_a_clear_error(tiny, name, size):
    os.truncate(tiny / name, size)
    with pytest.raises(CodexlensError, match="Cannot load the model"):
        Encoder(tiny)


def test_a_table_too_short_for_its_tokenizer_is_a_clear_error(tiny):
    save_file({"embeddings": np.ones((2, 4), "float32")}, tiny / "model.safetensors")
    with pytest.raises(CodexlensError, match="Cannot load the model"):
        Encoder(tiny)


def test_the_real_model_knows_what_words_mean(model_folder):
    vectors = Encoder(model_folder).encode(["delete a folder", "remove the directory", "parse a number"])
    asked, near, far = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    assert asked @ near > asked @ far
