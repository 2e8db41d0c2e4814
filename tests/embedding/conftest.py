"""Tiny real models, and a model hub on the loopback interface."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import constants
from model2vec import StaticModel
from tokenizers import Tokenizer, models, pre_tokenizers

from codexlens.engine.settings.config import Config

WORDS = ("[UNK]", "open", "file", "close", "socket", "read")


def tiny_model(dtype="float32", rows=None, **arrays) -> StaticModel:
    tokenizer = Tokenizer(models.WordPiece({word: n for n, word in enumerate(WORDS)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    table = np.random.default_rng(0).uniform(-100, 100, (rows or len(WORDS), 4)).astype(dtype)
    return StaticModel(table, tokenizer, normalize=True, **arrays)


class Hub(ThreadingHTTPServer):
    """Serves the folders in `models`, and refuses the rest as a mirror with an allow-list does."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.models: dict[str, Path] = {}
        self.requests: list[str] = []
        self.fault: str | None = None
        self.stopping = threading.Event()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append(self.path)
        hub_id, _, name = self.path[1:].partition("/resolve/main/")
        if hub.fault == "silent":
            hub.stopping.wait()
        elif hub.fault == "down" or hub_id not in hub.models:
            self.send_error(503 if hub.fault == "down" else 403)
        elif not (hub.models[hub_id] / name).exists():
            self.send_error(404)
        else:
            data = (hub.models[hub_id] / name).read_bytes()
            self.send_response(200)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data[:10] if hub.fault in ("cut", "stalled") else data)
            if hub.fault == "stalled":
                hub.stopping.wait()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with Hub() as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_TOKEN", "test")
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        yield hub
        hub.stopping.set()
        hub.shutdown()


@pytest.fixture
def config(tmp_path):
    return Config(tmp_path / "indexes", tmp_path / "models")


@pytest.fixture
def tiny(tmp_path):
    tiny_model().save_pretrained(tmp_path / "tiny")
    return tmp_path / "tiny"
