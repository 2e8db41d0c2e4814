"""Reads a project's files. This is the one place that decides whether a file's content counts."""

import os
import stat
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from codexlens.engine.api.limits import MAX_FILE_BYTES
from codexlens.engine.languages.detection import is_notebook
from codexlens.engine.source.decoding import decode_as, encoding_of, is_binary
from codexlens.engine.source.links import is_link
from codexlens.engine.source.stamps import settled_stamp, stamp_of

# If a file is swapped after it was checked, opening it still follows no link and waits on no FIFO.
_OPEN_FLAGS = (
    os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
)


class Skipped(Exception):
    """The file's content does not count, for a `reason` fit to show a person."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Source(NamedTuple):
    """A file's text, with its secrets masked, line feeds for line ends and no BOM."""

    text: str
    encoding: str
    stamp: int
    digest: int
    modified: int
    """In seconds since 1970."""
    masked: int
    """A checksum of the lines in which something is masked, as they read now. It is 0 if there are none."""


class EarlierRead(NamedTuple):
    """What a read of a file found, which holds for as long as the file's stamp does."""

    stamp: int
    encoding: str
    masked: int


def read_source(root: Path, path: str) -> Source:
    """Return the text of `path`, or raise Skipped."""
    _refuse_withheld(path)
    data, stamp, after = _read(root, path)
    text, encoding = _decoded(data)
    text = _readable(path, text)
    shown = _masked(path, text)
    return Source(
        shown, encoding, stamp, _digest(data), int(after.st_mtime), _checksum_of_masked(text, shown)
    )


def read_unchanged(root: Path, path: str, known: EarlierRead) -> str | None:
    """Return the text that `read_source` gave before, or None if the file may have changed since.

    The stamp shows that this is the very file that passed the checks then, so they are not repeated.
    """
    location = f"{root}{os.sep}{path}"
    try:
        status = os.lstat(location)
        if stamp_of(status) != known.stamp:
            return None
        data, after = _read_bytes(location, status.st_size)
    except OSError:
        return None
    if stamp_of(after) != known.stamp:
        return None
    text = _readable(path, decode_as(data, known.encoding))
    return _masked(path, text) if known.masked else text


def text_of(path: str, data: bytes) -> tuple[str, str]:
    """Return the text and encoding that `read_source` would if `path` held `data`, or raise Skipped."""
    _refuse_withheld(path)
    text, encoding = _decoded(data)
    text = _readable(path, text)
    return _masked(path, text), encoding


def read_unmasked(root: Path, path: str) -> str:
    """Return the text of a file that codexlens obeys and never shows, such as an ignore file."""
    return _decoded(_read(root, path)[0])[0]


def stored_line(root: Path, path: str, line: int) -> int:
    """Return the line to open an editor at. Only a notebook's lines differ from the ones that are shown."""
    if not is_notebook(path):
        return line
    from codexlens.engine.source.notebooks import stored_lines

    try:
        return stored_lines(read_unmasked(root, path))[:line][-1]
    except Skipped:
        return line


def content_digest(root: Path, path: str) -> tuple[int, int] | None:
    """Return the stamp and digest that `read_source` would, without decoding. None if it cannot be read."""
    try:
        _refuse_withheld(path)
        data, stamp, _ = _read(root, path)
    except Skipped:
        return None
    return stamp, _digest(data)


def _refuse_withheld(path: str) -> None:
    from codexlens.engine.source.secrets.names import is_withheld  # An unchanged file needs no check.

    if is_withheld(path):
        raise Skipped("secret file")


def _decoded(data: bytes) -> tuple[str, str]:
    """Return the text in `data` and its encoding."""
    encoding = encoding_of(data)
    text = decode_as(data, encoding)
    if is_binary(text, encoding):
        raise Skipped("binary file")
    return text, encoding


def _readable(path: str, text: str) -> str:
    if not is_notebook(path):
        return text
    from codexlens.engine.source.notebooks import cells_text

    return cells_text(text)


def _masked(path: str, text: str) -> str:
    # Most commands read only files that are known to hold no secret, and need not load the rules.
    from codexlens.engine.source.secrets.masking import mask_secrets

    return mask_secrets(path, text)


def _checksum_of_masked(text: str, shown: str) -> int:
    if shown == text:
        return 0
    lines = zip(text.split("\n"), shown.split("\n"), strict=True)
    return crc32("\n".join(masked for line, masked in lines if masked != line).encode()) + 1


def _read(root: Path, path: str) -> tuple[bytes, int, os.stat_result]:
    """Return a file's bytes, its settled stamp before the read, and its status after it."""
    try:
        location, status = _locate(root, path)
        if not stat.S_ISREG(status.st_mode):
            raise Skipped("not a regular file")
        if status.st_size > MAX_FILE_BYTES:
            raise Skipped(f"too large: over {MAX_FILE_BYTES // 2**20} MiB")
        stamp = settled_stamp(status)
        data, after = _read_bytes(location, status.st_size)
        return data, stamp, after
    except OSError as error:
        raise Skipped(f"unreadable: {error.strerror}") from error


def _read_bytes(location: str, size: int) -> tuple[bytes, os.stat_result]:
    """Return a file's bytes and its status afterwards. A file object would double a small file's time."""
    descriptor = os.open(location, _OPEN_FLAGS)
    try:
        data = os.read(descriptor, size)
        while len(data) < size and (more := os.read(descriptor, size - len(data))):
            data += more
        return data, os.fstat(descriptor)
    finally:
        os.close(descriptor)


def _locate(root: Path, path: str) -> tuple[str, os.stat_result]:
    """Go from the root to `path` a name at a time, since a link at any step could lead out of the root."""
    names = path.replace(os.sep, "/").split("/")
    if "" in names or ".." in names or "\0" in path or os.path.splitdrive(path)[0]:
        raise Skipped("outside the project")
    location = os.fspath(root)
    for name in names:
        location += os.sep + name
        status = os.lstat(location)
        if is_link(status):
            raise Skipped("symbolic link")
    return location, status


def _digest(data: bytes) -> int:
    import hashlib

    return int.from_bytes(hashlib.sha256(data).digest()[:8], signed=True)
