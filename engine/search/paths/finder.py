"""Finding files by a fuzzy path.

Scoring every path in Python is too slow for a large repository. So RE2 sieves one buffer of all the paths,
strictest sieve first, and only the first few that each sieve lets through are scored.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice, permutations
from operator import methodcaller
from typing import NamedTuple

from codexlens.engine.languages.accents import composed, spans_ignoring_accents, unaccented
from codexlens.engine.search.paths.fuzzy_match import WORD_BREAKS, Span, fit, lower
from codexlens.engine.search.paths.typed import split_line
from codexlens.engine.search.regex.pattern import compile_re2, to_utf8
from codexlens.engine.search.regex.syntax import escape

_SPARE = 40  # Scored beyond the limit, since the paths that pass one sieve do not all score alike.
_SIEVED_TERMS = 3  # Every order of the terms is tried, so only the longest are sieved for.
_MAX_FUZZY_CHARS = 64
_TYPO_SCORE = 0.35  # Above letters strewn over a path, and below any fit of the name's words.
_BREAK = f"[{WORD_BREAKS}]"
# Where a term as typed scores most, in the order of `path_fit`: the name, its start, and so on to a folder.
_BETTER_PLACES = (
    ("/{}$",),
    (r"/{}(?:\.[^/]*)?$",),
    ("/{}[^/]*$",),
    (_BREAK + "{}[^/]*$", "/{}/"),
    ("{}[^/]*$", _BREAK + "{}"),
)


class PathMatch(NamedTuple):
    """A file. It is `literal` when the query is a part of its path, and has a line if the query names it."""

    path: str
    score: float
    line: int | None
    literal: bool
    column: int | None = None


@dataclass(frozen=True)
class PathHighlight:
    """The parts of a path that a query fits."""

    query: str

    def spans(self, text: str) -> Iterator[Span]:
        return spans_ignoring_accents(text, self._plain_spans)

    def _plain_spans(self, text: str) -> Iterator[Span]:
        for term in _terms(split_line(self.query).path):
            found = fit(term, f"/{text}")
            for start, end in found.spans if found else ():
                if end > 1:  # The slash that was put in front is not in the text.
                    yield max(start - 1, 0), end - 1


class PathFinder:
    """Ranks a fixed list of paths against queries."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._unsorted = paths

    def find(self, text: str, limit: int, allowed: Callable[[str], bool] | None = None) -> list[PathMatch]:
        """Return the best paths for space-separated terms, which may end in `:line`."""
        typed, line, column = split_line(text)
        terms = _terms(typed)
        if not terms:
            return []
        scores = self._shortlist(terms, limit, allowed)

        def rank(path: str) -> tuple[float, bool, int, int, str]:
            is_plain = typed.islower() and typed.isascii()
            other_spelling = not is_plain and composed(typed) not in composed(path)
            return -scores[path], other_spelling, path.count("/"), len(path), path

        def match(path: str) -> PathMatch:
            found = PathMatch(path, round(scores[path], 4), None, _folded(typed) in _folded(f"/{path}"))
            is_meant = line and (_names(typed, path) or (len(scores) == 1 and "." not in typed))
            return found._replace(line=line, column=column) if is_meant else found

        return list(map(match, sorted(scores, key=rank)[:limit]))

    def _shortlist(
        self, terms: list[str], limit: int, allowed: Callable[[str], bool] | None
    ) -> dict[str, float]:
        """Score enough paths that the best `limit` are among them."""
        scores: dict[str, float] = {}
        plenty = limit + _SPARE

        def gather(spelling: Callable[[str], str], *places: str) -> int:
            """Score the first paths that pass a sieve, and count them."""
            count = 0
            for path in self._sift(_sieve(terms[:_SIEVED_TERMS], spelling, places), allowed):
                if score := scores.get(path) or _score(terms, path):
                    scores[path] = score
                    count += 1
                    if count == plenty:
                        break
            return count

        if gather(escape, "{}") == plenty:
            for places in _BETTER_PLACES:
                if gather(escape, *places) >= limit:
                    break
        if sum(map(len, terms)) > _MAX_FUZZY_CHARS:
            return scores
        for spelling in (_by_word_starts, _by_letters):
            if len(scores) < limit and gather(partial(spelling, gap=".*"), "{}") == plenty:
                gather(partial(spelling, gap="[^/]*"), "{}[^/]*$")
        if len(terms) == 1 and len(terms[0]) >= 4 and max(scores.values(), default=0) < _TYPO_SCORE:
            scores |= dict.fromkeys(islice(self._sift(_with_typo(terms[0]), allowed), limit), _TYPO_SCORE)
        return scores

    @cached_property
    def _paths(self) -> list[str]:
        """In the order that settles ties, so that a sieve can stop early."""
        return sorted(sorted(sorted(self._unsorted), key=len), key=methodcaller("count", "/"))

    @cached_property
    def _buffer(self) -> bytes:
        """A line for each path, with a leading `/`. A name may itself hold a line break, but no NUL."""
        joined = "/" + "\0/".join(map(unaccented, self._paths)) + "\0" if self._paths else ""
        return to_utf8(joined).translate(bytes.maketrans(b"\n\0", b" \n"))

    def _sift(self, sieve: str, allowed: Callable[[str], bool] | None) -> Iterator[str]:
        buffer, search = self._buffer, compile_re2(sieve, ignore_case=True).search
        row = position = 0
        while match := search(buffer, position):
            at = match.start()
            row += buffer.count(b"\n", position, at)
            if allowed is None or allowed(self._paths[row]):
                yield self._paths[row]
            row, position = row + 1, buffer.index(b"\n", at) + 1


def _names(typed: str, path: str) -> bool:
    """Whether a path ends as typed, with its file's ending or without."""
    ending, whole = "/" + _folded(typed).removeprefix("/"), _folded(f"/{path}")
    return whole.endswith(ending) or whole.rpartition(".")[0].endswith(ending)


def _folded(text: str) -> str:
    return lower(unaccented(text))


def _terms(text: str) -> list[str]:
    """The words of a query, longest first, less those that another one holds."""
    words = sorted(set(_folded(text).split()), key=lambda word: (-len(word), word))
    return [word for at, word in enumerate(words) if not any(word in longer for longer in words[:at])]


def _score(terms: list[str], path: str) -> float:
    total = 0.0
    for term in terms:
        if not (found := fit(term, f"/{unaccented(path)}")):
            return 0.0
        total += found.score
    return total / len(terms)


def _sieve(terms: list[str], spelling: Callable[[str], str], places: tuple[str, ...]) -> str:
    """A pattern for the terms in any order, the last of them in one of `places`."""
    return "|".join(
        ".*".join([*map(spelling, others), place.format(spelling(last))])
        for *others, last in permutations(terms)
        for place in places
    )


def _by_word_starts(term: str, gap: str) -> str:
    def starting(letter: str) -> str:
        if letter in WORD_BREAKS:
            return escape(letter)
        capital = f"|(?-i:{letter.upper()})" if letter.isascii() and letter.isalpha() else ""
        return f"(?:{_BREAK}{escape(letter)}{capital})"

    return starting(term[0]) + "".join(f"(?:{escape(letter)}|{gap}{starting(letter)})" for letter in term[1:])


def _by_letters(term: str, gap: str) -> str:
    return gap.join(map(escape, term))


def _with_typo(term: str) -> str:
    """A pattern for a name with one letter wrong, added or missing, or with two swapped."""
    spellings = []
    for at, letter in enumerate(term):
        before, after = escape(term[:at]), term[at + 1 :]
        spellings.append(f"{before}(?:[^/]?|[^/]{escape(letter)}){escape(after)}")
        spellings.append(before + escape(after[:1] + letter + after[1:]))
    return rf"/(?:{'|'.join(spellings)})(?:\.[^/]*)?$"
