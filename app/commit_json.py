"""Commits and their files as JSON data, for the history commands and the `commits` search mode."""

from collections.abc import Iterable
from typing import Any

from codexlens.engine.api.answers import Hit
from codexlens.engine.api.history import Commit, CommitHit, FileChange


def commit_fields(commit: Commit | None) -> dict[str, Any]:
    return {
        "commit": commit and commit.hash,
        "author": commit and commit.author,
        "email": commit and commit.email,
        "date": commit and commit.date.isoformat(),
        "subject": commit and commit.subject,
    }


def commit_json(commit: Commit, files: Iterable[FileChange]) -> dict[str, Any]:
    return commit_fields(commit) | {"body": commit.body, "files": list(map(file_change_json, files))}


def commit_hit_json(hit: Hit) -> dict[str, Any]:
    assert isinstance(hit, CommitHit)
    return {"type": "commit", "score": round(hit.score, 4), **commit_json(hit.commit, hit.files)}


def file_change_json(change: FileChange, *, patch: bool = True) -> dict[str, Any]:
    row: dict[str, Any] = {"path": change.path, "status": change.status}
    if change.old_path:
        row["old_path"] = change.old_path
    if change.hunks is not None:
        row |= {"added": change.added, "removed": change.removed} | ({"patch": change.patch} if patch else {})
    if change.note:
        row["note"] = change.note
    return row
