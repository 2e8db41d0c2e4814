"""Finding and reading the workspace file, which gives several repositories an alias each."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.api.errors import CodexlensError, UsageError
from codexlens.engine.settings.config import config_path
from codexlens.engine.settings.toml_files import TomlFile

FILE_NAME = ".codexlens-workspace.toml"
ALL_REPOS = "all"
ALIAS_RULE = f"An alias holds letters, digits, '.', '_' and '-', and is not '{ALL_REPOS}'."


class Workspace(NamedTuple):
    """A workspace file as read. `repos` maps each alias to its root, in the file's order."""

    folder: Path
    repos: Mapping[str, Path]
    primary: str | None
    left_out: Mapping[str, str]
    """The repos that cannot be used, each with a sentence that says why."""

    @property
    def usable(self) -> dict[str, Path]:
        return {alias: root for alias, root in self.repos.items() if alias not in self.left_out}


def find_workspace(start: Path) -> Workspace | None:
    """The nearest workspace above `start`, else one to which this user added the repo that holds it."""
    lineage = (start, *start.parents)
    for folder in lineage:
        if os.path.lexists(folder / FILE_NAME):
            return read_workspace(folder)
    for name, roots in outside_repos().items():
        if any(str(folder) in roots for folder in lineage) and os.path.lexists(Path(name, FILE_NAME)):
            return read_workspace(Path(name))
    return None


def read_workspace(folder: Path) -> Workspace:
    """Read the workspace file in `folder`."""
    return parse_workspace(folder, workspace_text(folder))


def parse_workspace(folder: Path, text: str) -> Workspace:
    """The workspace that `text` describes. A fault in it is reported with its line."""
    file = TomlFile(folder / FILE_NAME, text, "bad_workspace")
    settings, fault = file.values, file.fault
    for key in settings:
        if key not in ("primary", "repos"):
            raise fault(key, f"Unknown key: {key}. Valid keys: primary, repos.")
    paths = settings.get("repos", {})
    if not isinstance(paths, dict):
        raise fault("repos", 'Expected a [repos] table of alias = "path" lines.')
    for alias, path in paths.items():
        if isinstance(path, dict):
            raise fault(alias, 'Expected alias = "path". An alias that holds a dot needs quotes.')
        if not isinstance(path, str) or not path.strip() or re.search(r"[\x00-\x1f]", path):
            raise fault(alias, f"The path of {alias} must be text in quotes, with '/' between folders.")
        if not is_alias(alias):
            raise fault(alias, ALIAS_RULE)
    primary = settings.get("primary", next(iter(paths), None))
    if primary is not None and primary not in list(paths):
        raise fault("primary", f"Unknown repo alias: {primary}. Valid values: {', '.join(paths)}.")

    repos = {alias: _root(folder, path) for alias, path in paths.items()}
    return Workspace(folder, repos, primary, dict(_left_out(folder, repos)))


def workspace_text(folder: Path) -> str:
    from codexlens.engine.source.reading import Skipped, read_unmasked

    try:
        return read_unmasked(folder, FILE_NAME)
    except Skipped as skipped:
        raise CodexlensError("bad_workspace", f"Cannot read {folder / FILE_NAME}: {skipped.reason}") from None


def is_alias(name: str) -> bool:
    """Whether `name` can be typed after `repo:` and `--repo`."""
    return name != ALL_REPOS and re.fullmatch(r"[\w.][\w.-]*", name) is not None


def unknown_alias(alias: str, workspace: Workspace | None) -> UsageError:
    error = UsageError("unknown_repo", f"Unknown repo alias: {alias}")
    if workspace and workspace.repos:
        error.add_note(f"Valid values: {', '.join(workspace.repos)}.")
    else:
        error.add_note("No workspace lists a repo here. 'codexlens workspace add PATH' adds one.")
    return error


def outside_repos_path() -> Path:
    return config_path().with_name("workspaces.json")


def outside_repos() -> dict[str, list[str]]:
    """For each workspace's folder, the roots outside it that this user added."""
    try:
        return parse_outside_repos(outside_repos_path().read_bytes())
    except (OSError, CodexlensError):
        # Every command looks here, so damage must not stop them. `workspace add` reports it.
        return {}


def parse_outside_repos(content: bytes) -> dict[str, list[str]]:
    """The records in the content of workspaces.json. Raises CodexlensError if it is damaged."""
    try:
        records = json.loads(content) if content.strip() else {}
    except (ValueError, RecursionError) as error:
        problem = str(error)
    else:
        if isinstance(records, dict) and all(map(_is_list_of_text, records.values())):
            return records
        problem = "expected a list of folders for each workspace"
    raise CodexlensError(
        "bad_workspace", f"{outside_repos_path()} is damaged: {problem}. Repair or delete it."
    )


def _is_list_of_text(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _root(folder: Path, written: str) -> Path:
    """The file's names are UTF-8 whatever the locale, and may have been written on Windows."""
    path = os.fsdecode(written.replace("\\", "/").encode())
    return Path(os.path.realpath(folder / os.path.expanduser(path)))


def _left_out(folder: Path, repos: Mapping[str, Path]) -> Iterator[tuple[str, str]]:
    """A file that came with a clone could name any folder, so one outside its own needs the user's word."""
    added = outside_repos().get(str(folder), [])
    for alias, root in repos.items():
        if not root.is_relative_to(folder) and str(root) not in added:
            advice = "To use it, add it once with 'codexlens workspace add'."
            yield alias, f"{alias} is left out: {root} lies outside the workspace's folder. {advice}"
        elif not os.path.isdir(root):
            yield alias, f"{alias} is left out: there is no folder {root}."
