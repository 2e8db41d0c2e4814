"""Finding what a query matched in a piece of text, so that a front end can mark it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from codexlens.engine.api.answers import Marker
from codexlens.engine.languages.words import MAX_WORD_CHARS, WORD, split_identifier, stem, whole_term

_SHORTEST_INSIDE = 4
_STEP = 1000
_MOST_SCANNED = 1_000_000


def word_marker(terms: Collection[str], typed: Sequence[str]) -> Marker:
    """Marks the words, and parts of names, that have one of the index terms or hold what was typed."""

    # A stem differs from its word only at the end, so `re` can skip the words that cannot match.
    starts = sorted({term[: max(len(term) - 2, 2)] for term in terms} | set(typed))
    may_match = "|".join("_*".join(map(re.escape, start)) for start in starts if start) or "(?!)"

    def spans(text: str) -> Iterator[tuple[int, int]]:
        search = re.compile(may_match, re.IGNORECASE).search
        for word in WORD.finditer(text) if search(text) else ():
            if search(word[0]):
                yield from ((word.start() + start, word.start() + end) for start, end in in_word(word[0]))

    def in_word(word: str) -> Iterator[tuple[int, int]]:
        if whole_term(word) in terms:
            yield 0, len(word)
            return
        lowered, at = word.lower(), 0
        for part in split_identifier(word):
            at = max(lowered.find(part, at), at)
            if stem(part) in terms:
                yield at, at + len(part)
            for piece in typed:
                inside = part.find(piece)
                if piece and (
                    inside == 0 or (inside > 0 and (len(piece) >= _SHORTEST_INSIDE or not piece.isascii()))
                ):
                    yield at + inside, at + inside + len(piece)
            at += len(part)

    return lambda text: merged(spans(text))


def first_mark(marker: Marker, text: str) -> int | None:
    """Where a line's first match starts. Minified lines are long, so this stops as soon as it can."""
    for start in range(0, min(len(text), _MOST_SCANNED), _STEP):
        if marks := marker(text[start : start + _STEP + MAX_WORD_CHARS]):
            return start + marks[0][0]
    return None


def joined(markers: Sequence[Marker]) -> Marker:
    return lambda text: merged(span for marker in markers for span in marker(text))


def merged(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Spans in order, with those that touch made one."""
    result: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if result and start <= result[-1][1]:
            result[-1] = result[-1][0], max(end, result[-1][1])
        else:
            result.append((start, end))
    return result
