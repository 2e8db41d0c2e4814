"""Making the rows of an answer from places in the index."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from codexlens.engine.api.answers import PageHit, SymbolHit
from codexlens.engine.api.highlights import Highlight
from codexlens.engine.api.limits import MAX_SNIPPET_CHARS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.excerpts import snippet
from codexlens.engine.languages.names import symbol_id
from codexlens.engine.search.names import NameMatch
from codexlens.engine.search.present.groups import first_of_each
from codexlens.engine.search.query.highlighting import first_mark
from codexlens.engine.search.query.request import Request
from codexlens.engine.store.rows import File, SymbolRow


class Located(NamedTuple):
    """The rows to show. If only files are asked for, `unlisted_files` counts the others that match."""

    hits: Sequence[PageHit | SymbolHit]
    unlisted_files: int = 0


class BestLine(NamedTuple):
    """Where a file opens: a line, the first and last line of its chunk, and the definition around it."""

    line: int
    span: tuple[int, int] | None = None
    within: SymbolRow | None = None
    column: int | None = None
    text: str | None = None
    """The line's text, where the match at `column` has been read already."""


def page_hit(
    snapshot: Snapshot,
    file: File,
    best: BestLine,
    *,
    score: float,
    sources: tuple[str, ...],
    highlights: Sequence[Highlight] = (),
    shares: Mapping[str, float] | None = None,
) -> PageHit:
    """A file at a line."""
    line, span, within, column, text = best
    if column is None or text is None:
        lines = snapshot.lines(file)
        line = min(line, len(lines))
        if span:  # A chunk that was found by its meaning alone may begin with blank lines.
            line = next((n for n, text in enumerate(lines[line - 1 : span[1]], line) if text.strip()), line)
        text = lines[line - 1]
        mark = first_mark(highlights, text) if highlights and len(text) > MAX_SNIPPET_CHARS else None
        column = (len(text) - len(text.lstrip()) if mark is None else mark) + 1
    name, shown = file.path.rpartition("/")[2], snippet(text, column)
    start_line, end_line = (within.start_line, within.end_line) if within else span or (line, line)
    return PageHit(
        root=snapshot.root,
        path=file.path,
        line=line,
        column=column,
        score=score,
        sources=sources,
        shares=shares or {sources[0]: score},
        title=f"{name} › {within.name}" if within else name,
        page_type=file.page_type,
        start_line=min(start_line, line),
        end_line=max(end_line, line),
        snippet=shown,
        snippet_cut=len(shown) < len(text.strip()),
        symbol_id=within and symbol_id(file.path, within.container, within.name, within.overload),
    )


def line_hit(
    snapshot: Snapshot, file: File, line: int | None, column: int | None, score: float, source: str
) -> PageHit:
    """A file at a line, within its definition. Without that line it opens at the top, and says why."""
    lines = snapshot.lines(file)
    if line is None or line > len(lines):
        top = page_hit(snapshot, file, BestLine(1), score=score, sources=(source,))
        return replace(top, note=past_the_end(file.path, line, lines)) if line else top
    text = lines[line - 1]
    around = (row for row in snapshot.reader.symbols_of(file.id) if row.start_line <= line <= row.end_line)
    within = min(around, key=lambda row: row.end_line - row.start_line, default=None)
    has_column = column is not None and column <= len(text) + 1
    best = BestLine(line, within=within, column=column if has_column else None, text=text)
    return page_hit(snapshot, file, best, score=score, sources=(source,))


def past_the_end(path: str, line: int, lines: Sequence[str]) -> str:
    return f"{path} has no line {line}: it ends at line {len(lines)}, and is shown from the top."


def symbol_hit(
    snapshot: Snapshot,
    row: SymbolRow,
    score: float,
    sources: tuple[str, ...],
    shares: Mapping[str, float],
    exact: bool = False,
) -> SymbolHit:
    symbol = snapshot.symbol(row)
    return SymbolHit(
        root=snapshot.root,
        path=symbol.path,
        line=symbol.line,
        score=score,
        sources=sources,
        shares=shares,
        symbol=symbol,
        exact=exact,
    )


def name_hits(
    snapshot: Snapshot, matches: list[NameMatch], sources: Mapping[int, tuple[str, ...]] | None = None
) -> list[SymbolHit]:
    """`sources` has, by file, the legs that found an exact name's file as well."""
    hits = []
    for match in matches:
        row = match.row
        legs = sources.get(row.file, ()) if sources and match.leg == "exact" else ()
        shares = {"name": match.fit, "prior": match.prior}
        hits.append(symbol_hit(snapshot, row, match.score, legs or (match.leg,), shares, match.exact))
    return hits


def name_list(snapshot: Snapshot, matches: list[NameMatch], request: Request) -> Located:
    """The rows of an answer that has nothing but definitions found by name."""
    if request.files_only:
        matches = first_of_each(matches, key=lambda match: match.row.file)
    return Located(name_hits(snapshot, matches[: request.limit]), len(matches[request.limit :]))
