"""Reads a project's files. This is the one place that decides whether a file's content counts."""

import os
import stat
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.api.limits import MAX_FILE_BYTES
from codexlens.engine.source.decoding import decode_as, encoding_of
from codexlens.engine.source.secrets import has_secret_name, holds_private_key
from codexlens.engine.source.stamps import settled_stamp, stamp_of

# If a file is swapped after it was checked, opening it still follows no link and waits on no FIFO.
_OPEN_FLAGS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
_MOST_NULS = 0.01  # As a share of the text. Source can have a stray one in a string.


class Skipped(Exception):
    """The file's content does not count, for a `reason` fit to show a person."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Source(NamedTuple):
    """A file's text, with line feeds for line ends and no BOM."""

    text: str
    encoding: str
    stamp: int
    digest: int
    modified: int
    """In seconds since 1970."""


def read_source(root: Path, path: str, known: tuple[int, str] | None = None) -> Source:
    """Return the text of `path`, or raise Skipped.

    `known` is the stamp and encoding of an earlier read. While the stamp holds, the checks that the content
    passed then are not repeated, and the digest is 0.
    """
    if has_secret_name(path):
        raise Skipped("secret file")
    data, stamp, after = _read(root, path)
    if known and known[0] == stamp_of(after):
        return Source(decode_as(data, known[1]), known[1], known[0], 0, int(after.st_mtime))
    encoding = encoding_of(data)
    if encoding is None:
        raise Skipped("binary file")
    text = decode_as(data, encoding)
    if "\0" in text and text.count("\0") > _MOST_NULS * len(text):
        raise Skipped("binary file")
    if holds_private_key(text):
        raise Skipped("secret: holds a private key")
    return Source(text, encoding, stamp, _digest(data), int(after.st_mtime))


def content_digest(root: Path, path: str) -> tuple[int, int] | None:
    """Return the stamp and digest that `read_source` would, without decoding. None if it cannot be read."""
    if has_secret_name(path):
        return None
    try:
        data, stamp, _ = _read(root, path)
    except Skipped:
        return None
    return stamp, _digest(data)


def _read(root: Path, path: str) -> tuple[bytes, int, os.stat_result]:
    """Return a file's bytes, its settled stamp before the read, and its status after it."""
    try:
        location, status = _locate(root, path)
        if not stat.S_ISREG(status.st_mode):
            raise Skipped("not a regular file")
        if status.st_size > MAX_FILE_BYTES:
            raise Skipped(f"too large: over {MAX_FILE_BYTES // 2**20} MiB")
        stamp = settled_stamp(status)
        with open(location, "rb", opener=lambda name, flags: os.open(name, flags | _OPEN_FLAGS)) as file:
            return file.read(status.st_size), stamp, os.fstat(file.fileno())
    except OSError as error:
        raise Skipped(f"unreadable: {error.strerror}") from error


def _locate(root: Path, path: str) -> tuple[str, os.stat_result]:
    """Go from the root to `path` a name at a time, since a link at any step could lead out of the root."""
    names = path.replace(os.sep, "/").split("/")
    if "" in names or ".." in names or "\0" in path or os.path.splitdrive(path)[0]:
        raise Skipped("outside the project")
    location = os.fspath(root)
    for name in names:
        location += os.sep + name
        status = os.lstat(location)
        if stat.S_ISLNK(status.st_mode):
            raise Skipped("symbolic link")
    return location, status


def _digest(data: bytes) -> int:
    import hashlib

    return int.from_bytes(hashlib.sha256(data).digest()[:8], signed=True)
