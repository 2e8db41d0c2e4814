"""`get_context`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from codexlens.app.envelope import failure_json, page_json, symbol_json
from codexlens.app.mcp.arguments import DEFAULT_BUDGET, Arguments, Budget, Repo
from codexlens.app.mcp.call import Call, unescaped
from codexlens.app.mcp.replies import Reply, fitted, notes, origin_json
from codexlens.app.mcp.tools.references import use_lines
from codexlens.app.mcp.tools.source import named_definitions, other_definitions
from codexlens.app.uses_json import reference_json
from codexlens.engine import (
    CodexlensError,
    Link,
    Page,
    Project,
    Symbol,
    UseOptions,
    find_path,
    first_sentence,
)

MAX_TARGETS = 20
_USES = 20


class ContextArguments(Arguments):
    """A file's summary, outline, imports and importers; a folder's files; a symbol's doc and first uses."""

    targets: Annotated[
        list[str], Field(min_length=1, max_length=MAX_TARGETS, description="Paths, symbol_ids or names")
    ]
    repo: Repo = ""
    max_chars: Budget = DEFAULT_BUDGET


def get_context(arguments: ContextArguments, call: Call) -> Reply:
    """Each target gets an even share of the room that those before it have left."""
    lines: list[str] = []
    rows, failures, warning = [], 0, None
    room = arguments.max_chars
    for done, target in enumerate(arguments.targets):
        try:
            reply = _describe(
                unescaped(target), arguments.repo, room // (len(arguments.targets) - done), call
            )
        except CodexlensError as error:
            failures += 1
            if error.code == "outside_root" or failures == len(arguments.targets):
                raise
            reply = Reply(notes(error.message), {"error": failure_json(error)["error"]})
        reply = reply._replace(lines=[*reply.lines, ""], data={"target": target, **reply.data})
        lines += reply.lines
        rows.append(reply.data)
        warning = warning or reply.stale_warning
        room -= reply.size
    return Reply(lines, {"results": rows}, warning)


def _describe(target: str, repo: str, budget: int, call: Call) -> Reply:
    projects = call.projects(repo, target)
    if found := find_path(target, projects, call.here):
        project, path = found
        page = project.page(path)
        longest = max(map(len, (page.outline, page.imports, page.importers, page.children)))
        return fitted(lambda rows: _page(page, rows, call), longest, budget)
    project, symbols = named_definitions(target, projects, call)
    return _symbol(project, symbols, budget, call)


def _page(whole: Page, rows: int, call: Call) -> Reply:
    """A page with at most so many rows in each list. An outline loses its fields first."""
    root = whole.freshness.root
    kept = sorted(whole.outline, key=lambda symbol: symbol.kind == "property")[:rows]
    page = replace(
        whole,
        summary=whole.summary if rows > 1 else first_sentence(whole.summary),
        outline=tuple(sorted(kept, key=lambda symbol: symbol.line)),
        imports=whole.imports[:rows],
        importers=whole.importers[:rows],
        children=whole.children[:rows],
    )

    def place(link: Link) -> str:
        return link.label if link.path is None else call.address(root, link.path) + "/" * link.is_folder

    lines = [call.address(root, page.path) or ".", *page.summary.splitlines()]
    lines += (
        f"{symbol.line}-{symbol.end_line}: {symbol.signature or symbol.name}" for symbol in page.outline
    )
    lines += (f"{place(child)}  {child.summary}".rstrip() for child in page.children)
    for heading, links in (("Imports", page.imports), ("Imported by", page.importers)):
        if links:
            lines.append(f"{heading}: {', '.join(dict.fromkeys(map(place, links)))}")
    lists = ("outline", "imports", "importers", "children")
    cut = [
        f"{name} {rows} of {len(getattr(whole, name))}" for name in lists if len(getattr(whole, name)) > rows
    ]
    lines += notes(f"Cut: {', '.join(cut)}. Ask for it alone, or raise max_chars." if cut else None)

    data = page_json(page)
    for row in data["outline"]:
        for repeated in ("path", "file", "name", "qualified_name"):
            del row[repeated]
    return Reply(
        lines,
        {"type": "page", **data, "truncated": bool(cut), **origin_json(page)},
        page.freshness.stale_warning,
    )


def _symbol(project: Project, symbols: Sequence[Symbol], budget: int, call: Call) -> Reply:
    best, *others = symbols
    options = UseOptions(kinds=("import", "call", "mention"))
    found = project.refs(best.symbol_id, limit=_USES, cancel=call.cancel, options=options)
    also_lines, also_data = other_definitions(call, found, others)

    def render(count: int) -> Reply:
        uses, truncated = found.references[:count], count < found.total
        doc = first_sentence(best.doc) if count < len(found.references) else best.doc
        lines = [call.address(project.root, best.symbol_id), f"{best.line}-{best.end_line}: {best.signature}"]
        lines += [*doc.splitlines(), "Uses:" if uses else "No uses.", *use_lines(project, uses, call)]
        lines += notes(f"Cut at {count} of {found.total}. find_references lists all." if truncated else None)
        data = {"type": "symbol", **symbol_json(best), "doc": doc, "uses": list(map(reference_json, uses))}
        data |= {"total": found.total, "truncated": truncated} | origin_json(found) | also_data
        return Reply(lines + also_lines, data, found.freshness.stale_warning)

    return fitted(render, len(found.references), budget)
