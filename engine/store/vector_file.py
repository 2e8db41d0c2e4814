"""A copy of a large index's vectors in one flat file, which a search maps instead of loading.

It holds a header, the files' ids, the row at which each file starts, the rows, and then room for more rows.
The database stays the authority. It records this file's stamp, so a copy that is outdated, altered or from
another database is never used.
"""

import mmap
import os
from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from struct import Struct
from typing import NamedTuple

from codexlens.engine.source.stamps import stamp_of
from codexlens.engine.store.database import VECTOR_DRAFT, VECTOR_FILE

FEWEST_ROWS = 250_000
"""Fewer vectors than this load quickly enough from the database."""

SPARE_ROWS = 60_000
"""The file is written again once this many newer vectors are only in the database."""

_HEADER = Struct("2q")  # How many files, and how many rows.
_NUMBER_BYTES = array("q").itemsize
_ALIGNMENT = 4096


class MappedVectors(NamedTuple):
    """`memory` has `rows` vectors and then spare room. What is written to it stays in this process."""

    ids: memoryview
    starts: memoryview
    memory: memoryview
    rows: int


def map_vectors(folder: Path, stamp: int) -> MappedVectors | None:
    """None unless the file is there and has this stamp."""
    with suppress(OSError), open(folder / VECTOR_FILE, "rb") as file:
        if stamp_of(os.fstat(file.fileno())) == stamp:
            memory = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
            files, rows = _HEADER.unpack_from(memory)
            numbers = memory[_HEADER.size :][: 2 * files * _NUMBER_BYTES].cast("q")
            return MappedVectors(numbers[:files], numbers[files:], memory[_rows_offset(files) :], rows)
    return None


def write_vectors(folder: Path, ids: Sequence[int], counts: Sequence[int], blobs: Iterable[bytes]) -> int:
    """Replace the file, and return its stamp. Searches do without it, so a failure only returns 0."""
    *starts, rows = accumulate(counts, initial=0)
    draft = folder / VECTOR_DRAFT
    try:
        with open(draft, "wb", buffering=2**20) as file:
            file.write(_HEADER.pack(len(ids), rows) + array("q", [*ids, *starts]).tobytes())
            file.seek(_rows_offset(len(ids)))
            width = sum(map(file.write, blobs)) // rows
            file.truncate(file.tell() + SPARE_ROWS * width)
            os.fsync(file.fileno())
        draft.replace(folder / VECTOR_FILE)  # Writing over a mapped file would kill its readers.
        return stamp_of(os.stat(folder / VECTOR_FILE))
    except OSError:
        return 0
    finally:
        draft.unlink(missing_ok=True)


def _rows_offset(files: int) -> int:
    return -(-(_HEADER.size + 2 * files * _NUMBER_BYTES) // _ALIGNMENT) * _ALIGNMENT
