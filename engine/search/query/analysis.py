"""The analyse stage: from a request to the terms, the vector and the literal text that are searched for."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from codexlens.engine.api.highlights import Highlight
from codexlens.engine.embedding.vocabulary import Familiarity
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.names import QUALIFIER
from codexlens.engine.languages.words import search_words
from codexlens.engine.search.lookup.vectors import Similarity, VectorIndex
from codexlens.engine.search.query.highlighting import WordHighlight
from codexlens.engine.search.query.issue_text import IssueText, read_issue
from codexlens.engine.search.query.legs import Leg, LegWeights
from codexlens.engine.search.query.request import Request
from codexlens.engine.search.query.terms import QueryTerms, weigh_meanings, weigh_terms
from codexlens.engine.search.query.variants import Variant, joined_words, near_meanings, near_spellings
from codexlens.engine.search.query.words import QueryWord, query_words
from codexlens.engine.search.regex.lines import Literals


class Analysis(NamedTuple):
    """A request, as the legs understand it."""

    request: Request
    legs: LegWeights
    issue: IssueText | None
    words: list[QueryWord]
    corrected: list[str]
    """Each word's text, or the repository's word that it seems a slip for."""
    terms: QueryTerms
    similarity: Similarity | None
    """How near the code is to the query's meaning. None without the vector leg, and for keyboard noise."""
    literals: Literals | None
    """The text that results must and must not hold, if there is any."""
    matches_by_chance: bool
    highlights: tuple[Highlight, ...]


def analyse(snapshot: Snapshot, request: Request, legs: LegWeights) -> Analysis:
    text = " ".join((request.query.text, *request.query.literals))
    issue = read_issue(snapshot, text) if request.is_pasted and legs.by_words else None
    words = issue.words if issue else query_words(snapshot, text)
    typed = [word.text for word in words]
    index = snapshot.cached(VectorIndex) if legs.vector else None
    familiarity = index.embedder.familiarity(typed) if index else [Familiarity.UNKNOWN] * len(words)

    # To the vector leg alone, a word is just the nearest of its neighbours.
    own_leg = Leg.EXACT if legs.by_words else Leg.VECTOR
    variants = [Variant(own_leg, word.term, place, 1.0) for place, word in enumerate(words)]
    if legs.fuzzy and not issue:  # A whole text has words enough as it stands.
        for place, known in enumerate(familiarity):
            variants += near_spellings(snapshot, words, place, known, inside=request.mode == "fuzzy")
        variants += joined_words(words)
    slips = {variant.place: variant.correction for variant in reversed(variants) if variant.correction}
    corrected = [slips.get(place, word) for place, word in enumerate(typed)]
    plain = [place for place, word in enumerate(words) if not word.whole]
    # One compound name is looked for by its spelling, where the fuzzy leg is there to do so.
    is_compound_name = legs.fuzzy and " " not in text.strip() and len(plain) < len(words)
    similarity = None
    if index:
        meanings = index.embedder.encode(corrected)
        is_real = [
            known >= Familiarity.PLAUSIBLE or place in slips for place, known in enumerate(familiarity)
        ]
        if len(index.vectors):  # The scan runs on another core while the terms are looked up.
            similarity = Similarity(index, weigh_meanings(snapshot, words, is_real)[plain] @ meanings[plain])
        if not is_compound_name and not issue:
            real_words = {place: corrected[place] for place in plain if is_real[place]}
            variants += near_meanings(snapshot, real_words, meanings)
    terms = weigh_terms(snapshot, words, variants)

    makes_sense = index is not None and _makes_sense(words, terms, familiarity, legs)
    if request.identifier and familiarity == [Familiarity.PLAUSIBLE] and not makes_sense:
        # The model half knows this lone word. Unless some name has it inside, only its meaning is left.
        inside = Literals(snapshot, [text.lower()], [])
        makes_sense = not any(map(inside.hold_in, snapshot.files.values()))
    literals = _literals(snapshot, request, legs, has_leads=makes_sense or any(terms.by_spelling))
    highlights: list[Highlight] = [each.pattern.highlight for each in literals.required] if literals else []
    if request.query.text:
        highlights.append(WordHighlight(frozenset(compress(terms.terms, terms.by_spelling)), tuple(typed)))
    return Analysis(
        request=request,
        legs=legs,
        issue=issue,
        words=words,
        corrected=corrected,
        terms=terms,
        similarity=similarity if makes_sense else None,
        literals=literals,
        matches_by_chance=len(plain) == len(words) and _matches_by_chance(terms, familiarity),
        highlights=tuple(highlights),
    )


def _makes_sense(
    words: Sequence[QueryWord], terms: QueryTerms, familiarity: Sequence[Familiarity], legs: LegWeights
) -> bool:
    """Most words are known to the repository or to the model, so this is not keyboard noise."""
    plain = [place for place, word in enumerate(words) if not word.whole]
    judged = [place for place in plain if not words[place].text.isdigit()] or plain
    is_indexed = (terms.spelling_credit if legs.by_words else terms.credit[Leg.VECTOR] == 1).sum(axis=0)
    known = {place for place in judged if is_indexed[place] or familiarity[place] is Familiarity.KNOWN}
    plausible = {place for place in judged if familiarity[place] is Familiarity.PLAUSIBLE}
    return 2 * len(known | plausible) > len(judged) and (bool(known) or not legs.by_words)


def _matches_by_chance(terms: QueryTerms, familiarity: Sequence[Familiarity]) -> bool:
    """Among several words that nobody knows, one is bound to be a letter away from a real one."""
    if terms.credit[Leg.EXACT].any() or Familiarity.KNOWN in familiarity:
        return False
    return 0 < 2 * int(terms.spelling_credit.any(axis=0).sum()) < len(familiarity)


def _literals(snapshot: Snapshot, request: Request, legs: LegWeights, *, has_leads: bool) -> Literals | None:
    """`has_leads` says that the query has terms or a meaning to be searched by."""
    query, required = request.query, list(request.query.literals)
    if query.text and not search_words(query.text.replace("_", " ")):
        required.append(query.text)  # Punctuation alone, such as `=>`, can only be meant as it stands.
    elif request.identifier and not legs.fuzzy and not legs.vector:
        required.append(QUALIFIER.split(request.identifier)[-1].lower())
    elif request.identifier and legs.fuzzy and not has_leads:
        required.append(query.text.lower())  # It may run across the parts of a name, as `thtok` does.
    return Literals(snapshot, required, list(query.excluded)) if required or query.excluded else None
