"""What users stored with release 0.1.0 opens whole. Each text is as that release wrote it."""

import hashlib
import json
import os

from platformdirs import user_config_path, user_state_path

from codexlens.app.tui.history import PastSearch, SearchHistory
from codexlens.app.tui.keymap import Keymap
from codexlens.engine import load_config
from tests.cli.running import ask, run
from tests.conftest import write_files

CONFIG = """\
theme = "nord"
editor = "code -w"
embedding_model = "minilm"
index_dir = "indexes"
model_dir = "models"

[keys]
definition = "ctrl+g"
"""

WORKSPACE = """\
# The repositories that codexlens searches together, as alias = "path".
primary = "site"

[repos]
api = "api"
site = "web"
far = "../far"
"""

ACTIONS = """
back bottom clear_marks copy_location copy_snippet definition down edit escape export forward help history
mark next_match next_mode next_name next_pane open outline page page_down page_up palette previous_match
previous_name previous_pane query quit reindex related repo scroll_down scroll_up theme top up uses zoom
"""

MODES = ("auto", "hybrid", "exact", "fuzzy", "vector", "pure-vector", "symbol", "path", "regex")


def config_folder():
    return user_config_path("codexlens", appauthor=False)


def test_config(monkeypatch):
    for name in ("CODEXLENS_INDEX_DIR", "CODEXLENS_EMBEDDING_MODEL"):
        monkeypatch.delenv(name)
    write_files(config_folder(), {"config.toml": CONFIG})
    config = load_config()
    assert (config.theme, config.editor, config.embedding_model) == ("nord", "code -w", "minilm")
    assert (config.index_dir, config.model_dir) == (config_folder() / "indexes", config_folder() / "models")
    assert config.keys == {"definition": "ctrl+g"}

    assert run("config", "set", "theme", "dracula").status == 0
    assert (config_folder() / "config.toml").read_text() == CONFIG.replace("nord", "dracula")


def test_every_action_can_still_be_given_a_key():
    assert Keymap(dict.fromkeys(ACTIONS.split(), "f9")).problems == []


def test_a_workspace_is_found_from_a_member_outside_its_folder(tmp_path):
    files = {"all/.codexlens-workspace.toml": WORKSPACE, "all/api/a": "", "all/web/a": "", "far/a": ""}
    write_files(tmp_path, files)
    members = {str(tmp_path / "all"): [str(tmp_path / "far")]}
    write_files(config_folder(), {"workspaces.json": json.dumps(members, indent=2)})
    listed = ask("workspace", "-p", tmp_path / "far", "list")
    assert listed["primary"] == "site"
    assert {repo["alias"]: repo["path"] for repo in listed["repos"]} == {
        "api": str(tmp_path / "all/api"),
        "site": str(tmp_path / "all/web"),
        "far": str(tmp_path / "far"),
    }


def test_history_opens_and_is_kept_when_added_to(tmp_path):
    lines = [
        f'{{"query": "caf\\u00e9 {mode}", "mode": "{mode}", "path": "a.py", "line": 3}}\n' for mode in MODES
    ]
    project = hashlib.sha256(os.fsencode(tmp_path)).hexdigest()[:16]
    write_files(
        user_state_path("codexlens", appauthor=False), {f"{project}/history-v1.jsonl": "".join(lines)}
    )
    history, new = SearchHistory(tmp_path), PastSearch("new", "auto", "b.py", 1)
    history.add(new)
    assert history.entries() == [new, *(PastSearch(f"café {mode}", mode, "a.py", 3) for mode in MODES)]
