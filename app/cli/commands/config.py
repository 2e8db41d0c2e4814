"""`codexlens config`: the settings, and moving the indexes."""

import os
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from codexlens.app.cli.output import notice, print_json, say
from codexlens.app.text import counted
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.embedding.models import PROFILES
from codexlens.engine.settings.config import SETTINGS, Config, config_path, load_config, set_value
from codexlens.engine.settings.subfolders import subfolder_config
from codexlens.engine.store.registry import move_indexes


def show(args: Namespace) -> None:
    config = load_config()
    settings = {key: getattr(config, key) and str(getattr(config, key)) for key in SETTINGS}
    overridden = [key for key in SETTINGS if _override(key)]
    if args.json:
        print_json(
            {"file": str(config_path()), **settings, "keys": dict(config.keys), "overridden": overridden}
        )
        return
    say(f"# {config_path()}")
    for key, value in (settings | {f"keys.{action}": key for action, key in config.keys.items()}).items():
        say(f"{key} = {value or '(default)'}" + (f"  # from {_override(key)}" if key in overridden else ""))


def set_key(args: Namespace) -> None:
    value = args.value
    if args.key == "embedding_model" and value not in PROFILES and os.path.isdir(value):
        value = os.path.abspath(value)
    _store(args.key, value)
    if args.json:
        print_json({"file": str(config_path()), "key": args.key, "value": value or None})
    else:
        say(f"{args.key} = {value or '(default)'}")


def migrate(args: Namespace) -> None:
    old = load_config()
    new = replace(old, index_dir=Path(os.path.abspath(args.target)))
    new.index_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    moved = _move(old, new)
    try:
        _store("index_dir", str(new.index_dir))
    except CodexlensError:
        _move(new, old)  # The setting still points there.
        raise
    if args.json:
        print_json({"index_dir": str(new.index_dir), "moved": moved})
    else:
        say(f"Moved {counted(moved, 'index', 'indexes')} to {new.index_dir}")


def _move(old: Config, new: Config) -> int:
    return move_indexes(old, new.index_dir) + move_indexes(
        subfolder_config(old), subfolder_config(new).index_dir
    )


def _store(key: str, value: str) -> None:
    set_value(key, value)
    if variable := _override(key):
        notice(f"{variable} is set, and overrides {key} until you change or unset it.")


def _override(key: str) -> str | None:
    variable = f"CODEXLENS_{key.upper()}"
    return variable if os.environ.get(variable) else None
