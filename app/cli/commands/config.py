"""`codexlens config`: the settings, and moving the indexes."""

import os
from argparse import Namespace
from pathlib import Path

from codexlens.app.cli.output import notice, print_json, say
from codexlens.app.text import counted
from codexlens.engine import (
    PROFILES,
    RERANK_PROFILES,
    SETTINGS,
    config_path,
    load_config,
    migrate_indexes,
    set_value,
)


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
    profiles = {"embedding_model": PROFILES, "rerank_model": RERANK_PROFILES}.get(args.key)
    if profiles and value not in profiles and os.path.isdir(value):
        value = os.path.abspath(value)
    set_value(args.key, value)
    _warn_if_overridden(args.key)
    if args.json:
        print_json({"file": str(config_path()), "key": args.key, "value": value or None})
    else:
        say(f"{args.key} = {value or '(default)'}")


def migrate(args: Namespace) -> None:
    target = Path(os.path.abspath(args.target))
    moved = migrate_indexes(load_config(), target)
    _warn_if_overridden("index_dir")
    if args.json:
        print_json({"index_dir": str(target), "moved": moved})
    else:
        say(f"Moved {counted(moved, 'index', 'indexes')} to {target}")


def _warn_if_overridden(key: str) -> None:
    if variable := _override(key):
        notice(f"{variable} is set, and overrides {key} until you change or unset it.")


def _override(key: str) -> str | None:
    variable = f"CODEXLENS_{key.upper()}"
    return variable if os.environ.get(variable) else None
