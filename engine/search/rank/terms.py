"""From a query's text to the ideas in it, and the terms that each leg accepts for each idea."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from codexlens.engine.embedding.vectors import Floats, unit
from codexlens.engine.embedding.vocabulary import Familiarity
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.words import STOP_WORDS, name_key, parts_of, search_words, stem, whole_term
from codexlens.engine.search.rank.semantics import Space
from codexlens.engine.search.retrieve.spelling import containing, corrections
from codexlens.engine.search.retrieve.tables import FileTable, Reals

EXACT, FUZZY, VECTOR = range(3)
LEGS = ("exact", "fuzzy", "vector")

Weights = tuple[float, float, float]

_MOST_IDEAS = 20
_MOST_TERMS = 254
_SHORTEST_PREFIX = 3
_SHORTEST_ABBREVIATION = 4
_RARITY_FLOOR = 0.3
"""In a small repository a word can be in every file, and still tell chunks apart."""

_FILLER_EMPHASIS = 0.3
_FILLER_WORDS = """
    add after all allow also always avoid before being better bug case change code correct correctly don each
    ensure fix function get handle implement improve instead issue just logic make method minor missing more
    need new no not now only other properly refactor remove simplify small some support unnecessary unused up
    update use way work wrong
"""
_FILLER = frozenset(map(stem, _FILLER_WORDS.split()))
"""Words with which people talk about code, as opposed to what it does."""


class Idea(NamedTuple):
    """One word of the query, or one part of an identifier. A `whole` idea is an identifier itself."""

    word: str
    term: str
    whole: bool = False


class QueryTerms:
    """`credit[leg, term, idea]` is how much finding a term counts as finding an idea, from 0 to 1."""

    def __init__(
        self, snapshot: Snapshot, text: str, weights: Weights, space: Space | None, *, inside: bool
    ) -> None:
        """With `inside`, the fuzzy leg also looks inside longer words for the words that it does know."""
        self._snapshot = snapshot
        self._table = snapshot.cached(FileTable)
        self._space = space
        self._found: dict[tuple[int, str, int], float] = {}
        self.ideas = _ideas(text) or [Idea("", "")]
        self.spelt = [idea.word for idea in self.ideas]
        """Each idea's word, or the repository's word that it seems a slip for."""
        self._words = [place for place, idea in enumerate(self.ideas) if not idea.whole]
        names = [idea.term for idea in self.ideas if idea.whole or len(self.ideas) == 1]
        for place, idea in enumerate(self.ideas):
            # To the vector leg alone, a word is just the nearest of its neighbours.
            self._accept(EXACT if weights[EXACT] or weights[FUZZY] else VECTOR, idea.term, place, 1.0)
        if weights[FUZZY]:
            for place, idea in enumerate(self.ideas):
                self._add_near_spellings(place, idea, inside)
            self._add_joined_words()
        # One compound name is looked for by its spelling, where the fuzzy leg is there to do so.
        is_name = weights[FUZZY] and " " not in text.strip() and len(self._words) < len(self.ideas)
        if space is not None and not is_name:
            self._add_near_meanings(space)

        self.terms = list(dict.fromkeys(term for _, term, _ in self._found))[:_MOST_TERMS]
        self.postings = [self._table.posting(self._snapshot, term) for term in self.terms]
        places = {term: place for place, term in enumerate(self.terms)}
        self.names = [places[term] for term in names if term in places]
        """The places of the terms that may be a definition's whole name."""
        self.credit = np.zeros((len(LEGS), len(self.terms), len(self.ideas)))
        for (leg, term, place), credit in self._found.items():
            if term in places:
                self.credit[leg, places[term], place] = credit

        fillers = [idea.term in snapshot.cached(_filler_terms) for idea in self.ideas]
        self.emphasis: Reals = np.where(fillers, _FILLER_EMPHASIS, 1.0)
        self.importance = self._weigh()
        """Each idea's share of the query. They sum to 1."""

        self.spelt_credit: Reals = np.maximum(self.credit[EXACT], self.credit[FUZZY])
        self.any_credit: Reals = np.maximum(self.spelt_credit, self.credit[VECTOR])
        self.stands_for = self.any_credit > 0
        self.is_spelt = self.spelt_credit.any(axis=1)
        """For each term, whether it was found by its spelling and not only by its meaning."""
        self.credit_of: Reals = self.any_credit.max(axis=1, initial=0)
        self.idea_of = self.any_credit.argmax(axis=1)

    def makes_sense(self, *, only_to_the_model: bool) -> bool:
        """Most words are known to the repository or to the model, so this is not keyboard noise."""
        words = [place for place in self._words if not self.ideas[place].word.isdigit()] or self._words
        credit = self.credit[VECTOR] == 1 if only_to_the_model else self.spelt_credit
        known = [p for p in words if credit[:, p].any() or self._familiarity[p] is Familiarity.KNOWN]
        likely = [place for place in words if self._familiarity[place] is Familiarity.PLAUSIBLE]
        return 2 * len({*known, *likely}) > len(words) and (only_to_the_model or bool(known))

    @property
    def matches_by_chance(self) -> bool:
        """Among several words that nobody knows, one is bound to be a letter away from a real one."""
        spelt = int(self.spelt_credit[:, self._words].any(axis=0).sum())
        known = self.credit[EXACT].any() or Familiarity.KNOWN in self._familiarity
        return len(self._words) == len(self.ideas) and not known and 0 < 2 * spelt < len(self._words)

    def vector(self, space: Space) -> Floats:
        """The query's meaning. Words count by how rare they are in this repository."""
        vectors = space.embedder.encode([self.spelt[place] for place in self._words])
        return unit(np.sqrt(self.importance[self._words]).astype(np.float32) @ vectors)

    @cached_property
    def _familiarity(self) -> list[Familiarity]:
        """How well the model knows each idea's word."""
        words = [idea.word for idea in self.ideas]
        return self._space.embedder.familiarity(words) if self._space else [Familiarity.UNKNOWN] * len(words)

    def _accept(self, leg: int, term: str, idea: int, credit: float) -> bool:
        held = bool(self._table.posting(self._snapshot, term).rarity)
        if held and credit > 0 and (credit == 1 or term != self.ideas[idea].term):
            self._found[leg, term, idea] = max(credit, self._found.get((leg, term, idea), 0))
        return held

    def _add_near_spellings(self, place: int, idea: Idea, inside: bool) -> None:
        word = idea.word
        known = bool(self._table.posting(self._snapshot, idea.term).rarity)
        real = self._familiarity[place] is Familiarity.KNOWN
        start = min(word, idea.term, key=len) if known else word
        wanted = len(start) >= _SHORTEST_PREFIX and not (known and idea.whole)
        completions = self._table.completions(self._snapshot, start) if wanted else []
        for term in completions:
            self._accept(FUZZY, term, place, 0.3 if known else 0.8)
        if idea.whole:
            return
        for end in range(_SHORTEST_ABBREVIATION, len(word) - 2) if known or real else ():
            self._accept(FUZZY, stem(word[:end]), place, 0.3)
        if not known and not completions:
            slips = corrections(self._snapshot, word, 3)
            # A real word that this repository does not use is seldom a slip.
            for slip in slips:
                self._accept(FUZZY, stem(slip), place, 0.3 if real else 0.9)
            if slips and not real:
                self.spelt[place] = slips[0]
        if len(word) >= _SHORTEST_PREFIX and (inside or not known):
            for longer in containing(self._snapshot, word, 20 if inside else 4):
                self._accept(FUZZY, stem(longer), place, 0.5)

    def _add_joined_words(self) -> None:
        """`web socket` finds `websocket`."""
        for first, second in pairwise(self._words):
            term = stem(self.ideas[first].word + self.ideas[second].word)
            if all(idea.term != term for idea in self.ideas):
                self._accept(FUZZY, term, first, 0.7)
                self._accept(FUZZY, term, second, 0.7)

    def _add_near_meanings(self, space: Space) -> None:
        words = [
            place
            for place in self._words
            if self._familiarity[place] >= Familiarity.PLAUSIBLE
            or self.spelt[place] != self.ideas[place].word
        ]
        for place, near in zip(
            words, space.neighbours(self._snapshot, [self.spelt[place] for place in words]), strict=True
        ):
            for term, closeness in near:
                self._accept(VECTOR, term, place, min(closeness, 0.99))

    def _weigh(self) -> Reals:
        """Rare ideas matter most. A term commoner than the idea that it stands for earns less credit."""
        rarity = np.array([posting.rarity for posting in self.postings]) + _RARITY_FLOOR
        own = [self._table.posting(self._snapshot, idea.term) for idea in self.ideas]
        total = self.credit.sum(axis=0)
        borrowed = rarity @ total / np.maximum(total.sum(axis=0), 1e-9)
        rarities = np.array([posting.rarity and posting.rarity + _RARITY_FLOOR for posting in own])
        rarities = np.maximum(np.where(rarities > 0, rarities, borrowed), 1e-3)
        self.credit *= np.minimum(rarity[:, None] / rarities, 1)
        # A word that files repeat is what they are about; one that they mention once is not.
        repeats = np.array([posting.usual_count for posting in own])
        importance: Reals = rarities**0.7 * repeats**0.2 * self.emphasis
        return importance / max(float(importance.sum()), 1e-9)


def _filler_terms(snapshot: Snapshot) -> frozenset[str]:
    """A project's own name says no more about a place in it than the words for talking about code do."""
    return _FILLER | {stem(part) for word in search_words(snapshot.root.name) for part in parts_of(word)}


def _ideas(text: str) -> list[Idea]:
    words = search_words(text)
    telling = [word for word in words if word.lower() not in STOP_WORDS] or words
    ideas: dict[str, Idea] = {}
    for word in telling:
        parts = {stem(part): part for part in parts_of(word)}
        for term, part in parts.items():
            ideas.setdefault(term, Idea(part, term))
        if parts and (whole := whole_term(word)) not in parts:
            ideas.setdefault(whole, Idea(name_key(word), whole, whole=True))
    return list(ideas.values())[:_MOST_IDEAS]
