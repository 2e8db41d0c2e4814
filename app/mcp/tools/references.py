"""`find_references`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from codexlens.app.envelope import answer_json
from codexlens.app.mcp.arguments import (
    DEFAULT_BUDGET,
    Arguments,
    Budget,
    Limit,
    Offset,
    Repo,
    Scope,
    described,
)
from codexlens.app.mcp.call import Call, unescaped
from codexlens.app.mcp.hits import answer_notes, ranked_lines
from codexlens.app.mcp.replies import Reply, fitted, notes, under_headings
from codexlens.app.mcp.tools.source import named_definitions
from codexlens.app.relatives import remarks_on
from codexlens.app.text import counted
from codexlens.app.uses_json import references_json, relatives_json
from codexlens.engine import Location, Project, Reference, Relatives, UseOptions, find_target
from codexlens.engine.api.limits import MAX_TREE_DEPTH
from codexlens.engine.api.uses import Relative

_RELATED_LIMIT = 10
_MARKS = {"exact": "", "likely": "  [guess]", "text": "  [text]"}


class ReferenceArguments(Arguments):
    """What calls this, what breaks if it changes, and which tests to run. Namesakes are told apart."""

    target: Annotated[str, described("A symbol_id, a name, PATH:LINE or PATH:LINE:COLUMN")]
    relation: Annotated[
        Literal["uses", "callers", "callees", "implementations", "bases", "tests", "related"],
        described("tests: those that reach it; related: similar code"),
    ] = "uses"
    depth: Annotated[int, Field(ge=0, le=MAX_TREE_DEPTH, description="Levels of calls (1; for tests 4)")] = 0
    limit: Limit = 50
    offset: Offset = 0
    path: Scope = ""
    repo: Repo = ""
    max_chars: Budget = DEFAULT_BUDGET


def find_references(arguments: ReferenceArguments, call: Call) -> Reply:
    typed, scope = unescaped(arguments.target), None
    if arguments.path:
        lens, repo, scope = call.roots.scope(arguments.repo, unescaped(arguments.path))
        projects = [lens.member(repo)]
        call.make_ready(projects)
    else:
        projects = call.projects(arguments.repo, typed)
    project, target = find_target(typed, projects, call.here)
    options = UseOptions(path=scope, offset=arguments.offset)
    if arguments.relation == "uses":
        return _uses(project, target, options, arguments, call)
    if arguments.relation == "related":
        return _related(project, target, arguments, call)

    depth, limit, cancel = arguments.depth or None, arguments.limit, call.cancel
    if arguments.relation in ("callers", "tests"):
        options = replace(options, role="test" if arguments.relation == "tests" else None)
        found = project.callers(target, depth, cancel, limit=limit, options=options)
    elif arguments.relation == "callees":
        found = project.callees(target, depth, cancel, limit=limit, options=options)
    else:
        found = project.implementations(
            target, cancel, bases=arguments.relation == "bases", limit=limit, options=options
        )
    return _tree(project, found, arguments, call)


def use_lines(project: Project, uses: Sequence[Reference], call: Call) -> list[str]:
    """Each use under the id of the definition that it lies in."""
    return under_headings(
        (
            call.address(project.root, use.enclosing.symbol_id if use.enclosing else use.path),
            f" {use.line}: {use.snippet}{'…' * use.snippet_cut}{_MARKS[use.resolution]}",
        )
        for use in uses
    )


def _uses(
    project: Project, target: str | Location, options: UseOptions, arguments: ReferenceArguments, call: Call
) -> Reply:
    found = project.refs(target, limit=arguments.limit, cancel=call.cancel, options=options)
    counts = ", ".join(counted(count, kind) for kind, count in found.counts.items())

    def render(count: int) -> Reply:
        shown = replace(
            found, references=found.references[:count], truncated=arguments.offset + count < found.total
        )
        lines = [f"{found.name}: {counts or 'no uses'}", *use_lines(project, shown.references, call)]
        lines += notes(*found.notes, _go_on(arguments.offset + count, found.total))
        return Reply(lines, references_json(arguments.target, shown), found.freshness.stale_warning)

    return fitted(render, len(found.references), arguments.max_chars)


def _tree(project: Project, found: Relatives, arguments: ReferenceArguments, call: Call) -> Reply:
    def render(count: int, first_rows: int | None = None) -> Reply:
        results = found.results[:count]
        if first_rows is not None:
            results = tuple(_pruned(relative, first_rows // 200) for relative in results)
        shown = replace(found, results=results, truncated=found.truncated or results != found.results)
        lines = [f"{found.name}: {found.total} {arguments.relation}"]
        for relative in results:
            lines += _tree_lines(project, relative, arguments.relation, call)
        pruned = None if first_rows is None else "Cut inside this one. Ask about it as the target."
        lines += notes(*found.notes, pruned, _go_on(arguments.offset + count, found.total))
        return Reply(lines, relatives_json(arguments.target, shown), found.freshness.stale_warning)

    return fitted(render, len(found.results), arguments.max_chars, lambda chars: render(1, chars))


def _pruned(relative: Relative, rows: int) -> Relative:
    children = tuple(replace(child, children=(), calls=child.calls[:1]) for child in relative.children[:rows])
    return replace(relative, calls=relative.calls[:rows], children=children)


def _tree_lines(project: Project, top: Relative, relation: str, call: Call) -> Iterator[str]:
    for depth, relative in top.walk():
        own = relative.symbol.symbol_id if relative.symbol else relative.path
        name = call.address(project.root, own) if own else relative.name
        remarks = ", ".join(remarks_on(relative))
        line = f"  line {relative.line}" if own and not relative.calls else ""
        yield "  " * depth + name + line + (remarks and f"  [{remarks}]")
        for use in relative.calls if relation == "callers" else ():
            yield f"{'  ' * depth} {use.line}: {use.snippet}{'…' * use.snippet_cut}"


def _related(project: Project, target: str | Location, arguments: ReferenceArguments, call: Call) -> Reply:
    if isinstance(target, Location):
        path, line = target.path, target.line
    else:
        symbol = named_definitions(target, [project], call)[1][0]
        path, line = symbol.path, symbol.line
    limit = arguments.limit if "limit" in arguments.model_fields_set else _RELATED_LIMIT
    answer = project.related(path, line, arguments.offset + limit)
    hits = answer.results[arguments.offset :]

    def render(count: int) -> Reply:
        shown = replace(answer, results=hits[:count], truncated=count < len(hits))
        lines = answer_notes(answer) + ranked_lines(shown.results, None, call)
        lines += notes(_go_on(arguments.offset + count, len(answer.results)))
        return Reply(lines, answer_json(shown), answer.freshness.stale_warning)

    return fitted(render, len(hits), arguments.max_chars)


def _go_on(shown: int, total: int) -> str | None:
    return f"Cut at {shown} of {total}. More with offset={shown}" if shown < total else None
