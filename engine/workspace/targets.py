"""What a typed path or symbol stands for, in the projects within a lens's reach."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.jumps import is_place, parse_place
from codexlens.engine.api.results import Location, ResultList
from codexlens.engine.languages.names import id_readings
from codexlens.engine.project.local import Project


def find_path(
    text: str, projects: Sequence[Project], here: Sequence[Path] = ()
) -> tuple[Project, str] | None:
    """The project and index path of a file or folder, relative to one of `here` or to a root.

    None if there is no such thing. A path that leads out of every project is refused, whether or not
    anything is there.
    """
    if "\0" in text:
        return None
    inside = False
    for base in (*here, *(project.root for project in projects)):
        path = Path(os.path.realpath(base / text))
        if project := holder(path, projects):
            inside = True
            if os.path.exists(path):
                return project, project.relative(path)
    if not inside and "::" not in text:  # What follows the path in a symbol_id may look like steps upwards.
        raise outside(text, projects)
    return None


def find_definitions(
    target: str, projects: Sequence[Project], here: Sequence[Path] = ()
) -> tuple[Project, ResultList[Symbol]]:
    """The definitions of a name or a symbol_id, in the first project that has any."""
    if found := _find_symbol_id(target, projects, here):
        project, symbol_id = found
        return project, project.definitions(symbol_id)
    default, *others = projects
    in_default = default.definitions(target)
    for project in () if in_default else others:
        if project.indexed and (symbols := project.definitions(target)):
            return project, symbols
    return default, in_default


def find_target(
    text: str, projects: Sequence[Project], here: Sequence[Path] = ()
) -> tuple[Project, str | Location]:
    """The project for a place, an id or a name, and the target as that project's methods take it."""
    if is_place(text):
        place = parse_place(text, Path())
        if found := find_path(place.path, projects, here):
            return found[0], replace(place, repo=found[0].root, path=found[1])
        raise CodexlensError("not_found", f"No such file: {place.path}")
    if found := _find_symbol_id(text, projects, here):
        return found
    return (find_definitions(text, projects, here)[0] if len(projects) > 1 else projects[0]), text


def _find_symbol_id(
    text: str, projects: Sequence[Project], here: Sequence[Path]
) -> tuple[Project, str] | None:
    """The project that holds an id's file, and the id with that file's index path."""
    for file, name in id_readings(text):
        if "." in file and (found := find_path(file, projects, here)):
            project, path = found
            return project, f"{path}::{name}"
    return None


def holder(path: Path, projects: Sequence[Project]) -> Project | None:
    """The innermost project around a real, absolute path."""
    around = (project for project in projects if path.is_relative_to(project.root))
    return max(around, key=lambda project: len(project.root.parts), default=None)


def outside(text: str, projects: Sequence[Project]) -> CodexlensError:
    roots = ", ".join(str(project.root) for project in projects)
    return CodexlensError("outside_root", f"{text} lies outside {roots}.")
