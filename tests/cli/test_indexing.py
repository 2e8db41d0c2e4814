"""`init`, `reindex`, `status`, `clean`, `config` and the headless explorer."""

import re
import shutil
from pathlib import Path

import pytest

from codexlens.engine.settings.config import config_path, load_config
from tests.cli.running import ask, paths, run, run_on_terminal, run_process


def model_of(*argv):
    return ask(*argv)["projects"][0]["model"]


def test_init_ends_with_its_counts(here):
    ran = run("init")
    assert (ran.status, ran.err) == (0, "")
    assert re.search(
        r"Indexed 10 files in \d+ directories\nModel: .+\nGenerated \d+ embeddings in [\d.]+s\n$", ran.out
    )


def test_flags_from_other_tools_are_accepted(here):
    ran = run("init", "--index-only", "--no-prose", "--mode", "fast", "--prose", "-y", "-f")
    assert ran.status == 0
    assert "never use an LLM" in ran.err


def test_a_path_given_to_init_becomes_a_root_but_the_current_folder_does_not(make_repo, monkeypatch):
    root = make_repo({"a.py": "a = 1\n", "lib/b.py": "b = 1\n"}, git=True)
    monkeypatch.chdir(root / "lib")
    assert ask("init")["projects"][0]["root"] == str(root)
    assert ask("init", ".")["projects"][0]["root"] == str(root / "lib")
    assert ask("search", "b")["index"]["root"] == str(root / "lib")


def test_the_choice_of_no_embeddings_lasts_and_a_vector_search_warns(here, model_folder):
    assert model_of("init", "--no-embeddings") is None
    assert model_of("reindex", "--force") is None
    assert ask("search", "check the password")["mode"] == "exact"
    ran = run("search", "-m", "vector", "password")
    assert ran.status == 0
    assert "auth.py" in ran.out
    assert "No embedder configured for this repo. Showing full-text results instead." in ran.err
    assert "codexlens reindex" in ran.err
    assert model_of("reindex", "--embedder", model_folder)


def test_a_model_folder_is_remembered_from_anywhere(here, model_folder, monkeypatch):
    shutil.copytree(model_folder, here.parent / "mine")
    assert model_of("init", "--embedding-model", "../mine") == str(here.parent / "mine")
    monkeypatch.chdir(here / "web")
    assert model_of("reindex") == str(here.parent / "mine")
    ask("config", "set", "embedding_model", "../../mine")
    monkeypatch.delenv("CODEXLENS_EMBEDDING_MODEL")
    assert load_config().embedding_model == str(here.parent / "mine")


def test_languages(here):
    ask("init", "-l", "go,ts", "--language", "toml")
    assert ask("status")["projects"][0]["languages"] == {"go": 1, "typescript": 1, "toml": 1}
    assert ask("init", "-l", "")["projects"][0]["files"] == 10


def test_reindex_builds_what_is_missing_and_then_touches_only_changes(here):
    assert ask("reindex")["projects"][0]["files"] == 10
    (here / "README.md").unlink()
    (here / "new.py").write_text("x = 1\n")
    assert "Updated 1 file, removed 1\n" in run("reindex").out
    assert ask("reindex", "--force")["projects"][0]["updated"] == 10


def test_nothing_to_index(make_repo):
    ran = run("init", make_repo({}), "--json")
    assert (ran.status, ran.json["error"]["code"]) == (1, "nothing_to_index")


def test_a_home_folder_is_indexed_only_when_agreed(sample, monkeypatch):
    monkeypatch.setenv("HOME", str(sample))
    monkeypatch.chdir(sample)
    for argv in (["init"], ["reindex"], ["tui", "-q", "x"]):
        assert run(*argv, "--json").json["error"]["code"] == "broad_root"
    refused = run_on_terminal("init", typed="\n")
    assert refused.status == 1
    assert "[y/N]" in refused.out
    assert run_on_terminal("init", typed="y\n").status == 0
    ask("clean")
    assert run("init", "-y").status == 0


def test_status(here):
    assert ask("status")["projects"] == [{"root": str(here), "indexed": False}]
    (here / ".env").write_text("TOKEN=1\n")
    ask("init")
    ask("init", "worker")
    status = ask("status")
    (project,) = status["projects"]
    assert (project["files"], project["languages"]["python"], project["index_behind"]) == (10, 5, False)
    assert all(project[key] for key in ("symbols", "embeddings", "model", "size_bytes"))
    assert project["skipped"] == [{"path": ".env", "reason": "secret file"}]
    assert status["other_projects"] == [str(here / "worker")]
    assert ".env: secret file" in run("status").out


def test_the_explorer_answers_in_json_when_it_has_no_terminal(here):
    ran = run_process("tui", "-q", "Order", "-m", "symbol")
    assert (ran.status, ran.json) == (0, ask("search", "Order", "-m", "symbol"))
    assert run_process().json["projects"][0]["files"] == 10
    assert ask("tui").keys() == ask("status").keys()
    assert run_process("tui", "-q", "(", "-m", "regex").json["error"]


def test_clean_removes_only_indexes(shop, make_repo):
    other, gone = make_repo({"a.py": "a = 1\n"}), make_repo({"a.py": "a = 1\n"}, name="gone")
    ask("init", other)
    ask("init", gone)
    shutil.rmtree(gone)
    index_dir = load_config().index_dir
    (index_dir / "photos").mkdir()
    (index_dir / "notes.txt").write_text("mine")
    assert ask("clean") == {"removed": [str(shop)]}
    assert run("clean") == (0, "No index to remove\n", "")
    assert ask("clean", gone) == {"removed": [str(gone)]}
    assert ask("clean", "--all") == {"removed": [str(other)]}
    assert {path.name for path in index_dir.iterdir()} == {"photos", "notes.txt"}
    assert (shop / "README.md").exists()


def test_config_set_and_its_override(monkeypatch):
    ask("config", "set", "editor", "nano")
    ask("config", "set", "keys.reindex", "f6")
    assert "editor = nano\n" in run("config", "show").out
    assert ask("config")["keys"] == {"reindex": "f6"}
    monkeypatch.setenv("CODEXLENS_EDITOR", "hx")
    assert ask("config", "show")["editor"] == "hx"
    assert "CODEXLENS_EDITOR" in run("config", "set", "editor", "vi").err


@pytest.mark.parametrize(
    "argv", [["config", "set", "editor", "vi"], ["config", "migrate", "new"], ["status"]]
)
def test_a_broken_config_names_its_line_and_stays(here, argv):
    config_path().parent.mkdir(parents=True)
    config_path().write_text('theme = "nord"\neditor = \n')
    ran = run(*argv)
    assert ran.status == 1
    assert "line 2" in ran.err
    assert config_path().read_text() == 'theme = "nord"\neditor = \n'


def test_migrate_moves_the_indexes_and_nothing_else(here, monkeypatch):
    monkeypatch.delenv("CODEXLENS_INDEX_DIR")
    ask("init")
    old = load_config().index_dir
    (old / "notes.txt").write_text("mine")
    assert ask("config", "migrate", "../moved") == {"index_dir": str(here.parent / "moved"), "moved": 1}
    assert list(old.iterdir()) == [old / "notes.txt"]
    assert paths(ask("search", "Order"))[0] == "src/shop/orders.py"

    assert run("config", "migrate", "README.md").status == 1
    assert Path(ask("config", "show")["index_dir"]) == here.parent / "moved"
