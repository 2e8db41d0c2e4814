"""The definitions that answer a query by what they say, whatever they are named."""

from typing import NamedTuple

from codexlens.engine.api.answers import SymbolHit
from codexlens.engine.api.highlights import marked_spans
from codexlens.engine.api.vocabulary import CALLABLE_KINDS, LABEL_KINDS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.lookup.tables import Mask, is_kind, top_places
from codexlens.engine.search.present.hits import symbol_hit
from codexlens.engine.search.query.analysis import Analysis
from codexlens.engine.search.rank.scoring import Ranking, ScoredDefinition, best_definitions
from codexlens.engine.search.retrieve.candidates import Candidates
from codexlens.engine.store.rows import SymbolRow

_LIKE_NAME = 0.3
"""The share of an identifier that a definition's name must hold to be offered for it."""

_SEARCHED_CHUNKS = 5
"""How many of the best chunks are searched for short definitions, when there are too few others."""


class DefinitionPicker(NamedTuple):
    """Picks definitions from the chunks that `eligible` marks."""

    snapshot: Snapshot
    analysis: Analysis
    candidates: Candidates
    ranking: Ranking
    eligible: Mask

    def pick(self, limit: int, *, short_ones: bool) -> list[ScoredDefinition]:
        """The best definitions. With `short_ones`, one-line definitions may fill up."""
        scores, has_words = self.ranking.definitions, self.ranking.fit.text > 0
        best = best_definitions(self.snapshot, self.candidates, scores, self._wanted(has_words), limit)
        worded = [found for found in best if has_words[found.chunk]]
        if short_ones and len(worded) < limit:
            chunks = top_places(scores.values * self.eligible * has_words, _SEARCHED_CHUNKS).tolist()
            if short := [ScoredDefinition(chunk, row) for chunk in chunks for row in self._short(chunk)]:
                best = sorted(worded + short, key=lambda found: -scores.values[found.chunk])[:limit]
        return [found for found in best if self._holds_literals(found.row)]

    def hits(self, picked: list[ScoredDefinition], ceiling: float) -> list[SymbolHit]:
        """Their scores stay below `ceiling`."""
        scores = self.ranking.definitions
        return [
            symbol_hit(
                self.snapshot,
                row,
                score=float(scores.values[chunk]) * ceiling,
                sources=self.candidates.sources(self.candidates.chunks.file[chunk]),
                shares=scores.shares(chunk, ceiling),
            )
            for chunk, row in picked
        ]

    @property
    def _kinds(self) -> frozenset[str]:
        request = self.analysis.request
        return request.symbol_kinds if request.symbols_only else request.symbol_kinds - LABEL_KINDS

    def _wanted(self, has_words: Mask) -> Mask:
        """The chunks to pick from. For an identifier, only those with a like name."""
        wanted = self.eligible & is_kind(self.candidates.chunks.kind, self._kinds)
        if self.analysis.request.identifier and has_words.any():
            return wanted & (self.ranking.fit.name >= _LIKE_NAME)
        return wanted & has_words if self.analysis.similarity is None else wanted

    def _short(self, chunk: int) -> list[SymbolRow]:
        """The matching definitions that are too short to have a chunk, and so lie in this one. Best first."""
        chunks = self.candidates.chunks
        if is_kind(chunks.kind[[chunk]], CALLABLE_KINDS).any():
            return []
        worths, kinds = self.candidates.matches.line_worths(chunks, chunk), self._kinds
        rows = [
            row
            for position, row in enumerate(
                self.snapshot.reader.symbols_of(chunks.files[chunks.file[chunk]].id)
            )
            if row.line in worths
            and row.kind in kinds
            and position != chunks.definition[chunk]
            and (not self.analysis.request.identifier or marked_spans(self.analysis.highlights, row.name))
        ]
        return sorted(rows, key=lambda row: -worths[row.line])

    def _holds_literals(self, row: SymbolRow) -> bool:
        if self.analysis.literals is None:
            return True
        source = "\n".join(
            self.snapshot.lines(self.snapshot.by_id[row.file])[row.start_line - 1 : row.end_line]
        )
        return all(any(literal.pattern.lines(source)) for literal in self.analysis.literals.required)
