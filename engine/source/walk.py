"""Finds a project's files on the disk, entering only the folders that count."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.source.fingerprints import ROOT, UNKNOWN, parent_of, read_folder, same_digest
from codexlens.engine.source.ignores import Ignores


class Found(NamedTuple):
    """New files, the fingerprints of the folders that were listed, and the fingerprints of new rules."""

    files: dict[str, os.stat_result]
    folders: dict[str, int]
    rules: dict[str, int]


def walk(
    root: Path,
    folders: Iterable[str],
    fingerprints: Mapping[str, int],
    has_file: Callable[[str], bool],
    exclude: Collection[Path],
) -> Found:
    """List `folders`, and go on into subfolders with no fingerprint yet. Known entries are passed over."""
    ignores = Ignores(root, fingerprints)
    found = Found({}, {}, ignores.new_fingerprints)
    excluded = _keys_of(exclude, root)

    def is_new(path: str) -> bool:
        return not (path in fingerprints or path in excluded) if path[-1] == "/" else not has_file(path)

    # A level at a time, so that git is asked once a level and never about the inside of an ignored folder.
    level = list(folders)
    while level:
        new_names = {}
        for folder in level:
            fingerprint, names = read_folder(root, folder)
            found.folders[folder] = fingerprint
            if fingerprint == UNKNOWN or same_digest(fingerprint, fingerprints.get(folder, UNKNOWN)):
                continue
            if new := [name for name in names if is_new(folder.removeprefix(ROOT) + name)]:
                new_names[folder] = new
        level = []
        for path in ignores.kept(new_names):
            if path[-1] == "/":
                level.append(path)
                continue
            try:
                found.files[path] = os.lstat(f"{root}/{path}")
            except FileNotFoundError:
                found.folders[parent_of(path)] = UNKNOWN  # It may be back before the folder is next checked.
            except OSError:
                continue
    return found


def _keys_of(folders: Collection[Path], root: Path) -> set[str]:
    real_root = os.path.realpath(root)
    real_folders = (Path(os.path.realpath(folder)) for folder in folders)
    return {f.relative_to(real_root).as_posix() + "/" for f in real_folders if f.is_relative_to(real_root)}
