"""The locate stage: which pages and symbols an answer shows, and the line at which each opens."""

from dataclasses import replace

import numpy as np

from codexlens.engine.api.answers import PageHit, SymbolHit
from codexlens.engine.api.limits import MAX_RESULTS
from codexlens.engine.api.vocabulary import TRAILING_KINDS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.lookup.tables import Mask
from codexlens.engine.search.lookup.vectors import CLOSE
from codexlens.engine.search.names import NameMatch
from codexlens.engine.search.present.best_line import LinePicker
from codexlens.engine.search.present.definition_picker import DefinitionPicker
from codexlens.engine.search.present.eligibility import eligible
from codexlens.engine.search.present.groups import first_of_each, symbol_room
from codexlens.engine.search.present.hits import Located, name_hits, page_hit
from codexlens.engine.search.present.named import named_definitions
from codexlens.engine.search.query.analysis import Analysis
from codexlens.engine.search.rank.scoring import Ranking
from codexlens.engine.search.retrieve.candidates import Candidates

_ALWAYS_SHOWN = 5
"""Past so many pages, one with none of the query's words has to be close to it in meaning."""


def locate(snapshot: Snapshot, analysis: Analysis, candidates: Candidates, ranking: Ranking) -> Located:
    """Both groups, in the order and the shares that the query's shape calls for."""
    request, limit = analysis.request, analysis.request.limit
    place_of = {file.id: place for place, file in enumerate(candidates.files)}
    file_scores = dict(zip(place_of, ranking.files.values.tolist(), strict=True))
    least_room = symbol_room(limit, limit, symbols_first=True)
    named = named_definitions(snapshot, analysis, file_scores, request.fetched(least_room))
    defining = [match for match in named if match.exact and request.identifier]
    shown = eligible(analysis, candidates, defined=bool(defining))
    order = [] if request.symbols_only else _page_order(analysis, candidates, ranking, shown.files)
    lines = LinePicker(snapshot, analysis, candidates, ranking)
    picker = DefinitionPicker(snapshot, analysis, candidates, ranking, shown.chunks)
    if request.files_only:
        return _file_list(lines, picker, order, named, defining)
    if request.page_type:
        return Located(
            _pages(lines, order if request.page_type == "module_page" else order[:limit], defining)
        )

    room = symbol_room(limit, len(order), symbols_first=True)
    may_name_more = len(named) == least_room and room > least_room
    if may_name_more:
        named = named_definitions(snapshot, analysis, file_scores, room)
    sources = {file_id: candidates.sources(place) for file_id, place in place_of.items()} if named else {}
    by_name = name_hits(snapshot, named, sources)
    symbols = [hit for hit in by_name if hit.symbol.kind not in TRAILING_KINDS]
    labels = [hit for hit in by_name if hit.symbol.kind in TRAILING_KINDS]
    symbols_first = bool(request.identifier or symbols)
    if not request.identifier and not analysis.issue:
        room = max(symbol_room(limit, len(order), symbols_first=False), len(symbols))
    if len(symbols) < room and request.query.text:
        ceiling = symbols[-1].score if symbols else 1.0
        answering = picker.pick(room, short_ones=analysis.legs.by_words and not defining)
        taken = {hit.symbol.symbol_id for hit in symbols}
        symbols += [hit for hit in picker.hits(answering, ceiling) if hit.symbol.symbol_id not in taken]
    # A key or a test's title takes one row from code at most, and its score follows its place.
    symbols = symbols[: max(room - 1, 1) if labels else room]
    lowest = symbols[-1].score if symbols else 1.0
    symbols = [*symbols, *(replace(hit, score=min(hit.score, lowest)) for hit in labels)][:room]
    pages = _pages(lines, order[: limit - len(symbols)], defining)
    return Located([*symbols, *pages] if symbols_first else [*pages, *symbols])


def _file_list(
    lines: LinePicker,
    picker: DefinitionPicker,
    order: list[int],
    named: list[NameMatch],
    defining: list[NameMatch],
) -> Located:
    """One row for each file: up to half by the names that they define, then the rest by their scores."""
    snapshot, request, candidates = lines.snapshot, lines.analysis.request, lines.candidates
    named = [] if request.page_type else first_of_each(named, key=lambda match: match.row.file)
    answering = picker.pick(MAX_RESULTS, short_ones=not defining) if request.symbols_only else []
    matching = {
        *(match.row.file for match in named),
        *(found.row.file for found in answering),
        *(candidates.files[place].id for place in order),
        *candidates.unscored,
    }
    limit, half = request.limit, symbol_room(request.limit, request.limit, symbols_first=True)
    rows: list[PageHit | SymbolHit] = [
        *name_hits(snapshot, named[:half]),
        *_pages(lines, order[:limit], defining),
        *name_hits(snapshot, named[half:limit]),
        *picker.hits(first_of_each(answering, key=lambda found: found.row.file)[:limit], ceiling=1.0),
    ]
    hits = first_of_each(rows, key=lambda hit: hit.path)
    return Located(hits, len(matching) - len(hits))


def _page_order(analysis: Analysis, candidates: Candidates, ranking: Ranking, shown: Mask) -> list[int]:
    """The places of the candidates that are worth a page, best first."""
    ranked = np.lexsort((candidates.slots, -ranking.files.values.round(9)))
    order: list[int] = ranked[shown[ranked]].tolist()
    has_words = candidates.fields @ analysis.terms.by_spelling > 0
    if analysis.similarity is None or analysis.literals or not has_words.any():
        return order
    earned = (has_words | (analysis.similarity.of_files[candidates.slots] >= CLOSE)).tolist()
    return [place for rank, place in enumerate(order) if rank < _ALWAYS_SHOWN or earned[place]]


def _pages(lines: LinePicker, places: list[int], defining: list[NameMatch]) -> list[PageHit]:
    """A file with one of the `defining` matches opens at the best of them."""
    snapshot, candidates, scores = lines.snapshot, lines.candidates, lines.ranking.files
    defined = {match.row.file: match.row for match in reversed(defining)}
    return [
        page_hit(
            snapshot,
            candidates.files[place],
            best,
            score=float(scores.values[place]),
            sources=candidates.sources(place),
            shares=scores.shares(place),
            highlights=lines.analysis.highlights,
        )
        for place, best in zip(places, lines.best_lines(places, defined), strict=True)
    ]
