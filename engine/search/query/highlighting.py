"""Finding what a query matched in a piece of text, so that a front end can mark it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from codexlens.engine.api.highlights import Highlight, Span, marked_spans
from codexlens.engine.languages.accents import spans_ignoring_accents, unaccented
from codexlens.engine.languages.words import MAX_WORD_CHARS, WORD, split_identifier, stem, whole_term

_SHORTEST_INSIDE = 4
_STEP = 1000
_MOST_SCANNED = 1_000_000


@dataclass(frozen=True)
class WordHighlight:
    """The words, and parts of names, that have one of the index `terms` or hold what was `typed`."""

    terms: frozenset[str]
    typed: tuple[str, ...]

    def spans(self, text: str) -> Iterator[Span]:
        return spans_ignoring_accents(text, self._plain_spans)

    @cached_property
    def _plain_typed(self) -> tuple[str, ...]:
        return tuple(map(unaccented, self.typed))

    def _plain_spans(self, text: str) -> Iterator[Span]:
        may_match = self._sieve.search
        for word in WORD.finditer(text) if may_match(text) else ():
            if may_match(word[0]):
                yield from (
                    (word.start() + start, word.start() + end) for start, end in self._in_word(word[0])
                )

    @cached_property
    def _sieve(self) -> re.Pattern[str]:
        """A stem differs from its word only at the end, so `re` can skip the words that cannot match."""
        starts = sorted({term[: max(len(term) - 2, 2)] for term in self.terms} | set(self._plain_typed))
        choices = "|".join("_*".join(map(re.escape, start)) for start in starts if start)
        return re.compile(choices or "(?!)", re.IGNORECASE)

    def _in_word(self, word: str) -> Iterator[Span]:
        if whole_term(word) in self.terms:
            yield 0, len(word)
            return
        lowered, at = word.lower(), 0
        for part in split_identifier(word):
            at = max(lowered.find(part, at), at)
            if stem(part) in self.terms:
                yield at, at + len(part)
            for piece in filter(None, self._plain_typed):
                inside = part.find(piece)
                counts_inside = len(piece) >= _SHORTEST_INSIDE or not piece.isascii()
                if inside == 0 or (inside > 0 and counts_inside):
                    yield at + inside, at + inside + len(piece)
            at += len(part)


def first_mark(highlights: Sequence[Highlight], text: str) -> int | None:
    """Where a line's first match starts. Minified lines are long, so this stops as soon as it can."""
    for start in range(0, min(len(text), _MOST_SCANNED), _STEP):
        if marks := marked_spans(highlights, text[start : start + _STEP + MAX_WORD_CHARS]):
            return start + marks[0][0]
    return None
