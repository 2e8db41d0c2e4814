"""Starting, indexing on demand, following edits, and stopping."""

import asyncio
import json
import signal
import socket

import pytest

from codexlens.engine.settings.config import load_config
from codexlens.engine.store.database import WriterLock
from codexlens.engine.store.registry import index_folder
from tests.cli.running import TIMEOUT, paths, started
from tests.mcp_server.serving import serving
from tests.systems import posix_only


@pytest.fixture
def other_indexer(sample):
    """Holds the sample's writer lock, so that the server's indexing cannot finish."""
    folder = index_folder(load_config(), sample)
    folder.mkdir(parents=True)
    lock = WriterLock(folder)
    assert lock.acquire()
    return lock


async def test_the_first_search_indexes_with_progress_and_later_ones_see_edits(sample):
    progress = []

    async def note(done, total, message):
        progress.append(done)

    async with serving(sample) as server:
        await server.call("search_codebase", note, query="Order")
        assert progress
        assert progress == sorted(set(progress))
        assert (await server.call("codex_lens", action="init"))["projects"][0]["files"] == 10
        assert "partial" not in await server.call("search_codebase", query="Order")
        (sample / "refunds.py").write_text("def refund_payment():\n    pass\n")
        assert paths(await server.call("search_codebase", query="refund_payment"))[0] == "refunds.py"


async def test_while_the_model_is_on_its_way_answers_are_full_text_and_partial(sample, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent_hub:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{silent_hub.getsockname()[1]}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("CODEXLENS_EMBEDDING_MODEL")
        async with serving(sample) as server:
            found = await server.call("search_codebase", query="Order")
    assert (found["partial"], found["mode"]) == (True, "exact")


async def test_source_and_context_from_an_index_that_is_behind_are_partial(project):
    writer = WriterLock(index_folder(load_config(), project.root))
    assert writer.acquire()
    (project.root / "refunds.py").write_text("def refund_payment():\n    pass\n")
    async with serving(project.root) as server:
        symbol = await server.call("get_symbol", symbol_id="Order")
        context = await server.call("get_context", targets=["Order", "src/shop/orders.py"])
        writer.release()
        await server.call("codex_lens", action="init")
        assert "partial" not in await server.call("get_symbol", symbol_id="refund_payment")
    assert [row["partial"] for row in (symbol, *context["results"])] == [True] * 3


async def test_concurrent_and_cancelled_calls(sample, other_indexer):
    waiting = asyncio.Event()

    async def note(*_):
        waiting.set()

    async with serving(sample) as server:
        abandoned = asyncio.create_task(server.call("codex_lens", note, action="init"))
        await waiting.wait()
        abandoned.cancel()
        other_indexer.release()
        await server.call("codex_lens", action="init")
        names = ["Order", "Session", "Queue", "Credentials", "checkout"] * 4
        calls = [asyncio.create_task(server.call("search_codebase", query=name)) for name in names]
        await asyncio.sleep(0.01)
        for call in calls[:5]:
            call.cancel()
        assert [found["results"][0]["name"] for found in await asyncio.gather(*calls[5:])] == names[5:]


@pytest.mark.parametrize("interrupt", [False, True])
@posix_only
def test_it_exits_when_stdin_closes_or_at_an_interrupt_even_while_indexing(sample, other_indexer, interrupt):
    hello = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    }
    init = {"name": "codex_lens", "arguments": {"action": "init"}, "_meta": {"progressToken": 1}}
    with started("mcp", cwd=sample) as process:

        def send(**message):
            process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            process.stdin.flush()

        send(id=1, method="initialize", params=hello)
        assert json.loads(process.stdout.readline())["result"]["serverInfo"]["name"] == "codexlens"
        send(method="notifications/initialized")
        send(id=2, method="tools/call", params=init)
        assert json.loads(process.stdout.readline())["method"] == "notifications/progress"
        if interrupt:
            process.send_signal(signal.SIGINT)
            process.wait(TIMEOUT)
        _, err = process.communicate(timeout=TIMEOUT)
    other_indexer.release()
    assert (process.returncode, err) == ((130, b"codexlens: Interrupted.\n") if interrupt else (0, b""))
