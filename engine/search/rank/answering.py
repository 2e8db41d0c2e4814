"""The definitions that answer a query by what they say, whatever they are named."""

from collections.abc import Sequence

from codexlens.engine.api.answers import SymbolHit
from codexlens.engine.api.highlights import Highlight, marked_spans
from codexlens.engine.api.vocabulary import CALLABLE_KINDS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.present.hits import symbol_hit
from codexlens.engine.search.rank.candidates import Candidates
from codexlens.engine.search.rank.scores import Ranking
from codexlens.engine.search.retrieve.tables import Mask, best_slots, is_kind
from codexlens.engine.store.rows import SymbolRow

_LIKE_NAME = 0.3
"""The share of an identifier that a definition's name must hold to be offered for it."""

_SEARCHED_CHUNKS = 5
"""How many of the best chunks are searched for short definitions, when there are too few others."""


class Answering:
    """Picks definitions from the chunks that `eligible` marks."""

    def __init__(
        self,
        snapshot: Snapshot,
        found: Candidates,
        ranking: Ranking,
        eligible: Mask,
        highlights: Sequence[Highlight],
    ) -> None:
        self._snapshot = snapshot
        self._found = found
        self._ranking = ranking
        self._eligible = eligible
        self._highlights = highlights
        request = found.request
        self._kinds = request.symbol_kinds - (set() if request.symbols_only else {"heading"})

    def hits(self, limit: int, ceiling: float, *, short_ones: bool) -> list[SymbolHit]:
        """Their scores stay below `ceiling`. With `short_ones`, one-line definitions may fill up."""
        found, scores = self._found, self._ranking.definitions
        has_words = self._ranking.chunk_signals["text"] > 0
        rows = self._best(limit, has_words)
        worded = [(chunk, row) for chunk, row in rows if has_words[chunk]]
        if short_ones and len(worded) < limit:
            chunks = best_slots(scores.values * self._eligible * has_words, _SEARCHED_CHUNKS).tolist()
            if short := [(chunk, row) for chunk in chunks for row in self._short(chunk)]:
                rows = sorted(worded + short, key=lambda pair: -scores.values[pair[0]])[:limit]
        return [
            symbol_hit(
                self._snapshot,
                row,
                score=float(scores.values[chunk]) * ceiling,
                sources=found.sources[found.passages.file[chunk]],
                shares=scores.shares(chunk, ceiling),
            )
            for chunk, row in rows
            if self._holds_literals(row)
        ]

    def _best(self, limit: int, has_words: Mask) -> list[tuple[int, SymbolRow]]:
        """Each definition with its best chunk. For an identifier, only those with a like name."""
        found, passages = self._found, self._found.passages
        wanted = self._eligible & is_kind(passages.kind, self._kinds)
        if found.request.identifier and has_words.any():
            wanted &= self._ranking.chunk_signals["name"] >= _LIKE_NAME
        elif found.closeness is None:
            wanted &= has_words
        best: dict[tuple[int, int], int] = {}
        for chunk in best_slots(self._ranking.definitions.values * wanted, 3 * limit).tolist():
            best.setdefault((passages.file[chunk], passages.definition[chunk]), chunk)
        return list(found.definitions(list(best.values())[:limit]).items())

    def _short(self, chunk: int) -> list[SymbolRow]:
        """The matching definitions that are too short to have a chunk, and so lie in this one. Best first."""
        found, passages = self._found, self._found.passages
        if is_kind(passages.kind[[chunk]], CALLABLE_KINDS).any():
            return []
        _, worth = passages.lines(chunk)
        rows = [
            row
            for place, row in enumerate(
                self._snapshot.reader.symbols_of(found.files[passages.file[chunk]].id)
            )
            if row.line in worth
            and row.kind in self._kinds
            and place != passages.definition[chunk]
            and (not found.request.identifier or marked_spans(self._highlights, row.name))
        ]
        return sorted(rows, key=lambda row: -worth[row.line])

    def _holds_literals(self, row: SymbolRow) -> bool:
        if self._found.literals is None:
            return True
        source = "\n".join(
            self._snapshot.lines(self._snapshot.by_id[row.file])[row.start_line - 1 : row.end_line]
        )
        return all(any(literal.pattern.lines(source)) for literal in self._found.literals.required)
