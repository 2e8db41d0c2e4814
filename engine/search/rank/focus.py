"""Which candidates a query that is one name may show: those that use it, or else those with a near name."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from codexlens.engine.languages.words import is_unspaced, parts_of, stem, whole_term
from codexlens.engine.search.query.request import QUALIFIER
from codexlens.engine.search.rank.candidates import Candidates
from codexlens.engine.search.retrieve.tables import Mask
from codexlens.engine.store.rows import Field


class Focus(NamedTuple):
    """The candidate files that may be pages, and the chunks whose definitions may be symbols."""

    files: Mask
    chunks: Mask


def everything(found: Candidates) -> Focus:
    return Focus(np.ones(len(found.files), bool), np.ones(len(found.passages), bool))


def on_name(found: Candidates, identifier: str, *, defined: bool) -> Focus:
    """`defined` says that a definition has just that name."""
    terms, focus = found.terms, everything(found)
    if is_unspaced(identifier) and not defined:
        return focus  # A sentence in such a script only looks like a name.
    if len(terms.ideas) == 1:
        # A plain word that names nothing is a topic, and its meaning may lead anywhere.
        return focus._replace(files=found.fields @ terms.is_spelt > 0) if defined else focus
    name = QUALIFIER.split(identifier)[-1]
    parts = [stem(part) for part in parts_of(name)]
    uses = found.fields[:, [term == whole_term(name) for term in terms.terms]].sum(axis=1) > 0
    if uses.any() and (defined or len(parts) > 1):
        uses[found.passages.file[_in_a_row(found, parts)]] = True
        return focus._replace(files=uses)
    near = _near(found)
    return Focus(np.logical_or.reduceat(near, found.passages.first), near)


def _in_a_row(found: Candidates, parts: list[str]) -> Mask:
    """The chunks in which each part follows the one before, as they do inside a longer name."""
    chunk, apart, first, second = found.passages.pairs()
    places = {idea.term: place for place, idea in enumerate(found.terms.ideas)}
    held = np.full(len(found.passages), len(parts) > 1)
    for one, other in pairwise(places.get(part, -1) for part in parts):
        held &= np.bincount(chunk[(apart == 1) & (first == one) & (second == other)], minlength=len(held)) > 0
    return held


def _near(found: Candidates) -> Mask:
    """The chunks that hold an unknown name's start or all of its parts, or are named by half of them."""
    passages = found.passages
    is_part = np.array([not idea.whole for idea in found.terms.ideas])
    # Definitions too short for a chunk lie in one without a name, so there the file's names stand in.
    in_names = (found.fields >> Field.SYMBOL_PARTS & 1) @ found.terms.spelt_credit
    nameless = passages.definition[:, None] < 0
    named = np.where(nameless, passages.held * in_names[passages.file], passages.name)
    near: Mask = (
        passages.held[:, ~is_part].any(axis=1)
        | passages.held[:, is_part].all(axis=1)
        | (2 * np.count_nonzero(named[:, is_part], axis=1) >= is_part.sum())
    )
    return near
