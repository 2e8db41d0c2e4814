"""Parses what git prints about commits and about the files that they change."""

import codecs
import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta, timezone
from typing import NamedTuple

from codexlens.engine.api.history import ChangeStatus, Commit
from codexlens.engine.history.repo import GitRepo
from codexlens.engine.source.secrets.masking import mask_secrets

LOG = (
    *("log", "--format=%x00%H%x00%P%x00%aN%x00%aE%x00%ad%x00%B%x00", "--date=raw", "--encoding=UTF-8"),
    *("--no-color", "--no-notes", "--no-abbrev", "--no-ext-diff", "--no-textconv", "--root"),
)
"""The command whose output `read_log` parses."""
WITH_FILES = ("--raw", "--ignore-submodules=all")
AGAINST_FIRST_PARENT = ("-m", "--first-parent")

_NULS_IN_HEADER = 7
_STATUSES: dict[str, ChangeStatus] = {"A": "added", "D": "deleted", "R": "renamed", "C": "copied"}


class LogRecord(NamedTuple):
    """A commit, and the lines that git printed after it."""

    commit: Commit
    parents: list[str]
    lines: list[bytes]


class Version(NamedTuple):
    """A file on one side of a change. `blob` is git's name for its contents, or None for the disk's."""

    path: str
    blob: str | None
    is_link: bool = False


class RawChange(NamedTuple):
    """A change to a file, before any of its contents are read. A side without the file is None."""

    status: ChangeStatus
    old: Version | None
    new: Version | None

    @property
    def path(self) -> str:
        version = self.new or self.old
        assert version is not None
        return version.path


def read_log(lines: Iterable[bytes]) -> Iterator[LogRecord]:
    """Yield each commit. Its header starts with a NUL, as no line of a message or a diff does."""
    record = None
    stream = iter(lines)
    for line in stream:
        if line.startswith(b"\0"):
            if record:
                yield record
            header, nuls = [line], line.count(0)
            while nuls < _NULS_IN_HEADER and (line := next(stream, b"")):
                header.append(line)
                nuls += line.count(0)
            record = _header(b"".join(header)) if nuls >= _NULS_IN_HEADER else None
        elif record:
            record.lines.append(line)
    if record:
        yield record


def raw_changes(lines: Iterable[bytes]) -> list[RawChange]:
    """Parse the lines of git's `--raw` format. The paths are git paths."""
    changes = []
    for line in lines:
        if line.startswith(b":"):
            details, *paths = line[1:].removesuffix(b"\n").split(b"\t")
            old_mode, new_mode, old_blob, new_blob, letter = details.decode().split()
            old, new = _version(paths[0], old_mode, old_blob), _version(paths[-1], new_mode, new_blob)
            if old or new:
                changes.append(RawChange(_STATUSES.get(letter[0], "modified"), old, new))
    return changes


def visible_changes(repo: GitRepo, changes: Sequence[RawChange]) -> list[RawChange]:
    """Turn git paths into paths, and leave out hidden files. One moved out of sight counts as deleted."""
    paths = repo.visible({side.path for change in changes for side in (change.old, change.new) if side})

    def shown(version: Version | None) -> Version | None:
        return version._replace(path=paths[version.path]) if version and version.path in paths else None

    kept = []
    for change in changes:
        old, new = shown(change.old), shown(change.new)
        if new:
            kept.append(RawChange(change.status if old else "added", old, new))
        elif old and change.status != "copied":
            kept.append(RawChange("deleted", old, None))
    return kept


def change_between(old: Version | None, new: Version | None) -> RawChange:
    if old is None or new is None:
        return RawChange("deleted" if new is None else "added", old, new)
    return RawChange("modified" if old.path == new.path else "renamed", old, new)


def masked_message(message: str) -> str:
    return mask_secrets("message.txt", message)


def unquoted(path: bytes) -> str:
    """Decode a path that git may have put in quotes, with C's escapes."""
    if path.startswith(b'"'):
        path = codecs.decode(path[1:-1], "unicode_escape").encode("latin-1")
    return os.fsdecode(path)


def author_date(seconds: str, zone: str) -> datetime:
    """Return the time of git's `1700000000 +0130`. Old tools wrote ones that no calendar has."""
    try:
        offset = timedelta(hours=int(zone[:-2]), minutes=int(zone[0] + zone[-2:]))
        return datetime.fromtimestamp(int(seconds), timezone(offset))
    except (ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(0, UTC)


def _header(data: bytes) -> LogRecord:
    _, commit_hash, parents, author, email, date, message, *_ = data.decode(errors="replace").split("\0")
    subject, _, body = masked_message(message).strip().partition("\n\n")
    seconds, _, zone = date.partition(" ")
    subject = subject.replace("\n", " ")
    commit = Commit(commit_hash, author, email, author_date(seconds, zone), subject, body.strip("\n"))
    return LogRecord(commit, parents.split(), [])


def _version(path: bytes, mode: str, blob: str) -> Version | None:
    return None if mode == "000000" else Version(unquoted(path), blob, is_link=mode == "120000")
