"""Every signal that ranks a file or a chunk, with its legs and its sign. weights.json weighs them."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from codexlens.engine.api.vocabulary import CALLABLE_KINDS, TYPE_KINDS
from codexlens.engine.search.lookup.tables import Ints, Mask, Reals, is_kind
from codexlens.engine.search.present.groups import RRF_K
from codexlens.engine.search.query.legs import WORD_LEGS, Leg
from codexlens.engine.search.rank.evidence import DEVIATIONS, Evidence, idf, share_of_best
from codexlens.engine.source.traits import Trait
from codexlens.engine.store.rows import Field, File

_SMOOTHING_TERMS = 500
_PHRASE_GAP, _NEAR_GAP = 2, 8


class Sign(IntEnum):
    """What a signal may do to a score. Its weight is fitted under this constraint."""

    RAISES = 1
    LOWERS = -1


class Signal(NamedTuple):
    """One reason to rank something higher or lower. Most of its values lie between 0 and 1."""

    name: str
    legs: tuple[Leg, ...]
    """The legs whose weights scale it. A prior has none."""
    sign: Sign
    measure: Callable[[Evidence], Reals | Mask]


def _best_chunk(evidence: Evidence, values: Reals) -> Reals:
    return np.maximum.reduceat(values, evidence.candidates.chunks.first)


def _good_chunks(evidence: Evidence, values: Reals) -> Reals:
    """Cubes make a few good chunks count for more than many fair ones."""
    return np.sqrt(
        share_of_best(np.add.reduceat(np.maximum(values, 0) ** 3, evidence.candidates.chunks.first))
    )


def _emphasis(evidence: Evidence) -> Reals:
    return np.array([word.emphasis for word in evidence.analysis.words])


def _likelihood(evidence: Evidence) -> Reals:
    """The query's likelihood in each file, with Dirichlet smoothing."""
    chunks, counts = evidence.candidates.chunks, evidence.candidates.matches.file_counts
    lengths = np.add.reduceat(chunks.length, chunks.first)
    expected = _SMOOTHING_TERMS * (counts.sum(axis=0) + 1) / lengths.sum()
    logs = np.log((counts + expected) / (lengths[:, None] + _SMOOTHING_TERMS)) @ evidence.local_idf
    scaled: Reals = np.maximum(logs - logs.max(), -5) / 5 + 1
    return scaled


def _lone_words(evidence: Evidence) -> Reals:
    counts = evidence.candidates.matches.file_counts
    values: Reals = counts / (counts.sum(axis=0) + 2) @ _emphasis(evidence) / 2
    return values


def _name_fields(evidence: Evidence) -> Ints:
    """Each file's fields for the terms that may be a definition's whole name."""
    words, terms = evidence.analysis.words, evidence.analysis.terms.terms
    names = {word.term for word in words if word.whole or len(words) == 1}
    return evidence.candidates.fields[:, [column for column, term in enumerate(terms) if term in names]]


def _defines(evidence: Evidence) -> Reals:
    """Whether a file defines a name that the query has, and few others do."""
    defines = _name_fields(evidence) >> Field.SYMBOL_NAMES & 1
    values: Reals = (defines / np.sqrt(np.maximum(defines.sum(axis=0), 1))).max(axis=1, initial=0)
    return values


def _uses_identifier(evidence: Evidence) -> Mask:
    uses: Mask = _name_fields(evidence).sum(axis=1) > 0
    return uses & bool(evidence.analysis.request.identifier)


def _pair_counts(evidence: Evidence, most_gap: int, *, in_order: bool) -> Ints:
    """For each file and each pair of the query's words, how often they stand that close."""
    chunks, pairs = evidence.candidates.chunks, evidence.candidates.matches.pairs()
    files, words = len(chunks.files), len(evidence.analysis.words)
    one, other = pairs.first_word, pairs.second_word
    cells = (chunks.file[pairs.chunk] * words + np.minimum(one, other)) * words + np.maximum(one, other)
    chosen = (pairs.gap <= most_gap) & ((other == one + 1) | (not in_order))
    return np.bincount(cells[chosen], minlength=files * words**2).reshape(files, words**2)


def _phrases(evidence: Evidence) -> Reals:
    counts, emphasis = _pair_counts(evidence, _PHRASE_GAP, in_order=True), _emphasis(evidence)
    saturated = counts / (counts + 1 + evidence.relative_length[:, None] / 2)
    return share_of_best(saturated @ (np.outer(emphasis, emphasis).ravel() * idf(np.minimum(counts, 1.0))))


def _words_near(evidence: Evidence) -> Reals:
    counts, emphasis = _pair_counts(evidence, _NEAR_GAP, in_order=False), _emphasis(evidence)
    values: Reals = counts / (counts.sum(axis=0) + 1) @ np.outer(emphasis, emphasis).ravel() / 4
    return values


def _file_similarity(evidence: Evidence) -> Reals:
    assert evidence.candidates.similarity is not None
    return evidence.candidates.similarity.of_files[evidence.candidates.slots] / DEVIATIONS


def _each_file(evidence: Evidence, measure: Callable[[File], float]) -> Reals:
    return np.array(list(map(measure, evidence.candidates.files)), float)


def _has_trait(trait: Trait) -> Callable[[File], bool]:
    bit = int(trait)
    return lambda file: bool(file.traits & bit)


_SORTS: dict[str, Callable[[File], bool]] = {
    "test": lambda file: file.role == "test",
    "doc": lambda file: file.role == "doc" and file.page_type != "decision",
    "config": lambda file: file.role == "config",
    "decision": lambda file: file.page_type == "decision",
    "aside": _has_trait(Trait.ASIDE),
    "history": _has_trait(Trait.HISTORY),
}


def _sort_signals(sort: str) -> Iterator[Signal]:
    """A sort of file ranks lower, unless the query asks for it."""

    def measure(evidence: Evidence, *, asked: bool) -> Reals:
        if (sort in evidence.analysis.request.asks_for) != asked:
            return np.zeros(len(evidence.candidates.files))
        return _each_file(evidence, _SORTS[sort])

    yield Signal(f"is_{sort}", _PRIOR, Sign.LOWERS, lambda e: measure(e, asked=False))
    yield Signal(f"asked_{sort}", _PRIOR, Sign.RAISES, lambda e: measure(e, asked=True))


_PRIOR: tuple[Leg, ...] = ()
_FUZZY, _VECTOR = (Leg.FUZZY,), (Leg.VECTOR,)

FILE_SIGNALS = (
    Signal(
        "fusion", _PRIOR, Sign.RAISES, lambda e: e.candidates.fusion.fused[e.candidates.slots] * (RRF_K + 1)
    ),
    Signal(
        "fuzzy",
        _FUZZY,
        Sign.RAISES,
        lambda e: share_of_best(e.candidates.fusion.scores[Leg.FUZZY, e.candidates.slots]),
    ),
    Signal("likelihood", WORD_LEGS, Sign.RAISES, _likelihood),
    Signal("matching_chunks", WORD_LEGS, Sign.RAISES, lambda e: _good_chunks(e, e.fit.text)),
    Signal("lone_words", WORD_LEGS, Sign.RAISES, _lone_words),
    Signal("symbol_name", WORD_LEGS, Sign.RAISES, lambda e: _best_chunk(e, e.fit.name_fit)),
    Signal("doc_comment", WORD_LEGS, Sign.RAISES, lambda e: _best_chunk(e, e.fit.doc)),
    Signal("defines", WORD_LEGS, Sign.RAISES, _defines),
    Signal("uses_identifier", WORD_LEGS, Sign.RAISES, _uses_identifier),
    Signal("phrases", WORD_LEGS, Sign.RAISES, _phrases),
    Signal("words_near", WORD_LEGS, Sign.RAISES, _words_near),
    Signal("file_name", WORD_LEGS, Sign.RAISES, lambda e: e.paths.name @ e.local_idf),
    Signal("file_name_leads", WORD_LEGS, Sign.RAISES, lambda e: e.paths.name[:, :2].sum(axis=1) / 2),
    Signal("file_name_whole", WORD_LEGS, Sign.RAISES, lambda e: e.paths.whole_name),
    Signal("file_name_unasked", WORD_LEGS, Sign.LOWERS, lambda e: e.paths.unasked / 2),
    Signal(
        "folders",
        WORD_LEGS,
        Sign.RAISES,
        lambda e: np.maximum(e.paths.folders - e.paths.name, 0) @ e.analysis.terms.importance,
    ),
    Signal("parent_folder", WORD_LEGS, Sign.RAISES, lambda e: e.paths.parent),
    Signal("vector", _VECTOR, Sign.RAISES, _file_similarity),
    Signal("vector_chunks", _VECTOR, Sign.RAISES, lambda e: _good_chunks(e, e.fit.similarity)),
    Signal("vector_words", _VECTOR, Sign.RAISES, lambda e: _best_chunk(e, e.fit.text_alike)),
    *(signal for sort in _SORTS for signal in _sort_signals(sort)),
    Signal("is_generated", _PRIOR, Sign.LOWERS, lambda e: _each_file(e, _has_trait(Trait.GENERATED))),
    Signal("is_declarations", _PRIOR, Sign.LOWERS, lambda e: _each_file(e, _has_trait(Trait.DECLARATIONS))),
    Signal(
        "depth", _PRIOR, Sign.LOWERS, lambda e: np.log1p(_each_file(e, lambda file: file.path.count("/"))) / 2
    ),
    Signal("size", _PRIOR, Sign.RAISES, lambda e: np.log1p(np.minimum(e.relative_length, 20)) / 3),
)

CHUNK_SIGNALS = (
    Signal("text", WORD_LEGS, Sign.RAISES, lambda e: e.fit.text),
    Signal("coverage", WORD_LEGS, Sign.RAISES, lambda e: e.fit.coverage),
    Signal("name", WORD_LEGS, Sign.RAISES, lambda e: e.fit.name),
    Signal("name_used", WORD_LEGS, Sign.RAISES, lambda e: e.fit.name_used),
    Signal("name_fit", WORD_LEGS, Sign.RAISES, lambda e: e.fit.name_fit),
    Signal("doc", WORD_LEGS, Sign.RAISES, lambda e: e.fit.doc),
    Signal("is_callable", _PRIOR, Sign.RAISES, lambda e: is_kind(e.candidates.chunks.kind, CALLABLE_KINDS)),
    Signal("is_type", _PRIOR, Sign.RAISES, lambda e: is_kind(e.candidates.chunks.kind, TYPE_KINDS)),
    Signal("size", _PRIOR, Sign.RAISES, lambda e: np.log1p(e.candidates.chunks.length) / 5),
    Signal("vector", _VECTOR, Sign.RAISES, lambda e: e.fit.similarity),
    Signal("vector_words", _VECTOR, Sign.RAISES, lambda e: e.fit.text_alike),
    Signal(
        "vector_coverage", _VECTOR, Sign.RAISES, lambda e: e.candidates.matches.in_body_alike @ e.importance
    ),
    Signal("vector_name", _VECTOR, Sign.RAISES, lambda e: e.candidates.matches.in_name_alike @ e.importance),
    Signal(
        "of_file_size",
        _PRIOR,
        Sign.LOWERS,
        lambda e: (np.log1p(np.minimum(e.relative_length, 20)) / 3)[e.candidates.chunks.file],
    ),
)

OF_FILE = "of_file"
"""The name under which a definition takes over a part of its file's score. That can only raise it."""
