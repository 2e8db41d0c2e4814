"""Choosing the line at which a ranked file opens."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.lookup.tables import Reals
from codexlens.engine.search.present.hits import BestLine
from codexlens.engine.search.query.analysis import Analysis
from codexlens.engine.search.rank.scoring import Ranking
from codexlens.engine.search.regex.lines import Narrowed
from codexlens.engine.search.retrieve.candidates import Candidates
from codexlens.engine.store.rows import PREAMBLE, SymbolRow

_BETTER_LINE = 0.35
"""A line inside a definition wins over its first line by holding this much more of the query."""

_MOST_LITERAL_LINES = 200
_OVERRULING = 100.0


class LinePicker(NamedTuple):
    """Finds the best chunk of a candidate file, and the best line in that."""

    snapshot: Snapshot
    analysis: Analysis
    candidates: Candidates
    ranking: Ranking

    def best_lines(self, places: list[int], defined: Mapping[int, SymbolRow]) -> list[BestLine]:
        """Where each of these candidates opens. `defined` has the definitions of the query, by file."""
        return [
            _at_definition(defined.get(self.candidates.files[place].id), best)
            for place, best in zip(places, self._by_score(places), strict=True)
        ]

    def _by_score(self, places: list[int]) -> list[BestLine]:
        chunks, scores, literals = self.candidates.chunks, self._chunk_scores(), self.analysis.literals
        if literals and literals.required:
            return [self._at_literal(literals.required[0], place, scores) for place in places]
        best = [int(chunks.first[place] + scores[chunks.of_file(place)].argmax()) for place in places]
        rows = chunks.definitions(self.snapshot, best)
        return [self._off_imports(chunk, self._in_chunk(chunk, rows.get(chunk))) for chunk in best]

    def _chunk_scores(self) -> Reals:
        chunks, fit, scores = self.candidates.chunks, self.ranking.fit, self.ranking.openings
        if self.analysis.request.identifier:
            # A name leads to its definition, else to a use of the whole of it.
            is_definition = (fit.name_fit > 0.99) & chunks.starts_definition()
            scores = scores + _OVERRULING * (fit.coverage + is_definition)
        # Imports and licence headers win only where the rest of the file has much less of the query.
        is_preamble = chunks.kind == PREAMBLE
        elsewhere = np.maximum.reduceat(fit.coverage * ~is_preamble, chunks.first)[chunks.file]
        return scores - np.where(is_preamble & (elsewhere >= 0.6 * fit.coverage), 3 * _OVERRULING, 0.0)

    def _in_chunk(self, chunk: int, row: SymbolRow | None) -> BestLine:
        start, end = self.candidates.chunks.span(chunk)
        worths = self.candidates.matches.line_worths(self.candidates.chunks, chunk)
        if row is not None and start <= row.line <= end:
            if self.analysis.request.identifier:
                worths[row.line] = worths.get(row.line, 0) + 1e-6
            else:
                # What the doc comment says is about the definition, so it leads there.
                about = [worth for line, worth in worths.items() if line <= max(row.line, row.doc_end)]
                worths[row.line] = max(about, default=0) + _BETTER_LINE
        return BestLine(min(worths, key=lambda line: (-worths[line], line), default=start), (start, end), row)

    def _off_imports(self, chunk: int, best: BestLine) -> BestLine:
        """A sentence is never about an import line, if anything else in the file has one of its words."""
        chunks = self.candidates.chunks
        if self.analysis.request.identifier or chunks.kind[chunk] != PREAMBLE:
            return best
        place = int(chunks.file[chunk])
        imports = self.snapshot.reader.imports(chunks.files[place].id)
        others = (chunks.file == place) & (chunks.kind != PREAMBLE) & (self.ranking.fit.coverage > 0)
        if not others.any() or not any(found.line <= best.line <= found.end_line for found in imports):
            return best
        other = int(np.where(others, self.ranking.openings, -np.inf).argmax())
        return self._in_chunk(other, chunks.definitions(self.snapshot, [other]).get(other))

    def _at_literal(self, literal: Narrowed, place: int, scores: Reals) -> BestLine:
        """Quoted text opens at itself, in the best chunk that holds it."""
        chunks = self.candidates.chunks
        matches = list(islice(literal.lines(chunks.files[place]), _MOST_LITERAL_LINES))
        if not matches:  # The file changed a moment ago, and the search will run again.
            return BestLine(1)
        own = chunks.of_file(place)
        owners = (
            own.start + chunks.start_line[own].searchsorted([match.line for match in matches], "right") - 1
        )
        best = int(scores[owners].argmax())
        chunk, match = int(owners[best]), matches[best]
        within = chunks.definitions(self.snapshot, [chunk]).get(chunk)
        return BestLine(match.line, chunks.span(chunk), within, match.column, match.text)


def _at_definition(row: SymbolRow | None, otherwise: BestLine) -> BestLine:
    if row is None:
        return otherwise
    best = otherwise if otherwise.line == row.line else BestLine(row.line)
    return best._replace(span=(row.start_line, row.end_line), within=row)
