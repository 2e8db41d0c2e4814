"""Bulk data and logs. Their words are not indexed, so only a search that reads text looks inside them."""

import os
import re
from array import array
from pathlib import Path

from codexlens.engine.api.limits import MAX_DATA_BYTES, MAX_FILE_BYTES, MAX_LOG_BYTES, MAX_SOURCE_BYTES
from codexlens.engine.languages.detection import is_notebook, language_of
from codexlens.engine.languages.table import LANGUAGES
from codexlens.engine.source.roles import page_type_of, role_of
from codexlens.engine.source.stamps import UNSETTLED
from codexlens.engine.source.traits import Trait
from codexlens.engine.store.rows import BULK, LINE_END, PROSE, ChunkColumn, Content, File, IndexedFile

_LOG_NAME = r"(?i)(\.log([.-][\d._-]+)?|(^|/)nohup\.out)$"
_SAMPLE_BYTES = 2**16
_MOST_DISTINCT_SHARE = 0.75


def is_bulk(path: str, data: bytes) -> bool:
    """Whether a text is bulk by its name and size, or is data in a source file, as embedded base64 is."""
    if _is_bulk_by_size(path, len(data)):
        return True
    if len(data) <= MAX_DATA_BYTES:
        return False
    middle = len(data) // 2
    sample = data[middle : middle + _SAMPLE_BYTES]
    # Code repeats its words, and encoded data does not.
    return sum(map(len, set(re.findall(rb"\w+", sample)))) > _MOST_DISTINCT_SHARE * len(sample)


def described(path: str, stamp: int, text: str = "") -> File:
    """What a file's path and its first line tell of it."""
    return File(
        0, path, stamp, language=language_of(path, text), role=role_of(path), page_type=page_type_of(path)
    )


def bulk_file(file: File, grams: bytes = b"") -> IndexedFile:
    """A file as one chunk with no terms. Without `grams`, the index holds nothing that an edit outdates."""
    chunk = dict.fromkeys(ChunkColumn, 0) | {
        ChunkColumn.START_LINE: 1,
        ChunkColumn.DEFINITION: -1,
        ChunkColumn.KIND: PROSE,
        ChunkColumn.ALL_TERMS: 1,
    }
    chunks, stream = array("i", chunk.values()).tobytes(), array("H", [LINE_END]).tobytes()
    content = Content(fields=[], chunks=chunks, stream=stream, grams=grams, symbols=[], imports=b"")
    return IndexedFile(file._replace(note=BULK, traits=int(Trait.GENERATED)), content)


def unread_bulk_file(root: Path, path: str, known: File | None) -> IndexedFile | None:
    """What to record, without reading it, of a changed file that is sure to be bulk text. Else None."""
    is_text = known.skipped is None if known else bool(re.search(_LOG_NAME, path))
    # A notebook's size is mostly that of its outputs, which do not count.
    if not is_text or is_notebook(path) or not _stays_bulk(path, _size(root, path), known):
        return None
    return bulk_file(described(path, UNSETTLED))


def is_unaffected(root: Path, known: File) -> bool:
    """Whether a change to a file would alter nothing in the index, as one more line in a log would not."""
    if (known.skipped or "").startswith("too large"):
        return _size(root, known.path) > MAX_FILE_BYTES
    return known.is_unread and _stays_bulk(known.path, _size(root, known.path), known)


def _stays_bulk(path: str, size: int, known: File | None) -> bool:
    was_judged_bulk = known is not None and known.is_bulk and size > MAX_DATA_BYTES
    return size <= MAX_FILE_BYTES and (was_judged_bulk or _is_bulk_by_size(path, size))


def _is_bulk_by_size(path: str, size: int) -> bool:
    if size <= MAX_DATA_BYTES:
        return size > MAX_LOG_BYTES and bool(re.search(_LOG_NAME, path))
    language = LANGUAGES[language_of(path)]
    return size > MAX_SOURCE_BYTES or language.grammar is None or language.holds_data


def _size(root: Path, path: str) -> int:
    try:
        return os.lstat(root / path).st_size
    except OSError:
        return 0
