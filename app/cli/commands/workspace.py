"""`codexlens workspace`: lists and edits the repos that are searched together."""

import os
from argparse import Namespace
from pathlib import Path

from codexlens.app.cli.output import from_here, notice, print_json, say
from codexlens.engine import (
    FILE_NAME,
    Project,
    Workspace,
    add_repo,
    find_workspace,
    load_config,
    read_workspace,
    remove_repo,
    set_primary,
)
from codexlens.engine.api.errors import CodexlensError


def add(args: Namespace) -> None:
    here = _here(args)
    around = find_workspace(here)
    # From inside a member, the workspace at hand is meant. Anywhere else, a new one starts here.
    folder = around.folder if around and any(map(here.is_relative_to, around.repos.values())) else here
    alias = add_repo(folder, args.repo, args.alias)
    _report(read_workspace(folder), f"Added {alias} to {from_here(folder, FILE_NAME)}", args.json)


def remove(args: Namespace) -> None:
    workspace = _existing(args)
    alias = _alias(args.repo, workspace)
    remove_repo(workspace, alias)
    _report(read_workspace(workspace.folder), f"Removed {alias}; its files and index stay", args.json)


def choose_primary(args: Namespace) -> None:
    workspace = _existing(args)
    alias = _alias(args.repo, workspace)
    set_primary(workspace, alias)
    _report(read_workspace(workspace.folder), f"The primary repo is now {alias}", args.json)


def show(args: Namespace) -> None:
    workspace = find_workspace(_here(args))
    if workspace is None and args.json:
        print_json({"file": None, "primary": None, "repos": []})
    elif workspace is None:
        say("No workspace here. 'codexlens workspace add PATH' starts one.")
    else:
        _report(workspace, f"Workspace: {workspace.folder / FILE_NAME}", args.json)
        if not args.json and workspace.repos:
            from codexlens.app.cli.tables import draw, table

            rows = [
                (
                    alias,
                    from_here(root),
                    _state(workspace, alias),
                    "yes" if alias == workspace.primary else "",
                )
                for alias, root in workspace.repos.items()
            ]
            draw("", table(("Repo", "Path", "State", "Primary"), rows))
        for reason in workspace.left_out.values():
            notice(reason)


def _report(workspace: Workspace, message: str, as_json: bool) -> None:
    if not as_json:
        say(message)
        return
    repos = [
        {
            "alias": alias,
            "path": str(root),
            "primary": alias == workspace.primary,
            "state": _state(workspace, alias),
        }
        for alias, root in workspace.repos.items()
    ]
    print_json({"file": str(workspace.folder / FILE_NAME), "primary": workspace.primary, "repos": repos})


def _state(workspace: Workspace, alias: str) -> str:
    if alias in workspace.left_out:
        return "left out"
    return "indexed" if Project(workspace.repos[alias], load_config()).indexed else "not indexed"


def _here(args: Namespace) -> Path:
    folder = Path(os.path.realpath(args.path or os.curdir))
    if not folder.is_dir():
        raise CodexlensError("not_found", f"No such folder: {args.path}")
    return folder


def _existing(args: Namespace) -> Workspace:
    workspace = find_workspace(_here(args))
    if workspace is None:
        raise CodexlensError("no_workspace", "No workspace here. 'codexlens workspace add PATH' starts one.")
    return workspace


def _alias(text: str, workspace: Workspace) -> str:
    """A repo may be named by its path too."""
    by_root = {str(root): alias for alias, root in workspace.repos.items()}
    return text if text in workspace.repos else by_root.get(os.path.realpath(text), text)
