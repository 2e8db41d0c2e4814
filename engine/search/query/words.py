"""The words of a query, and how much each one says about the code that is wanted."""

from typing import NamedTuple

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.words import STOP_WORDS, name_key, parts_of, search_words, stem, whole_term

_MOST_WORDS = 30

_FILLER_EMPHASIS = 0.3
_FILLER_WORDS = """
    add after all allow also always avoid before being better bug case change code correct correctly don each
    ensure fix function get handle implement improve instead issue just logic make method minor missing more
    need new no not now only other properly refactor remove simplify small some support unnecessary unused up
    update use way work wrong
"""
_FILLER = frozenset(map(stem, _FILLER_WORDS.split()))
"""Words with which people talk about code, as opposed to what it does."""


class QueryWord(NamedTuple):
    """One word of the query, or one part of an identifier. A `whole` one is such an identifier itself."""

    text: str
    term: str
    whole: bool = False
    emphasis: float = 1.0


def query_words(snapshot: Snapshot, text: str) -> list[QueryWord]:
    """The first distinct words, in order. There is always one, though it may be empty."""
    words: dict[str, QueryWord] = {}
    for word in split_words(snapshot, text):
        words.setdefault(word.term, word)
    return list(words.values())[:_MOST_WORDS] or [QueryWord("", "")]


def split_words(snapshot: Snapshot, text: str) -> list[QueryWord]:
    """Every word, a name after its parts. Stop words count only where there are no others."""
    typed, fillers = search_words(text), snapshot.cached(_filler_terms)
    words: list[QueryWord] = []
    for word in [word for word in typed if word.lower() not in STOP_WORDS] or typed:
        parts = {stem(part): part for part in parts_of(word)}
        words += (QueryWord(part, term) for term, part in parts.items())
        if parts and (whole := whole_term(word)) not in parts:
            words.append(QueryWord(name_key(word), whole, whole=True))
    return [word._replace(emphasis=_FILLER_EMPHASIS) if word.term in fillers else word for word in words]


def _filler_terms(snapshot: Snapshot) -> frozenset[str]:
    """A project's own name says no more about a place in it than the words for talking about code do."""
    return _FILLER | {stem(part) for word in search_words(snapshot.root.name) for part in parts_of(word)}
