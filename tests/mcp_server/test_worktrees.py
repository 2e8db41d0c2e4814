"""Each worktree is a project of its own, and an id leads back to the one that it came from."""

import pytest

from tests.cli.running import paths
from tests.conftest import run_git
from tests.mcp_server.serving import serving


@pytest.mark.parametrize("place", [".worktrees/feature", "../feature"])
async def test_an_id_leads_back_to_its_worktree(make_repo, place):
    root = make_repo({"main.py": "def start():\n    return 'main'\n"}, git=True)
    async with serving(root) as server:
        await server.call("codex_lens", action="init")
        run_git(root, "worktree", "add", place)
        (root / place / "main.py").write_text("def start():\n    return 'feature'\n")
        await server.call("codex_lens", action="init", path=place)

        assert set(paths(await server.call("search_codebase", query="start", limit=20))) == {"main.py"}
        for naming in ({"path": place}, {"repo": "feature"}, {"repo": place}):
            text, found = await server.both("search_codebase", query="start", **naming)
            symbol_id = found["results"][0]["symbol_id"]
            assert text.startswith(f"{symbol_id}\n") and "'feature'" in text
            assert "'feature'" in (await server.call("get_symbol", symbol_id=symbol_id))["source"]
        for target in ("start", "main.py::start"):
            assert "'main'" in (await server.call("get_symbol", symbol_id=target))["source"]


async def test_a_record_of_a_worktree_that_is_none_opens_nothing(make_repo):
    root = make_repo({"main.py": "def start(): pass\n"}, git=True)
    private = make_repo({"vault.py": "def open_vault(): pass\n"}, git=True, name="private")
    (root / ".git/worktrees/private").mkdir(parents=True)
    (root / ".git/worktrees/private/gitdir").write_text(f"{private}/.git\n")
    async with serving(root) as server:
        assert "outside" in await server.refusal("search_codebase", query="vault", path=str(private))
        assert "Unknown repo" in await server.refusal("search_codebase", query="vault", repo="private")
