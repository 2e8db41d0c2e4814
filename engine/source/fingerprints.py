"""Fingerprints: one number for each thing that decides which files a project has.

A fingerprint's key names a folder (`src/`, or `./` for the root), a work tree (`.git`), or a rule file: an
ignore file in the project, or by its absolute path one of git's own. Its value holds a stamp, which costs one
stat to check, and a digest of what matters in the thing, worked out again only once the stamp has moved.
"""

import os
import stat
import zlib
from collections.abc import Iterable
from pathlib import Path

from codexlens.engine.source.git import GitFailed, git_folder, tracked_but_ignored
from codexlens.engine.source.reading import content_digest
from codexlens.engine.source.stamps import settled_stamp, stamp_of

ROOT = "./"
UNKNOWN = -1 << 32
"""The fingerprint of a folder that has to be listed again. No stamp or digest matches it."""

_STAMP_BITS = 0xFFFF_FFFF
_DIGEST_BITS = 0x7FFF_FFFF
_MISSING = 1


def parent_of(path: str) -> str:
    """Return the key of the folder that holds a file or folder."""
    return path[: path.rfind("/", 0, -1) + 1] or ROOT


def is_work_tree(key: str) -> bool:
    return os.path.basename(key) == ".git"


def has_moved(root: Path, key: str, fingerprint: int) -> bool:
    """Tell whether the fingerprinted thing may have changed."""
    status = _status(root, key)
    return ((stamp_of(status) if status else _MISSING) ^ fingerprint) & _STAMP_BITS != 0


def same_digest(fingerprint: int, other: int) -> bool:
    return fingerprint >> 32 == other >> 32


def is_folder(root: Path, key: str) -> bool:
    """Tell whether the folder is still one, and not a link to one."""
    status = _status(root, key)
    return status is not None and stat.S_ISDIR(status.st_mode)


def read_folder(root: Path, key: str) -> tuple[int, list[str]]:
    """Return a folder's fingerprint and its names. A subfolder's name ends in a slash, a link's never."""
    status = _status(root, key)
    if status is None or not stat.S_ISDIR(status.st_mode):
        return UNKNOWN, []
    stamp = settled_stamp(status)
    try:
        with os.scandir(f"{root}/{key}") as entries:
            names = sorted(e.name + "/" if e.is_dir(follow_symlinks=False) else e.name for e in entries)
    except OSError:
        names = []
    return _pack(stamp, _checksum([str(status.st_mode), *names])), names


def rule_fingerprint(root: Path, key: str) -> int:
    """Return the fingerprint of a rule file or a work tree, as it is now."""
    status = _status(root, key)
    if status is None:
        return _pack(_MISSING, 0)
    stamp = settled_stamp(status)
    if is_work_tree(key):
        return _pack(stamp, _index_digest((root / key).parent))
    # Git follows a link to one of its own files, as into someone's dotfiles, but no link in a work tree.
    file = Path(os.path.realpath(key)) if os.path.isabs(key) else root / key
    _, digest = content_digest(file.parent, file.name) or (0, 0)
    return _pack(stamp, digest)


def _index_digest(top: Path) -> int:
    """Digest the one part of git's index that the disk does not show, so that staging relists nothing."""
    try:
        paths = tracked_but_ignored(top)
    except GitFailed:
        paths = ["/refused"]
    return _checksum([str(git_folder(top)), *paths])


def _status(root: Path, key: str) -> os.stat_result | None:
    try:
        if key[-1] == "/":
            return os.lstat(f"{root}/{key[:-1]}")
        if not is_work_tree(key):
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
