"""The files that count as matches when only files are asked for. Such a list is counted, and never padded."""

import numpy as np

from codexlens.engine.languages.names import QUALIFIER
from codexlens.engine.languages.words import parts_of, stem, whole_term
from codexlens.engine.search.lookup.tables import Mask
from codexlens.engine.search.lookup.vectors import CLOSE
from codexlens.engine.search.query.analysis import Analysis


def may_match(analysis: Analysis, allowed: Mask) -> Mask:
    """Which of the allowed files match, as far as their postings and vectors tell."""
    terms, similarity, identifier = analysis.terms, analysis.similarity, analysis.request.identifier
    if analysis.literals and analysis.literals.required:
        return allowed
    has_words = allowed & terms.holders(terms.by_spelling, len(allowed))
    if not has_words.any():
        return allowed
    if not identifier:
        return has_words if similarity is None else has_words | (allowed & (similarity.of_files >= CLOSE))

    def holders(term: str) -> Mask:
        return allowed & terms.holders((each == term for each in terms.terms), len(allowed))

    name = QUALIFIER.split(identifier)[-1]
    uses, parts = holders(whole_term(name)), parts_of(name)
    if len(parts) < 2 or not uses.any():
        return has_words
    has_every_part: Mask = np.logical_and.reduce([holders(stem(part)) for part in parts])
    return uses | has_every_part


def is_settled_by_chunks(analysis: Analysis) -> bool:
    """Whether `may_match` lets through files that their chunks will rule out."""
    request = analysis.request
    return request.symbols_only or (request.identifier is not None and len(analysis.words) > 1)
