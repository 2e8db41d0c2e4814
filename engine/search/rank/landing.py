"""Choosing the line at which a ranked file opens."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np

from codexlens.engine.search.rank.candidates import Candidates
from codexlens.engine.search.rank.scores import Ranking
from codexlens.engine.search.regex.lines import Narrowed
from codexlens.engine.search.retrieve.tables import Reals
from codexlens.engine.store.rows import PREAMBLE, SymbolRow

_BETTER_LINE = 0.35
"""A line inside a definition wins over its first line by holding this much more of the query."""

_MOST_LITERAL_LINES = 200
_OVERRULING = 100.0


class Landing(NamedTuple):
    """A line, the lines of its chunk and the definition around it. `match` is a literal's column and line."""

    line: int
    span: tuple[int, int]
    within: SymbolRow | None
    match: tuple[int, str] | None = None


def landings(
    found: Candidates, ranking: Ranking, places: list[int], defined: Mapping[int, SymbolRow]
) -> list[Landing]:
    """Where each of these candidates opens. `defined` has, by file, the definition that the query names."""
    return [
        _at_definition(defined.get(found.files[place].id), landing)
        for place, landing in zip(places, _by_score(found, ranking, places), strict=True)
    ]


def _at_definition(row: SymbolRow | None, otherwise: Landing) -> Landing:
    if row is None:
        return otherwise
    match = otherwise.match if otherwise.line == row.line else None
    return Landing(row.line, (row.start_line, row.end_line), row, match)


def _by_score(found: Candidates, ranking: Ranking, places: list[int]) -> list[Landing]:
    scores = _chunk_scores(found, ranking)
    bounds = [*found.passages.first.tolist(), len(scores)]
    if found.literals and found.literals.required:
        literal = found.literals.required[0]
        return [
            _at_literal(found, literal, place, scores[bounds[place] : bounds[place + 1]]) for place in places
        ]
    chunks = [bounds[place] + int(scores[bounds[place] : bounds[place + 1]].argmax()) for place in places]
    rows = found.definitions(chunks)
    return [_off_imports(found, ranking, chunk, _in_chunk(found, chunk, rows.get(chunk))) for chunk in chunks]


def _off_imports(found: Candidates, ranking: Ranking, chunk: int, landing: Landing) -> Landing:
    """A sentence is never about an import line, if anything else in the file has one of its words."""
    passages = found.passages
    place = int(passages.file[chunk])
    if (
        found.request.identifier
        or passages.kind[chunk] != PREAMBLE
        or not found.imports_at(place, landing.line)
    ):
        return landing
    others = (passages.file == place) & (passages.kind != PREAMBLE) & (ranking.chunk_signals["coverage"] > 0)
    if not others.any():
        return landing
    other = int(np.where(others, ranking.landing, -np.inf).argmax())
    return _in_chunk(found, other, found.definitions([other]).get(other))


def _chunk_scores(found: Candidates, ranking: Ranking) -> Reals:
    passages, signals = found.passages, ranking.chunk_signals
    scores = ranking.landing
    coverage = signals["coverage"]
    if found.request.identifier:
        # A name leads to its definition, else to a use of the whole of it.
        opens = np.ones(len(passages), bool)
        opens[1:] = passages.definition[1:] != passages.definition[:-1]
        scores = scores + _OVERRULING * (coverage + (signals["name_fit"] > 0.99) * opens)
    # Imports and licence headers win only where the rest of the file has much less of the query.
    is_preamble = passages.kind == PREAMBLE
    elsewhere = np.maximum.reduceat(coverage * ~is_preamble, passages.first)[passages.file]
    return scores - np.where(is_preamble & (elsewhere >= 0.6 * coverage), 3 * _OVERRULING, 0.0)


def _in_chunk(found: Candidates, chunk: int, row: SymbolRow | None) -> Landing:
    start = int(found.passages.start_line[chunk])
    end, worth = found.passages.lines(chunk)
    if row is not None and start <= row.line <= end:
        if found.request.identifier:
            worth[row.line] = worth.get(row.line, 0) + 1e-6
        else:
            # What the doc comment says is about the definition, so it leads there.
            about = [value for line, value in worth.items() if line <= max(row.line, row.doc_end)]
            worth[row.line] = max(about, default=0) + _BETTER_LINE
    return Landing(min(worth, key=lambda line: (-worth[line], line), default=start), (start, end), row)


def _at_literal(found: Candidates, literal: Narrowed, place: int, scores: Reals) -> Landing:
    """Quoted text lands on itself, in the best chunk that holds it."""
    passages = found.passages
    matches = list(islice(literal.lines(found.files[place]), _MOST_LITERAL_LINES))
    if not matches:  # The file changed a moment ago, and the search will run again.
        return Landing(1, (1, 1), None)
    first = int(passages.first[place])
    starts = passages.start_line[first : first + len(scores)]
    owners = starts.searchsorted([match.line for match in matches], "right") - 1
    best = int(scores[owners].argmax())
    chunk, match = first + int(owners[best]), matches[best]
    span = int(passages.start_line[chunk]), passages.lines(chunk)[0]
    return Landing(match.line, span, found.definitions([chunk]).get(chunk), (match.column, match.text))
