"""Choosing, downloading and building models."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from model2vec import StaticModel
from safetensors.numpy import save_file

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.embedding.encoder import Encoder
from codexlens.engine.embedding.fetching import fetch_model
from codexlens.engine.embedding.models import PROFILES, REFUSAL_NOTE, local_model
from tests.embedding.conftest import tiny_model

pytestmark = pytest.mark.usefixtures("hub")


@pytest.fixture
def bert(tiny, tmp_path):
    folder = shutil.copytree(tiny, tmp_path / "bert")
    save_file({"embeddings.word_embeddings.weight": tiny_model().embedding}, folder / "model.safetensors")
    return folder


@pytest.fixture
def sentence_transformer(tiny, tmp_path):
    inner = tmp_path / "transformer/0_StaticEmbedding"
    inner.mkdir(parents=True)
    shutil.copy(tiny / "tokenizer.json", inner)
    save_file({"embedding.weight": tiny_model().embedding}, inner / "model.safetensors")
    (inner.parent / "config_sentence_transformers.json").write_text("{}")
    return inner.parent


def test_the_default_is_downloaded_once(hub, config, tiny):
    hub.models[PROFILES["code"]] = tiny
    assert local_model(None, config) is None
    model, notice = fetch_model(None, config)
    assert (model.name, notice, len(hub.downloads)) == ("code", None, 3)
    assert fetch_model(None, config) == fetch_model(PROFILES["code"], config) == (model, None)
    assert local_model(None, config) == model
    assert len(hub.downloads) == 3


def test_a_refused_default_falls_back_to_minilm_for_a_day(hub, config, bert, tiny):
    hub.models[PROFILES["minilm"]] = bert
    model, notice = fetch_model(None, config)
    assert model.name == "minilm"
    assert "refused 'code'" in notice
    assert StaticModel.from_pretrained(model.folder).encode("open file").any()
    hub.requests.clear()
    hub.models[PROFILES["code"]] = tiny
    assert fetch_model(None, config) == (model, None)
    assert hub.requests == []
    os.utime(config.model_dir / REFUSAL_NOTE, (0, 0))
    assert fetch_model(None, config)[0].name == "code"


def test_a_named_model_is_never_swapped(hub, config, bert):
    hub.models[PROFILES["minilm"]] = bert
    with pytest.raises(CodexlensError, match="refused minishlab/potion-code"):
        fetch_model("code", config)
    with pytest.raises(CodexlensError, match="refused minishlab/potion-base"):
        fetch_model(None, replace(config, embedding_model="fast"))


def test_a_wrong_name_lists_the_profiles_and_asks_no_hub(hub, config):
    with pytest.raises(CodexlensError, match="code, fast, balanced"):
        fetch_model("fastest", config)
    assert hub.requests == []


def test_a_model_that_is_not_static_is_refused(hub, config, bert):
    hub.models["someone/bert"] = bert
    for name in ("someone/bert", str(bert), str(bert.parent)):
        with pytest.raises(CodexlensError, match="not a model2vec model"):
            fetch_model(name, config)


def test_a_folder_is_used_in_place_and_known_by_its_content(config, tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model, _ = fetch_model("tiny", config)
    assert (model.name, model.folder) == (str(tiny), tiny)
    assert local_model(str(shutil.copytree(tiny, tmp_path / "copy")), config).fingerprint == model.fingerprint
    save_file({"embeddings": -tiny_model().embedding}, tiny / "model.safetensors")
    assert local_model("tiny", config).fingerprint != model.fingerprint


def test_a_sentence_transformers_layout_is_converted(hub, config, tiny, sentence_transformer):
    hub.models["someone/static"] = sentence_transformer
    for name in ("someone/static", str(sentence_transformer)):
        model, _ = fetch_model(name, config)
        assert local_model(name, config) == model
        np.testing.assert_allclose(Encoder(model.folder).encode(["open"]), Encoder(tiny).encode(["open"]))


def test_two_fetches_at_once_download_once(hub, config, tiny):
    hub.models["someone/tiny"] = tiny
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(fetch_model, ["someone/tiny"] * 2, [config] * 2)
    assert first == second
    assert len(hub.downloads) == 3


def test_a_damaged_download_is_fetched_again(hub, config, tiny):
    hub.models[PROFILES["code"]] = tiny
    model, _ = fetch_model(None, config)
    os.truncate(model.folder / "model.safetensors", 100)
    assert fetch_model(None, config) == (model, None)
