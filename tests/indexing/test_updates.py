"""An update costs what changed, and what was chosen for an index lasts."""

import os
import shutil
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from codexlens.engine.api.errors import Cancelled, CodexlensError
from codexlens.engine.api.indexing import IndexOptions
from codexlens.engine.generations.index import Index
from codexlens.engine.indexing import catching_up
from codexlens.engine.settings.config import load_config
from codexlens.engine.source import stamp_check
from tests.cli.running import ask, paths, run
from tests.conftest import run_git, write_files
from tests.indexing.probes import (
    PLAIN,
    database_of,
    found,
    run_unprivileged,
    search,
    workers,
)
from tests.sample import FILES
from tests.systems import posix_only


def test_reindex_parses_only_what_changed(plain):
    for file in plain.root.rglob("*.py"):
        os.utime(file, (1e9, 1e9))
    (plain.root / "src/shop/auth.py").write_text("def zebra(): pass\n")
    (plain.root / "README.md").unlink()
    report = plain.index()
    assert (report.updated, report.removed) == (1, 1)
    assert plain.index().updated == 0
    assert plain.index(IndexOptions(force=True)).updated == len(FILES) - 1


def test_an_edit_that_keeps_size_and_time_is_seen(plain):
    file = plain.root / "src/shop/auth.py"
    before = file.stat()
    file.write_text(file.read_text().replace("scrypt", "zebras"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (found(plain, "zebras"), found(plain, "scrypt")) == ({"src/shop/auth.py"}, set())


def test_a_new_worktree_starts_from_the_others_index(indexed, open_project, tmp_path):
    main = indexed(FILES, git=True)
    run_git(main.root, "worktree", "add", tmp_path / "twin")
    write_files(tmp_path / "twin", {"new.py": "zebra = 1\n"})
    twin = open_project(tmp_path / "twin")
    assert twin.index().updated == 1
    assert "src/shop/auth.py" in found(twin, "check the password", "pure-vector")
    assert (found(twin, "zebra"), found(main, "zebra")) == ({"new.py"}, set())


@posix_only
def test_an_unreadable_file_comes_back(sample):
    file = sample / "src/shop/auth.py"
    file.chmod(0)
    assert run_unprivileged("init", sample, "--no-embeddings").status == 0
    assert "auth.py: unreadable" in run_unprivileged("status", "-p", sample).out
    file.chmod(0o644)
    assert paths(run_unprivileged("search", "scrypt", "--json", "-p", sample).json) == ["src/shop/auth.py"]


def test_a_file_whose_folder_was_away_while_it_was_read_comes_back(sample, open_project):
    project, folder, away = open_project(sample), sample / "worker", sample.parent / "away"

    def move_away(progress):
        if progress.phase == "indexing" and folder.exists():
            folder.rename(away)

    assert project.index(PLAIN, move_away).skipped == 1
    away.rename(folder)
    assert found(project, "Retry") == {"worker/queue.go"}


def test_too_much_for_one_search_is_said_by_every_command(plain, monkeypatch):
    monkeypatch.setattr(catching_up, "MAX_CATCH_UP_FILES", 1)
    monkeypatch.chdir(plain.root)
    write_files(plain.root, {"a.py": "zebra = 1\n", "src/shop/auth.py": "\n", "src/shop/orders.py": "\0"})
    for argv in (
        *(["search", "authenticate_user", "-m", mode] for mode in ("exact", "symbol", "fuzzy", "regex")),
        ["symbol", "authenticate_user"],
        ["symbol", "src/shop/auth.py"],
        ["refs", "authenticate_user"],
        ["page", "src/shop/orders.py"],
        ["related", "src/shop/auth.py:1"],
    ):
        assert "run 'codexlens reindex'" in (ran := run(*argv)).err and ran.status == 0, ran.err
        assert ask(*argv)["index"]["index_behind"]
    assert "run 'codexlens reindex'" in run("page", "a.py").err
    ask("reindex")
    assert paths(ask("search", "zebra", "-m", "regex")) == ["a.py"]


def test_choices_outlast_edits_and_a_lost_database(indexed, tiny):
    project = indexed(FILES, IndexOptions(model=str(tiny), languages=("go",)))
    project.close()
    database_of(project).unlink()
    for command in ("status", "reindex"):
        (state,) = ask(command, "-p", project.root)["projects"]
        assert (state["model"], state["files"]) == (str(tiny), 1)


@pytest.mark.parametrize("fate", ["gone", "damaged"])
def test_a_model_that_is_lost_and_then_replaced(indexed, open_project, tiny, model_folder, fate):
    project = open_project(indexed(FILES, IndexOptions(model=str(tiny))).root)
    if fate == "gone":
        shutil.rmtree(tiny)
    else:
        (tiny / "tokenizer.json").write_text("{")
    answer = search(project, "password", "hybrid")
    assert answer.results and "gone or damaged" in answer.warnings[0]
    shutil.copytree(model_folder, tiny, dirs_exist_ok=True)
    assert "worker/queue.go" in found(project, "send email messages", "pure-vector")


def test_a_changed_model_with_too_many_files_to_embed_at_once(indexed, tiny, model_folder, monkeypatch):
    monkeypatch.setattr(catching_up, "MAX_CATCH_UP_FILES", 1)
    root = indexed(FILES, IndexOptions(model=str(tiny))).root
    shutil.copytree(model_folder, tiny, dirs_exist_ok=True)
    answer = ask("search", "check the password", "-p", root)
    assert "src/shop/auth.py" in paths(answer) and answer["index"]["index_behind"]


def test_a_bad_model_leaves_things_as_they_were(sample, open_project, private_home):
    project, nonsense = open_project(sample), IndexOptions(model="nonsense")
    with pytest.raises(CodexlensError, match="No such model"):
        project.index(nonsense)
    assert not list(private_home.glob("indexes/*"))
    before = project.index()
    with pytest.raises(CodexlensError, match="No such model"):
        project.index(nonsense)
    after = project.index()
    assert (after.model, after.embeddings, after.updated) == (before.model, before.embeddings, 0)


def test_a_cancelled_first_index_is_finished_with_the_model_that_was_named(sample, open_project, tiny):
    project, cancel = open_project(sample), threading.Event()
    with pytest.raises(Cancelled):
        project.index(IndexOptions(model=str(tiny)), lambda _: project.indexed and cancel.set(), cancel)
    assert not project.complete and not workers()
    assert search(project, "password").model == str(tiny)
    assert project.complete


@pytest.mark.parametrize("replaced", [".", ".git"], ids=["folder", "clone in place"])
def test_a_limit_on_languages_shows_and_ends_with_its_checkout(indexed, make_repo, open_project, replaced):
    root = indexed(FILES, IndexOptions(model="none", languages=("go",)), git=True).root
    write_files(root, {"new.py": "zebra = 1\n"})
    run_git(root, "add", ".")
    assert "Limited to: go" in run("status", "-p", root).out
    assert not found(open_project(root), "scrypt")
    shutil.rmtree(root / replaced)
    write_files(root, FILES)
    run_git(root, "init")
    project = open_project(root)
    assert found(project, "scrypt") == {"src/shop/auth.py"}
    assert (project.status().only_languages, project.status().model) == ((), None)


def test_a_limit_on_languages_outlasts_git_init(indexed):
    project = indexed(FILES, IndexOptions(model="none", languages=("go",)))
    run_git(project.root, "init")
    assert project.index().files == 1


@pytest.mark.parametrize("python", [sys.executable, "no-such-python", "false"])
def test_a_huge_tree_is_checked_by_a_second_process_or_else_by_this_one(
    indexed, open_project, monkeypatch, python
):
    root = indexed({**FILES, "源码.py": "scrypt = 1\n", "a,\nb.py": ""}, PLAIN).root
    monkeypatch.setattr(catching_up, "_FILES_WORTH_A_PROCESS", 1)
    monkeypatch.setattr(stamp_check, "sys", SimpleNamespace(executable=python, flags=sys.flags))
    write_files(root, {"README.md": "zebra\n", "new.py": "zebra = 1\n"})
    (root / "src/shop/auth.py").unlink()
    with closing(Index(root, load_config())) as index:
        check = index.start_stamp_check(1).stamps
    with closing(check):
        differing = check.differing()
    assert set(differing or ()) == ({"README.md", "src/shop/auth.py"} if python == sys.executable else set())
    project = open_project(root)
    assert (found(project, "zebra"), found(project, "scrypt")) == ({"README.md", "new.py"}, {"源码.py"})
