"""Building the index in the background, following edits, and workspaces."""

import threading
from dataclasses import replace

from codexlens.app.tui.overlays.dialogs import Confirm
from codexlens.engine.api.errors import Cancelled
from codexlens.engine.api.indexing import Progress
from codexlens.engine.api.results import Freshness
from codexlens.engine.project.local import Project
from codexlens.engine.workspace.edits import add_repo
from tests.tui.shop import FILES, TAX


async def test_with_no_index_it_builds_one_and_then_answers(shop, explore):
    async with explore(shop, indexed=False, query="add_tax") as user:
        assert user.here == "shop/tax.py:6"
        assert "Index up to date" in user.lines[-2]


async def test_progress_is_shown_and_quitting_cancels_the_job(shop, explore, monkeypatch):
    ended = threading.Event()

    def endless(self, options, on_progress, cancel):
        on_progress(Progress("indexing", 30, 120))
        cancel.wait()
        ended.set()
        raise Cancelled

    monkeypatch.setattr(Project, "index", endless)
    async with explore(shop, indexed=False, settle=False, query="cart") as user:
        await user.until(lambda: "Indexing ━━━━──" in user.screen and "Building the index" in user.screen)
        assert "30/120" in user.screen
        await user.press("ctrl+c")
    assert ended.is_set()


async def test_the_query_is_answered_before_the_job_ends(shop, explore, monkeypatch):
    index, may_start = Project.index, threading.Event()

    def lingering(self, options, on_progress, cancel):
        may_start.wait()
        report = index(self, options)
        on_progress(Progress("embedding", 1, 2))
        cancel.wait()
        return report

    monkeypatch.setattr(Project, "index", lingering)
    async with explore(shop, indexed=False, settle=False, query="add_tax") as user:
        await user.until(lambda: "Building the index" in user.screen)
        may_start.set()
        await user.until(lambda: user.here == "shop/tax.py:6" and "Embedding" in user.screen)


async def test_a_stale_answer_starts_one_job_and_is_then_shown_as_stale(shop, explore, monkeypatch):
    index, search, jobs = Project.index, Project.search, []
    stale = Freshness(shop, stale_warning="The index is read-only.")
    async with explore(shop) as user:
        monkeypatch.setattr(Project, "index", lambda *given: jobs.append(given) or index(*given))
        monkeypatch.setattr(Project, "search", lambda *given: replace(search(*given), freshness=stale))
        await user.search("add_tax")
        await user.search("Cart")
        assert len(jobs) == 1
        assert "The index is read-only." in user.screen and "Index is behind" in user.lines[-2]


async def test_a_home_folder_is_indexed_only_after_a_yes(shop, explore, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: shop)
    async with explore(shop, indexed=False, query="add_tax") as user:
        await user.until(lambda: isinstance(user.app.screen, Confirm))
        await user.press("enter")
        assert "Not indexed" in user.screen and not user.explorer.lens.project.indexed
        await user.press("f5")
        await user.until(lambda: isinstance(user.app.screen, Confirm))
        await user.press("y")
        assert user.here == "shop/tax.py:6"


async def test_an_empty_folder_is_explained_and_f5_tries_again(tmp_path, explore):
    root = tmp_path / "empty"
    root.mkdir()
    async with explore(root, indexed=False, query="add_tax") as user:
        assert "Not indexed" in user.screen and user.messages
        (root / "tax.py").write_text(TAX)
        await user.press("f5")
        assert user.here == "tax.py:6"
        assert "Indexed 1 file" in user.messages


async def test_results_and_preview_follow_edits_and_keep_the_selection(shop, explore):
    async with explore(shop, query="add_tax\\(", mode="regex") as user:
        await user.press(*["down"] * user.paths().index("shop/invoice.py"))
        (shop / "shop/a_first.py").write_text("add_tax(1)\n")
        (shop / "shop/invoice.py").write_text("# Freshly edited\n" + FILES["shop/invoice.py"])
        await user.until(lambda: "shop/a_first.py" in user.paths() and user.here == "shop/invoice.py:12")
        await user.until(lambda: "Freshly edited" in user.screen)


async def test_a_deleted_file_leaves_the_screen(shop, explore):
    async with explore(shop, query="summarise", mode="regex") as user:
        (shop / "shop/report.py").unlink()
        await user.until(lambda: "No results" in user.screen and "things" not in user.screen)


async def test_the_repo_switcher_and_the_repo_column(make_repo, explore):
    folder = make_repo({"api/tax.py": TAX, "web/levy.py": TAX})
    for alias in ("api", "web"):
        add_repo(folder, folder / alias)
    async with explore(folder, indexed=False, query="add_tax") as user:
        assert user.paths("symbols")[0] == "tax.py" and " Repo  " not in "".join(user.lines[:-1])
        await user.press("ctrl+g")
        assert user.choices == ["all", "api", "web"]
        await user.press(*"web", "enter")
        assert user.here == "levy.py:6"
        await user.press("ctrl+g", "enter")
        assert {row.group for row in user.explorer.results.lists["symbols"].items} == {"api", "web"}
        assert any("Repo" in line and "Qualified Name" in line for line in user.lines)


async def test_without_a_workspace_the_switcher_says_so(shop, explore):
    async with explore(shop) as user:
        await user.press("ctrl+g")
        assert "workspace add" in user.messages
