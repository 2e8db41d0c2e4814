"""Converting, fetching and running the second pass's model."""

import json
import os
import shutil
from dataclasses import replace
from itertools import repeat
from math import erf

import ctranslate2
import numpy as np
import pytest
from safetensors.numpy import load_file

from codexlens.engine.api.errors import Cancelled, CodexlensError
from codexlens.engine.embedding.models import RERANK_PROFILES
from codexlens.engine.embedding.transformer.conversion import convert
from codexlens.engine.embedding.transformer.fetching import fetch_transformer, prefetch_transformer
from codexlens.engine.embedding.transformer.models import local_transformer
from codexlens.engine.embedding.transformer.runtime import Transformer, load_transformer
from tests.embedding.conftest import WORDS
from tests.embedding.lookalikes import HEADS, LAYERS, save_transformer

TEXTS = ["open file", "close socket read file open", "read"]


def encoded(transformer, texts):
    vectors = dict(transformer.encode(texts, lambda: None))
    return np.array([vectors[text] for text in texts])


def reference_states(tensors, text, first_position):
    """BERT's forward pass, in floats."""

    def linear(x, name):
        return x @ tensors[f"{name}.weight"].T + tensors[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(axis=1, keepdims=True)) / x.std(axis=1, keepdims=True)
        return x * tensors[f"{name}.weight"] + tensors[f"{name}.bias"]

    ids = [WORDS.index(word) for word in text.split()]
    x = (
        tensors["embeddings.word_embeddings.weight"][ids]
        + tensors["embeddings.token_type_embeddings.weight"][0]
    )
    x = x + tensors["embeddings.position_embeddings.weight"][first_position:][: len(ids)]
    x = norm(x, "embeddings.LayerNorm")
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        query, key, value = (
            linear(x, f"{layer}.attention.self.{part}").reshape(len(ids), HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attention = np.exp(query @ key.swapaxes(1, 2) / np.sqrt(query.shape[2]))
        mixed = (attention / attention.sum(axis=2, keepdims=True) @ value).swapaxes(0, 1).reshape(x.shape)
        x = norm(x + linear(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output.LayerNorm")
        inner = linear(x, f"{layer}.intermediate.dense")
        inner = inner * (1 + np.vectorize(erf)(inner / np.sqrt(2))) / 2
        x = norm(x + linear(inner, f"{layer}.output.dense"), f"{layer}.output.LayerNorm")
    return x


@pytest.fixture
def source(tmp_path):
    return save_transformer(tmp_path / "source", WORDS)


@pytest.fixture
def served(hub, source):
    hub.models[RERANK_PROFILES["granite"]] = source
    return hub


@pytest.mark.parametrize(("architecture", "first_token"), [("bert", False), ("roberta", True)])
def test_a_converted_model_gives_the_originals_vectors(tmp_path, monkeypatch, architecture, first_token):
    # Random weights lose more to int8 arithmetic than trained ones, and that would hide a small mistake.
    encoder = ctranslate2.Encoder
    monkeypatch.setattr(ctranslate2, "Encoder", lambda folder, **_: encoder(folder, compute_type="float32"))
    source = save_transformer(tmp_path / "source", WORDS, architecture, first_token)
    convert(source, tmp_path / "converted")
    tensors = load_file(source / "model.safetensors")
    for text, vector in zip(TEXTS, encoded(Transformer(tmp_path / "converted"), TEXTS), strict=True):
        states = reference_states(tensors, text, 2 if architecture == "roberta" else 0)
        expected = states[0] if first_token else states.mean(axis=0)
        assert vector @ expected / np.linalg.norm(expected) > 0.999


def test_the_real_model_sees_past_the_words(rerank_folder):
    texts = ["what gets thrown out when memory is full", "def evict_keys(cache):", "def parse_url(text):"]
    asked, near, far = encoded(Transformer(rerank_folder), texts)
    assert asked @ near > asked @ far
    assert encoded(Transformer(rerank_folder), ["", "\udcff", "word " * 5000]).any(axis=1).all()


def test_a_vector_does_not_depend_on_the_texts_read_with_it(rerank_folder):
    """Or a search would score differently once some of its definitions are cached."""
    source = "def evict_oldest(cache): while cache.used > cache.capacity: cache.discard(victim) " * 6
    texts = [" ".join(source.split()[:words]) for words in range(1, 41)]
    transformer = Transformer(rerank_folder)
    alone = [encoded(transformer, [text])[0] for text in texts]
    np.testing.assert_array_equal(encoded(transformer, texts), alone)


def test_a_cancelled_call_reads_nothing_more(source, tmp_path):
    def check_cancel():
        raise Cancelled

    convert(source, tmp_path / "converted")
    with pytest.raises(Cancelled):
        next(Transformer(tmp_path / "converted").encode(TEXTS, check_cancel))


@pytest.mark.parametrize("name", ["model.bin", "tokenizer.json", "config.json"])
def test_the_model_is_downloaded_once_and_again_when_damaged(served, config, name):
    fetch_transformer(config)
    served.requests.clear()
    fetch_transformer(config)
    assert served.requests == []
    load_transformer.cache_clear()
    os.truncate(local_transformer(config).folder / name, 50)
    fetch_transformer(config)
    assert encoded(load_transformer(local_transformer(config)), TEXTS).any()


@pytest.mark.parametrize(
    ("embedding_model", "rerank_model", "arrives"),
    [
        ("code", None, True),
        ("code", "none", False),
        (None, None, False),
        (os.path.abspath("own-folder"), None, False),
        (None, "granite", True),
    ],
)
def test_who_gets_the_model_unasked(served, config, embedding_model, rerank_model, arrives):
    config = replace(config, rerank_model=rerank_model)
    prefetch_transformer(config, embedding_model)
    assert bool(local_transformer(config)) == bool(served.requests) == arrives


def test_after_a_failure_only_asking_tries_again(served, config):
    served.faults["hub"] = repeat(503)
    with pytest.raises(CodexlensError, match="Cannot download"):
        prefetch_transformer(config, "code")
    served.faults.clear()
    prefetch_transformer(config, "code")
    assert local_transformer(config) is None
    fetch_transformer(config)
    assert local_transformer(config)


def test_a_folder_is_converted_and_a_converted_one_is_used_in_place(hub, config, source, tmp_path):
    config = replace(config, rerank_model=str(source))
    fetch_transformer(config)
    copy = shutil.copytree(local_transformer(config).folder, tmp_path / "copy")
    config = replace(config, rerank_model=str(copy))
    assert local_transformer(config).folder == copy
    os.truncate(copy / "model.bin", 50)
    with pytest.raises(CodexlensError, match="Cannot load the model"):
        fetch_transformer(config)
    assert (copy / "tokenizer.json").exists() and hub.requests == []


def test_a_wrong_name_or_kind_of_model_is_a_clear_error(config, source):
    with pytest.raises(CodexlensError, match="granite, minilm, none"):
        fetch_transformer(replace(config, rerank_model="granit"))
    (source / "config.json").write_text(json.dumps({"model_type": "mpnet"}))
    with pytest.raises(CodexlensError, match="not a sentence encoder: its type is mpnet"):
        fetch_transformer(replace(config, rerank_model=str(source)))
