"""Which candidates an answer may show. A name is not padded with what has only a part of it."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from codexlens.engine.languages.names import QUALIFIER
from codexlens.engine.languages.words import is_unspaced, parts_of, stem, whole_term
from codexlens.engine.search.lookup.tables import Mask
from codexlens.engine.search.query.analysis import Analysis
from codexlens.engine.search.retrieve.candidates import Candidates
from codexlens.engine.store.rows import Field


class Eligible(NamedTuple):
    """The candidate files that may be pages, and the chunks whose definitions may be symbols."""

    files: Mask
    chunks: Mask


def eligible(analysis: Analysis, candidates: Candidates, *, defined: bool) -> Eligible:
    """For an identifier: what uses it, or else has a near name. It is `defined` if a definition has it."""
    identifier, legs, terms, chunks = (
        analysis.request.identifier,
        analysis.legs,
        analysis.terms,
        candidates.chunks,
    )
    everything = Eligible(np.ones(len(candidates.files), bool), np.ones(len(chunks), bool))
    is_loose = legs.by_words and (legs.fuzzy or legs.vector)
    if not identifier or not is_loose:
        return everything
    if is_unspaced(identifier) and not defined:
        return everything  # A sentence in such a script only looks like a name.
    if len(analysis.words) == 1:
        # A plain word that names nothing is a topic, and its meaning may lead anywhere.
        return everything._replace(files=candidates.fields @ terms.by_spelling > 0) if defined else everything
    name = QUALIFIER.split(identifier)[-1]
    parts = [stem(part) for part in parts_of(name)]
    uses = candidates.fields[:, [term == whole_term(name) for term in terms.terms]].sum(axis=1) > 0
    if uses.any() and (defined or len(parts) > 1):
        uses[chunks.file[_in_a_row(analysis, candidates, parts)]] = True
        return everything._replace(files=uses)
    near = _near(analysis, candidates)
    return Eligible(np.logical_or.reduceat(near, chunks.first), near)


def _in_a_row(analysis: Analysis, candidates: Candidates, parts: list[str]) -> Mask:
    """The chunks in which each part follows the one before, as they do inside a longer name."""
    pairs = candidates.matches.pairs()
    places = {word.term: place for place, word in enumerate(analysis.words)}
    held = np.full(len(candidates.chunks), len(parts) > 1)
    for one, other in pairwise(places.get(part, -1) for part in parts):
        adjacent = (pairs.gap == 1) & (pairs.first_word == one) & (pairs.second_word == other)
        held &= np.bincount(pairs.chunk[adjacent], minlength=len(held)) > 0
    return held


def _near(analysis: Analysis, candidates: Candidates) -> Mask:
    """The chunks that hold an unknown name's start or all of its parts, or are named by half of them."""
    chunks, matches = candidates.chunks, candidates.matches
    is_part = np.array([not word.whole for word in analysis.words])
    # Definitions too short for a chunk lie in one without a name, so there the file's names stand in.
    in_file_names = (candidates.fields >> Field.SYMBOL_PARTS & 1) @ analysis.terms.spelling_credit
    nameless = chunks.definition[:, None] < 0
    named = np.where(nameless, matches.in_body * in_file_names[chunks.file], matches.in_name)
    near: Mask = (
        matches.in_body[:, ~is_part].any(axis=1)
        | matches.in_body[:, is_part].all(axis=1)
        | (2 * np.count_nonzero(named[:, is_part], axis=1) >= is_part.sum())
    )
    return near
