"""Fingerprints: one number for each thing that decides which files a project has.

A fingerprint's key names a folder (`src/`, or `./` for the root), a work tree (`.git`), or a rule file.
Keys are relative to the root. A rule file's is absolute if the watch on the project's folders would miss
a change to it.

The low 32 bits of a fingerprint hold a stamp, which costs one stat to check. The high bits hold a digest
of what matters in the thing, which is worked out again only once the stamp has changed. A negative digest
is one of the special values below.
"""

import os
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from codexlens.engine.source.git import git_folder, tracked_but_ignored
from codexlens.engine.source.git_process import GitFailed, GitTimedOut
from codexlens.engine.source.links import is_real_folder
from codexlens.engine.source.reading import content_digest
from codexlens.engine.source.skipped_folders import MARKER_PATTERNS, SkipReason
from codexlens.engine.source.stamps import settled_stamp, stamp_of

ROOT = "./"
UNKNOWN = -1 << 32
"""The fingerprint of a folder that has to be listed again. No stamp or digest matches it."""
GIT_FAILED = -2 << 32
"""The fingerprint of a work tree in which git failed. No stamp matches it, so git is tried again."""

_SKIP_REASONS = {-3 - number: reason for number, reason in enumerate(SkipReason)}
_SKIP_DIGESTS = {reason: digest for digest, reason in _SKIP_REASONS.items()}
_STAMP_BITS = 0xFFFF_FFFF
_DIGEST_BITS = 0x7FFF_FFFF
_MISSING = 1


def parent_of(path: str) -> str:
    """Return the key of the folder that holds a file or folder."""
    return path[: path.rfind("/", 0, -1) + 1] or ROOT


def is_folder_key(key: str) -> bool:
    return key[-1] == "/"


def is_work_tree_key(key: str) -> bool:
    return os.path.basename(key) == ".git"


def stamp_changed(root: Path, key: str, fingerprint: int) -> bool:
    """Tell whether the thing that `key` names may have changed since it had this fingerprint."""
    status = _status(root, key)
    return ((stamp_of(status) if status else _MISSING) ^ fingerprint) & _STAMP_BITS != 0


def same_digest(fingerprint: int, other: int) -> bool:
    return fingerprint >> 32 == other >> 32


def as_skipped(fingerprint: int, reason: SkipReason) -> int:
    """Return a folder's fingerprint with the reason why it is skipped in place of its digest."""
    return _SKIP_DIGESTS[reason] << 32 | fingerprint & _STAMP_BITS


def skipped_folders(fingerprints: Mapping[str, int]) -> dict[str, SkipReason]:
    """Return the keys of the folders that were skipped, each with its reason."""
    return {key: reason for key, value in fingerprints.items() if (reason := _SKIP_REASONS.get(value >> 32))}


def is_folder(root: Path, key: str) -> bool:
    """Tell whether the folder is still one, and not a link to one."""
    status = _status(root, key)
    return status is not None and is_real_folder(status)


def read_folder(root: Path, key: str) -> tuple[int, list[str]]:
    """Return a folder's fingerprint and its names. A subfolder's name ends in a slash, a link's never."""
    status = _status(root, key)
    if status is None or not is_real_folder(status):
        return UNKNOWN, []
    stamp = settled_stamp(status)
    try:
        with os.scandir(f"{root}/{key}") as entries:
            names = sorted(entry.name + "/" if _is_subfolder(entry) else entry.name for entry in entries)
    except OSError:
        names = []
    return _pack(stamp, _checksum([str(status.st_mode), *names])), names


def rule_fingerprint(root: Path, key: str) -> int:
    """Return the fingerprint of a rule file or a work tree, as it is now."""
    status = _status(root, key)
    if status is None:
        return _pack(_MISSING, 0)
    stamp = settled_stamp(status)
    if is_work_tree_key(key):
        return _work_tree_fingerprint((root / key).parent, stamp)
    file = Path(os.path.realpath(key)) if os.path.isabs(key) else root / key
    _, digest = content_digest(file.parent, file.name) or (0, 0)
    return _pack(stamp, digest)


def _work_tree_fingerprint(top: Path, stamp: int) -> int:
    """Digest only the part of git's index that affects the file list, so that staging relists nothing."""
    try:
        paths = tracked_but_ignored(top, MARKER_PATTERNS)
    except GitTimedOut:
        return _pack(stamp, 0)
    except GitFailed:
        return GIT_FAILED
    return _pack(stamp, _checksum([str(git_folder(top)), *paths]))


def _is_subfolder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir(follow_symlinks=False) and is_real_folder(entry.stat(follow_symlinks=False))
    except OSError:
        return False


def _status(root: Path, key: str) -> os.stat_result | None:
    try:
        if is_folder_key(key):
            return os.lstat(f"{root}/{key[:-1]}")
        if not is_work_tree_key(key):
            return os.stat(key) if os.path.isabs(key) else os.lstat(f"{root}/{key}")
        if folder := git_folder((root / key).parent):
            return os.stat(folder / ("index" if os.path.exists(folder / "index") else "HEAD"))
    except OSError:
        pass
    return None


def _pack(stamp: int, digest: int) -> int:
    return (digest & _DIGEST_BITS) << 32 | stamp & _STAMP_BITS


def _checksum(names: Iterable[str]) -> int:
    return zlib.crc32(os.fsencode("\0".join(names)))
