"""A batch of files as numbered words, and the terms and vectors that those give for each file and chunk."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from codexlens.engine.api.vocabulary import SYMBOL_KINDS
from codexlens.engine.embedding.vectors import Embedder, Vectors, quantized
from codexlens.engine.indexing.workers.lexicon import NEWLINE, Lexicon, split_words
from codexlens.engine.indexing.workers.ragged import (
    Numbers,
    Ragged,
    bounds_of,
    from_lists,
    interleaved,
    slices,
)
from codexlens.engine.languages.chunks import chunk
from codexlens.engine.languages.structure import Definition, Structure
from codexlens.engine.store.rows import COUNT_TIERS, PREAMBLE, PROSE, ChunkColumn, Field

_DOC_WORDS = 40
_PREAMBLE_LINES = 60
_EMBEDDED_WORDS = 600
_EMBEDDED_CHUNKS = 10_000
_KIND_CODES = {kind: code for code, kind in enumerate(SYMBOL_KINDS)}
_TIER_OF_COUNT = np.searchsorted(COUNT_TIERS[1:], range(COUNT_TIERS[-1] + 1), "right")


class ParsedText(NamedTuple):
    """A file's text in UTF-8, and what its grammar found."""

    path: str
    data: bytes
    structure: Structure

    @property
    def definitions(self) -> list[Definition]:
        """Those that shape the file's chunks and fields. Keys do not, or config would outrank code."""
        definitions = self.structure.definitions
        return [] if definitions and definitions[0].kind == "key" else definitions


class FileTerms(NamedTuple):
    """A file's full-text fields, its table of ChunkColumn, and its stream of term codes."""

    line_count: int
    fields: list[tuple[int, str]]
    chunks: bytes
    stream: bytes


class _ChunkPlaces(NamedTuple):
    """An array for each of the numbers that `_chunk_places` gives of a chunk."""

    start_line: Numbers
    end_line: Numbers
    definition: Numbers
    kind: Numbers
    doc_start: Numbers
    doc_end: Numbers


class NumberedBatch:
    """Each word is looked up once. All that follows is done by numpy, for all the files together."""

    def __init__(self, lexicon: Lexicon, files: Sequence[ParsedText]) -> None:
        self._lexicon = lexicon
        self._files = files
        # A row of words for each file: its text, and the names that it defines.
        self._words = self._numbered([file.data.removesuffix(b"\n") + b"\n" for file in files])
        self._defined = from_lists(
            [[lexicon[found.name.encode()] for found in file.definitions] for file in files]
        )

        words = self._words.values
        line_bounds = np.concatenate(([0], np.flatnonzero(words == NEWLINE) + 1))
        first_lines = line_bounds.searchsorted(self._words.bounds)
        self._line_counts: list[int] = np.diff(first_lines).tolist()
        places = from_lists(list(map(_chunk_places, files, self._line_counts)))
        width = len(_ChunkPlaces._fields)
        self._chunks = chunks = _ChunkPlaces(*places.values.reshape(-1, width).T)
        self._first_chunks = places.bounds // width
        owner = places.owners[::width]

        # A row of words for each chunk: its body, the start of its doc comment, and its name.
        line = first_lines[owner]
        starts, ends = line_bounds[line + chunks.start_line - 1], line_bounds[line + chunks.end_line]
        self._bodies = slices(words, starts, ends)
        unbroken_bounds = line_bounds - np.arange(len(line_bounds))  # Where lines start, without line ends.
        starts, ends = unbroken_bounds[line + chunks.doc_start - 1], unbroken_bounds[line + chunks.doc_end]
        self._docs = slices(words[words != NEWLINE], starts, np.minimum(ends, starts + _DOC_WORDS))
        name = self._defined.bounds[owner] + chunks.definition
        self._names = slices(self._defined.values, name, name + (chunks.definition >= 0))

    def terms(self) -> Iterator[FileTerms]:
        terms = self._lexicon.terms_of(interleaved(self._names, self._docs, self._bodies))
        name_terms, doc_terms, body_terms = terms.lengths.reshape(-1, 3).T
        columns = {
            ChunkColumn.START_LINE: self._chunks.start_line,
            ChunkColumn.DEFINITION: self._chunks.definition,
            ChunkColumn.KIND: self._chunks.kind,
            ChunkColumn.NAME_TERMS: name_terms,
            ChunkColumn.DOC_TERMS: doc_terms,
            ChunkColumn.ALL_TERMS: name_terms + doc_terms + body_terms,
        }
        table = np.stack([columns[column] for column in ChunkColumn], axis=1).astype(np.int32)
        streams = terms.joined(3 * self._first_chunks)
        for file, fields in enumerate(self._fields()):
            chunks = table[self._first_chunks[file] : self._first_chunks[file + 1]]
            stream = self._lexicon.stream(streams.values[streams.bounds[file] : streams.bounds[file + 1]])
            yield FileTerms(self._line_counts[file], fields, chunks.tobytes(), stream)

    def vectors(self, embedder: Embedder) -> list[Vectors]:
        """For each file, a vector for each chunk. Its name and doc comment count for more than its body."""
        bodies, first_chunks = self._bodies, self._first_chunks
        starts = bodies.bounds[:-1]
        opening_ends = np.minimum(bodies.bounds[1:], starts + _EMBEDDED_WORDS)
        openings, _ = slices(bodies.values, starts, opening_ends).counted()
        # A file's first chunk stands for all of it, and so takes in its name and its folder's.
        titles = self._labels(" ".join(file.path.rsplit(".", 1)[0].split("/")[-2:]) for file in self._files)
        title_lengths = np.zeros(len(starts), np.intp)
        title_lengths[first_chunks[:-1]] = titles.lengths
        titles = Ragged(titles.values, bounds_of(title_lengths))
        parts = (self._docs, self._names, self._names, openings, titles)
        words = interleaved(*parts).joined(np.arange(len(starts) + 1) * len(parts))

        ends = np.minimum(first_chunks[1:], first_chunks[:-1] + _EMBEDDED_CHUNKS)
        embedded = slices(np.arange(len(starts)), first_chunks[:-1], ends)
        vectors = quantized(embedder.pool(*self._lexicon.tokens_of(words.take(embedded.values), embedder)))
        return [vectors[first:end] for first, end in pairwise(embedded.bounds.tolist())]

    def _fields(self) -> Iterator[list[tuple[int, str]]]:
        """For each file, the body's terms in tiers by how often each occurs, and then the named fields."""
        lexicon, defined = self._lexicon, self._defined
        body, counts = lexicon.terms_of(self._words).counted()
        tiers = _TIER_OF_COUNT.take(counts, mode="clip")
        tiers[body.bounds[:-1]] = -1  # Each file's first term is the end of a line.
        fields = {tier: _where(body, tiers == tier) for tier in range(len(COUNT_TIERS))}

        name_terms = lexicon.terms_of(Ragged(defined.values, np.arange(len(defined.values) + 1)))
        ends = name_terms.bounds[1:]  # A name's last term is the whole of it.
        whole_names = slices(name_terms.values, ends - (name_terms.lengths > 0), ends)
        folders, _, names = zip(*(file.path.rpartition("/") for file in self._files), strict=True)
        modules = (" ".join([found.module for found in file.structure.imports]) for file in self._files)
        named = {
            Field.FILE_NAME: lexicon.terms_of(
                self._labels(name.rpartition(".")[0] or name for name in names)
            ),
            Field.FOLDERS: lexicon.terms_of(self._labels(folders)),
            Field.SYMBOL_PARTS: name_terms.joined(defined.bounds),
            Field.SYMBOL_NAMES: whole_names.joined(defined.bounds),
            Field.IMPORTS: lexicon.terms_of(self._labels(modules)),
        }
        fields |= {int(field): terms.counted()[0] for field, terms in named.items()}

        rows = interleaved(*fields.values())
        spelt, ranges = lexicon.spelt(rows.values), pairwise(rows.bounds.tolist())
        for _ in self._files:
            own = zip(fields, ranges, strict=False)  # It takes this file's ranges, and leaves the rest.
            yield [(field, " ".join(spelt[start:end])) for field, (start, end) in own if start < end]

    def _labels(self, texts: Iterable[str]) -> Ragged:
        return self._numbered([text.replace("\n", " ").encode(errors="replace") for text in texts])

    def _numbered(self, texts: Sequence[bytes]) -> Ragged:
        rows = [self._lexicon.numbered(split_words(text)) for text in texts]
        return Ragged(np.concatenate(rows), bounds_of(list(map(len, rows))))


def _chunk_places(file: ParsedText, line_count: int) -> list[int]:
    """The fields of _ChunkPlaces for one chunk after another. A chunk with no doc has an empty range."""
    definitions, imports = file.definitions, file.structure.imports
    last_import = imports[-1].end_line if imports else 1
    preamble_end = min(last_import, definitions[0].start_line + _PREAMBLE_LINES) if definitions else 0
    rows: list[int] = []
    for start, end, place in chunk(definitions, line_count):
        kind, doc_start, doc_end = PREAMBLE if start <= preamble_end else PROSE, 1, 0
        if place >= 0:
            found = definitions[place]
            kind = _KIND_CODES[found.kind]
            if found.doc_start and start <= found.line <= end:
                doc_start, doc_end = found.doc_start, min(found.doc_end, line_count)
        rows += start, end, place, kind, doc_start, doc_end
    return rows


def _where(table: Ragged, kept: Numbers) -> Ragged:
    places = np.flatnonzero(kept)
    return Ragged(table.values.take(places), places.searchsorted(table.bounds))
