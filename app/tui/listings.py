"""Turning what the engine answers into the rows of the two lists. This runs off the UI loop."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from codexlens.app.text import counted
from codexlens.app.tui.history import History
from codexlens.app.tui.state import Listing, Place, Request, Row, Section
from codexlens.engine import Project, parse_query
from codexlens.engine.api.answers import Answer, Marker, PageHit, Symbol, SymbolHit
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.views import Link
from codexlens.engine.api.vocabulary import TYPE_KINDS

RESULT_LIMIT = 60
LINE_LIMIT = 500
"""Regex matches and uses are lines, of which people want all, for a quickfix list say."""
RECENT_SEARCHES = 3
MODULES = 9
RECENT_FILES = 8
MAIN_KINDS = TYPE_KINDS | {"function"}
PAGE_TAGS = {"doc_page": "doc", "decision": "decision", "module_page": "module"}


def name_marker(name: str) -> Marker:
    """Marks a name where it stands whole."""
    pattern = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    return lambda text: [match.span() for match in pattern.finditer(text)]


def of_answer(answer: Answer, request: Request) -> Listing:
    pages = tuple(_page_row(hit, request) for hit in answer.pages)
    symbols = tuple(_symbol_row(hit.root, hit.symbol, _repo(hit, request)) for hit in answer.symbols)
    why = "" if answer.results else _explain_nothing(answer, request)
    in_symbols = request.mode == "symbol"
    counts = {"line" if answer.mode == "regex" else "page": len(pages), "symbol": len(symbols)}
    found = ", ".join(counted(number, noun) for noun, number in counts.items() if number) or "No results"
    return Listing(
        pages=Section("Pages", pages, why or "No pages match.", answer.truncated, answer.mode == "path"),
        symbols=Section("Symbols", symbols, why if in_symbols else "No symbols match."),
        lead="symbols" if answer.results and isinstance(answer.results[0], SymbolHit) else "pages",
        marker=answer.marker,
        mode=answer.mode,
        summary=f"{found} · {counted(answer.files, 'file')} in {answer.timings['total']:.1f} ms",
        note=answer.note or "",
        warnings=answer.warnings,
        stale_warning=answer.freshness.stale_warning,
    )


def of_related(project: Project, origin: Place) -> Listing:
    answer = project.related(origin.path, origin.line, RESULT_LIMIT // 3)
    listing = of_answer(answer, Request())
    pages = listing.pages._replace(title="Related code", empty="No other code is like this.")
    return replace(listing, pages=pages, symbols=listing.symbols._replace(empty=""), mode=None)


def of_uses(project: Project, name: str, origin: Place) -> Listing:
    """Every line that holds a name; and as symbols, its definitions and those that use it."""
    found = project.refs(name, origin.path, LINE_LIMIT)
    rows = tuple(
        Row(
            Place(project.root, use.path, use.line),
            title=use.enclosing.name if use.enclosing else "",
            detail=use.snippet,
            tag=use.kind,
            column=use.column,
        )
        for use in found.references
    )
    around = dict.fromkeys(use.enclosing for use in found.references if use.enclosing)
    kinds = Counter(use.kind for use in found.references)
    return Listing(
        pages=Section(f"Uses of {name}", rows, f"Nothing mentions {name}.", found.truncated),
        symbols=Section("Symbols around them", tuple(_symbol_row(project.root, each) for each in around)),
        marker=name_marker(name),
        summary=", ".join(counted(number, kind) for kind, number in kinds.items()),
    )


def of_overview(project: Project) -> Listing:
    """Where to start, for an empty query."""
    root, overview = project.root, project.overview()
    if not overview.modules and not project.status().files:
        raise CodexlensError("no_index", "The index holds no files.")
    searches = [
        Row(
            Place(root, entry.path, entry.line),
            title=entry.query,
            detail=f"{entry.path}:{entry.line}",
            group="searched",
            search=Request(*entry[:2]),
        )
        for entry in History(root).entries()[:RECENT_SEARCHES]
    ]
    modules = _link_rows(root, overview.modules, "modules")
    changed = _link_rows(root, overview.recent[:RECENT_FILES], "changed")
    symbols = _main_symbols(project, [row.place.path for row in modules if not row.place.folder])
    places = [_described(row, symbols) for row in (*modules[:MODULES], *changed)]
    return Listing(
        pages=Section("Pages", (*searches, *places), "Type to search.", brief=True, summarised=True),
        symbols=Section("Symbols", tuple(_symbol_row(root, each) for each in symbols[:RESULT_LIMIT])),
        summary="Type a name, a path or a question",
    )


def of_nothing(why: str) -> Listing:
    return Listing(pages=Section("Pages", empty=why))


def _repo(hit: PageHit | SymbolHit, request: Request) -> str:
    """The hit's repo, unless that is the one chosen anyway."""
    return hit.repo if hit.repo and hit.repo != request.repo else ""


def _page_row(hit: PageHit, request: Request) -> Row:
    return Row(
        Place(hit.root, hit.path, hit.line, folder=hit.page_type == "module_page"),
        title=hit.title.partition(" › ")[2],
        detail=hit.snippet,
        group=_repo(hit, request),
        tag=PAGE_TAGS.get(hit.page_type, ""),
        column=hit.column,
    )


def _symbol_row(root: Path, symbol: Symbol, repo: str = "") -> Row:
    return Row(Place(root, symbol.path, symbol.line), symbol.name, symbol.signature, repo, symbol=symbol)


def _link_rows(root: Path, links: tuple[Link, ...], group: str) -> list[Row]:
    return [
        Row(Place(root, link.path, link.line, link.is_folder), detail=link.summary, group=group)
        for link in links
        if link.path is not None
    ]


def _main_symbols(project: Project, paths: list[str]) -> list[Symbol]:
    """The public types and functions of some files, those with the most code first."""
    symbols: list[Symbol] = []
    for path in paths:
        with suppress(CodexlensError):  # The file may have gone since it was indexed.
            symbols += project.document(path).symbols
    lines: Counter[str] = Counter()
    for symbol in symbols:  # Methods count towards their type, as Go and Rust define them outside it.
        for owner in (symbol.symbol_id, symbol.symbol_id.rpartition("::")[0]):
            lines[owner] += symbol.end_line - symbol.line + 1
    public = (each for each in symbols if each.kind in MAIN_KINDS and not each.name.startswith("_"))
    return sorted(public, key=lambda symbol: -lines[symbol.symbol_id])


def _described(row: Row, symbols: list[Symbol]) -> Row:
    """A file that says nothing about itself is described by what it defines."""
    names = (symbol.name for symbol in symbols if symbol.path == row.place.path)
    return row._replace(detail=row.detail or ", ".join(names))


def _explain_nothing(answer: Answer, request: Request) -> str:
    query = parse_query(request.query, regex=request.mode == "regex")
    filters = " ".join(request.query[each.start : each.end] for each in query.filters)
    tips = [
        (filters, f"Try it without {filters}"),
        (query.literals, "Quoted text has to occur as it is: try it unquoted."),
        (request.mode != "auto", f"This is {request.mode} mode: auto also tries typos and meaning."),
        (request.mode == "auto" and not filters, "Try fewer words, or regex mode for punctuation."),
        (answer.freshness.stale_warning, "The index is not complete yet."),
        (answer.grep_hint, f"Outside the index: {answer.grep_hint}"),
    ]
    what = "symbols" if request.mode == "symbol" else "results"
    headline = f"No {what} matching '{request.query.strip()}'"
    return "\n".join([headline, *(tip for applies, tip in tips if applies)])
