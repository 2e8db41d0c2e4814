"""Issues with the functions that their fixes changed, and a checkout that moves through their revisions."""

import io
import json
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

_LEFT_OUT = re.compile(r"(^|/)(tests?|testing|docs?|examples?)/|(^|/)(test_[^/]*|conftest)\.py$")


class Place(NamedTuple):
    """Some lines of a file."""

    path: str
    lines: range

    def overlaps(self, other: "Place") -> bool:
        return (
            self.path == other.path
            and self.lines.start < other.lines.stop
            and other.lines.start < self.lines.stop
        )


class Outcome(NamedTuple):
    """How well one issue was answered."""

    file_first: bool
    file_in_five: bool
    functions_in_ten: bool


@dataclass(frozen=True)
class Issue:
    """`repo` is the repository's name without its owner."""

    id: str
    repo: str
    revision: str
    query: str
    changed: tuple[Place, ...]

    def outcome(self, paths: Sequence[str], functions: Sequence[Place]) -> Outcome:
        """Judge an answer by the paths of all its rows, and by its definitions."""
        files, wanted = list(dict.fromkeys(paths)), {place.path for place in self.changed}
        return Outcome(
            file_first=not wanted.isdisjoint(files[:1]),
            file_in_five=not wanted.isdisjoint(files[:5]),
            functions_in_ten=all(any(map(place.overlaps, functions[:10])) for place in self.changed),
        )


def load_issues(labels: Path) -> list[Issue]:
    return [
        Issue(
            row["id"],
            row["repo"].rpartition("/")[2],
            row["revision"],
            row["query"],
            tuple(
                Place(each["path"], range(each["start_line"], each["end_line"] + 1))
                for each in row["relevant"]
            ),
        )
        for row in json.loads((labels / "issues.json").read_bytes())
    ]


def checked_out(issues: Sequence[Issue], clones: Path, work: Path) -> Iterator[tuple[Issue, Path]]:
    """Each issue, with a folder that holds its revision's Python source until the next one is asked for.

    A repository's revisions come in order and rewrite only what differs, so that indexing is incremental.
    """

    def commit_time(issue: Issue) -> tuple[str, int]:
        return issue.repo, int(_git(clones / issue.repo, "log", "-1", "--format=%ct", issue.revision))

    for repo, own in groupby(sorted(issues, key=commit_time), key=lambda issue: issue.repo):
        root, written = work / "issues" / repo, dict[str, str]()
        shutil.rmtree(root, ignore_errors=True)
        for issue in own:
            blobs = _source_blobs(clones / repo, issue.revision)
            for path, _ in written.items() - blobs.items():
                (root / path).unlink()
            _write(clones / repo, dict(blobs.items() - written.items()), root)
            written = blobs
            yield issue, root


def _source_blobs(clone: Path, revision: str) -> dict[str, str]:
    entries = _git(clone, "ls-tree", "-r", "-z", revision).decode()
    return {
        path: blob
        for blob, path in re.findall(r"100\d+ blob (\w+)\t([^\0]+\.py)\0", entries)
        if not _LEFT_OUT.search(path)
    }


def _write(clone: Path, blobs: dict[str, str], root: Path) -> None:
    wanted = "".join(f"{blob}\n" for blob in blobs.values()).encode()
    output = io.BytesIO(_git(clone, "cat-file", "--batch=%(objectsize)", stdin=wanted))
    for path in blobs:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(output.read(int(output.readline())))
        output.readline()


def _git(clone: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    return subprocess.run(
        ["git", "-C", clone, *arguments], input=stdin, capture_output=True, check=True
    ).stdout
