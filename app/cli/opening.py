"""Opening the project that a command line points at."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from codexlens.app.cli.output import notice
from codexlens.engine import Lens, Project


@contextmanager
def open_lens(args: Namespace) -> Iterator[Lens]:
    """A command's PATH, where it takes one, stands for `-p`. What was repaired on the way is told last."""
    with Lens.open(getattr(args, "folder", None) or args.path, workspace=not args.no_workspace) as lens:
        try:
            yield lens
        finally:
            for project in lens.projects:
                tell_repairs(project)


def tell_repairs(project: Project) -> None:
    for text in project.notices():
        notice(text)


def where_to_look(lens: Lens, args: Namespace) -> tuple[list[Project], list[Path]]:
    """The projects to look in, and the folders besides their roots that a path may start from."""
    projects = [lens.member(args.repo)] if args.repo else lens.projects
    return projects, [Path(os.path.abspath(folder)) for folder in (args.path, os.curdir) if folder]
