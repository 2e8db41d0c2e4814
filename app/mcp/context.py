"""Source, pages and passages, cut to sizes that suit a model's context."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from codexlens.app.envelope import Json, definition_json, page_json, references_json, symbol_json
from codexlens.engine import Lens, Project, find_definitions, find_path
from codexlens.engine.api.answers import Answer, PageHit, Symbol, SymbolHit
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.limits import MAX_SNIPPET_CHARS
from codexlens.engine.api.results import Result, ResultList

SOURCE_CHARS = 24_000
PASSAGE_CHARS = 1_600
SHORTEST_PASSAGE_CHARS = 200
LIST_ROWS = 100
USES = 20
OTHER_DEFINITIONS = 10


def symbol_source(target: str, projects: Sequence[Project], here: Path) -> Json:
    project, symbols = _definitions(target, projects, here)
    best, *others = symbols
    found = definition_json(best, project.sources([best])[0]) | _whereabouts(symbols, others)
    if len(found["source"]) > SOURCE_CHARS:
        source = found["source"][:SOURCE_CHARS].rsplit("\n", 1)[0]
        found |= {
            "source": source,
            "truncated": True,
            "source_end_line": best.start_line + source.count("\n"),
        }
    return found


def target_context(target: str, projects: Sequence[Project], here: Path) -> Json:
    """A file's or folder's page, or a symbol's signature and uses."""
    if found := find_path(target, projects, [here]):
        project, path = found
        described = project.page(path)
        page = page_json(described)
        fields_last = sorted(page["outline"], key=lambda row: row["kind"] == "property")
        outline = sorted(fields_last[:LIST_ROWS], key=lambda row: row["line"])
        for row in outline:
            for repeated in ("path", "file", "name", "qualified_name"):
                del row[repeated]
        cut = {key: rows[:LIST_ROWS] for key, rows in page.items() if isinstance(rows, list)}
        cut["outline"] = outline
        truncated = any(len(page[key]) > LIST_ROWS for key in cut)
        return {"type": "page", **page, **cut, "truncated": truncated, **_origin(described)}

    project, symbols = _definitions(target, projects, here)
    best, *others = symbols
    uses = project.refs(best.name, near=best.path, limit=USES + len(others) + 1)
    rows = [row for row in references_json(uses) if row["kind"] != "definition"]
    return {
        "type": "symbol",
        **symbol_json(best),
        "doc": best.doc,
        "uses": rows[:USES],
        "truncated": uses.truncated or len(rows) > USES,
        **_whereabouts(uses, others),
    }


def citations(answer: Answer, lens: Lens, budget: int) -> list[Json]:
    """The best passages that fit in `budget` characters, none of which repeats another's lines."""
    cited: list[Json] = []
    taken: set[tuple[Path, str, int]] = set()
    for hit in _alternating(answer):
        if budget < SHORTEST_PASSAGE_CHARS:
            break
        try:
            lines = lens.project_at(hit.root).document(hit.path).lines
        except CodexlensError:  # A folder, or a file that has just gone.
            continue
        span = hit.symbol if isinstance(hit, SymbolHit) else hit
        start, end = _around(lines, hit.line, span.start_line, span.end_line, min(budget, PASSAGE_CHARS))
        places = {(hit.root, hit.path, line) for line in range(start, end + 1)}
        if places & taken:
            continue
        taken |= places
        text = "\n".join(line[:MAX_SNIPPET_CHARS] for line in lines[start - 1 : end])[:budget]
        budget -= len(text)
        passage = {"path": hit.path, "start_line": start, "end_line": end, "symbol_id": span.symbol_id}
        cited.append(passage | {"text": text} | ({"repo": hit.repo} if hit.repo else {}))
    return cited


def _alternating(answer: Answer) -> Iterator[PageHit | SymbolHit]:
    """Take from the two groups in turn, as the budget would otherwise end within the first."""
    groups = (answer.pages, answer.symbols)
    symbols_first = bool(answer.results) and isinstance(answer.results[0], SymbolHit)
    for pair in zip_longest(*(groups[::-1] if symbols_first else groups)):
        yield from filter(None, pair)


def _around(lines: Sequence[str], line: int, first: int, last: int, room: int) -> tuple[int, int]:
    """Grow a passage from `line` within its bounds, three lines down for each one up, while it fits."""

    def size(number: int) -> int:
        return min(len(lines[number - 1]), MAX_SNIPPET_CHARS) + 1

    last = min(last, len(lines))
    start = end = min(line, last)
    room -= size(start) if lines else 0
    while start > first or end < last:
        upwards = start > first and (end == last or (line - start) * 3 < end - line)
        room -= size(start - 1 if upwards else end + 1)
        if room < 0:
            break
        start, end = (start - 1, end) if upwards else (start, end + 1)
    return start, end


def _definitions(target: str, projects: Sequence[Project], here: Path) -> tuple[Project, ResultList[Symbol]]:
    project, symbols = find_definitions(target, projects, [here])
    if not symbols:
        error = CodexlensError("not_found", f"Nothing matches '{target}'.")
        error.add_note("search_codebase gives paths and symbol_ids, and finds near names.")
        raise error
    return project, symbols


def _origin(result: Result) -> Json:
    """The root that paths start from, and a warning if what was just read there may be stale."""
    freshness = result.freshness
    stale = {"partial": True, "stale_warning": freshness.stale_warning} if freshness.stale_warning else {}
    return {"root": str(freshness.root), **stale}


def _whereabouts(result: Result, others: Sequence[Symbol]) -> Json:
    return {
        **_origin(result),
        "also_defined": [other.symbol_id for other in others[:OTHER_DEFINITIONS]],
    }
