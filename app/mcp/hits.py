"""A search's answer as text, and the source behind its hits."""

from collections.abc import Sequence

from codexlens.app.mcp.call import Call
from codexlens.app.mcp.passages import Extent, Passage, passage
from codexlens.app.mcp.replies import notes, under_headings
from codexlens.engine import Answer, CodexlensError, Lens, PageHit, SymbolHit
from codexlens.engine.api.history import CommitHit

Hit = PageHit | SymbolHit

_FILES_OF_A_COMMIT = 3
_RANKED_LINE_CHARS = 80
"""Enough to choose between hits. `get_symbol` gives the rest."""


def symbol_id_of(hit: Hit) -> str | None:
    return hit.symbol.symbol_id if isinstance(hit, SymbolHit) else hit.symbol_id


def heading_of(hit: Hit, call: Call) -> str:
    """The id of the definition that a hit is or lies in, which starts with its path. Else just that path."""
    return call.address(hit.root, symbol_id_of(hit) or hit.path)


def passage_of(hit: Hit, lens: Lens, room: int) -> Passage | None:
    """The source around a hit. None for a folder, or a file that has just gone."""
    try:
        lines = lens.project_at(hit.root).lines(hit.path).items
    except CodexlensError:
        return None
    if isinstance(hit, SymbolHit):
        return passage(lines, Extent.of(hit.symbol), room, hit.line)
    return passage(lines, Extent(hit.start_line, hit.end_line), room, hit.line, hit.column)


def answer_notes(answer: Answer) -> list[str]:
    hint = f" Outside the index: {answer.grep_hint}" if answer.grep_hint else ""
    return notes(
        *answer.warnings, answer.note, *answer.place_notes, None if answer.results else f"No results.{hint}"
    )


def matching_lines(hits: Sequence[PageHit], call: Call) -> list[str]:
    """Each path once, and under it its lines, as `rg --heading` prints them."""
    return under_headings(
        (call.address(hit.root, hit.path), f"{hit.line}:{hit.snippet}{'…' * hit.snippet_cut}") for hit in hits
    )


def ranked_lines(hits: Sequence[Hit], best_source: Passage | None, call: Call) -> list[str]:
    """The best hit with its source, then a line for each other place."""
    lines: list[str] = []
    places: dict[str, Hit] = {}
    for hit in hits:
        if isinstance(hit, CommitHit):
            files = ", ".join(call.address(hit.root, file.path) for file in hit.files[:_FILES_OF_A_COMMIT])
            more = ", …" * (len(hit.files) > _FILES_OF_A_COMMIT)
            lines.append(
                f"{hit.commit.short_hash} {hit.commit.date:%Y-%m-%d} {hit.commit.subject}  {files}{more}"
            )
            continue
        places.setdefault(heading_of(hit, call), hit)
    for rank, (heading, hit) in enumerate(places.items()):
        if rank == 0 and best_source:
            lines += [heading, *best_source.numbered(call.address(hit.root, hit.path)), ""]
        else:
            text = hit.symbol.signature if isinstance(hit, SymbolHit) else hit.snippet
            is_cut = len(text) > _RANKED_LINE_CHARS or (isinstance(hit, PageHit) and hit.snippet_cut)
            lines.append(f"{heading}  {hit.line}: {text[:_RANKED_LINE_CHARS]}{'…' * is_cut}")
    return lines
