"""The chunks of some files, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from codexlens.engine.api.vocabulary import TYPE_KINDS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.lookup.tables import Ints, Mask, Reals, is_kind
from codexlens.engine.store.rows import LINE_END, ChunkColumn, File, SymbolRow, term_code


@dataclass(frozen=True)
class Chunks:
    """The files' chunks, end to end. An array has a value for each chunk, unless it says otherwise."""

    files: Sequence[File]
    first: Ints
    """For each file, its first chunk."""
    file: Ints
    """The place of the chunk's file in `files`."""
    start_line: Ints
    definition: Ints
    """The position of its definition in the file, or -1."""
    kind: Ints
    name_terms: Ints
    doc_terms: Ints
    length: Ints
    stream: NDArray[np.uint16]
    """The term codes of all the chunks: for each its name, its doc comment, and then its body."""
    body_start: Ints
    end: Ints

    def __len__(self) -> int:
        return len(self.file)

    def of_file(self, place: int) -> slice:
        return slice(self.first[place], self.first[place + 1] if place + 1 < len(self.first) else len(self))

    def starts_definition(self) -> Mask:
        """Which chunks do not carry on the definition of the chunk before."""
        starts: Mask = np.diff(self.definition, prepend=-2) != 0
        starts[self.first] = True
        return starts

    def of_container(self, values: Reals) -> Reals:
        """For each method, the value of the last type before it in its file; 0 for other chunks."""
        is_type = is_kind(self.kind, TYPE_KINDS)
        last_type = np.maximum.accumulate(np.arange(len(self)) * is_type)
        is_member = is_kind(self.kind, {"method"}) & is_type[last_type] & (self.file[last_type] == self.file)
        inherited: Reals = (values[last_type].T * is_member).T
        return inherited

    def line_ends(self, chunk: int) -> Ints:
        """Where in the stream each of a chunk's lines ends."""
        start = self.body_start[chunk]
        ends: Ints = (self.stream[start : self.end[chunk]] == LINE_END).nonzero()[0] + start
        return ends

    def span(self, chunk: int) -> tuple[int, int]:
        """A chunk's first and last line."""
        start = int(self.start_line[chunk])
        return start, start + len(self.line_ends(chunk)) - 1

    def positions_of(self, codes: Ints) -> Ints:
        """Where in the stream any of these term codes stands."""
        is_wanted = np.zeros(2**16, bool)
        is_wanted[codes] = True
        return is_wanted.take(self.stream, mode="wrap").nonzero()[0]

    def shared_pairs(self, terms: list[str]) -> tuple[Ints, Ints]:
        """Where in the bodies two terms follow each other as they do in `terms`, and a code for each pair."""
        codes = np.array([term_code(term) for term in terms], np.intp)
        positions = self.positions_of(codes)
        starts = positions[:-1][np.diff(positions) == 1]
        pairs = self.stream[starts].astype(np.intp) << 16 | self.stream[starts + 1]
        wanted = np.sort(np.append(codes[:-1] << 16 | codes[1:], -1))
        shared = wanted.take(wanted.searchsorted(pairs), mode="clip") == pairs  # np.isin would sort them all.
        starts, pairs = starts[shared], pairs[shared]
        in_body = starts >= self.body_start[self.end.searchsorted(starts, "right")]
        return starts[in_body], pairs[in_body]

    def definitions(self, snapshot: Snapshot, chunks: list[int]) -> dict[int, SymbolRow]:
        """The definition of each of these chunks that has one, in the chunks' order."""
        owners = zip(chunks, self.file[chunks].tolist(), self.definition[chunks].tolist(), strict=True)
        places = {chunk: (self.files[file].id, position) for chunk, file, position in owners if position >= 0}
        rows = snapshot.reader.symbols_at(places.values())
        return {chunk: rows[place] for chunk, place in places.items()}


def load_chunks(snapshot: Snapshot, files: Sequence[File]) -> Chunks:
    tables, streams = {}, {}
    for file_id, chunk_table, stream in snapshot.reader.streams(file.id for file in files):
        tables[file_id], streams[file_id] = chunk_table, stream
    cells = np.frombuffer(b"".join([tables[file.id] for file in files]), np.int32)
    columns = cells.reshape(-1, len(ChunkColumn)).T.astype(np.intp)
    sizes = np.array([len(tables[file.id]) for file in files], np.intp) // (cells.itemsize * len(ChunkColumn))
    name_terms, doc_terms = columns[ChunkColumn.NAME_TERMS], columns[ChunkColumn.DOC_TERMS]
    length = columns[ChunkColumn.ALL_TERMS]
    end = length.cumsum()
    return Chunks(
        files=files,
        first=sizes.cumsum() - sizes,
        file=np.arange(len(files)).repeat(sizes),
        start_line=columns[ChunkColumn.START_LINE],
        definition=columns[ChunkColumn.DEFINITION],
        kind=columns[ChunkColumn.KIND],
        name_terms=name_terms,
        doc_terms=doc_terms,
        length=length,
        stream=np.frombuffer(b"".join([streams[file.id] for file in files]), np.uint16),
        body_start=end - length + name_terms + doc_terms,
        end=end,
    )
