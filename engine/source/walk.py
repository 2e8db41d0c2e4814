"""Finds a project's files on the disk, entering only the folders that count."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.source.fingerprints import (
    ROOT,
    UNKNOWN,
    as_skipped,
    is_folder_key,
    parent_of,
    read_folder,
    same_digest,
)
from codexlens.engine.source.ignores import Ignores


class Listing(NamedTuple):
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
) -> Listing:
    """List `folders`, and go on into subfolders with no fingerprint yet. Known entries are passed over."""
    ignores = Ignores(root, fingerprints)
    found = Listing({}, {}, ignores.finder.new_fingerprints)
    excluded = _keys_of(exclude, root)

    def is_new(path: str) -> bool:
        return not (path in fingerprints or path in excluded) if is_folder_key(path) else not has_file(path)

    # A level at a time, so that git is asked once a level and never about the inside of an ignored folder.
    level = list(folders)
    while level:
        names_by_folder = {}
        for folder in level:
            fingerprint, names = read_folder(root, folder)
            found.folders[folder] = fingerprint
            if fingerprint != UNKNOWN and not same_digest(fingerprint, fingerprints.get(folder, UNKNOWN)):
                names_by_folder[folder] = names
        for folder, reason in ignores.skipped(names_by_folder).items():
            found.folders[folder] = as_skipped(found.folders[folder], reason)
            del names_by_folder[folder]
        entries = (
            folder.removeprefix(ROOT) + name for folder, names in names_by_folder.items() for name in names
        )
        new_paths = [path for path in entries if is_new(path)]
        level = []
        for path in ignores.kept(new_paths) if new_paths and not ignores.hides_root() else ():
            if is_folder_key(path):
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
