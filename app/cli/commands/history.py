"""`codexlens blame`, `log` and `changes`: why code is as it is, and what a branch did to it."""

from argparse import Namespace
from functools import partial

from codexlens.app.cli import history_views
from codexlens.app.cli.opening import open_lens, where_to_look
from codexlens.app.cli.output import notice, print_json, say, warn_if_stale
from codexlens.app.history_json import blame_json, changes_json, log_json
from codexlens.engine import find_history_target
from codexlens.engine.api.history import HistoryResult


def blame(args: Namespace) -> None:
    with open_lens(args) as lens:
        project, target = find_history_target(args.query, *where_to_look(lens, args))
        found = project.blame(target, args.revision)
    _warn(found)
    if args.json:
        print_json(blame_json(args.query, found))
    else:
        history_views.print_blame(found)


def log(args: Namespace) -> None:
    with open_lens(args) as lens:
        project, target = find_history_target(args.query, *where_to_look(lens, args))
        print_entry = None if args.json else partial(history_views.print_log_entry, project.root)
        found = project.log(target, args.revision, on_entry=print_entry, patch=args.patch, limit=args.limit)
    _warn(found)
    if found.symbol and found.lines:
        notice(f"This is the history of {found.symbol.symbol_id}, lines {found.lines[0]}-{found.lines[1]}.")
    if args.json:
        print_json(log_json(args.query, found))
    elif not found.entries:
        say(f"No commit has changed {args.query}")
    if found.truncated:
        notice("There are older commits. Raise --limit to see them.")


def changes(args: Namespace) -> None:
    with open_lens(args) as lens:
        project = lens.member(args.repo)
        found = project.changes(args.query, limit=args.limit, callers=not args.no_callers)
    _warn(found)
    if args.json:
        print_json(changes_json(found, patch=args.patch))
    else:
        history_views.print_changes(project.root, found, patch=args.patch)
    if len(found.files) < found.total_files:
        notice(f"These are {len(found.files)} of {found.total_files} files. Raise --limit to see the others.")


def _warn(result: HistoryResult) -> None:
    warn_if_stale(result)
    for warning in result.warnings:
        notice(warning)
