"""`codexlens init` and `codexlens reindex`."""

import os
import queue
import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from codexlens.app.cli.indexing import fetch_rerank_model, index_project
from codexlens.app.cli.opening import open_lens, tell_repairs
from codexlens.app.cli.output import notice, print_json, say
from codexlens.app.envelope import failure_json, report_json, status_json
from codexlens.app.text import counted
from codexlens.engine import Lens, Project
from codexlens.engine.api.errors import CodexlensError, UsageError
from codexlens.engine.api.indexing import IndexOptions, IndexReport


def init(args: Namespace) -> int:
    if args.prose:
        notice("Pages are rendered from the code's structure and never use an LLM, so --prose does nothing.")
    with open_lens(args) as lens:
        root = args.folder and Path(os.path.realpath(args.folder))
        if not root or (lens.workspace and lens.members and lens.workspace.folder == root):
            return _index(lens, args, changes=False)
        with Lens(Project(root, lens.config)) as alone:
            return _index(alone, args, changes=False)


def reindex(args: Namespace) -> int:
    with open_lens(args) as lens:
        status = _index(lens, args, changes=True)
        if args.watch and (projects := [project for project in lens.to_index if project.indexed]):
            _watch(projects, args.json)
        return status


def _index(lens: Lens, args: Namespace, *, changes: bool) -> int:
    """Index each project. One that fails does not hold up the others, but sets the exit status."""
    options = IndexOptions(
        model=args.model,
        languages=None if args.languages is None else tuple(args.languages),
        force=args.force,
        allow_broad=args.yes,
    )
    for reason in lens.workspace.left_out.values() if lens.workspace else ():
        notice(reason)
    several = len(lens.to_index) > 1
    reports, failures = [], []
    for project in lens.to_index:
        try:
            report = index_project(project, options)
        except CodexlensError as error:
            if not several or isinstance(error, UsageError):
                raise
            failures.append(f"{project.root} was not indexed: {error}")
            notice(failures[-1])
            continue
        reports.append(report_json(report))
        if not args.json:
            _print_report(report, changes)
    if args.json:
        failure = failure_json(CodexlensError("repo_failed", " ".join(failures))) if failures else {}
        print_json({"projects": reports} | failure, one_line=changes and args.watch)
    sys.stdout.flush()
    fetch_rerank_model([project for project in lens.to_index if project.indexed])
    return 1 if failures else 0


def _print_report(report: IndexReport, changes: bool) -> None:
    say(f"Project: {report.root}")
    if changes:
        say(f"Updated {counted(report.updated, 'file')}, removed {report.removed}")
    if report.skipped:
        say(f"Skipped {counted(report.skipped, 'file')}; 'codexlens status' says why")
    say(f"Found {counted(report.symbols, 'symbol')} in {report.seconds:.1f}s")
    directories = counted(report.directories, "directory", "directories")
    say(f"Indexed {counted(report.files, 'file')} in {directories}")
    say(f"Model: {report.model or 'none'}")
    if report.model:
        say(f"Generated {counted(report.embeddings, 'embedding')} in {report.embedding_seconds:.1f}s")


def _watch(projects: list[Project], as_json: bool) -> None:
    changed: queue.Queue[Project] = queue.Queue()
    for project in projects:
        project.follow(partial(changed.put, project))
    sys.stdout.flush()
    notice("Watching for changes. Ctrl+C stops.")
    while True:
        with suppress(queue.Empty):
            # Windows delivers Ctrl+C only between waits.
            project = changed.get(timeout=0.5)
            status = project.status()
            tell_repairs(project)
            if as_json:
                print_json({"projects": [status_json(status)]}, one_line=True)
            elif status.freshness.stale_warning:
                notice(status.freshness.stale_warning)
            else:
                say(f"Updated {status.root}: {counted(status.files, 'file')}")
                sys.stdout.flush()
