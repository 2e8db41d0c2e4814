"""Helpers that build folders and repositories, and follow them as the indexer does."""

import os
import subprocess
import time
from pathlib import Path

from codexlens.engine.source.tree import Changes, KnownFiles, compare


def write(root: Path, *empty: str, files: dict[str, str | bytes] | None = None) -> None:
    for path, content in (dict.fromkeys(empty, "") | (files or {})).items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content.encode() if isinstance(content, str) else content)


def git(root: Path, *arguments: str, check: bool = True) -> str:
    command = ["git", "-c", "protocol.file.allow=always", "-c", "init.defaultBranch=main", *arguments]
    return os.fsdecode(subprocess.run(command, cwd=root, check=check, capture_output=True).stdout)


def commit(root: Path) -> None:
    git(root, "init")
    git(root, "add", "-A")
    git(root, "commit", "--allow-empty", "-m", "change")


def gits_files(root: Path) -> set[str]:
    paths = git(root, "ls-files", "-zco", "--exclude-standard").split("\0")
    return {path for path in paths if (root / path).is_file()}


def listed(root: Path) -> set[str]:
    return set(compare(root, KnownFiles({}, {})).changed)


def settle() -> None:
    """Wait until the latest writes are too old to be doubted."""
    time.sleep(0.05)


class Follower:
    """A known_files that is kept up to date."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.known_files = KnownFiles({}, {})
        self.update()

    @property
    def files(self) -> set[str]:
        return set(self.known_files.files)

    def update(self, hints: set[str] | None = None) -> Changes:
        changes = compare(self.root, self.known_files, hints)
        files = dict(self.known_files.files) | changes.changed
        for path in changes.removed:
            del files[path]
        self.known_files = KnownFiles(
            files, self.known_files.fingerprints if changes.fingerprints is None else changes.fingerprints
        )
        return changes
