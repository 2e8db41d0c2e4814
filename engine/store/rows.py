"""What the index holds about a file, as it is written and as it is read back."""

import json
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple
from zlib import compressobj, crc32, decompress

from codexlens.engine.api.limits import MAX_PARSE_BYTES
from codexlens.engine.api.vocabulary import SYMBOL_KINDS
from codexlens.engine.languages.structure import Definition, Import
from codexlens.engine.languages.words import initials_of
from codexlens.engine.source.reading import EarlierRead
from codexlens.engine.source.traits import SIDELINED

_WINDOW_BITS = -10

SYMBOL_BITS = 22
"""A symbol's id is its file's id shifted by this much, plus its place in the file."""

FIELD_BITS = 4
"""A file has one full-text row per field, and a row's id is the file's id shifted by this, plus the field."""

COUNT_TIERS = (1, 2, 3, 5, 10, 25)
"""Fields 0 to 5 hold the body's terms, each in the last tier that its count reaches."""


class Field(IntEnum):
    """The full-text fields after the count tiers."""

    FILE_NAME = 6
    FOLDERS = 7
    SYMBOL_PARTS = 8
    SYMBOL_NAMES = 9
    IMPORTS = 10


class ChunkColumn(IntEnum):
    """A chunk is a row of int32. Its terms lie in the stream as name, then doc comment, then every line."""

    START_LINE = 0
    DEFINITION = 1
    KIND = 2
    NAME_TERMS = 3
    DOC_TERMS = 4
    ALL_TERMS = 5


PROSE, PREAMBLE = -1, -2
"""A chunk's kind is its definition's place in SYMBOL_KINDS, or one of these. A preamble holds imports."""

LINE_END = 0
"""The code that ends a line in a stream."""


def symbol_row_id(file: int, place: int = 0) -> int:
    """The id of a definition, from its file's id and its place among that file's definitions."""
    return (file << SYMBOL_BITS) + place


def file_of_symbol(row_id: int) -> int:
    return row_id >> SYMBOL_BITS


def sql_file_of_symbol(row_id: str) -> str:
    """`file_of_symbol` as an SQL expression."""
    return f"{row_id} >> {SYMBOL_BITS}"


def sql_symbol_is_in(row_id: str, file: str) -> str:
    """An SQL condition that a symbol is in a file, written as a range so that SQLite can look it up."""
    return f"{row_id} >= {file} << {SYMBOL_BITS} AND {row_id} < ({file} + 1) << {SYMBOL_BITS}"


def term_code(term: str) -> int:
    """A term's 16-bit code in a stream. Codes collide, so a hit counts only where the postings agree."""
    return crc32(term.encode()) % 0xFFFF + 1


def kind_mask(kinds: Iterable[str]) -> int:
    """A bit for each of some distinct symbol kinds."""
    return sum(1 << SYMBOL_KINDS.index(kind) for kind in kinds)


# Why a file is skipped.
OTHER_LANGUAGE = "not in a chosen language"
WORKER_FAILED = "a worker failed on it"

# Why a searchable file has no symbols.
TOO_LARGE_TO_PARSE = f"indexed as plain text: larger than {MAX_PARSE_BYTES >> 20} MiB"
BULK = "bulk data or a log: found by regex, quoted text and path"
PARSING_FAILED = "indexed as plain text: a worker failed to parse it"


class File(NamedTuple):
    """A listed file. It is searchable unless `skipped` gives a reason; `note` says why it has no symbols."""

    id: int
    path: str
    stamp: int
    digest: int = 0
    modified: int = 0
    encoding: str = ""
    language: str = ""
    role: str = ""
    page_type: str = ""
    traits: int = 0
    terms: int = 0
    symbols: int = 0
    kinds: int = 0
    embeddings: int = 0
    blocks: int = 0
    skipped: str | None = None
    note: str | None = None
    masked: int = 0

    @property
    def as_read(self) -> EarlierRead:
        return EarlierRead(self.stamp, self.encoding, self.masked)

    @property
    def is_bulk(self) -> bool:
        return self.note == BULK

    @property
    def is_unread(self) -> bool:
        """It is a bulk file with no signatures, so it may hold anything and is free to change."""
        return self.note == BULK and not self.blocks

    @property
    def killed_worker(self) -> bool:
        return self.skipped == WORKER_FAILED or self.note == PARSING_FAILED

    @property
    def is_main(self) -> bool:
        """It is the project's own code."""
        return self.role == "implementation" and not self.traits & SIDELINED


class SymbolRow(NamedTuple):
    """An id, and then the fields of a Definition."""

    id: int
    name: str
    kind: str
    container: str
    line: int
    start_line: int
    end_line: int
    signature_end: int
    doc_start: int
    doc_end: int
    start_column: int
    end_column: int
    overload: int

    @property
    def file(self) -> int:
        return file_of_symbol(self.id)

    @property
    def definition(self) -> Definition:
        return Definition._make(self[1:])


SYMBOL_COLUMNS = (*Definition._fields, "initials")


_initials = lru_cache(maxsize=20_000)(initials_of)


def symbol_values(definitions: Iterable[Definition]) -> list[tuple[str | int | None, ...]]:
    """The values of SYMBOL_COLUMNS, as plain tuples because those cross a pipe several times faster."""
    # Constants are most of the names in C, and nobody types their initials.
    return [(*found, None if found.name.isupper() else _initials(found.name)) for found in definitions]


def pack_imports(imports: list[Import]) -> bytes:
    columns = list(zip(*imports, strict=True))
    packer = compressobj(1, wbits=_WINDOW_BITS, memLevel=4)  # A small state is quick to set up.
    return (
        packer.compress(json.dumps(columns, separators=(",", ":")).encode()) + packer.flush()
        if imports
        else b""
    )


def unpack_imports(data: bytes) -> list[Import]:
    return list(map(Import, *json.loads(decompress(data, _WINDOW_BITS))))


class Content(NamedTuple):
    """The searchable form of a file."""

    fields: list[tuple[int, str]]
    chunks: bytes
    stream: bytes
    grams: bytes
    symbols: list[tuple[str | int | None, ...]]
    """For each definition, the values of SYMBOL_COLUMNS."""
    imports: bytes


class IndexedFile(NamedTuple):
    """All that indexing learns from one file. A skipped one has no content."""

    file: File
    content: Content | None = None
    vectors: bytes = b""
    """In int8: a row for each chunk."""


class IndexedBatch(NamedTuple):
    """Some files, and the words that their worker had not met before."""

    files: Sequence[IndexedFile] = ()
    words: Sequence[str] = ()
    word_vectors: Sequence[tuple[str, bytes]] = ()
    embedding_seconds: float = 0.0
