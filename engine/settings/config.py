"""The user's settings: a TOML file in the config folder, overridden by CODEXLENS_<KEY> variables."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import platformdirs

from codexlens.engine.api.errors import CodexlensError, UsageError
from codexlens.engine.settings.toml_files import TomlFile
from codexlens.engine.source.decoding import decode

SETTINGS = ("index_dir", "model_dir", "embedding_model", "rerank_model", "editor", "theme")
_FOLDER_SETTINGS = ("index_dir", "model_dir")
_MODEL_SETTINGS = ("embedding_model", "rerank_model")
_VALID_KEYS = f"Valid keys: {', '.join(SETTINGS)}, keys.<action>."


@dataclass(frozen=True)
class Config:
    """The settings in force. None leaves the choice to codexlens."""

    index_dir: Path
    model_dir: Path
    embedding_model: str | None = None
    editor: str | None = None
    theme: str | None = None
    keys: Mapping[str, str] = field(default_factory=dict)
    rerank_model: str | None = None


def config_path() -> Path:
    """Return where the config file is, or would be."""
    return platformdirs.user_config_path("codexlens", appauthor=False) / "config.toml"


def load_config() -> Config:
    """Return the settings in force, or raise CodexlensError naming the line that is wrong."""
    path = config_path()
    stored = _parse(path, _text(path, _read(path)))

    def setting(key: str) -> str | None:
        return os.environ.get(f"CODEXLENS_{key.upper()}") or stored.get(key) or None

    def folder(key: str, default: str) -> Path:
        if override := os.environ.get(f"CODEXLENS_{key.upper()}"):
            return _absolute(override, os.curdir)
        if stored.get(key):
            return _absolute(stored[key], path.parent)
        return platformdirs.user_cache_path("codexlens", appauthor=False) / default

    return Config(
        index_dir=folder("index_dir", "indexes"),
        model_dir=folder("model_dir", "models"),
        embedding_model=setting("embedding_model"),
        rerank_model=setting("rerank_model"),
        editor=setting("editor"),
        theme=setting("theme"),
        keys=stored.get("keys", {}),
    )


def set_value(key: str, value: str) -> None:
    """Store one setting, or remove it if `value` is empty. The rest of the file stays as it was written."""
    from codexlens.engine.settings.user_files import update_file

    action = key.removeprefix("keys.") if key.startswith("keys.") else ""
    if key not in SETTINGS and not action:
        raise UsageError("bad_value", f"Unknown config key: {key}. {_VALID_KEYS}")
    if "\0" in value:
        raise UsageError("bad_value", "A setting cannot hold a NUL character.")
    # A relative folder means the one seen from here, wherever codexlens runs later.
    if value and (key in _FOLDER_SETTINGS or (key in _MODEL_SETTINGS and value.startswith((".", "~")))):
        value = str(_absolute(value, os.curdir))

    path = config_path()
    update_file(path, lambda content: _edited(path, content, key, action, value), code="bad_config")


def _edited(path: Path, content: bytes, key: str, action: str, value: str) -> bytes:
    import tomlkit

    text = _text(path, content)
    _parse(path, text)  # A broken file is reported, never overwritten.
    document = tomlkit.parse(text)
    table = document.setdefault("keys", tomlkit.table()) if action else document
    if value:
        table[action or key] = value
    else:
        table.pop(action or key, None)
    return document.as_string().encode()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise CodexlensError("bad_config", f"Cannot read {path}: {error.strerror}.") from error


def _text(path: Path, content: bytes) -> str:
    text = decode(content) if content else ""
    if text is None:
        raise CodexlensError("bad_config", f"{path} is not a text file.")
    return text


def _parse(path: Path, text: str) -> dict[str, Any]:
    if not text:
        return {}
    file = TomlFile(path, text, "bad_config")
    stored, refuse = file.values, file.fault
    for key, value in stored.items():
        if key not in (*SETTINGS, "keys"):
            raise refuse(key, f"Unknown config key: {key}. {_VALID_KEYS}")
        if key == "keys" and not isinstance(value, dict):
            raise refuse(key, "keys must be a table: [keys].")
        for name, item in value.items() if key == "keys" else [(key, value)]:
            if not isinstance(item, str) or "\0" in item:
                raise refuse(name, f"{name} must be text in quotes.")
    return stored


def _absolute(folder: str, base: str | Path) -> Path:
    return Path(os.path.abspath(os.path.join(base, os.path.expanduser(folder))))
