"""Downloading from a hub that falters, and through the user's own network settings."""

import threading
from itertools import repeat

import pytest
from huggingface_hub import constants

from codexlens.engine.embedding import hub as hub_client
from codexlens.engine.embedding.fetching import fetch_model
from codexlens.engine.embedding.models import PROFILES
from tests.embedding.servers import SocksProxy


@pytest.fixture(autouse=True)
def served(hub, tiny):
    hub.models[PROFILES["code"]] = tiny


def gets_the_default(config):
    model, notice = fetch_model(None, config)
    return model is not None and model.name == "code" and notice is None


@pytest.mark.parametrize(
    ("server", "fault"),
    [("hub", fault) for fault in (403, 429, 503, "dropped")]
    + [("cdn", fault) for fault in (403, 429, 503, "dropped", "cut", "stalled")],
)
def test_one_fault_does_not_end_a_download(hub, config, capfd, server, fault):
    hub.faults[server] = iter([fault])
    assert gets_the_default(config)
    assert next(hub.faults[server], None) is None
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(("server", "fault"), [("hub", 503), ("cdn", 403), ("cdn", 503), ("cdn", "cut")])
def test_lasting_faults_leave_no_model_and_do_not_change_the_default(hub, config, server, fault):
    hub.faults[server] = repeat(fault)
    model, notice = fetch_model(None, config)
    assert model is None and "without embeddings" in notice
    assert [entry for entry in config.model_dir.iterdir() if entry.is_dir()] == []
    hub.faults.clear()
    assert gets_the_default(config)


def test_a_silent_hub_is_asked_once(hub, config, monkeypatch):
    monkeypatch.setattr(hub_client, "TIMEOUT_SECONDS", 0.5)
    hub.faults["hub"] = repeat("silent")
    assert fetch_model(None, config)[0] is None
    assert len(hub.requests) <= 1


def test_offline_mode_asks_nothing(hub, config, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert "offline" in fetch_model(None, config)[1]
    assert hub.requests == []


def test_a_stale_token_does_not_block_a_public_model(hub, config):
    hub.valid_token = "newer"
    assert gets_the_default(config)


def test_a_private_model_gets_the_token(hub, config):
    hub.private = True
    assert gets_the_default(config)


def test_requests_hold_no_withheld_token_and_no_telemetry(hub, config, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", False)
    monkeypatch.setenv("AI_AGENT", "some-agent")
    assert gets_the_default(config)
    assert len(hub.downloads) == 3
    assert not any(sent["Authorization"] or "agent/" in sent["User-Agent"] for sent in hub.requests)


def test_a_socks_proxy_is_used(hub, config, monkeypatch):
    with SocksProxy(hub) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ALL_PROXY", proxy.url)
        arrived = gets_the_default(config)
        proxy.shutdown()
    assert arrived and proxy.connections == len(hub.requests)
