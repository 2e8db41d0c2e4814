"""Which project a typed target of `blame` or `log` belongs to."""

import os
from collections.abc import Sequence
from pathlib import Path

from codexlens.engine.history.targets import could_be_name, parse_target
from codexlens.engine.project.local import Project
from codexlens.engine.workspace.targets import find_definitions, find_path, holder


def find_history_target(
    text: str, projects: Sequence[Project], here: Sequence[Path] = ()
) -> tuple[Project, str]:
    """Return the project for a path, a range or a name, and the target as that project's methods take it."""
    path = parse_target(text).path
    if found := find_path(text, projects, here):
        return found
    if found := find_path(path, projects, here):
        return found[0], found[1] + text.removeprefix(path)
    if path == text and could_be_name(text) and projects[0].indexed:
        project, symbols = find_definitions(text, projects, here)
        if symbols:
            return project, symbols[0].symbol_id
    # A file that is gone may still have a history. As in git, its path starts at the current folder.
    for base in (*here, projects[0].root):
        gone = Path(os.path.realpath(base / path))
        if owner := holder(gone, projects):
            return owner, owner.relative(gone) + text.removeprefix(path)
    return projects[0], text
