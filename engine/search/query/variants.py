"""Query expansion: the index terms that may stand for each word of a query."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from codexlens.engine.embedding.vectors import Floats
from codexlens.engine.embedding.vocabulary import Familiarity
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.words import stem
from codexlens.engine.search.lookup.spelling import containing, corrections
from codexlens.engine.search.lookup.tables import FileTable
from codexlens.engine.search.lookup.vectors import VectorIndex
from codexlens.engine.search.query.legs import Leg
from codexlens.engine.search.query.words import QueryWord

_FEW_WORDS = 3
_SHORTEST_PREFIX = 3
_SHORTEST_ABBREVIATION = 4


class Variant(NamedTuple):
    """A term that a leg accepts for the query's word at `place`. `credit` is 1 only for the word's own."""

    leg: Leg
    term: str
    place: int
    credit: float
    correction: str | None = None
    """The repository's word, if the one that was typed seems a slip for it."""


def near_spellings(
    snapshot: Snapshot, words: Sequence[QueryWord], place: int, familiarity: Familiarity, *, inside: bool
) -> Iterator[Variant]:
    """Completions, abbreviations and corrections. With `inside`, also longer words around a known one."""
    table, word = snapshot.cached(FileTable), words[place]
    is_indexed = bool(table.posting(snapshot, word.term).idf)
    is_real = familiarity is Familiarity.KNOWN
    start = min(word.text, word.term, key=len) if is_indexed else word.text
    is_mid_sentence = len(words) > _FEW_WORDS and place < len(words) - 1
    may_be_unfinished = len(start) >= _SHORTEST_PREFIX and not (
        is_indexed and (word.whole or is_mid_sentence)
    )
    completions = table.completions(snapshot, start) if may_be_unfinished else []
    for term in completions:
        yield Variant(Leg.FUZZY, term, place, 0.3 if is_indexed else 0.8)
    if word.whole:
        return
    if is_indexed or is_real:
        for end in range(_SHORTEST_ABBREVIATION, len(word.text) - 2):
            yield Variant(Leg.FUZZY, stem(word.text[:end]), place, 0.3)
    if not is_indexed and not completions:
        for slip in corrections(snapshot, word.text, 3):
            # A real word that this repository does not use is seldom a slip.
            yield Variant(Leg.FUZZY, stem(slip), place, 0.3 if is_real else 0.9, None if is_real else slip)
    if len(word.text) >= _SHORTEST_PREFIX and (inside or not is_indexed):
        for longer in containing(snapshot, word.text, 20 if inside else 4):
            yield Variant(Leg.FUZZY, stem(longer), place, 0.5)


def joined_words(words: Sequence[QueryWord]) -> Iterator[Variant]:
    """`web socket` finds `websocket`."""
    for first, second in pairwise(place for place, word in enumerate(words) if not word.whole):
        term = stem(words[first].text + words[second].text)
        if all(word.term != term for word in words):
            yield Variant(Leg.FUZZY, term, first, 0.7)
            yield Variant(Leg.FUZZY, term, second, 0.7)


def near_meanings(snapshot: Snapshot, words: dict[int, str], meanings: Floats) -> Iterator[Variant]:
    """The repository's words that are nearest to the words at some places. Every place has a meaning."""
    neighbours = snapshot.cached(VectorIndex).neighbours(
        snapshot, list(words.values()), meanings[list(words)]
    )
    for place, near in zip(words, neighbours, strict=True):
        for term, similarity in near.items():
            yield Variant(Leg.VECTOR, term, place, min(similarity, 0.99))
