"""`codexlens refs`, `callers`, `callees` and `implementations`."""

from argparse import Namespace
from collections.abc import Callable

from codexlens.app.cli.opening import open_lens, where_to_look
from codexlens.app.cli.output import from_here, notice, print_json, print_places, say, warn_if_stale
from codexlens.app.relatives import remarks_on
from codexlens.app.uses_json import references_json, relatives_json
from codexlens.engine import Location, Project, References, Relatives, UseOptions, find_target
from codexlens.engine.api.uses import Relative


def refs(args: Namespace) -> None:
    options = UseOptions(kinds=tuple(args.ref_kinds or ()), role=args.kind, one_per_file=args.files_only)
    with open_lens(args) as lens:
        project, target = find_target(args.query, *where_to_look(lens, args))
        found = project.refs(target, limit=args.limit, options=options)
    uses = found.references
    if args.json:
        files = {"files": [use.path for use in uses]} if args.files_only else {}
        print_json(references_json(args.query, found) | files)
    elif args.files_only:
        print_places((from_here(project.root, use.path), "") for use in uses)
    elif args.format == "vimgrep":
        print_places(
            (from_here(project.root, use.path), f":{use.line}:{use.column}:{use.snippet}") for use in uses
        )
    elif uses:
        from codexlens.app.cli.views import print_references

        print_references(project.root, found)
    else:
        say(f"No uses of '{args.query}'")
    _warn(found, len(uses), "files" if args.files_only else "lines")


def callers(args: Namespace) -> None:
    nothing = "No tests reach" if args.kind == "test" else "No callers of"
    _tree(
        args,
        nothing,
        lambda project, target, options: project.callers(
            target, args.depth, limit=args.limit, options=options
        ),
    )


def callees(args: Namespace) -> None:
    _tree(
        args,
        "No calls in",
        lambda project, target, options: project.callees(
            target, args.depth, limit=args.limit, options=options
        ),
    )


def implementations(args: Namespace) -> None:
    def ask(project: Project, target: str | Location, options: UseOptions) -> Relatives:
        return project.implementations(target, bases=args.bases, limit=args.limit, options=options)

    _tree(args, "This project has no bases of" if args.bases else "No implementations of", ask)


def _tree(
    args: Namespace, nothing: str, ask: Callable[[Project, str | Location, UseOptions], Relatives]
) -> None:
    with open_lens(args) as lens:
        project, target = find_target(args.query, *where_to_look(lens, args))
        found = ask(project, target, UseOptions(role=args.kind))
    rows = [row for relative in found.results for row in relative.walk()]
    if args.json:
        print_json(relatives_json(args.query, found))
    elif args.format == "vimgrep":
        print_places(place for _, relative in rows for place in _places(project, relative))
    elif rows:
        for depth, relative in rows:
            name = relative.symbol.qualified_name if relative.symbol else relative.name
            place = (
                f"  {from_here(project.root, relative.path)}:{_line_in_its_file(relative)}"
                if relative.path
                else ""
            )
            remarks = ", ".join(remarks_on(relative))
            say("  " * depth + name + place + (remarks and f"  ({remarks})"))
    else:
        say(f"{nothing} '{args.query}'")
    _warn(found, len(found.results), "results")


def _line_in_its_file(relative: Relative) -> int:
    """A caller is shown at its call, and anything else at its definition."""
    first_call = next(iter(relative.calls), None)
    is_caller = first_call is not None and first_call.enclosing == relative.symbol
    return first_call.line if first_call and is_caller else relative.line


def _places(project: Project, relative: Relative) -> list[tuple[str, str]]:
    if relative.calls:
        return [
            (from_here(project.root, call.path), f":{call.line}:{call.column}:{call.snippet}")
            for call in relative.calls
        ]
    text = relative.symbol.signature if relative.symbol else relative.name
    return [(from_here(project.root, relative.path or ""), f":{relative.line}:1:{text}")]


def _warn(found: References | Relatives, shown: int, what: str) -> None:
    warn_if_stale(found)
    for note in found.notes:
        notice(note)
    if shown < found.total:
        notice(f"These are {shown} of {found.total} {what}. Raise --limit to see the others.")
