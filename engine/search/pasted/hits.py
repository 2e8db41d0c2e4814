"""Making the row of an answer for a line that the query itself points at."""

from dataclasses import replace

from codexlens.engine.api.answers import PageHit
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.pasted.anchoring import past_the_end
from codexlens.engine.search.pasted.functions import innermost_at
from codexlens.engine.search.present.hits import BestLine, page_hit
from codexlens.engine.store.rows import File


def line_hit(
    snapshot: Snapshot, file: File, line: int | None, column: int | None, score: float, source: str
) -> PageHit:
    """A file at a line, within its definition. Without that line it opens at the top, and says why."""
    lines = snapshot.lines(file)
    if line is None or line > len(lines):
        top = page_hit(snapshot, file, BestLine(1), score=score, sources=(source,))
        return replace(top, note=past_the_end(file.path, line, lines)) if line else top
    text = lines[line - 1]
    within = innermost_at(snapshot.reader.symbols_of(file.id), line)
    has_column = column is not None and column <= len(text) + 1
    best = BestLine(line, within=within, column=column if has_column else None, text=text)
    return page_hit(snapshot, file, best, score=score, sources=(source,))
