"""Blame. Git blames a committed version, and the lines on the disk are matched to that by a diff."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.history import Blame, BlameLine, Commit
from codexlens.engine.api.results import Freshness, Location
from codexlens.engine.history.records import author_date, masked_message, unquoted
from codexlens.engine.history.repo import GitRepo
from codexlens.engine.history.tracing import TracedFile, trace_file

OnLines = Callable[[Sequence[BlameLine]], None]


class _Run(NamedTuple):
    """Consecutive lines from one commit, by git's line numbers."""

    commit: Commit
    git_path: str
    origin_line: int
    line: int
    length: int


def blame_file(
    repo: GitRepo, path: str, lines: tuple[int, int] | None, revision: str | None, on_lines: OnLines | None
) -> Blame:
    if (repo.root / path).is_dir():
        raise CodexlensError("not_found", f"{path or '.'} is a folder, and blame takes a file.")
    traced = trace_file(repo, path, revision)
    found: list[BlameLine] = []
    for batch in _batches(repo, traced, traced.numbers(lines)):
        found += batch
        if batch and on_lines:
            on_lines(batch)
    found.sort(key=lambda line: line.line)
    return Blame(
        repo.warnings, path, revision and traced.commit, tuple(found), freshness=Freshness(repo.root)
    )


def _batches(repo: GitRepo, traced: TracedFile, numbers: range) -> Iterator[list[BlameLine]]:
    """Yield the lines that are not committed, and then the others as git finds their commits."""
    text = traced.text.lines
    yield [BlameLine(number, text[number - 1], None) for number in numbers if number not in traced.git_lines]
    by_git_line = defaultdict(list)
    for number in filter(traced.git_lines.__contains__, numbers):
        by_git_line[traced.git_lines[number]].append(number)
    if not by_git_line:
        return
    options = (
        "--incremental",
        "--no-textconv",
        "--encoding=UTF-8",
        f"-L{min(by_git_line)},{max(by_git_line)}",
    )
    arguments = ("blame", *options, *_ignore_revs_options(repo), traced.commit, "--", traced.git_path)
    for run in repo.stream(_runs_in, *arguments):
        path = repo.visible([run.git_path]).get(run.git_path)
        batch: list[BlameLine] = []
        for offset in range(run.length):
            origin = (
                Location(repo.root, path, run.origin_line + offset, revision=run.commit.hash)
                if path
                else None
            )
            batch += (BlameLine(n, text[n - 1], run.commit, origin) for n in by_git_line[run.line + offset])
        yield batch


def _ignore_revs_options(repo: GitRepo) -> tuple[str, ...]:
    """Honour `blame.ignoreRevsFile` only for a file of the work tree. Git fails on one that is missing."""
    file = os.path.realpath(repo.top / repo.config.get("blame.ignorerevsfile", ""))
    is_usable = os.path.isfile(file) and file.startswith(os.path.join(repo.top, ""))
    return ("--no-ignore-revs-file", *([f"--ignore-revs-file={file}"] if is_usable else []))


def _runs_in(output: Iterable[bytes]) -> Iterator[_Run]:
    """Parse `git blame --incremental`, which describes each commit the first time that it names it."""
    commits: dict[str, Commit] = {}
    header: list[str] = []
    fields: dict[str, str] = {}
    for line in output:
        key, _, value = line.removesuffix(b"\n").partition(b" ")
        if not header:
            header = line.decode().split()
        elif key != b"filename":
            fields[key.decode()] = value.decode(errors="replace")
        else:
            commit_hash, origin_line, first_line, length = header
            if commit_hash not in commits:
                date = author_date(fields["author-time"], fields["author-tz"])
                email, subject = fields["author-mail"].strip("<>"), masked_message(fields["summary"])
                commits[commit_hash] = Commit(commit_hash, fields["author"], email, date, subject)
            yield _Run(commits[commit_hash], unquoted(value), int(origin_line), int(first_line), int(length))
            header, fields = [], {}
