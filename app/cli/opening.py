"""Opening the project that a command line points at."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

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
