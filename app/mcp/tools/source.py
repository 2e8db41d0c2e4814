"""`get_symbol`."""

import re
from collections.abc import Sequence
from typing import Annotated

from codexlens.app.envelope import Json, definition_json
from codexlens.app.mcp.arguments import DEFAULT_BUDGET, Arguments, Budget, Repo, described
from codexlens.app.mcp.call import Call, unescaped
from codexlens.app.mcp.passages import Extent, passage
from codexlens.app.mcp.replies import Reply, fitted, notes, origin_json
from codexlens.engine import (
    CodexlensError,
    Document,
    Location,
    Project,
    ResultList,
    Symbol,
    UsageError,
    find_definitions,
    find_path,
    first_sentence,
)
from codexlens.engine.api.results import Result

_OTHER_DEFINITIONS = 10
_LINES_AROUND = 20
_NUMBER = "[0-9]{1,9}"
_LINES = re.compile(
    rf"(?P<path>.+?):(?P<first>{_NUMBER})(?::(?P<start>{_NUMBER}))?(?:-(?P<last>{_NUMBER})(?::(?P<end>{_NUMBER}))?)?",
    re.DOTALL,
)


class SourceArguments(Arguments):
    """Read one definition, or some lines, without reading a whole file."""

    symbol_id: Annotated[
        str,
        described(
            "Such as src/app.py::App::run; a name; PATH:LINE for the definition around it; "
            "PATH:LINE:COLUMN for what is named there; or PATH:FIRST-LAST"
        ),
    ]
    repo: Repo = ""
    max_chars: Budget = DEFAULT_BUDGET


def get_symbol(arguments: SourceArguments, call: Call) -> Reply:
    target, budget = unescaped(arguments.symbol_id), arguments.max_chars
    projects = call.projects(arguments.repo, target)
    place = _LINES.fullmatch(target)
    found = find_path(place["path"] if place else target, projects, call.here)
    if found is None or not (place or (found[0].root / found[1]).is_file()):
        project, symbols = named_definitions(target, projects, call)
        return _source(call, project.document(symbols[0].path), symbols, None, budget)

    project, path = found
    document = project.document(path)
    line_count = len(document.lines)
    if place is None:
        return _source(call, document, (), Extent(1, line_count), budget)
    first, start, last, end = (int(number or 0) for number in place.group("first", "start", "last", "end"))
    if not 1 <= first <= line_count or (place["last"] and last < first):
        raise UsageError("bad_value", f"{path} has lines 1 to {line_count}, so there is no {target}.")
    if last:
        return _source(call, document, (), Extent(first, min(last, line_count), start, end), budget)
    if start:
        return _named_at(call, project, Location(project.root, path, first, start), budget)
    around = Extent(max(first - _LINES_AROUND, 1), min(first + _LINES_AROUND, line_count))
    return _source(call, document, document.enclosing(first)[-1:], around, budget)


def _named_at(call: Call, project: Project, place: Location, budget: int) -> Reply:
    """The definition of the name at a place. A library's source lies outside the roots, and is not read."""
    jump = project.definition(place, call.cancel, libraries=False)
    if not jump.results:
        why = f"belongs to {jump.library}" if jump.library else "has no definition that could be found"
        raise CodexlensError("not_found", f"'{jump.name}' {why}." if jump.name else "There is no name there.")
    best = jump.results[0]
    document = project.document(best.path)
    symbols = [symbol for symbol in document.symbols if symbol.symbol_id == best.symbol_id]
    reply = _source(call, document, symbols, Extent(best.line, best.line), budget)
    guess = notes(
        f"A guess, among {len(jump.results)} of that name." if jump.resolution == "likely" else None
    )
    return reply._replace(lines=guess + reply.lines, data=reply.data | {"resolution": jump.resolution})


def named_definitions(
    target: str, projects: Sequence[Project], call: Call
) -> tuple[Project, ResultList[Symbol]]:
    project, symbols = find_definitions(target, projects, call.here)
    if not symbols:
        error = CodexlensError("not_found", f"Nothing matches '{target}'.")
        error.add_note("search_codebase gives paths and symbol_ids, and finds near names.")
        raise error
    return project, symbols


def other_definitions(call: Call, result: Result, others: Sequence[Symbol]) -> tuple[list[str], Json]:
    """The namesakes of the definition that was chosen, as a note and as data."""
    ids = [other.symbol_id for other in others[:_OTHER_DEFINITIONS]]
    listed = ", ".join(call.address(result.freshness.root, symbol_id) for symbol_id in ids)
    more = " and more" if len(others) > len(ids) else ""
    return notes(listed and f"Also defined as {listed}{more}"), {"also_defined": ids}


def _source(
    call: Call, document: Document, symbols: Sequence[Symbol], lines: Extent | None, budget: int
) -> Reply:
    """The first of `symbols`, or without any the `lines`."""
    root = document.freshness.root
    path = call.address(root, document.path)
    wanted = Extent.of(symbols[0]) if symbols or lines is None else lines
    also_lines, also_data = other_definitions(call, document, symbols[1:])

    def render(room: int) -> Reply:
        part = passage(document.lines, wanted, room)
        if symbols:
            heading, data = call.address(root, symbols[0].symbol_id), definition_json(symbols[0], part.text)
        else:
            bounds = {"start_line": wanted.first, "end_line": wanted.last}
            heading, data = path, {"path": document.path, **bounds, "source": part.text}
        if symbols and part.left_out:
            data["doc"] = first_sentence(symbols[0].doc)  # The room goes to the source, which has all of it.
        if part.left_out:
            data |= {"truncated": True, "source_end_line": part.shown.last, "rest": part.rest(path)}
        text = [heading, *part.numbered(path), *also_lines]
        return Reply(text, data | origin_json(document) | also_data, document.freshness.stale_warning)

    return fitted(render, budget, budget)
