"""Choosing the mode that runs, and arranging its pages and symbols into an answer."""

import shlex
import time
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from codexlens.engine.api.answers import Answer, PageHit, SymbolHit
from codexlens.engine.api.highlights import Highlight
from codexlens.engine.embedding.models import NO_CHOICE
from codexlens.engine.embedding.tokenizer import start_loading
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.words import split_identifier, whole_term
from codexlens.engine.search.names import NameSearch
from codexlens.engine.search.present.highlighting import WordHighlight
from codexlens.engine.search.present.hits import name_hits, page_hit, symbol_hit
from codexlens.engine.search.query.request import QUALIFIER, Request
from codexlens.engine.source.tree import explain_empty

if TYPE_CHECKING:
    from codexlens.engine.search.paths.finder import PathFinder

NO_VECTORS = (
    "No embedder configured for this repo. Showing full-text results instead. "
    f"To add embeddings, run: codexlens reindex --embedding-model {NO_CHOICE}"
)

_LEGS_OF = {
    "hybrid": (1, 1, 1),
    "exact": (1, 0, 0),
    "fuzzy": (0, 1, 0),
    "vector": (1, 0, 1),
    "pure-vector": (0, 0, 1),
}


class Found(NamedTuple):
    """What one mode found."""

    mode: str
    hits: Sequence[PageHit | SymbolHit]
    highlights: tuple[Highlight, ...] = ()
    warnings: tuple[str, ...] = ()
    truncated: bool = False
    semantic: bool = False


def answer(snapshot: Snapshot, request: Request) -> Answer:
    started = time.perf_counter()
    found = _find(snapshot, request)
    hits = _one_per_file(found.hits) if request.files_only else found.hits
    if request.page_type == "module_page":
        from codexlens.engine.search.present.module_pages import folder_hits

        hits = folder_hits(snapshot, hits)
    hits = tuple(hits[: request.limit])
    exact_match = note = None
    if request.identifier and found.mode not in ("path", "regex"):
        exact_match = any(isinstance(hit, SymbolHit) and hit.exact for hit in found.hits) or (
            found.mode != "symbol" and bool(NameSearch(snapshot, request).exact(request.identifier, 1))
        )
        if not exact_match:
            note = f"No symbol is named exactly '{request.identifier}'." + " These are near names." * bool(
                hits
            )
    return Answer(
        query=request.raw,
        mode=found.mode,
        results=hits,
        freshness=snapshot.freshness,
        highlights=found.highlights,
        exact_match=exact_match,
        note=note,
        grep_hint=None if hits else _grep_hint(snapshot, request),
        warnings=found.warnings
        if snapshot.files or not snapshot.meta.complete
        else (explain_empty(snapshot.root),),
        truncated=found.truncated,
        files=len(snapshot.files),
        directories=snapshot.generation.directories,
        model=snapshot.meta.model,
        semantic=found.semantic,
        timings={"search": (time.perf_counter() - started) * 1000},
    )


def _find(snapshot: Snapshot, request: Request) -> Found:
    mode, query = request.mode, request.query
    default = "hybrid" if snapshot.meta.model else "exact"
    if not query.text and not query.literals:
        _filter_by_quotes(snapshot, request, ())
        return Found(default if mode == "auto" else mode, _listing(snapshot, request))
    if mode == "regex":
        return _by_regex(snapshot, request)
    if mode == "symbol":
        _filter_by_quotes(snapshot, request, query.literals if query.text else ())
        return _by_name(snapshot, request)
    may_be_path = mode == "path" or (mode == "auto" and not query.literals and not request.symbols_only)
    if may_be_path and (found := _by_path(snapshot, request)):
        return found
    return _by_rank(snapshot, request, default if mode == "auto" else mode)


def _filter_by_quotes(snapshot: Snapshot, request: Request, required: tuple[str, ...]) -> None:
    """Quoted text is one more filter in the modes that do not search the files' text."""
    if required or request.query.excluded:
        from codexlens.engine.search.regex.lines import Literals

        literals = Literals(snapshot, list(required), list(request.query.excluded))
        request.narrow((required, request.query.excluded), literals.hold_in)


def _by_rank(snapshot: Snapshot, request: Request, mode: str) -> Found:
    exact, fuzzy, vector = (weight * on for weight, on in zip(request.weights, _LEGS_OF[mode], strict=True))
    if not exact + fuzzy + vector:
        exact, fuzzy, vector = _LEGS_OF[mode]
    warnings: tuple[str, ...] = ()
    if vector and not snapshot.meta.model:
        warnings, vector = (NO_VECTORS,), 0
        if not fuzzy:
            mode, exact = "exact", 1
    if vector:
        start_loading(snapshot.model)
    from codexlens.engine.search.rank.ranked import RankedSearch

    search = RankedSearch(snapshot, request, (exact, fuzzy, vector))
    return Found(mode, search.hits(), search.highlights, warnings, semantic=bool(vector))


def _by_name(snapshot: Snapshot, request: Request) -> Found:
    text = request.identifier or request.query.text or request.query.literals[0]
    search = NameSearch(snapshot, request)
    most = request.limit * (10 if request.files_only else 1)
    matches = search.find(text, most) if request.query.text else search.exact(text, most)
    name = QUALIFIER.split(text)[-1]
    return Found(
        "symbol",
        name_hits(snapshot, matches),
        (WordHighlight(frozenset([whole_term(name or text)]), tuple(split_identifier(name))),),
    )


def _by_path(snapshot: Snapshot, request: Request) -> Found | None:
    """None if `auto` should not take the query for a path."""
    from codexlens.engine.search.paths.finder import PathHighlight, looks_like_path

    text = " ".join((request.query.text, *request.query.literals)).strip()
    if request.mode == "auto" and not looks_like_path(text):
        return None
    _filter_by_quotes(snapshot, request, ())
    files = snapshot.files
    finder = snapshot.cached(_path_finder)
    matches = finder.find(
        text, request.limit, (lambda path: request.allows(files[path])) if request.filtered else None
    )
    if request.mode == "auto" and not any(match.literal for match in matches):
        return None
    hits = [
        page_hit(snapshot, files[match.path], match.line or 1, score=match.score, sources=("path",))
        for match in matches
    ]
    return Found("path", hits, (PathHighlight(text),))


def _path_finder(snapshot: Snapshot) -> "PathFinder":
    from codexlens.engine.search.paths.finder import PathFinder

    return PathFinder(list(snapshot.files))


def _by_regex(snapshot: Snapshot, request: Request) -> Found:
    from codexlens.engine.search.regex.lines import matching_lines
    from codexlens.engine.search.regex.pattern import Pattern

    pattern = Pattern(request.query.text)
    matches = list(islice(matching_lines(snapshot, request, pattern), request.limit + 1))
    hits = [
        page_hit(snapshot, file, match.line, score=1.0, sources=("regex",), match=(match.column, match.text))
        for file, match in matches[: request.limit]
    ]
    return Found("regex", hits, (pattern.highlight,), truncated=len(matches) > request.limit)


def _listing(snapshot: Snapshot, request: Request) -> Sequence[PageHit | SymbolHit]:
    """Filters alone list what they let through."""
    if not any(found.key != "repo" for found in request.query.filters):
        return []
    files = filter(request.allows, snapshot.files.values())
    if request.symbols_only or request.mode == "symbol":
        rows = (
            row
            for file in files
            for row in snapshot.reader.symbols_of(file.id)
            if row.kind in request.symbol_kinds
        )
        return [
            symbol_hit(snapshot, row, 1.0, ("filter",), {"filter": 1.0})
            for row in islice(rows, request.limit)
        ]
    return [
        page_hit(snapshot, file, 1, score=1.0, sources=("filter",)) for file in islice(files, request.limit)
    ]


def _one_per_file(hits: Sequence[PageHit | SymbolHit]) -> list[PageHit | SymbolHit]:
    first: dict[str, PageHit | SymbolHit] = {}
    for hit in hits:
        first.setdefault(hit.path, hit)
    return list(first.values())


def _grep_hint(snapshot: Snapshot, request: Request) -> str:
    text = request.query.literals[0] if request.query.literals else request.query.text
    how = ["--smart-case"] if request.mode == "regex" else ["--ignore-case", "--fixed-strings"]
    search = [*how, "--", text.replace("\0", "")] if text else ["--files", "--"]
    return shlex.join(["rg", *search, str(snapshot.root / request.scope)])
