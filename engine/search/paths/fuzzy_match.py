"""How well one term of a query fits one path, and where."""

import re
from typing import NamedTuple

Span = tuple[int, int]

WORD_BREAKS = "/_. -"
_WORD = re.compile(rf"[A-Z]?[^A-Z{WORD_BREAKS}]+|.")


class PathFit(NamedTuple):
    """A score between 0 and 1, and the parts of the path that earned it."""

    score: float
    spans: tuple[Span, ...]


def fit(term: str, path: str) -> PathFit | None:
    """Place a lower-case term in a path that starts with `/`, in the best way that there is."""
    folded = lower(path)
    name = path.rfind("/") + 1
    if term in folded:
        return _as_typed(term, path, folded, name)
    return (
        _scored(0.40, _word_starts(term, path, folded, name))
        or _scored(0.30, _word_starts(term, path, folded, 0))
        or _scored(0.20, _scattered(term, folded, name))
        or _scored(0.05, _scattered(term, folded, 0))
    )


def lower(text: str) -> str:
    """Lower the case and keep every offset: İ is the one letter that would become two."""
    return text.replace("İ", "i").lower()


def _as_typed(term: str, path: str, folded: str, name: int) -> PathFit:
    def score(start: int) -> float:
        end = start + len(term)
        opens = "/" in (term[0], folded[start - 1 : start])
        starts_word = opens or folded[start - 1] in WORD_BREAKS or path[start].isupper()
        if end <= name:
            closes = "/" in (term[-1], folded[end : end + 1])
            return 0.70 if opens and closes else 0.60 if starts_word else 0.55
        if not opens:
            return 0.75 if starts_word else 0.65
        if end == len(folded):
            return 1.0 if start <= 1 else 0.95
        return 0.90 if folded[end] == "." else 0.80

    best = PathFit(0.0, ())
    start = folded.find(term)
    while start >= 0:
        best = max(best, PathFit(score(start), ((start, start + len(term)),)))
        start = folded.find(term, start + 1)
    return best


def _word_starts(term: str, path: str, folded: str, offset: int) -> tuple[Span, ...]:
    """Spell a term from the beginnings of words, in as few pieces as possible: `conflo` is config_flow."""
    spelled: dict[int, tuple[Span, ...]] = {0: ()}
    for word in _WORD.finditer(path, offset):
        start, end = word.span()
        if folded[start] not in term:
            continue
        for done, spans in list(spelled.items()):
            at = start
            while at < end and term.startswith(folded[at], done):
                at, done = at + 1, done + 1
                longer = _extend(spans, start, at)
                if done not in spelled or len(longer) <= len(spelled[done]):
                    spelled[done] = longer
    return spelled.get(len(term), ())


def _scattered(term: str, folded: str, offset: int) -> tuple[Span, ...]:
    """Find a term's letters in order: from the right, where the name is, and then drawn together."""
    at = len(folded)
    for letter in reversed(term):
        if (at := folded.rfind(letter, offset, at)) < 0:
            return ()
    spans: tuple[Span, ...] = ()
    for letter in term:
        at = folded.find(letter, at) + 1
        spans = _extend(spans, at - 1, at)
    return spans


def _extend(spans: tuple[Span, ...], start: int, end: int) -> tuple[Span, ...]:
    if spans and spans[-1][1] == start:
        return (*spans[:-1], (spans[-1][0], end))
    return (*spans, (start, end))


def _scored(base: float, spans: tuple[Span, ...]) -> PathFit | None:
    """Add up to 0.1 for few pieces that lie close together."""
    if not spans:
        return None
    density = sum(end - start for start, end in spans) / (spans[-1][1] - spans[0][0])
    return PathFit(base + 0.07 / len(spans) + 0.03 * density, spans)
