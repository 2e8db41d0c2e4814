"""Reading and editing the config file."""

import os
import sys

import pytest

from codexlens.engine.api.errors import CodexlensError, UsageError
from codexlens.engine.settings.config import SETTINGS, config_path, load_config, set_value
from tests.systems import posix_only


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    for key in SETTINGS:
        monkeypatch.delenv(f"CODEXLENS_{key.upper()}", raising=False)
    assert config_path().is_relative_to(tmp_path)
    config_path().parent.mkdir(parents=True)
    return config_path()


def test_without_a_file_the_defaults_apply_and_cchardet_is_not_loaded(monkeypatch):
    monkeypatch.setitem(sys.modules, "cchardet", None)
    config = load_config()
    assert (config.index_dir.name, config.model_dir.name) == ("indexes", "models")
    assert (config.embedding_model, config.editor, config.theme, config.keys) == (None, None, None, {})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_file_may_be_saved_on_windows(file, encoding):
    file.write_bytes('editor = "café"\r\n[keys]\r\nquit = "f10"\r\n'.encode(encoding))
    assert (load_config().editor, load_config().keys) == ("café", {"quit": "f10"})


def test_the_environment_overrides_the_file(file, monkeypatch, tmp_path):
    file.write_text('theme = "nord"\nindex_dir = "here"\n')
    assert load_config().index_dir == file.parent / "here"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CODEXLENS_THEME", "dracula")
    monkeypatch.setenv("CODEXLENS_INDEX_DIR", "there")
    assert (load_config().theme, load_config().index_dir) == ("dracula", tmp_path / "there")


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("editor = vim", "not valid TOML"),
        ('editor = """vim', "not valid TOML"),
        ('editr = "vim"', "Valid keys: index_dir"),
        ("editor = 3", "editor must be text"),
        ('keys = "vim"', "must be a table"),
        ("keys.quit = 1", "quit must be text"),
    ],
)
def test_a_broken_file_names_its_line_and_is_never_overwritten(file, line, fault):
    text = f'# editor\ntheme = "nord"\n{line}'
    file.write_text(text)
    for use in (load_config, lambda: set_value("theme", "dracula")):
        with pytest.raises(CodexlensError, match=fault) as error:
            use()
        assert "line 3" in error.value.message
    assert file.read_text() == text


def test_setting_a_value_keeps_the_rest(file):
    file.write_text('# Mine\ntheme = "nord" # dark\n\n[keys]\nquit = "f10" # habit\n')
    set_value("theme", "dracula")
    set_value("editor", 'C:\\my "vim"')
    set_value("keys.help", "f2")
    config = load_config()
    assert (config.theme, config.editor) == ("dracula", 'C:\\my "vim"')
    assert config.keys == {"quit": "f10", "help": "f2"}
    assert all(comment in file.read_text() for comment in ("# Mine", "# dark", "# habit"))


def test_an_empty_value_removes_the_setting():
    set_value("keys.help", "f2")
    set_value("keys.help", "")
    assert load_config().keys == {}


def test_a_relative_folder_is_stored_as_seen_from_here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    set_value("index_dir", "indexes")
    set_value("embedding_model", "./mine")
    assert load_config().index_dir == tmp_path / "indexes"
    assert load_config().embedding_model == str(tmp_path / "mine")


@pytest.mark.parametrize("key", ["colour", "keys", "keys."])
def test_an_unknown_key_names_the_valid_ones(key):
    with pytest.raises(UsageError, match="embedding_model"):
        set_value(key, "x")


@pytest.mark.parametrize("value", ["a\0b", "\udcff"])
def test_a_value_that_cannot_be_read_back_is_refused(value):
    set_value("editor", "vim")
    with pytest.raises(CodexlensError):
        set_value("editor", value)
    assert load_config().editor == "vim"


def test_a_failed_write_leaves_the_old_file(file, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    set_value("editor", "vim")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CodexlensError, match="No space left"):
        set_value("editor", "nano")
    assert load_config().editor == "vim"


@posix_only
def test_a_link_into_dotfiles_stays_a_link(file, tmp_path):
    (tmp_path / "dotfile").write_text("")
    file.symlink_to(tmp_path / "dotfile")
    set_value("editor", "vim")
    assert (tmp_path / "dotfile").read_text() == 'editor = "vim"\n'
