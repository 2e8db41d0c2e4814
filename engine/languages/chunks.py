"""Cuts a file into the passages that are ranked and embedded, along its definitions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codexlens.engine.api.vocabulary import CALLABLE_KINDS, TYPE_KINDS
from codexlens.engine.languages.structure import Definition

MAX_DEFINITION_LINES = 50
MAX_WINDOW_LINES = 40

# So few lines between definitions are blank or closing brackets.
_MAX_GAP_LINES = 3
# A constant or a macro that is longer is a passage in itself.
_MAX_MERGED_LINES = 6


class Chunk(NamedTuple):
    """Lines of a file, both ends included."""

    start_line: int
    end_line: int
    definition: int
    """The index of the innermost definition that the lines are part of, or -1."""


def chunk(definitions: Sequence[Definition], line_count: int) -> list[Chunk]:
    """Return consecutive chunks that hold each of the file's lines once."""
    named_lines = {definition.line for definition in definitions}
    chunks: list[Chunk] = []
    for start, end, owner in _runs(definitions, line_count):
        size = end - start + 1
        is_gap = size <= _MAX_GAP_LINES and (owner < 0 or start > definitions[owner].start_line)
        if chunks and is_gap and named_lines.isdisjoint(range(start, end + 1)) and _has_room(chunks[-1]):
            chunks[-1] = Chunk(chunks[-1].start_line, end, chunks[-1].definition)
            continue
        pieces = -(-size // (MAX_WINDOW_LINES if owner < 0 else MAX_DEFINITION_LINES))
        for piece in range(pieces):
            chunks.append(
                Chunk(start + size * piece // pieces, start + size * (piece + 1) // pieces - 1, owner)
            )
    return chunks


def _has_room(previous: Chunk) -> bool:
    return previous.end_line - previous.start_line < MAX_DEFINITION_LINES + _MAX_GAP_LINES


def _runs(definitions: Sequence[Definition], line_count: int) -> Iterator[tuple[int, int, int]]:
    """Yield the first line, last line and owner of each run of lines that one definition, or none, owns."""
    owners = [(-1, line_count)]
    line = 1

    def finish_before(start: int) -> Iterator[tuple[int, int, int]]:
        nonlocal line
        while line < start:
            owner, end = owners[-1]
            if line <= (last := min(end, start - 1)):
                yield line, last, owner
                line = last + 1
            if end < start:
                owners.pop()

    whole_until = 0
    for index, definition in enumerate(definitions):
        start, end = definition.start_line, min(definition.end_line, line_count)
        if end <= whole_until or end < max(start, line) or not _stands_alone(definition):
            continue
        yield from finish_before(start)
        owners.append((index, end))
        if definition.kind in CALLABLE_KINDS and end - start < MAX_DEFINITION_LINES:
            whole_until = end
    yield from finish_before(line_count + 1)


def _stands_alone(definition: Definition) -> bool:
    """Tell a definition worth a chunk from a prototype, an alias or a short constant."""
    if definition.kind in CALLABLE_KINDS or definition.kind == "test_case":
        return definition.end_line > definition.signature_end or definition.doc_start > 0
    if definition.kind in TYPE_KINDS:
        return definition.end_line > definition.start_line
    return definition.kind == "heading" or definition.end_line - definition.line >= _MAX_MERGED_LINES
