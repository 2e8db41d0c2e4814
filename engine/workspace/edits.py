"""Changing a workspace file, with its comments and layout kept."""

import json
import os
import re
from pathlib import Path

import tomlkit

from codexlens.engine.api.errors import CodexlensError, UsageError
from codexlens.engine.settings.toml_files import replace_file
from codexlens.engine.workspace.members import (
    ALIAS_RULE,
    FILE_NAME,
    Workspace,
    is_alias,
    outside_repos,
    outside_repos_path,
    read_workspace,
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
    exists = os.path.lexists(folder / FILE_NAME)
    repos = read_workspace(folder).repos if exists else {}
    listed = next((name for name, other in repos.items() if other == root), None)
    if alias is None:
        alias = listed or re.sub(r"[^\w.-]+", "-", root.name).strip("-")
    if not is_alias(alias):
        raise UsageError("bad_value", f"Cannot use '{alias}' as an alias. {ALIAS_RULE} Choose with --alias.")
    if listed not in (None, alias):
        raise CodexlensError("duplicate_repo", f"{root} is already in the workspace, as {listed}.")
    if repos.get(alias, root) != root:
        raise CodexlensError("duplicate_repo", f"{alias} already names {repos[alias]}. Choose with --alias.")

    if not listed:
        document = tomlkit.parse(workspace_text(folder) if exists else _NEW_FILE)
        document.setdefault("repos", tomlkit.table())[alias] = _as_written(root, folder)
        replace_file(folder / FILE_NAME, document.as_string())
    if not root.is_relative_to(folder):
        _record_outside(folder, root, added=True)
    return alias


def remove_repo(workspace: Workspace, alias: str) -> None:
    """Take a repo out of the workspace. Its files and its index stay."""
    document = _document(workspace, alias)
    del document["repos"][alias]
    if document.get("primary") == alias:
        del document["primary"]
    replace_file(workspace.folder / FILE_NAME, document.as_string())
    if not workspace.repos[alias].is_relative_to(workspace.folder):
        _record_outside(workspace.folder, workspace.repos[alias], added=False)


def set_primary(workspace: Workspace, alias: str) -> None:
    """Choose the repo that a search covers from the workspace's own folder."""
    document = _document(workspace, alias)
    document["primary"] = alias
    replace_file(workspace.folder / FILE_NAME, document.as_string())


def _document(workspace: Workspace, alias: str) -> tomlkit.TOMLDocument:
    if alias not in workspace.repos:
        raise unknown_alias(alias, workspace)
    return tomlkit.parse(workspace_text(workspace.folder))


def _as_written(root: Path, folder: Path) -> str:
    """A relative path where there is one, so that the file works wherever its folder is checked out."""
    path = Path(os.path.relpath(root, folder) if root.drive == folder.drive else root).as_posix()
    path = os.fsencode(path).decode(errors="surrogateescape")
    if re.search(r"[\x00-\x1f\\\ud800-\udfff]", path):
        raise CodexlensError("bad_path", f"A workspace file cannot hold the name {path}.")
    return f"./{path}" if path.startswith("~") else path


def _record_outside(folder: Path, root: Path, *, added: bool) -> None:
    records = outside_repos()
    others = [other for other in records.pop(str(folder), []) if other != str(root)]
    if roots := [*others, str(root)] if added else others:
        records[str(folder)] = roots
    outside_repos_path().parent.mkdir(parents=True, exist_ok=True)
    replace_file(outside_repos_path(), json.dumps(records, indent=2) + "\n")
