"""Finding code that is like the code at a given line."""

import time
from collections import Counter
from dataclasses import replace

from codexlens.engine.api.answers import Answer, PageHit, SearchOptions
from codexlens.engine.api.errors import UsageError
from codexlens.engine.embedding.scanning import nearest
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.words import parts_of, search_words, stem
from codexlens.engine.search.lookup.tables import FileTable
from codexlens.engine.search.lookup.vectors import VectorIndex
from codexlens.engine.search.pipeline import ranked_search
from codexlens.engine.search.present.assembly import NO_VECTORS, Found, assemble
from codexlens.engine.search.present.hits import BestLine, page_hit
from codexlens.engine.search.query.request import Request, parse_request
from codexlens.engine.search.retrieve.chunks import Chunks, load_chunks
from codexlens.engine.store.rows import File

_SEARCHED_WORDS = 10


def related(snapshot: Snapshot, path: str, line: int, limit: int, scope: str) -> Answer:
    started = time.perf_counter()
    file = snapshot.file(path)
    line_count = len(snapshot.lines(file))
    if not 1 <= line <= line_count:
        raise UsageError("bad_value", f"{path} has {line_count} lines, so there is no line {line}.")
    chunks = load_chunks(snapshot, [file])
    chunk = int(chunks.start_line.searchsorted(line, "right")) - 1
    request = parse_request("", SearchOptions(limit=limit), scope)._replace(raw=f"{path}:{line}")
    if chunk < file.embeddings:
        hits = _by_vector(snapshot, request, file, chunk, int(chunks.definition[chunk]))
        found = Found("pure-vector", hits, semantic=True)
    else:
        hits = _by_words(snapshot, request, file, *chunks.span(chunk))
        found = Found("exact", hits, warnings=() if snapshot.meta.model else (NO_VECTORS,))
    timings = {"search": (time.perf_counter() - started) * 1000}
    return replace(assemble(snapshot, request, found), grep_hint=None, timings=timings)


def _by_vector(
    snapshot: Snapshot, request: Request, file: File, own_chunk: int, own_definition: int
) -> list[PageHit]:
    """The nearest chunks, one for each file. In the same file, only another definition counts."""
    index = snapshot.cached(VectorIndex)
    own_row = index.first_row[index.table.slot_of[file.id]] + own_chunk
    count = 8 * request.limit
    while True:
        rows, scores = nearest(index.vectors, index.vectors[own_row][None], count)
        hits: dict[str, PageHit] = {}
        for row, score in zip(rows[0].tolist(), scores[0].tolist(), strict=True):
            owner = int(index.rows.starts.searchsorted(row, "right")) - 1
            other = snapshot.by_id.get(int(index.rows.ids[owner]))
            if other is None or other.path in hits or not request.allows(other) or score <= 0:
                continue
            chunks, chunk = load_chunks(snapshot, [other]), row - int(index.rows.starts[owner])
            if other is not file or chunks.definition[chunk] != own_definition:
                best = _start_of(snapshot, chunks, chunk)
                hits[other.path] = page_hit(snapshot, other, best, score=min(score, 1.0), sources=("vector",))
            if len(hits) == request.limit:
                break
        if len(hits) == request.limit or count >= len(index.vectors):
            return sorted(hits.values(), key=lambda hit: (-hit.score, hit.path))
        count *= 8


def _start_of(snapshot: Snapshot, chunks: Chunks, chunk: int) -> BestLine:
    """The line that names the chunk's definition, or else its first."""
    (start, end), within = chunks.span(chunk), chunks.definitions(snapshot, [chunk]).get(chunk)
    return BestLine(within.line if within and start <= within.line <= end else start, (start, end), within)


def _by_words(snapshot: Snapshot, request: Request, file: File, start: int, end: int) -> list[PageHit]:
    """A search for the words that set these lines apart."""
    table = snapshot.cached(FileTable)
    text = "\n".join(snapshot.lines(file)[start - 1 : end])[:20_000]
    counts = Counter(part for word in search_words(text) for part in parts_of(word))
    by_tf_idf = sorted(
        counts, key=lambda part: -table.posting(snapshot, stem(part)).idf * counts[part] ** 0.5
    )
    options = SearchOptions(limit=request.limit + 1, files_only=True)
    search = parse_request(" ".join(by_tf_idf[:_SEARCHED_WORDS]), options, request.scope)
    return [
        hit
        for hit in ranked_search(snapshot, search, "exact", search.weights.in_mode("exact")).hits
        if isinstance(hit, PageHit)
        and (hit.path != file.path or hit.start_line > end or hit.end_line < start)
    ]
