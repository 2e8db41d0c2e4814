"""The further signals of a pasted text, such as an issue. Its first line counts as its title."""

import re
from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from codexlens.engine.api.vocabulary import CALLABLE_KINDS
from codexlens.engine.search.lookup.distinct import distinct
from codexlens.engine.search.lookup.tables import Reals
from codexlens.engine.search.pasted.cleaning import plain_text
from codexlens.engine.search.query.issue_text import IssueText
from codexlens.engine.search.query.legs import PRIOR, WORD_LEGS
from codexlens.engine.search.rank.evidence import Evidence, idf, share_of_best
from codexlens.engine.search.rank.path_overlap import is_index_file
from codexlens.engine.search.rank.signals import Sign, Signal, each_file
from codexlens.engine.store.names import NameLookup
from codexlens.engine.store.rows import Field, SymbolRow, symbol_row_id


def _issue(evidence: Evidence) -> IssueText:
    assert evidence.analysis.issue is not None
    return evidence.analysis.issue


def _title(evidence: Evidence) -> Reals:
    """Each word's share of the title."""
    shares: Reals = evidence.importance * _issue(evidence).in_title
    return shares / max(float(shares.sum()), 1e-9)


def _title_in_file(evidence: Evidence) -> Reals:
    counts = evidence.candidates.matches.file_counts
    return share_of_best(counts / (counts + 0.6 + 0.6 * evidence.relative_length[:, None]) @ _title(evidence))


def _defines_title(evidence: Evidence) -> Reals:
    """Whether a file defines a name that the title has, and few other files do."""
    defines = (evidence.candidates.fields >> Field.SYMBOL_NAMES & 1) @ evidence.analysis.terms.spelling_credit
    rare = defines / np.sqrt(np.maximum(defines.sum(axis=0), 1))
    best: Reals = (rare * _issue(evidence).in_title).max(axis=1)
    return best


def _title_in_names(evidence: Evidence) -> Reals:
    """The share of the title that the names of a definition, its type and its file hold together."""
    chunks, in_name = evidence.candidates.chunks, evidence.candidates.matches.in_name
    title = _title(evidence)
    asked = title.nonzero()[0]
    own, of_file = in_name[:, asked], evidence.paths.name[:, asked][chunks.file]
    return np.maximum(np.maximum(own, chunks.of_container(own)), of_file) @ title[asked]


def _rare_words(evidence: Evidence) -> Reals:
    """BM25 that stresses the words which few chunks have."""
    matches, emphasis = (
        evidence.candidates.matches,
        np.array([word.emphasis for word in evidence.analysis.words]),
    )
    return share_of_best(matches.bm25 @ (idf(matches.in_body) ** 2 * np.sqrt(emphasis, dtype=np.float32)))


def _shared_phrases(evidence: Evidence) -> Reals:
    """How many pairs of neighbouring terms a chunk shares with the text. Rare pairs count most."""
    chunks = evidence.candidates.chunks
    starts, pairs = chunks.shared_pairs(_issue(evidence).terms)
    held = distinct(pairs * len(chunks) + chunks.end.searchsorted(starts, "right"))
    _, pair, holders = np.unique(held // len(chunks), return_inverse=True, return_counts=True)
    return np.log1p(np.bincount(held % len(chunks), 1 / holders[pair], len(chunks))) / 2


def _named_functions(evidence: Evidence) -> Reals:
    """The definitions outside any type that the text names as code. Namesakes share the credit."""
    reader, names = evidence.snapshot.reader, set(_issue(evidence).code_names)
    in_candidates = NameLookup(reader, [file.id for file in evidence.candidates.files]).named(names)
    rows = [row for row in in_candidates if row.name in names and not row.container]
    namesakes = NameLookup(reader).count_outside_types({row.name for row in rows})
    return _of_definitions(evidence, {row: namesakes[row.name] ** -0.5 for row in rows})


def _in_trace(evidence: Evidence) -> Reals:
    """The functions that a stack trace in the text passes through."""
    # Short queries need not load the formats of frames.
    from codexlens.engine.search.pasted.functions import names_of
    from codexlens.engine.search.pasted.reading import read_frames

    names: dict[str, set[str]] = defaultdict(set)
    for frame in read_frames(plain_text(evidence.analysis.request.query.text)).frames:
        names[re.split(r"[/\\]", frame.path)[-1]].update(names_of(frame.function)[-1:])
    passed = {
        row: 1.0
        for file in evidence.candidates.files
        if (functions := names.get(file.path.rpartition("/")[2]))
        for row in evidence.snapshot.reader.symbols_of(file.id)
        if row.name in functions and row.kind in CALLABLE_KINDS
    }
    return _of_definitions(evidence, passed)


def _of_definitions(evidence: Evidence, values: Mapping[SymbolRow, float]) -> Reals:
    """For each chunk, the value of its definition."""
    chunks = evidence.candidates.chunks
    places = {file.id: place for place, file in enumerate(chunks.files)}
    of_chunks = np.zeros(len(chunks))
    for row, value in values.items():
        if row.file in places:
            own = chunks.of_file(places[row.file])
            of_chunks[own][chunks.definition[own] == row.id - symbol_row_id(row.file, 0)] = value
    return of_chunks


ISSUE_FILE_SIGNALS = (
    Signal("title", WORD_LEGS, Sign.RAISES, _title_in_file),
    Signal("defines_title", WORD_LEGS, Sign.RAISES, _defines_title),
    # Such a file lists a package's names, and so has many of those that a code sample uses.
    Signal(
        "is_index_file", PRIOR, Sign.LOWERS, lambda e: each_file(e, lambda file: is_index_file(file.path))
    ),
)

ISSUE_CHUNK_SIGNALS = (
    Signal("title_names", WORD_LEGS, Sign.RAISES, _title_in_names),
    Signal("name_used", WORD_LEGS, Sign.RAISES, lambda e: e.fit.name_used),
    Signal(
        "container_used", WORD_LEGS, Sign.RAISES, lambda e: e.candidates.chunks.of_container(e.fit.name_used)
    ),
    Signal("rare_words", WORD_LEGS, Sign.RAISES, _rare_words),
    Signal("shared_phrases", WORD_LEGS, Sign.RAISES, _shared_phrases),
    Signal("named", WORD_LEGS, Sign.RAISES, _named_functions),
    Signal("in_trace", WORD_LEGS, Sign.RAISES, _in_trace),
)
