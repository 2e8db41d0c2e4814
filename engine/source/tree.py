"""Compares a project's files with a known_files of them. When nothing has changed, that takes only stats."""

import os
import stat
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.source.fingerprints import (
    ROOT,
    UNKNOWN,
    has_moved,
    is_folder,
    is_work_tree,
    parent_of,
    rule_fingerprint,
    same_digest,
)
from codexlens.engine.source.git import GitFailed, git_folder, ignored, top_level
from codexlens.engine.source.stamps import settled_stamp, stamp_of


class KnownFiles(NamedTuple):
    """Each file's stamp, and the fingerprints on what decided that list of files."""

    files: Mapping[str, int]
    fingerprints: Mapping[str, int]


class Changes(NamedTuple):
    """New and changed files with their stamps, files that left, and all the fingerprints if any changed."""

    changed: dict[str, int]
    removed: list[str]
    fingerprints: dict[str, int] | None


def compare(
    root: Path,
    known_files: KnownFiles,
    hints: Collection[str] | None = None,
    *,
    exclude: Collection[Path] = (),
) -> Changes:
    """Return how the project differs from `known_files`. With an empty one, that is all its files.

    `hints` are a watcher's: nothing else is checked. Folders in `exclude` are left out.
    """
    if not known_files.fingerprints:
        return _rescan(root, known_files, exclude)
    suspects = known_files if hints is None else _suspects(known_files, hints)
    changed, removed = _check_files(root, suspects.files)
    moved = [key for key, fingerprint in suspects.fingerprints.items() if has_moved(root, key, fingerprint)]
    if not (moved or removed):
        return Changes(changed, [], None)
    return _update(root, known_files, changed, set(removed), moved, exclude) or _rescan(
        root, known_files, exclude
    )


def watch_folders(root: Path, fingerprints: Mapping[str, int]) -> list[Path]:
    """Return the folders whose own entries show every change that `compare` can find."""
    inside = [root / key for key in fingerprints if key[-1] == "/"]
    rules = [key for key in fingerprints if key[-1] != "/"]
    outside = {
        git_folder((root / key).parent) if is_work_tree(key) else Path(key).parent
        for key in rules
        if is_work_tree(key) or os.path.isabs(key)
    }
    return inside + sorted(f for f in outside.difference(inside) if f and os.path.isdir(f))


def explain_empty(root: Path) -> str:
    """Say why a project has nothing to index."""
    try:
        names = set(os.listdir(root)) - {".git"}
    except OSError as error:
        return f"{root} cannot be read: {error.strerror}."
    if not names:
        return f"{root} is empty."
    if _is_ignored_by_outer_repository(root):
        return f"{root} is ignored by the git repository around it (see 'git check-ignore -v .' there)."
    files, _, fingerprints = compare(root, KnownFiles({}, {}))
    rules = [
        key for key in fingerprints or () if key.endswith(("ignore", "exclude")) and _has_rules(root / key)
    ]
    if any(path not in rules for path in files):
        return f"Every file in {root} is ignored, binary, secret, too large, unreadable or a link."
    if rules:
        return f"Every file in {root} is ignored. Check the rules in {', '.join(sorted(rules, key=len)[:5])}."
    return f"{root} holds only empty folders."


def _check_files(root: Path, files: Mapping[str, int]) -> tuple[dict[str, int], list[str]]:
    changed, removed = {}, []
    prefix, lstat = os.path.join(root, ""), os.lstat
    for path, stamp in files.items():
        try:
            status = lstat(prefix + path)
        except OSError:
            removed.append(path)
            continue
        if stamp_of(status) != stamp:
            if stat.S_ISDIR(status.st_mode):
                removed.append(path)
            else:
                changed[path] = settled_stamp(status)
    return changed, removed


def _suspects(known_files: KnownFiles, hints: Collection[str]) -> KnownFiles:
    """Return the part of the known_files that `hints` cast doubt on."""
    if "" in hints or "." in hints:
        return known_files
    files, fingerprints = known_files
    paths, keys = set(hints), set(hints)
    for hint in hints:
        while (hint := parent_of(hint)) not in keys:
            keys.add(hint)
    if folders := tuple(hint + "/" for hint in hints if hint + "/" in fingerprints):
        # A folder that was moved or replaced brings no news of what is in it.
        paths.update(_under(folders, files))
        keys.update(_under(folders, fingerprints))
    if any(os.path.isabs(hint) or ".git" in hint.split("/") for hint in hints):
        keys.update(key for key in fingerprints if key[-1] != "/")
    return KnownFiles(
        {p: files[p] for p in paths if p in files}, {k: fingerprints[k] for k in keys if k in fingerprints}
    )


def _update(
    root: Path,
    known_files: KnownFiles,
    changed: dict[str, int],
    removed: set[str],
    moved: list[str],
    exclude: Collection[Path],
) -> Changes | None:
    """Catch up by listing only the folders that moved. None if a rule changed, which can affect any file."""
    from codexlens.engine.source.walk import walk

    fingerprints = dict(known_files.fingerprints)
    for key in (key for key in moved if key[-1] != "/"):
        fingerprints[key] = rule_fingerprint(root, key)
        if not same_digest(fingerprints[key], known_files.fingerprints[key]):
            return None

    folders = {key for key in moved if key[-1] == "/"}
    gone = tuple(folder for folder in folders if not is_folder(root, folder))
    if ROOT in gone:
        return None
    # What is missing now may be back by the time its folder is listed, leaving the same names there.
    for parent in {parent_of(path) for path in (*removed, *gone)}:
        fingerprints[parent] = UNKNOWN
        folders.add(parent)
    if gone:
        removed.update(_under(gone, known_files.files))
        for key in _under(gone, fingerprints):
            del fingerprints[key]

    found = walk(
        root,
        folders & fingerprints.keys(),
        fingerprints,
        lambda p: p in known_files.files and p not in removed,
        exclude,
    )
    if found.rules:
        return None
    fingerprints |= found.folders
    changed = {path: stamp for path, stamp in changed.items() if path not in removed}
    changed |= {path: settled_stamp(status) for path, status in found.files.items()}
    return Changes(
        changed,
        sorted(removed - changed.keys()),
        None if fingerprints == known_files.fingerprints else fingerprints,
    )


def _rescan(root: Path, known_files: KnownFiles, exclude: Collection[Path]) -> Changes:
    from codexlens.engine.source.walk import walk

    found = walk(root, [ROOT], {}, lambda _: False, exclude)
    known = known_files.files
    changed = {
        p: settled_stamp(status) for p, status in found.files.items() if stamp_of(status) != known.get(p)
    }
    return Changes(changed, [path for path in known if path not in found.files], found.folders | found.rules)


def _under(folders: tuple[str, ...], paths: Iterable[str]) -> list[str]:
    return [path for path in paths if path.startswith(folders)]


def _has_rules(file: Path) -> bool:
    return os.path.isfile(file) and os.path.getsize(file) > 0


def _is_ignored_by_outer_repository(root: Path) -> bool:
    top = top_level(root)
    try:
        return top is not None and top != root and bool(ignored(top, [root.relative_to(top).as_posix()]))
    except GitFailed:
        return False
