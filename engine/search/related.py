"""Finding code that is like the code at a given line."""

import time
from collections import Counter

import numpy as np

from codexlens.engine.api.answers import Answer, PageHit, SearchOptions
from codexlens.engine.api.errors import UsageError
from codexlens.engine.embedding.vectors import nearest
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.words import parts_of, search_words, stem
from codexlens.engine.search.present.hits import page_hit
from codexlens.engine.search.query.request import Request
from codexlens.engine.search.rank.ranked import RankedSearch
from codexlens.engine.search.rank.semantics import Space
from codexlens.engine.search.retrieve.tables import FileTable
from codexlens.engine.search.routing import NO_VECTORS
from codexlens.engine.store.rows import ChunkColumn, File

_TELLING_WORDS = 10


def related(snapshot: Snapshot, path: str, line: int, limit: int, scope: str) -> Answer:
    started = time.perf_counter()
    file = snapshot.file(path)
    line_count = len(snapshot.lines(file))
    if not 1 <= line <= line_count:
        raise UsageError("bad_value", f"{path} has {line_count} lines, so there is no line {line}.")
    chunks = _chunks(snapshot, file)
    number = int(np.searchsorted(chunks[:, ChunkColumn.START_LINE], line, "right")) - 1
    semantic = number < file.embeddings
    request = Request("", SearchOptions(limit=limit), scope)
    if semantic:
        hits = _by_vector(snapshot, request, file, number, int(chunks[number, ChunkColumn.DEFINITION]))
    else:
        hits = _by_words(snapshot, scope, limit, file, *_span(chunks, number, line_count))
    return Answer(
        query=f"{path}:{line}",
        mode="pure-vector" if semantic else "exact",
        results=tuple(hits),
        freshness=snapshot.freshness,
        warnings=() if snapshot.meta.model else (NO_VECTORS,),
        files=len(snapshot.files),
        directories=snapshot.generation.directories,
        model=snapshot.meta.model,
        semantic=semantic,
        timings={"search": (time.perf_counter() - started) * 1000},
    )


def _by_vector(
    snapshot: Snapshot, request: Request, file: File, number: int, own_definition: int
) -> list[PageHit]:
    """The nearest chunks, one for each file. In the same file, only another definition counts."""
    space = snapshot.cached(Space)
    own_row = space.first_row[space.table.slot_of[file.id]] + number
    count = 8 * request.limit
    while True:
        rows, scores = nearest(space.vectors, space.vectors[own_row][None], count)
        hits: dict[str, PageHit] = {}
        for row, score in zip(rows[0].tolist(), scores[0].tolist(), strict=True):
            owner = int(space.rows.starts.searchsorted(row, "right")) - 1
            other = snapshot.by_id.get(int(space.rows.ids[owner]))
            place = row - int(space.rows.starts[owner])
            if other is None or other.path in hits or not request.allows(other) or score <= 0:
                continue
            chunks = _chunks(snapshot, other)
            if other is not file or chunks[place, ChunkColumn.DEFINITION] != own_definition:
                hits[other.path] = _hit(snapshot, other, chunks, place, min(score, 1.0))
            if len(hits) == request.limit:
                break
        if len(hits) == request.limit or count >= len(space.vectors):
            return sorted(hits.values(), key=lambda hit: (-hit.score, hit.path))
        count *= 8


def _by_words(snapshot: Snapshot, scope: str, limit: int, file: File, start: int, end: int) -> list[PageHit]:
    """A search for the words that set these lines apart."""
    table = snapshot.cached(FileTable)
    text = "\n".join(snapshot.lines(file)[start - 1 : end])[:20_000]
    counts = Counter(part for word in search_words(text) for part in parts_of(word))
    telling = sorted(
        counts, key=lambda part: -table.posting(snapshot, stem(part)).rarity * counts[part] ** 0.5
    )
    request = Request(" ".join(telling[:_TELLING_WORDS]) + " ", SearchOptions("exact", limit), scope)
    pages = RankedSearch(snapshot, request, (1, 0, 0)).pages(limit + 1)
    return [
        hit for hit in pages if hit.path != file.path or not hit.start_line <= end or hit.end_line < start
    ][:limit]


def _hit(snapshot: Snapshot, file: File, chunks: np.ndarray, number: int, score: float) -> PageHit:
    lines = snapshot.lines(file)
    start, end = _span(chunks, number, len(lines))
    definition = int(chunks[number, ChunkColumn.DEFINITION])
    within = (
        snapshot.reader.symbols_at([(file.id, definition)])[file.id, definition] if definition >= 0 else None
    )
    if within and start <= within.line <= end:
        line = within.line
    else:
        line = next((line for line, text in enumerate(lines[start - 1 : end], start) if text.strip()), start)
    return page_hit(
        snapshot,
        file,
        line,
        score=score,
        sources=("vector",),
        span=(start, end),
        within=within,
    )


def _chunks(snapshot: Snapshot, file: File) -> np.ndarray:
    [(_, table, _)] = snapshot.reader.streams([file.id])
    return np.frombuffer(table, np.int32).reshape(-1, len(ChunkColumn))


def _span(chunks: np.ndarray, number: int, line_count: int) -> tuple[int, int]:
    starts = [*chunks[:, ChunkColumn.START_LINE].tolist(), line_count + 1]
    return starts[number], starts[number + 1] - 1
