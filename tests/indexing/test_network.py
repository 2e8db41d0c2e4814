"""Indexing while the model hub is slow, silent or not needed. The hub is on the loopback interface."""

import threading
from itertools import repeat

import pytest

from codexlens.app.cli.main import main
from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.indexing import IndexOptions
from codexlens.engine.embedding import hub as hub_client
from codexlens.engine.embedding.models import DEFAULT, PROFILES, RERANK_PROFILES
from codexlens.engine.embedding.transformer.models import local_transformer
from codexlens.engine.indexing import reindexing
from codexlens.engine.workspace.index_job import IndexJob
from tests.cli.running import TIMEOUT
from tests.conftest import write_files
from tests.embedding.conftest import WORDS
from tests.embedding.lookalikes import save_transformer
from tests.indexing.probes import eventually, found, search


@pytest.fixture
def unindexed(sample, open_project, hub, tiny, monkeypatch):
    """A project whose model is the default one, which only the hub has."""
    monkeypatch.delenv("CODEXLENS_EMBEDDING_MODEL")
    monkeypatch.setattr(reindexing, "MODEL_PATIENCE_SECONDS", 0)
    hub.models[PROFILES[DEFAULT]] = tiny
    return open_project(sample)


@pytest.mark.parametrize("fault", ["silent", 503])
def test_no_hub_means_a_full_text_index_until_it_is_back(unindexed, hub, monkeypatch, fault):
    hub.faults["hub"] = repeat(fault)
    with monkeypatch.context() as impatient:
        impatient.setattr(hub_client, "TIMEOUT_SECONDS", 0.2)
        report = unindexed.index()
    assert report.model is None and "without embeddings" in report.notices[0]
    hub.faults.clear()
    hub.requests.clear()
    assert found(unindexed, "scrypt", "auto") and not hub.requests
    assert unindexed.index().model == DEFAULT


def test_full_text_answers_and_follows_edits_while_the_model_is_on_its_way(unindexed, hub, monkeypatch):
    released, outcomes = threading.Event(), []
    serve = hub.RequestHandlerClass.do_HEAD
    monkeypatch.setattr(
        hub.RequestHandlerClass, "do_HEAD", lambda call: released.wait(TIMEOUT) and serve(call)
    )
    monkeypatch.setattr(hub_client, "TIMEOUT_SECONDS", TIMEOUT)
    job = IndexJob([unindexed], IndexOptions(), lambda _: None, outcomes.append)
    eventually(lambda: unindexed.complete)
    write_files(unindexed.root, {"new.py": "zebra = 1\n"})
    assert found(unindexed, "zebra", "auto") == {"new.py"} and job.running
    released.set()
    assert job.wait(TIMEOUT)
    assert search(unindexed, "open file", "auto").model == DEFAULT


def test_a_model_that_is_here_needs_no_request_until_it_is_damaged(unindexed, hub):
    unindexed.index()
    hub.requests.clear()
    assert unindexed.index(IndexOptions(force=True)).embeddings
    assert search(unindexed, "open file", "hybrid").semantic and not hub.requests
    (unindexed.config.model_dir / DEFAULT / "model.safetensors").write_bytes(b"damaged")
    assert unindexed.index().embeddings and hub.requests


def test_a_named_model_that_never_arrives_leaves_no_index(unindexed, hub, monkeypatch):
    hub.faults["hub"] = repeat("silent")
    monkeypatch.setattr(hub_client, "TIMEOUT_SECONDS", 0.2)
    with pytest.raises(CodexlensError, match="Cannot download"):
        unindexed.index(IndexOptions(model="fast"))
    assert not unindexed.indexed


def test_default_takes_back_the_choice_of_no_model(unindexed):
    assert unindexed.index(IndexOptions(model="none")).model is None
    assert unindexed.index(IndexOptions(model="default")).model == DEFAULT
    assert unindexed.index().model == DEFAULT


@pytest.mark.parametrize(("flags", "arrives"), [([], True), (["--no-embeddings"], False)])
def test_init_gets_the_rerank_model_once_the_index_is_usable(
    unindexed, hub, tmp_path, monkeypatch, flags, arrives
):
    hub.models[RERANK_PROFILES["granite"]] = save_transformer(tmp_path / "transformer", WORDS)
    serve, usable = hub.RequestHandlerClass.do_GET, []

    def watched(call):
        if "granite" in call.path:
            usable.append(unindexed.complete)
        serve(call)

    monkeypatch.setattr(hub.RequestHandlerClass, "do_GET", watched)
    assert main(["init", str(unindexed.root), *flags]) == 0
    assert bool(local_transformer(unindexed.config)) == bool(usable) == arrives and all(usable)


def test_a_warm_project_gets_that_model_in_the_background(unindexed, hub, tmp_path):
    hub.models[RERANK_PROFILES["granite"]] = save_transformer(tmp_path / "transformer", WORDS)
    unindexed.index()
    options = SearchOptions(deep="auto")
    assert unindexed.search("refund a payment", options).second_pass == "no_model"
    unindexed.warm()
    eventually(lambda: unindexed.search("refund a payment", options).second_pass == "ran")
