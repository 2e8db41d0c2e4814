"""Compares a project's files with those already known. When nothing has changed, that takes only stats."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.source.fingerprints import (
    GIT_FAILED,
    ROOT,
    UNKNOWN,
    is_folder,
    is_folder_key,
    is_work_tree_key,
    parent_of,
    rule_fingerprint,
    same_digest,
    skipped_folders,
    stamp_changed,
)
from codexlens.engine.source.git import git_folder
from codexlens.engine.source.links import is_real_folder
from codexlens.engine.source.stamps import differing, settled_stamp, stamp_of

FindStale = Callable[[], Collection[str] | None]
"""Gives the known files whose stamps differ, or None if it cannot tell."""


class KnownFiles(NamedTuple):
    """Each file's stamp, and the fingerprints of the things that decided that list of files."""

    files: Mapping[str, int]
    fingerprints: Mapping[str, int]


class Changes(NamedTuple):
    """New and changed files with their stamps, files that left, and all the fingerprints if any changed."""

    changed: dict[str, int]
    removed: list[str]
    fingerprints: dict[str, int] | None


class WatchList(NamedTuple):
    """The project's folders, and the files elsewhere that bear on its file list or its commit."""

    folders: Collection[Path]
    files: Collection[Path] = ()
    awaits_git: bool = False
    """Git failed, and no event will tell when it is repaired."""


def compare(
    root: Path,
    known_files: KnownFiles,
    hints: Collection[str] | None = None,
    *,
    exclude: Collection[Path] = (),
    find_stale: FindStale | None = None,
) -> Changes:
    """Return how the project differs from `known_files`. If none are known, all its files are new.

    `hints` are the paths that a watcher saw change. If they are given, nothing else is checked. The
    folders in `exclude` are left out. `find_stale` takes over the check of the known files' stamps.
    """
    if not known_files.fingerprints:
        return _rescan(root, known_files, exclude)
    suspects = known_files if hints is None else _suspects(known_files, hints)
    touched = [
        key for key, fingerprint in suspects.fingerprints.items() if stamp_changed(root, key, fingerprint)
    ]
    if find_stale is None or (stale := find_stale()) is None:
        stale = differing(os.fspath(root), list(suspects.files), list(suspects.files.values()))
    changed, removed = _changed_and_removed(root, stale)
    if not (touched or removed):
        return Changes(changed, [], None)
    return _update(root, known_files, changed, set(removed), touched, exclude) or _rescan(
        root, known_files, exclude
    )


def watch_folders(root: Path, fingerprints: Mapping[str, int]) -> WatchList:
    """Return what has to be watched to see every change that `compare` can find."""
    files: list[Path] = []
    for key in fingerprints:
        if is_work_tree_key(key):
            folder = git_folder((root / key).parent) or root / key
            files += (folder / "HEAD", folder / "index", folder / "logs/HEAD")
        elif os.path.isabs(key):
            files.append(Path(key))
    folders = [root / key for key in fingerprints if is_folder_key(key)]
    return WatchList(folders, files, awaits_git=GIT_FAILED in fingerprints.values())


def explain_empty(root: Path) -> str:
    """Say why a project has nothing to index."""
    from codexlens.engine.source.ignores import Ignores

    try:
        names = set(os.listdir(root)) - {".git"}
    except OSError as error:
        return f"{root} cannot be read: {error.strerror}."
    if not names:
        return f"{root} is empty."
    ignores = Ignores(root)
    if ignores.hides_root():
        return f"{root} is ignored by a .codexlensignore in a folder around it."
    if ignores.git_hides_root():
        return f"{root} is ignored by the git repository around it (see 'git check-ignore -v .' there)."
    files, _, fingerprints = compare(root, KnownFiles({}, {}))
    fingerprints = fingerprints or {}
    rules = [key for key in fingerprints if key.endswith(("ignore", "exclude")) and _has_rules(root / key)]
    if any(path not in rules for path in files):
        return f"Every file in {root} is ignored, binary, secret, too large, unreadable or a link."
    if skipped := min(skipped_folders(fingerprints), default=None):
        return f"{root} holds only skipped folders. To index one, put '!{skipped}' in a .codexlensignore."
    if rules:
        return f"Every file in {root} is ignored. Check the rules in {', '.join(sorted(rules, key=len)[:5])}."
    return f"{root} holds only empty folders."


def _changed_and_removed(root: Path, paths: Iterable[str]) -> tuple[dict[str, int], list[str]]:
    changed, removed = {}, []
    for path in paths:
        try:
            status = os.lstat(root / path)
        except OSError:
            status = None
        if status is None or is_real_folder(status):
            removed.append(path)
        else:
            changed[path] = settled_stamp(status)
    return changed, removed


def _suspects(known_files: KnownFiles, hints: Collection[str]) -> KnownFiles:
    """Return the files and fingerprints that `hints` cast doubt on."""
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
    rules_may_differ = any(os.path.isabs(hint) or ".git" in hint.split("/") for hint in hints)
    if rules_may_differ or GIT_FAILED in fingerprints.values():
        keys.update(key for key in fingerprints if not is_folder_key(key))
    return KnownFiles(
        {p: files[p] for p in paths if p in files}, {k: fingerprints[k] for k in keys if k in fingerprints}
    )


def _update(
    root: Path,
    known_files: KnownFiles,
    changed: dict[str, int],
    removed: set[str],
    touched: list[str],
    exclude: Collection[Path],
) -> Changes | None:
    """List only the folders whose stamps changed. Return None if a rule did, which can affect any file."""
    from codexlens.engine.source.walk import walk

    fingerprints = dict(known_files.fingerprints)
    for key in (key for key in touched if not is_folder_key(key)):
        fingerprints[key] = rule_fingerprint(root, key)
        if not same_digest(fingerprints[key], known_files.fingerprints[key]):
            return None

    folders = {key for key in touched if is_folder_key(key)}
    skipped = skipped_folders(fingerprints).keys()
    if any(map(is_work_tree_key, touched)):
        folders |= skipped  # A file in one of them may now be tracked.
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
    newly_skipped = skipped_folders(found.folders).keys() - skipped
    if found.rules or not newly_skipped.isdisjoint(known_files.fingerprints):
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
