"""Changing a workspace file, with its comments and layout kept."""

import json
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

import tomlkit

from codexlens.engine.api.errors import CodexlensError, UsageError
from codexlens.engine.settings.user_files import update_file
from codexlens.engine.workspace.members import (
    ALIAS_RULE,
    FILE_NAME,
    Workspace,
    is_alias,
    outside_repos_path,
    parse_outside_repos,
    parse_workspace,
    unknown_alias,
    workspace_text,
)

_NEW_FILE = """\
# The repositories that codexlens searches together, as alias = "path".
[repos]
"""


def add_repo(folder: Path, path: Path, alias: str | None = None) -> str:
    """Add the repo at `path` to the workspace in `folder`, creating it if need be. Returns the alias."""
    root = Path(os.path.realpath(path))
    if not root.is_dir():
        raise CodexlensError("not_found", f"No such folder: {path}")
    chosen = ""

    def add(document: tomlkit.TOMLDocument, current: Workspace) -> None:
        nonlocal chosen
        chosen = _alias_for(root, alias, current.repos)
        if chosen not in current.repos:
            document.setdefault("repos", tomlkit.table())[chosen] = _as_written(root, folder)
        _record_outside(folder, root, added=True)

    _edit(folder, add)
    return chosen


def remove_repo(workspace: Workspace, alias: str) -> None:
    """Take a repo out of the workspace. Its files and its index stay."""

    def remove(document: tomlkit.TOMLDocument, current: Workspace) -> None:
        if alias not in current.repos:
            raise unknown_alias(alias, current)
        del document["repos"][alias]
        if document.get("primary") == alias:
            del document["primary"]
        _record_outside(current.folder, current.repos[alias], added=False)

    _edit(workspace.folder, remove)


def set_primary(workspace: Workspace, alias: str) -> None:
    """Choose the repo that a search covers from the workspace's own folder."""

    def choose(document: tomlkit.TOMLDocument, current: Workspace) -> None:
        if alias not in current.repos:
            raise unknown_alias(alias, current)
        document["primary"] = alias

    _edit(workspace.folder, choose)


def _edit(folder: Path, change: Callable[[tomlkit.TOMLDocument, Workspace], None]) -> None:
    """Apply `change` to the workspace file as it is once no other process is writing it."""
    path = folder / FILE_NAME

    def edited(content: bytes) -> bytes:
        # The file may have come with a clone, so it is read by the rules for a project's files: no links.
        text = workspace_text(folder) if os.path.lexists(path) else _NEW_FILE
        current = parse_workspace(folder, text)
        document = tomlkit.parse(text)
        change(document, current)
        return content if document.as_string() == text else document.as_string().encode()

    update_file(path, edited, code="bad_workspace")


def _alias_for(root: Path, alias: str | None, repos: Mapping[str, Path]) -> str:
    """The alias that `root` gets beside `repos`: the one asked for, the one that it has, or its name."""
    listed = next((name for name, other in repos.items() if other == root), None)
    if alias is None:
        alias = listed or re.sub(r"[^\w.-]+", "-", root.name).strip("-")
    if not is_alias(alias):
        raise UsageError("bad_value", f"Cannot use '{alias}' as an alias. {ALIAS_RULE} Choose with --alias.")
    if listed not in (None, alias):
        raise CodexlensError("duplicate_repo", f"{root} is already in the workspace, as {listed}.")
    if repos.get(alias, root) != root:
        raise CodexlensError("duplicate_repo", f"{alias} already names {repos[alias]}. Choose with --alias.")
    return alias


def _as_written(root: Path, folder: Path) -> str:
    """A relative path where there is one, so that the file works wherever its folder is checked out."""
    path = Path(os.path.relpath(root, folder) if root.drive == folder.drive else root).as_posix()
    path = os.fsencode(path).decode(errors="surrogateescape")
    if re.search(r"[\x00-\x1f\\\ud800-\udfff]", path):
        raise CodexlensError("bad_path", f"A workspace file cannot hold the name {path}.")
    return f"./{path}" if path.startswith("~") else path


def _record_outside(folder: Path, root: Path, *, added: bool) -> None:
    """Record or withdraw the user's consent to a repo, which it needs if it lies outside `folder`."""

    def recorded(content: bytes) -> bytes:
        records = parse_outside_repos(content)
        others = [other for other in records.pop(str(folder), []) if other != str(root)]
        if roots := [*others, str(root)] if added else others:
            records[str(folder)] = roots
        return json.dumps(records, indent=2).encode() + b"\n"

    if not root.is_relative_to(folder):
        update_file(outside_repos_path(), recorded, code="bad_workspace")
