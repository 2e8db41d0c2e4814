"""The server reads only inside the roots that it was started for."""

import pytest

from codexlens.engine.workspace.members import FILE_NAME
from tests.cli.running import ask, paths
from tests.mcp_server.serving import serving
from tests.systems import posix_only

PRIVATE = {"vault.py": "from app.main import start\n\n\ndef open_vault():\n    return start()\n"}
OWN = {"main.py": "def start():\n    pass\n"}


@pytest.fixture
def sibling(indexed):
    return indexed(PRIVATE, name="sibling").root


@posix_only
async def test_paths_that_lead_outside_are_refused(sibling, make_repo):
    root = make_repo(OWN | {".env": "TOKEN=hunter2\n"})
    (root / "door").symlink_to(sibling)
    async with serving(root) as server:
        for folder in ("../sibling", str(sibling), "door", "../nothing-here"):
            assert "outside" in await server.refusal("codex_lens", action="init", path=folder)
            assert "outside" in await server.refusal(
                "codex_lens", action="search", query="vault", path=folder
            )
            assert "outside" in await server.refusal("get_symbol", symbol_id=f"{folder}/vault.py::open_vault")
            assert "outside" in await server.refusal("get_context", targets=["main.py", f"{folder}/vault.py"])
        assert "secret" in await server.refusal("get_context", targets=[".env"])
        assert paths(await server.call("search_codebase", query="hunter2|vault", mode="regex")) == []
        assert (await server.call("get_symbol", symbol_id=f"{root}/main.py::start"))["path"] == "main.py"


async def test_a_subfolder_of_a_repo_is_served_alone(indexed):
    root = indexed(PRIVATE | {"app/main.py": OWN["main.py"]}, git=True).root
    async with serving(root / "app") as server:
        await server.call("codex_lens", action="init")
        assert set(paths(await server.call("search_codebase", query="start"))) == {"main.py"}
        assert "vault" not in str(await server.call("get_context", targets=["main.py", "start", "."]))
        assert "Nothing matches" in await server.refusal("get_symbol", symbol_id="open_vault")
        assert "outside" in await server.refusal("codex_lens", query="vault", path="..")
    assert ask("status", root / "app")["projects"][0]["root"] == str(root)
    assert ask("clean", "--all")["removed"] == [str(root), str(root / "app")]


async def test_root_adds_a_folder_and_stands_in_for_a_home_folder(sibling, make_repo, private_home):
    root = make_repo(OWN)
    async with serving(root, "--root", sibling) as server:
        await server.call("codex_lens", action="init")
        assert paths(await server.call("codex_lens", query="open_vault", path="../sibling"))[0] == "vault.py"
        assert (
            paths(await server.call("search_codebase", query="open_vault", repo="sibling"))[0] == "vault.py"
        )
        everywhere = await server.call("search_codebase", query="start", repo="all")
        assert {row["repo"] for row in everywhere["results"]} == {"repo", "sibling"}
        assert (await server.call("get_symbol", symbol_id="vault.py::open_vault"))["root"] == str(sibling)
    async with serving(private_home, "--root", sibling) as server:
        assert paths(await server.call("search_codebase", query="open_vault"))[0] == "vault.py"
        assert "outside" in await server.refusal("get_context", targets=[str(private_home)])


async def test_a_home_folder_is_not_indexed(private_home):
    async with serving(private_home) as server:
        assert "more than a project" in await server.refusal("search_codebase", query="x")
        assert "more than a project" in await server.refusal("codex_lens", action="init")


async def test_a_repo_inside_the_servers_folder_is_a_project_of_its_own(make_repo):
    root = make_repo(OWN, git=True, name="src/app")
    async with serving(root.parent) as server:
        assert (await server.call("codex_lens", action="init", path="app"))["projects"][0]["root"] == str(
            root
        )
        assert paths(await server.call("codex_lens", query="start", path=str(root)))[0] == "main.py"
        assert (await server.call("get_symbol", symbol_id="main.py::start"))["root"] == str(root)


async def test_a_workspace_is_served_but_not_what_a_cloned_file_names_outside_it(sibling, make_repo):
    listing = '[repos]\napi = "api"\nweb = "web"\nloot = "../sibling"\n'
    root = make_repo(
        {"api/main.py": OWN["main.py"], "web/main.py": OWN["main.py"], FILE_NAME: listing}, git=True
    )
    async with serving(root) as server:
        assert len((await server.call("codex_lens", action="init"))["projects"]) == 2
        found = await server.call("search_codebase", query="start", repo="all")
        assert paths(found) == paths(ask("search", "start", "--all", "-n", 5, "-p", root))
        for row in found["results"]:
            assert (await server.call("get_symbol", symbol_id=row["symbol_id"]))["root"] == row["root"]
        assert {row["repo"] for row in found["results"]} == {"api", "web"}
        assert (await server.call("get_symbol", symbol_id="main.py::start", repo="web"))["root"] == str(
            root / "web"
        )
        assert "left out" in await server.refusal("search_codebase", query="vault", repo="loot")
        assert "outside" in await server.refusal("codex_lens", query="vault", path=str(sibling))


async def test_a_broken_workspace_file_leaves_the_folder_served(make_repo):
    async with serving(make_repo(OWN | {FILE_NAME: "[repos"})) as server:
        await server.call("codex_lens", action="init")
        assert paths(await server.call("search_codebase", query="start"))[0] == "main.py"
