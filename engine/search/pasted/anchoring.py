"""Finding a frame's line in a file that may have changed since."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from codexlens.engine.api.frames import Frame, FrameMatch
from codexlens.engine.api.limits import MAX_SNIPPET_CHARS
from codexlens.engine.search.pasted.functions import AnyDefinition, definitions_among, holds, names_of
from codexlens.engine.search.present.hits import past_the_end

CONFIRMED, PLAUSIBLE, UNTESTED, CONTRADICTED = 2, 1, 0, -1
"""How far a file bears out a frame's function and quoted source."""

_LEAST_LIKENESS = 0.8


class Anchor(NamedTuple):
    """Where a frame opens in a file, and why if that is not where it says."""

    line: int
    match: FrameMatch
    agreement: int
    note: str | None = None


def anchor(frame: Frame, path: str, lines: Sequence[str], rows: Sequence[AnyDefinition]) -> Anchor:
    """Go by the quoted source, then by the function, then by the number alone."""
    names, line = names_of(frame.function), frame.line or 0
    definitions = definitions_among(rows, names)
    if quoted := _quoted_line(frame, lines, definitions):
        if quoted == line:
            return Anchor(line, "line", CONFIRMED)
        note = f"{path}:{line} has moved: the quoted source is now at line {quoted}."
        return Anchor(quoted, "source", CONFIRMED, note)
    if edited := _edited_line(frame, lines, definitions):
        note = f"{path}:{line} has changed: line {edited} is most like the quoted source."
        return Anchor(edited, "line" if edited == line else "source", PLAUSIBLE, note)
    changed = f"{path}:{line} has changed: the quoted source is no longer there." if frame.source else None
    if any(holds(row, line) and not row.doc_start <= line <= row.doc_end for row in definitions):
        return Anchor(line, "line", PLAUSIBLE if changed else CONFIRMED, changed)
    if definitions:
        nearest = min(definitions, key=lambda row: abs(row.line - line))
        note = f"{path}:{line} has moved: it is not in {nearest.name}, which is now at line {nearest.line}."
        return Anchor(
            nearest.line, "function", CONTRADICTED if changed else PLAUSIBLE, note if line else None
        )
    if names and not any(names[-1] in text for text in lines):
        changed = changed or f"{path}:{line} may have changed: the file has no {names[-1]}."
    agreement = CONTRADICTED if changed else UNTESTED
    if line > len(lines):
        return Anchor(1, "file", agreement, past_the_end(path, line, lines))
    return Anchor(line, "line", agreement, changed) if line else Anchor(1, "file", agreement)


def _quoted_line(frame: Frame, lines: Sequence[str], definitions: Sequence[AnyDefinition]) -> int | None:
    """The nearest line that reads as quoted. Outside the named function, it has to be the only one."""
    if not frame.source:
        return None
    words = frame.source.split()
    same = [number for number, text in enumerate(lines, 1) if words[0] in text and text.split() == words]
    inside = [number for number in same if any(holds(row, number) for row in definitions)]
    fitting = inside or (same if len(same) == 1 or not definitions else [])
    return min(fitting, key=lambda number: abs(number - (frame.line or 0)), default=None)


def _edited_line(frame: Frame, lines: Sequence[str], definitions: Sequence[AnyDefinition]) -> int | None:
    """The line of the named function that the quoted source has probably become."""
    if not frame.source:
        return None
    numbers = {
        text[:MAX_SNIPPET_CHARS].strip(): number
        for row in definitions
        for number, text in enumerate(lines[row.line - 1 : row.end_line], row.line)
    }
    alike = get_close_matches(frame.source[:MAX_SNIPPET_CHARS], numbers, 1, _LEAST_LIKENESS)
    return numbers[alike[0]] if alike else None
