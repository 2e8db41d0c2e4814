"""The terms that a query is searched by, each weighed against the words that it stands for."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from codexlens.engine.embedding.vectors import Floats
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.lookup.tables import FileTable, Ints, Mask, Posting, Reals
from codexlens.engine.search.query.legs import Leg
from codexlens.engine.search.query.variants import Variant
from codexlens.engine.search.query.words import QueryWord

_MOST_TERMS = 254
_IDF_FLOOR = 0.3
"""In a small repository a word can be in every file, and still tell chunks apart."""


class QueryTerms(NamedTuple):
    """The terms that the index holds for a query's words. A credit says how far a term counts as a word."""

    terms: list[str]
    postings: list[Posting]
    credit: Reals
    """By leg, term and word, from 0 to 1."""
    spelling_credit: Reals
    """By term and word: the best credit in the exact and fuzzy legs."""
    any_credit: Reals
    """By term and word: the best credit in any leg."""
    by_spelling: Mask
    """For each term, whether it was found by its spelling and not only by its meaning."""
    importance: Reals
    """Each word's share of the query. They sum to 1."""

    def holders(self, chosen: Iterable[bool], file_count: int) -> Mask:
        """Which slots' files hold any of some terms."""
        held = np.zeros(file_count, bool)
        for posting in compress(self.postings, chosen):
            held[posting.slots] = True
        return held

    def fields_in(self, slots: Ints, file_count: int) -> Ints:
        """For each of these files and each term, a bit for every field that holds the term."""
        if not self.terms:
            return np.zeros((len(slots), 0), np.intp)
        places = np.zeros(file_count, np.int32)
        places[slots] = np.arange(1, len(slots) + 1)
        rows = places.take(np.concatenate([posting.slots for posting in self.postings]))
        kept = (rows > 0).nonzero()[0]
        term = np.cumsum([len(posting.slots) for posting in self.postings]).searchsorted(kept, "right")
        fields = np.concatenate([posting.fields for posting in self.postings])[kept]
        bits = np.bincount(
            (rows[kept] - 1) * len(self.terms) + term, 1 << fields, len(slots) * len(self.terms)
        )
        return bits.astype(np.intp).reshape(len(slots), len(self.terms))


def weigh_terms(snapshot: Snapshot, words: Sequence[QueryWord], variants: Iterable[Variant]) -> QueryTerms:
    """Rare words matter most. A term that is commoner than the word that it stands for earns less credit."""
    table = snapshot.cached(FileTable)
    held = [
        variant
        for variant in variants
        if table.posting(snapshot, variant.term).idf
        and (variant.credit == 1 or (variant.credit > 0 and variant.term != words[variant.place].term))
    ]
    terms = list(dict.fromkeys(variant.term for variant in held))[:_MOST_TERMS]
    rows = {term: row for row, term in enumerate(terms)}
    credit = np.zeros((len(Leg), len(terms), len(words)))
    for variant in held:
        if variant.term in rows:
            cell = variant.leg, rows[variant.term], variant.place
            credit[cell] = max(credit[cell], variant.credit)

    postings = [table.posting(snapshot, term) for term in terms]
    term_idf = np.array([posting.idf for posting in postings]) + _IDF_FLOOR
    own_idf = _own_idf(snapshot, words)
    total = credit.sum(axis=0)
    variants_idf = term_idf @ total / np.maximum(total.sum(axis=0), 1e-9)
    word_idf = np.maximum(np.where(own_idf > 0, own_idf, variants_idf), 1e-3)
    credit *= np.minimum(term_idf[:, None] / word_idf, 1)
    importance = _importance(snapshot, words, word_idf)
    spelling_credit = np.maximum(credit[Leg.EXACT], credit[Leg.FUZZY])
    return QueryTerms(
        terms=terms,
        postings=postings,
        credit=credit,
        spelling_credit=spelling_credit,
        any_credit=np.maximum(spelling_credit, credit[Leg.VECTOR]),
        by_spelling=spelling_credit.any(axis=1),
        importance=importance / max(float(importance.sum()), 1e-9),
    )


def weigh_meanings(snapshot: Snapshot, words: Sequence[QueryWord], is_real: Sequence[bool]) -> Floats:
    """What each word adds to the query's meaning. One that the repository lacks counts as fairly rare."""
    own_idf = _own_idf(snapshot, words)
    idf_if_lacking = np.multiply(is_real, np.log1p(len(snapshot.files)) / 2)
    importance = _importance(snapshot, words, np.where(own_idf > 0, own_idf, idf_if_lacking))
    return np.sqrt(importance).astype(np.float32)


def _own_idf(snapshot: Snapshot, words: Sequence[QueryWord]) -> Reals:
    """It is 0 for a word that the repository lacks."""
    table = snapshot.cached(FileTable)
    return np.array([(idf := table.posting(snapshot, word.term).idf) and idf + _IDF_FLOOR for word in words])


def _importance(snapshot: Snapshot, words: Sequence[QueryWord], idf: Reals) -> Reals:
    # A word that files repeat is what they are about; one that they mention once is not.
    table = snapshot.cached(FileTable)
    repeats = np.array([table.posting(snapshot, word.term).usual_count for word in words])
    importance: Reals = idf**0.7 * repeats**0.2 * [word.emphasis for word in words]
    return importance
