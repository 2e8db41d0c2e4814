"""Every signal that ranks a file or a chunk, with its legs and its sign. weights.json weighs them."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from codexlens.engine.api.vocabulary import CALLABLE_KINDS, TYPE_KINDS
from codexlens.engine.search.lookup.tables import Mask, Reals, is_kind
from codexlens.engine.search.present.groups import RRF_K
from codexlens.engine.search.query.legs import PRIOR, VECTOR_LEG, WORD_LEGS, Leg
from codexlens.engine.search.rank.evidence import Evidence, idf, share_of_best
from codexlens.engine.source.traits import Trait
from codexlens.engine.store.rows import File

_SMOOTHING_TERMS = 500
_PHRASE_GAP = 2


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


def _similar_chunks(evidence: Evidence) -> Reals:
    """Cubes make a few close chunks count for more than many that are fairly close."""
    similarity = np.maximum(evidence.fit.similarity, 0)
    return np.sqrt(
        share_of_best(np.add.reduceat(similarity**2 * similarity, evidence.candidates.chunks.first))
    )


def _likelihood(evidence: Evidence) -> Reals:
    """The query's likelihood in each file, with Dirichlet smoothing."""
    chunks, counts = evidence.candidates.chunks, evidence.candidates.matches.file_counts
    lengths = np.add.reduceat(chunks.length, chunks.first)
    expected = _SMOOTHING_TERMS * (counts.sum(axis=0) + 1) / lengths.sum()
    logs = np.log((counts + expected) / (lengths[:, None] + _SMOOTHING_TERMS)) @ evidence.local_idf
    scaled: Reals = np.maximum(logs - logs.max(), -5) / 5 + 1
    return scaled


def _uses_identifier(evidence: Evidence) -> Mask:
    words, terms = evidence.analysis.words, evidence.analysis.terms.terms
    names = {word.term for word in words if word.whole or len(words) == 1}
    fields = evidence.candidates.fields[:, [column for column, term in enumerate(terms) if term in names]]
    uses: Mask = fields.sum(axis=1) > 0
    return uses & bool(evidence.analysis.request.identifier)


def _phrases(evidence: Evidence) -> Reals:
    """How often a file has two neighbouring words of the query side by side."""
    chunks, pairs = evidence.candidates.chunks, evidence.candidates.matches.pairs()
    emphasis = np.array([word.emphasis for word in evidence.analysis.words])
    files, words = len(chunks.files), len(emphasis)
    in_order = (pairs.gap <= _PHRASE_GAP) & (pairs.second_word == pairs.first_word + 1)
    cells = chunks.file[pairs.chunk[in_order]] * words + pairs.first_word[in_order]
    counts = np.bincount(cells, minlength=files * words).reshape(files, words)[:, :-1]
    saturated = counts / (counts + 1 + evidence.relative_length[:, None] / 2)
    return share_of_best(saturated @ (emphasis[:-1] * emphasis[1:] * idf(np.minimum(counts, 1.0))))


def _fusion(evidence: Evidence) -> Reals:
    return evidence.candidates.fusion.fused[evidence.candidates.slots] * (RRF_K + 1)


def _bm25(evidence: Evidence) -> Reals:
    return share_of_best(evidence.candidates.fusion.scores[Leg.FUZZY, evidence.candidates.slots])


def _folders(evidence: Evidence) -> Reals:
    """The share of the query that a file's folders hold, and its name does not."""
    return np.maximum(evidence.paths.folders - evidence.paths.name, 0) @ evidence.analysis.terms.importance


def _depth(evidence: Evidence) -> Reals:
    return np.log1p(each_file(evidence, lambda file: file.path.count("/"))) / 2


def file_size(evidence: Evidence) -> Reals:
    return np.log1p(np.minimum(evidence.relative_length, 20)) / 3


def _coverage(evidence: Evidence) -> Reals:
    """The share of the query that a chunk holds. Code seldom repeats what its file's name says."""
    in_file_name = evidence.paths.name.astype(np.float32)[evidence.candidates.chunks.file]
    return np.maximum(evidence.candidates.matches.in_body, in_file_name) @ evidence.importance


def _container(evidence: Evidence) -> Reals:
    """The share of the query that the name of a method's type holds."""
    candidates = evidence.candidates
    return candidates.chunks.of_container(candidates.matches.in_name_alike @ evidence.importance)


def _alike_coverage(evidence: Evidence) -> Reals:
    matches = evidence.candidates.matches
    return (matches.in_body_alike - matches.in_body) @ evidence.importance


def _alike_name(evidence: Evidence) -> Reals:
    matches = evidence.candidates.matches
    return (matches.in_name_alike - matches.in_name) @ evidence.importance


def _siblings(evidence: Evidence) -> Reals:
    """The more chunks a file has, the less its score says about each."""
    file = evidence.candidates.chunks.file
    return np.log(np.bincount(file))[file] / 5


def each_file(evidence: Evidence, measure: Callable[[File], float]) -> Reals:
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
        return each_file(evidence, _SORTS[sort])

    yield Signal(f"is_{sort}", PRIOR, Sign.LOWERS, lambda e: measure(e, asked=False))
    yield Signal(f"asked_{sort}", PRIOR, Sign.RAISES, lambda e: measure(e, asked=True))


FILE_SIGNALS = (
    Signal("fusion", PRIOR, Sign.RAISES, _fusion),
    Signal("fuzzy", (Leg.FUZZY,), Sign.RAISES, _bm25),
    Signal("likelihood", WORD_LEGS, Sign.RAISES, _likelihood),
    Signal("symbol_name", WORD_LEGS, Sign.RAISES, lambda e: _best_chunk(e, e.fit.name_fit)),
    Signal("uses_identifier", WORD_LEGS, Sign.RAISES, _uses_identifier),
    Signal("phrases", WORD_LEGS, Sign.RAISES, _phrases),
    Signal("file_name", WORD_LEGS, Sign.RAISES, lambda e: e.paths.name @ e.local_idf),
    Signal("file_name_leads", WORD_LEGS, Sign.RAISES, lambda e: e.paths.name[:, :2].sum(axis=1) / 2),
    Signal("file_name_whole", WORD_LEGS, Sign.RAISES, lambda e: e.paths.whole_name),
    Signal("file_name_unasked", WORD_LEGS, Sign.LOWERS, lambda e: e.paths.unasked / 2),
    Signal("folders", WORD_LEGS, Sign.RAISES, _folders),
    Signal("parent_folder", WORD_LEGS, Sign.RAISES, lambda e: e.paths.parent),
    Signal("vector_chunks", VECTOR_LEG, Sign.RAISES, _similar_chunks),
    Signal("vector_words", VECTOR_LEG, Sign.RAISES, lambda e: _best_chunk(e, e.fit.text_alike)),
    *(signal for sort in _SORTS for signal in _sort_signals(sort)),
    Signal("is_generated", PRIOR, Sign.LOWERS, lambda e: each_file(e, _has_trait(Trait.GENERATED))),
    Signal("is_declarations", PRIOR, Sign.LOWERS, lambda e: each_file(e, _has_trait(Trait.DECLARATIONS))),
    Signal("depth", PRIOR, Sign.LOWERS, _depth),
    Signal("size", PRIOR, Sign.RAISES, file_size),
)

CHUNK_SIGNALS = (
    Signal("text", WORD_LEGS, Sign.RAISES, lambda e: e.fit.text),
    Signal("coverage", WORD_LEGS, Sign.RAISES, _coverage),
    Signal("name_fit", WORD_LEGS, Sign.RAISES, lambda e: e.fit.name_fit),
    Signal("container", WORD_LEGS, Sign.RAISES, _container),
    Signal("vector", VECTOR_LEG, Sign.RAISES, lambda e: e.fit.similarity),
    # These three count what words of like meaning add to the words themselves.
    Signal("vector_words", VECTOR_LEG, Sign.RAISES, lambda e: np.maximum(e.fit.text_alike - e.fit.text, 0)),
    Signal("vector_coverage", VECTOR_LEG, Sign.RAISES, _alike_coverage),
    Signal("vector_name", VECTOR_LEG, Sign.RAISES, _alike_name),
    Signal("is_callable", PRIOR, Sign.RAISES, lambda e: is_kind(e.candidates.chunks.kind, CALLABLE_KINDS)),
    Signal("is_type", PRIOR, Sign.RAISES, lambda e: is_kind(e.candidates.chunks.kind, TYPE_KINDS)),
    Signal("is_start", PRIOR, Sign.RAISES, lambda e: e.candidates.chunks.starts_definition()),
    Signal("size", PRIOR, Sign.RAISES, lambda e: np.log1p(np.minimum(e.candidates.chunks.length, 90)) / 2),
    Signal("siblings", PRIOR, Sign.LOWERS, _siblings),
    Signal("of_file_size", PRIOR, Sign.LOWERS, lambda e: file_size(e)[e.candidates.chunks.file]),
)

OF_FILE = "of_file"
"""The name under which a definition takes over a part of its file's score. That can only raise it."""
