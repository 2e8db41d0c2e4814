"""Choosing the mode that runs. A mode imports what only it needs, since start-up time counts."""

import time
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from codexlens.engine.api.answers import Answer
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.limits import MAX_RESULTS, MAX_TYPED_CHARS
from codexlens.engine.api.vocabulary import COMMITS_MODE
from codexlens.engine.embedding.tokenizer import start_loading
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.names import QUALIFIER
from codexlens.engine.languages.words import split_identifier, whole_term
from codexlens.engine.search.names import NameSearch
from codexlens.engine.search.paths.typed import looks_like_path
from codexlens.engine.search.present.assembly import NO_VECTORS, Found, assemble
from codexlens.engine.search.present.hits import BestLine, Located, line_hit, name_list, page_hit, symbol_hit
from codexlens.engine.search.query.filters import FileTest
from codexlens.engine.search.query.highlighting import WordHighlight
from codexlens.engine.search.query.legs import LEGS_OF_MODE
from codexlens.engine.search.query.loosening import loosened
from codexlens.engine.search.query.request import Request
from codexlens.engine.store.rows import kind_mask

if TYPE_CHECKING:
    from codexlens.engine.search.paths.finder import PathFinder


def answer(snapshot: Snapshot, request: Request) -> Answer:
    started = time.perf_counter()
    result = _strict_answer(snapshot, request)
    if not result.results and (looser := loosened(request)):
        second = _strict_answer(snapshot, looser.request)
        if second.results:
            result = replace(second, warnings=(looser.warning, *second.warnings), loosened=True)
    return replace(result, timings={"search": (time.perf_counter() - started) * 1000})


def preload(snapshot: Snapshot, request: Request) -> None:
    """Load what a ranked search will need whatever its words are. Other modes need little."""
    is_path = request.mode == "auto" and not request.query.is_long and looks_like_path(request.query.text)
    mode = "hybrid" if request.mode == "auto" else request.mode
    if mode not in LEGS_OF_MODE or is_path or not request.query.text:
        return
    with_vectors = bool(request.weights.in_mode(mode).vector and snapshot.meta.model)
    if with_vectors:
        start_loading(snapshot.model)
    from codexlens.engine.search.pipeline import load_tables

    load_tables(snapshot, with_vectors=with_vectors)


def _strict_answer(snapshot: Snapshot, request: Request) -> Answer:
    if any(found.key == "changed" for found in request.query.filters):
        request = _narrowed_to_changes(snapshot, request)
    if request.mode == COMMITS_MODE:
        from codexlens.engine.search.history import search_commits

        return search_commits(snapshot, request)
    return assemble(snapshot, request, _find(snapshot, request))


def _narrowed_to_changes(snapshot: Snapshot, request: Request) -> Request:
    from codexlens.engine.search.history import narrowed_to_changes

    try:
        return narrowed_to_changes(snapshot, request)
    except CodexlensError:
        if not request.query.is_long:
            raise
        return request.narrowed(FileTest("nothing", lambda _: False))  # It is a word such as `changed:true`.


def _find(snapshot: Snapshot, request: Request) -> Found:
    mode, query = request.mode, request.query
    if request.files_only and request.page_type == "module_page":
        request = request._replace(limit=MAX_RESULTS)  # Only the files tell how many folders match.
    default = "hybrid" if snapshot.meta.model else "exact"
    if not query.text and not query.literals:
        hits, unlisted_files = _listing(snapshot, _filtered_by_quotes(snapshot, request))
        return Found(default if mode == "auto" else mode, hits, unlisted_files=unlisted_files)
    if mode == "regex":
        from codexlens.engine.search.regex.mode import regex_search

        return regex_search(snapshot, request)
    is_too_long = len(query.text) > MAX_TYPED_CHARS
    if (mode == "path" and is_too_long) or (mode == "symbol" and (is_too_long or request.is_pasted)):
        return Found(mode, [])  # No name or path is that long.
    if mode == "symbol":
        return _by_name(
            snapshot, _filtered_by_quotes(snapshot, request, query.literals if query.text else ())
        )
    may_be_path = mode == "auto" and not (query.literals or query.is_long or request.symbols_only)
    if may_be_path and (found := _by_path(snapshot, request)):
        return found
    from codexlens.engine.search.pasted.stage import led_by_pasted

    def search(rest: Request) -> Found:
        by_path = _by_path(snapshot, rest) if mode == "path" else None
        return by_path or _by_rank(snapshot, rest, default if mode == "auto" else mode)

    return led_by_pasted(snapshot, request, search)


def _filtered_by_quotes(snapshot: Snapshot, request: Request, required: tuple[str, ...] = ()) -> Request:
    """Quoted text is one more filter in the modes that do not search the files' text."""
    if not required and not request.query.excluded:
        return request
    from codexlens.engine.search.regex.lines import Literals

    literals = Literals(snapshot, list(required), list(request.query.excluded))
    return request.narrowed(FileTest(("quotes", required, request.query.excluded), literals.hold_in))


def _by_rank(snapshot: Snapshot, request: Request, mode: str) -> Found:
    legs = request.weights.in_mode(mode)
    lacks_vectors = legs.vector and not snapshot.meta.model
    if lacks_vectors:
        legs = legs._replace(vector=0)
        if not legs.fuzzy:
            mode, legs = "exact", legs._replace(exact=1)
    elif legs.vector:
        start_loading(snapshot.model)
    from codexlens.engine.search.pipeline import ranked_search

    found = ranked_search(snapshot, request, mode, legs)
    return found._replace(warnings=(NO_VECTORS, *found.warnings)) if lacks_vectors else found


def _by_name(snapshot: Snapshot, request: Request) -> Found:
    text = request.identifier or request.query.text or request.query.literals[0]
    search = NameSearch(snapshot, request)
    most = request.fetched(request.limit)
    matches = search.find(text, most) if request.query.text else search.exact(text, most)
    hits, unlisted_files = name_list(snapshot, matches, request)
    name = QUALIFIER.split(text)[-1]
    highlight = WordHighlight(frozenset([whole_term(name or text)]), tuple(split_identifier(name)))
    return Found("symbol", hits, (highlight,), unlisted_files=unlisted_files)


def _by_path(snapshot: Snapshot, request: Request) -> Found | None:
    """None if `auto` should not take the query for a path."""
    text = " ".join((request.query.text, *request.query.literals)).strip()
    if request.mode == "auto" and not looks_like_path(text):
        return None
    from codexlens.engine.search.paths.finder import PathHighlight

    request = _filtered_by_quotes(snapshot, request)
    files = snapshot.files
    finder = snapshot.cached(_path_finder)
    matches = finder.find(
        text,
        request.fetched(request.limit),
        (lambda path: request.allows(files[path])) if request.filtered else None,
    )
    if request.mode == "auto" and not any(match.literal for match in matches):
        return None
    hits = [
        line_hit(snapshot, files[match.path], match.line, match.column, match.score, "path")
        for match in matches[: request.limit]
    ]
    hits.sort(key=lambda hit: (-hit.score, hit.note is not None))  # Of namesakes, those that have the line.
    return Found("path", hits, (PathHighlight(text),), unlisted_files=len(matches) - len(hits))


def _path_finder(snapshot: Snapshot) -> "PathFinder":
    from codexlens.engine.search.paths.finder import PathFinder

    return PathFinder(list(snapshot.files))


def _listing(snapshot: Snapshot, request: Request) -> Located:
    """Filters alone list what they let through."""
    if not any(found.key != "repo" for found in request.query.filters):
        return Located([])
    files = filter(request.allows, snapshot.files.values())
    if not request.symbols_only and request.mode != "symbol":
        shown = islice(files, request.limit)
        pages = [page_hit(snapshot, file, BestLine(1), score=1.0, sources=("filter",)) for file in shown]
        return Located(pages, sum(1 for _ in files) if request.files_only else 0)
    mask = kind_mask(request.symbol_kinds)
    files = filter(lambda file: file.kinds & mask, files)
    by_file = (
        [row for row in snapshot.reader.symbols_of(file.id) if row.kind in request.symbol_kinds]
        for file in files
    )
    rows = (row for own in by_file for row in (own[:1] if request.files_only else own))
    symbols = [
        symbol_hit(snapshot, row, 1.0, ("filter",), {"filter": 1.0}) for row in islice(rows, request.limit)
    ]
    return Located(symbols, sum(1 for _ in files) if request.files_only else 0)
