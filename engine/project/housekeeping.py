"""Removing and moving indexes: the projects' own, and those of subfolders that were served alone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.settings.config import Config, set_value
from codexlens.engine.store.registry import indexed_roots, move_indexes, remove_index


def subfolder_config(config: Config) -> Config:
    """Keeps a subfolder's index apart, or the upward search would take that folder for a project's root."""
    return replace(config, index_dir=config.index_dir / "subfolders")


def remove_indexes(config: Config, roots: Sequence[Path] | None) -> list[Path]:
    """Remove the indexes of some projects, or with None of all. Returns the roots that had one."""
    removed = [
        root for root in (indexed_roots(config) if roots is None else roots) if remove_index(config, root)
    ]
    apart = subfolder_config(config)
    for folder in indexed_roots(apart):
        if (roots is None or any(map(folder.is_relative_to, roots))) and remove_index(apart, folder):
            removed.append(folder)
            with suppress(OSError):  # It stays while it holds anything.
                apart.index_dir.rmdir()
    return removed


def migrate_indexes(config: Config, target: Path) -> int:
    """Move every index to `target`, and store that as `index_dir`. Returns how many there were."""
    target.mkdir(mode=0o700, parents=True, exist_ok=True)
    moved_config = replace(config, index_dir=target)
    count = _move(config, moved_config)
    try:
        set_value("index_dir", str(target))
    except CodexlensError:
        _move(moved_config, config)  # The setting still points there.
        raise
    return count


def _move(old: Config, new: Config) -> int:
    projects = move_indexes(old, new.index_dir)
    return projects + move_indexes(subfolder_config(old), subfolder_config(new).index_dir)
