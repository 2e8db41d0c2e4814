"""Reads files as they were in a commit, decoded and masked exactly as those on the disk are."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import IO

from codexlens.engine.api.errors import CodexlensError, check_cancel
from codexlens.engine.api.limits import MAX_FILE_BYTES
from codexlens.engine.history.records import Version
from codexlens.engine.history.repo import GitRepo
from codexlens.engine.languages.detection import is_notebook
from codexlens.engine.source.decoding import decode_as
from codexlens.engine.source.notebooks import stored_lines
from codexlens.engine.source.reading import Skipped, read_source, text_of

_BLOCK_BYTES = 2**20


@dataclass(frozen=True)
class FileText:
    """A file's lines. It has none if it is absent, or `skipped` for a reason fit to show a person."""

    lines: Sequence[str] = ()
    skipped: str | None = None
    blob: bytes = b""
    encoding: str = "utf-8"
    is_notebook: bool = False

    def git_line(self, line: int) -> int:
        """Return git's number for a line. Git ends lines at the byte 0x0A, whatever the file's own way is."""
        return self._git_lines[line - 1]

    def lines_between(self, first_git_line: int, last_git_line: int) -> tuple[int, int]:
        """Return the first and last line that start within some of git's lines."""
        return bisect_left(self._git_lines, first_git_line) + 1, bisect_right(self._git_lines, last_git_line)

    @cached_property
    def _git_lines(self) -> Sequence[int]:
        if self.is_notebook:
            return stored_lines(decode_as(self.blob, self.encoding))
        if self.blob.removesuffix(b"\n").count(b"\n") + 1 == len(self.lines):
            return range(1, len(self.lines) + 1)
        numbers = [1]
        text = self.blob.decode(self.encoding, "replace")
        for line in re.findall(r"[^\n]*\n" if "\n" in text else r"[^\r]*\r", text):
            numbers.append(numbers[-1] + line.encode(self.encoding, "replace").count(b"\n"))
        return numbers[: len(self.lines)]


def read_versions(repo: GitRepo, versions: Sequence[Version | None]) -> list[FileText]:
    """Return the text of each version, with one run of git for all."""
    blobs = _read_blobs(repo, [version.blob for version in versions if version and version.blob])
    texts = {}
    for version in dict.fromkeys(versions):
        check_cancel(repo.cancel)
        try:
            texts[version] = _text_of(repo, version, blobs)
        except Skipped as skip:
            texts[version] = FileText(skipped=skip.reason)
    return [texts[version] for version in versions]


def read_text(repo: GitRepo, version: Version) -> FileText:
    """Return the text of one version, or raise an error that says why it has none."""
    (text,) = read_versions(repo, [version])
    if text.skipped:
        raise CodexlensError("not_indexed", f"{version.path} cannot be shown: {text.skipped}.")
    return text


def _read_blobs(repo: GitRepo, names: Sequence[str]) -> dict[str, bytes | None]:
    """Return the contents of blobs, with None for one that is over the limit for a file."""
    unique = list(dict.fromkeys(names))
    request = "".join(f"{name}\n" for name in unique).encode()
    return dict(repo.stream(_blobs_in, "cat-file", "--batch", stdin=request)) if unique else {}


def _blobs_in(output: IO[bytes]) -> Iterator[tuple[str, bytes | None]]:
    for header in output:
        name, kind, *size = header.decode().split()
        if kind == "missing":
            raise CodexlensError(
                "partial_clone", f"This clone lacks the blob {name}, and nothing is fetched."
            )
        remaining = int(size[0])
        if remaining <= MAX_FILE_BYTES:
            yield name, output.read(remaining)
        else:
            while remaining and (block := output.read(min(remaining, _BLOCK_BYTES))):
                remaining -= len(block)
            yield name, None
        output.read(1)  # A line feed follows each blob.


def _text_of(repo: GitRepo, version: Version | None, blobs: dict[str, bytes | None]) -> FileText:
    if version is None:
        return FileText()
    if version.blob is None:
        return FileText(_lines(read_source(repo.root, version.path).text))
    if version.is_link:
        raise Skipped("symbolic link")
    if (blob := blobs[version.blob]) is None:
        raise Skipped("too large")
    text, encoding = text_of(version.path, blob)
    return FileText(_lines(text), blob=blob, encoding=encoding, is_notebook=is_notebook(version.path))


def _lines(text: str) -> tuple[str, ...]:
    return tuple(text.removesuffix("\n").split("\n")) if text else ()
