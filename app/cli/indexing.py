"""Indexing from the command line: asking first where that is due, and showing progress."""

import sys
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from codexlens.app.cli.output import notice
from codexlens.app.text import printable
from codexlens.engine import Project
from codexlens.engine.api.indexing import IndexOptions, IndexReport, Progress

QUIET_SECONDS = 0.2
"""A run shorter than this draws no bar, which would only flicker."""

_PHASES = {
    "waiting": "Waiting for another indexer",
    "scanning": "Scanning",
    "model": "Getting the model",
    "indexing": "Indexing",
    "embedding": "Embedding",
    "rerank_model": "The index is ready. Getting the model of the second pass",
}


def index_project(project: Project, options: IndexOptions) -> IndexReport:
    if project.broad and not (options.allow_broad or project.indexed):
        options = replace(options, allow_broad=_agreed(f"Index everything under {project.root}? [y/N] "))
    with ProgressBar() as bar:
        report = project.index(options, bar.update)
    for text in report.notices:
        notice(text)
    return report


def fetch_rerank_model(projects: Sequence[Project]) -> None:
    """The indexes are usable by now, so a failure here is only a notice."""
    with ProgressBar() as bar:
        bar.update(Progress("rerank_model"))
        failures = {project.fetch_rerank_model() for project in projects}
    for failure in filter(None, failures):
        notice(f"The second pass has no model. {failure} 'codexlens search --deep' tries again.")


def _agreed(question: str) -> bool:
    if not sys.stdin.isatty():
        return False
    print(printable(question), end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


class ProgressBar:
    """Draws on stderr, if that is a terminal, from its own thread: Rich is imported only once it is due."""

    def __init__(self) -> None:
        self._latest = Progress("scanning")
        self._finished = threading.Event()
        self._thread = threading.Thread(target=self._draw, name="progress", daemon=True)

    def update(self, progress: Progress) -> None:
        self._latest = progress

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        self._thread.join()

    def _draw(self) -> None:
        if not sys.stderr.isatty() or self._finished.wait(QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress as Bars, TextColumn

        columns = TextColumn("{task.description}"), BarColumn(), TextColumn("{task.fields[count]}")
        with Bars(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bars:
            while True:
                now = self._latest
                count = f"{now.done}/{now.total}" if now.total else ""
                phase = _PHASES.get(now.phase, now.phase)
                task = bars.add_task(phase, completed=now.done, total=now.total or None, count=count)
                if self._finished.wait(0.1):
                    return
                bars.remove_task(task)
