"""Tiny real models, and a model hub on the loopback interface."""

import os
import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest
from huggingface_hub import close_session, constants, file_download
from huggingface_hub.utils import _http
from model2vec import StaticModel
from tokenizers import Tokenizer, models, pre_tokenizers

from codexlens.engine.embedding import hub as hub_client
from codexlens.engine.settings.config import Config
from tests.embedding.servers import Hub

WORDS = ("[UNK]", "open", "file", "close", "socket", "read")


def tiny_model(dtype="float32", rows=None, **arrays) -> StaticModel:
    tokenizer = Tokenizer(models.WordPiece({word: n for n, word in enumerate(WORDS)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    table = np.random.default_rng(0).uniform(-100, 100, (rows or len(WORDS), 4)).astype(dtype)
    return StaticModel(table, tokenizer, normalize=True, **arrays)


@pytest.fixture
def hub(monkeypatch):
    """The loopback hub. The client's waits between attempts are skipped, and its timeouts are short."""
    with Hub() as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("HF_TOKEN", "test")
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", False)
        monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 2)
        for module in (file_download, _http, hub_client):
            monkeypatch.setattr(module, "time", SimpleNamespace(**{**vars(time), "sleep": lambda _: None}))
        close_session()  # A session keeps the proxies that it started with.
        yield hub
        hub.stopping.set()
        hub.shutdown()
        close_session()


@pytest.fixture
def config(tmp_path):
    return Config(tmp_path / "indexes", tmp_path / "models")


@pytest.fixture
def tiny(tmp_path):
    tiny_model().save_pretrained(tmp_path / "tiny")
    return tmp_path / "tiny"
